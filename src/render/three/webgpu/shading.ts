import type { ArrayCamera, Camera, Material, Object3D, Scene } from 'three'
import type { BundleGroup, Renderer } from 'three/webgpu'
import { FEWEST_CUTS } from '../../../cuts/cuts'
import { cutsPaint } from '../../../cuts/shaders'
import { InstanceTextures } from '../common/instance-textures'
import { isScene, listenToRenders, type RenderListener, rootOf } from '../common/render-hooks'
import { materialsOf, nameOf } from '../objects'
import type { Masked, Shading, ShadingContext } from '../shading'
import { Caps } from './caps'
import { Drawn, drawnObjects } from './draws'
import { findObstacle, MaterialPatch } from './material-patch'
import { PassMaterials } from './pass-materials'
import { Views } from './views'

/** Draws the holes with `WebGPURenderer`, by adding a last step to the game's own materials. */
export class WebGPUShading implements Shading, RenderListener<Renderer> {
  readonly findObstacle = findObstacle
  private readonly views: Views
  private readonly instanceTextures = new InstanceTextures()
  private readonly patchesOf = new Map<Masked, MaterialPatch[]>()
  private readonly passes = new PassMaterials(
    (material) => MaterialPatch.acquire(material, 'pass', this.cuts),
    (object) => Boolean(this.patchesOf.get(this.context.maskedOf(object)!)?.length),
  )
  private caps: Caps
  private cuts = FEWEST_CUTS
  private heard: { root: Object3D; stop?: () => void } | undefined

  constructor(private readonly context: ShadingContext) {
    this.views = new Views(context)
    this.caps = new Caps(context, this.views, this.cuts)
    this.commit()
  }

  owns(object: Object3D): boolean {
    return this.caps.owns(object)
  }

  add(masked: Masked): void {
    drawnObjects.set(masked.object, new Drawn(this.views, masked, this.instanceTextures))
    this.change(masked)
  }

  /** An object that has once needed the mask keeps it, so that a change of mode compiles nothing the second time. */
  change(masked: Masked): void {
    this.instanceTextures.change(masked)
    const former = this.patchesOf.get(masked) ?? []
    const needsMask = former.length > 0 || masked.layers > 0 || masked.fades || masked.varies || cutsPaint(this.cuts)
    const materials = materialsOf(masked.object).filter((material) => needsMask && this.canMask(material, masked))
    this.patchesOf.set(
      masked,
      materials.map((material) => MaterialPatch.acquire(material, this.context.look.rim, this.cuts)),
    )
    former.forEach((patch) => patch.release())
    recordBundlesAbove(masked)
  }

  remove(masked: Masked): void {
    if (drawnObjects.get(masked.object)?.views === this.views) drawnObjects.delete(masked.object)
    this.instanceTextures.remove(masked)
    this.patchesOf.get(masked)?.forEach((patch) => patch.release())
    if (this.patchesOf.delete(masked)) recordBundlesAbove(masked)
  }

  addOverride(material: Material): void {
    this.passes.keep(material)
    this.recordAllBundles()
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
    const { rim } = this.context.look
    if (rim === this.caps.material.rim) return
    for (const patches of this.patchesOf.values()) for (const patch of patches) patch.setRim(rim)
    this.renewCaps()
    this.recordAllBundles()
  }

  changeCuts(cuts: number): void {
    this.cuts = cuts
    for (const masked of this.patchesOf.keys()) this.change(masked)
    for (const patch of this.passes.patches.values()) patch.addCuts(cuts)
    this.renewCaps()
    this.recordAllBundles()
  }

  commit(): void {
    const root = rootOf(this.context.scene)
    if (root === this.heard?.root) return
    this.heard?.stop?.()
    this.heard = { root, stop: isScene(root) ? listenToRenders(root, this) : undefined }
  }

  update(): void {
    this.instanceTextures.update(this.context.link.isAnyFading())
    if (this.views.update()) this.recordAllBundles()
    this.caps.sweep()
    // Only a `Scene` tells of its renders. In any other root, the caps of all cameras stay from one update to the next.
    if (this.heard && !isScene(this.heard.root)) this.caps.show(this.heard.root, this.views.list)
  }

  beforeRender(renderer: Renderer, scene: Scene, camera: Camera): void {
    if ('isWebGLRenderer' in renderer) return this.warnOfWebGL(camera)
    if (renderer.xr.isPresenting && 'isArrayCamera' in camera) this.context.notePresenting(camera as ArrayCamera)
    if (!scene.overrideMaterial) this.passes.beforeRender(renderer)
    this.caps.showInRender(renderer, scene, camera)
  }

  afterRender(): void {
    this.caps.hide()
  }

  dispose(): void {
    this.heard?.stop?.()
    this.passes.dispose()
    this.caps.dispose()
    this.views.dispose()
  }

  private recordAllBundles(): void {
    for (const masked of this.patchesOf.keys()) recordBundlesAbove(masked)
  }

  private renewCaps(): void {
    this.caps.dispose()
    this.caps = new Caps(this.context, this.views, this.cuts)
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
