import type { ArrayCamera, Camera, Material, Object3D, Scene } from 'three'
import type { BundleGroup, Renderer } from 'three/webgpu'
import { FEWEST_CUTS } from '../../../cuts/cuts'
import { cutsPaint } from '../../../cuts/shaders'
import { InstanceTextures } from '../common/instance-textures'
import { sourceOf } from '../common/object-copy'
import { isScene, listenToRenders, type RenderListener, rootOf } from '../common/render-hooks'
import { type Drawable, materialsOf, nameOf } from '../objects'
import type { Masked, Shading, ShadingContext } from '../shading'
import { startBlending, stopBlending } from './blended-materials'
import { Caps } from './caps'
import { DrawState, drawStates, type MaskStyle } from './draws'
import { findObstacle } from './masked-material'
import { routeDraws } from './route-draws'
import { Views } from './views'

/** Draws the holes with `WebGPURenderer`, by adding a last step to the game's own materials where a cut reaches. */
export class WebGPUShading implements Shading, RenderListener<Renderer> {
  readonly findObstacle = findObstacle
  private readonly views: Views
  private readonly style: MaskStyle
  private readonly instanceTextures = new InstanceTextures()
  /** For each object, with the materials that have been made transparent for it. */
  private readonly objects = new Map<Masked, { state: DrawState; blended: Material[] }>()
  private readonly stopRouting = new Map<Renderer, () => void>()
  private caps: Caps
  private listening: { root: Object3D; stop?: () => void } | undefined

  constructor(private readonly context: ShadingContext) {
    this.views = new Views(context)
    this.style = { look: context.look, overrides: new WeakSet(), cuts: FEWEST_CUTS, updates: 0 }
    this.caps = new Caps(context, this.views, this.style, this.prepareRenderer)
    this.commit()
  }

  owns(object: Object3D): boolean {
    return this.caps.owns(object)
  }

  add(masked: Masked): void {
    const state = new DrawState(this.views, this.style, masked, this.instanceTextures)
    drawStates.set(masked.object, state)
    this.objects.set(masked, { state, blended: [] })
    this.change(masked)
  }

  change(masked: Masked): void {
    const entry = this.objects.get(masked)!
    const { state, blended } = entry
    this.instanceTextures.change(masked)
    state.isMaskable = masked.layers > 0 || masked.fades || masked.varies || cutsPaint(this.style.cuts)
    state.markUnready()
    const materials = materialsOf(masked.object).filter((each) => state.isMaskable && this.canMask(each, masked))
    entry.blended = this.context.look.rim === 'blend' ? materials : []
    entry.blended.forEach(startBlending)
    blended.forEach(stopBlending)
    recordBundlesAbove(masked)
  }

  remove(masked: Masked): void {
    const { state, blended } = this.objects.get(masked)!
    if (drawStates.get(masked.object) === state) drawStates.delete(masked.object)
    this.objects.delete(masked)
    this.instanceTextures.remove(masked)
    blended.forEach(stopBlending)
    recordBundlesAbove(masked)
  }

  addOverride(material: Material): void {
    if (this.style.overrides.has(material)) return
    this.style.overrides.add(material)
    this.changeAll()
  }

  maskCopy(copy: Drawable): void {
    drawStates.set(copy, drawStates.get(sourceOf(copy))!)
  }

  addCamera(camera: Camera, eid: number): void {
    this.views.add(camera, eid)
    this.recordAllBundles()
  }

  removeCamera(camera: Camera): void {
    this.views.remove(camera)
    this.recordAllBundles()
  }

  changeLook(): void {
    if (this.context.look.rim === this.caps.material.rim) return
    this.changeAll()
    this.renewCaps()
  }

  changeCuts(cuts: number): void {
    this.style.cuts = cuts
    this.changeAll()
    this.renewCaps()
  }

  commit(): void {
    const root = rootOf(this.context.scene)
    if (root === this.listening?.root) return
    this.listening?.stop?.()
    this.listening = { root, stop: isScene(root) ? listenToRenders(root, this) : undefined }
  }

  update(): void {
    this.style.updates++
    this.instanceTextures.update(this.context.link.isAnyFading())
    if (this.views.update()) this.recordAllBundles()
    this.caps.sweep()
    // Only a `Scene` has render hooks. In any other root, the caps of all cameras stay from one update to the next.
    if (this.listening && !isScene(this.listening.root)) this.caps.show(this.listening.root, this.views.list)
  }

  beforeRender(renderer: Renderer, scene: Scene, camera: Camera): void {
    if ('isWebGLRenderer' in renderer) return this.warnOfWebGL(camera)
    if (renderer.xr.isPresenting && 'isArrayCamera' in camera) this.context.notePresenting(camera as ArrayCamera)
    this.prepareRenderer(renderer)
    this.caps.showInRender(renderer, scene, camera)
  }

  afterRender(): void {
    this.caps.hide()
  }

  dispose(): void {
    this.listening?.stop?.()
    for (const stop of this.stopRouting.values()) stop()
    this.caps.dispose()
    this.views.dispose()
  }

  private readonly prepareRenderer = (renderer: Renderer): void => {
    if ('isWebGLRenderer' in renderer) return
    if (!this.stopRouting.has(renderer)) this.stopRouting.set(renderer, routeDraws(renderer))
    this.views.atlas.upload(renderer)
  }

  private changeAll(): void {
    for (const masked of this.objects.keys()) this.change(masked)
  }

  private recordAllBundles(): void {
    for (const masked of this.objects.keys()) recordBundlesAbove(masked)
  }

  private renewCaps(): void {
    this.caps.dispose()
    this.caps = new Caps(this.context, this.views, this.style, this.prepareRenderer)
  }

  private warnOfWebGL(camera: Camera): void {
    // A game may also draw the scene with a second renderer, through a camera that has no holes.
    if (!this.views.byCamera.has(camera)) return
    this.context.link.warnings.raise(
      "the adapter from 'bitecs-occlusion-mask/three/webgpu'",
      "draws no holes with a WebGLRenderer. Import createThreeOcclusion from 'bitecs-occlusion-mask/three'.",
    )
    this.context.link.warnings.deliver()
  }

  private canMask(material: Material, { object }: Masked): boolean {
    const obstacle = findObstacle(material)
    if (obstacle) this.context.link.warnings.raise(`in the object ${nameOf(object)}, ${obstacle}`, 'It is drawn whole.')
    return !obstacle
  }
}

/** A `BundleGroup` replays the shaders and textures that it recorded, so it must be told when the mask needs others. */
function recordBundlesAbove({ object }: Masked): void {
  for (let above = object.parent; above; above = above.parent)
    if ('isBundleGroup' in above) (above as BundleGroup).needsUpdate = true
}
