import {
  type ArrayCamera,
  Camera,
  type Material,
  type Object3D,
  type RenderItem,
  type Scene,
  type WebGLRenderer,
} from 'three'
import { FEWEST_CUTS } from '../../../cuts/cuts'
import { CameraMask } from '../common/camera-mask'
import { CapBatches } from '../common/cap-batches'
import { sourceOf } from '../common/object-copy'
import { isScene, listenToRenders, type RenderListener, rootOf } from '../common/render-hooks'
import { countOutputs, onceSorted } from '../internals'
import type { Drawable } from '../objects'
import type { Look, Masked, Shading, ShadingContext } from '../shading'
import { createCapMaterial } from './cap-material'
import { drawMaskedLast } from './draw-order'
import { MapReader } from './map-reader'
import { isPatched, type MaterialPatch, type PatchContext } from './material-patch'
import { Materials } from './materials'
import { hasOwnVertexCode, isDisplaced } from './moved-vertices'
import { findObstacle } from './obstacles'
import { Precompiler, type Stage } from './precompiler'
import { SharedUniforms } from './uniforms'

/** Draws the holes with `WebGLRenderer`, by patching the shaders of the game's own materials. */
export class WebGLShading implements Shading, RenderListener<WebGLRenderer> {
  readonly findObstacle = findObstacle
  private readonly shared: SharedUniforms
  private readonly precompiler = new Precompiler<MaterialPatch>((renderer, patches) => this.prepare(renderer, patches))
  private readonly patchContext: PatchContext
  private readonly materials: Materials
  private readonly capMaterial: Material
  private readonly caps: CapBatches
  private readonly maps = new MapReader()
  private readonly masks: CameraMask[] = []
  private rim: Look['rim']
  /** What the game renders: the scene, or whatever holds it. None after `dispose`. */
  private root: Object3D | undefined
  private stopListening: (() => void) | undefined

  constructor(private readonly context: ShadingContext) {
    const { look, link, maskedOf } = context
    this.rim = look.rim
    this.shared = new SharedUniforms(look)
    this.patchContext = {
      look,
      shared: this.shared,
      precompiler: this.precompiler,
      cuts: FEWEST_CUTS,
      maskedFor: (object, { kind, original }) => {
        const masked = maskedOf(sourceOf(object))
        if (!masked && kind === 'own') this.materials.split(original)
        return masked
      },
      onCompile: (material) => {
        if (look.caps && !look.capColor) this.maps.note(material)
      },
    }
    this.materials = new Materials(this.patchContext, link.warnings)
    this.capMaterial = createCapMaterial(this.patchContext)
    this.caps = new CapBatches(context, this.capMaterial)
    this.followRoot()
  }

  owns(object: Object3D): boolean {
    return object === this.caps.group
  }

  add(masked: Masked): void {
    this.materials.set(masked)
  }

  change(masked: Masked): void {
    this.materials.set(masked)
    this.shared.instances.change(masked)
  }

  remove(masked: Masked): void {
    this.materials.remove(masked)
    this.shared.instances.remove(masked)
  }

  addOverride(material: Material): void {
    this.materials.addOverride(material)
  }

  maskCopy(copy: Drawable): void {
    this.materials.passes.borrow(copy.material)
  }

  addCamera(camera: Camera, eid: number): void {
    const mask = new CameraMask(this.context, camera, eid)
    this.masks.push(mask)
    this.shared.masks.set(camera, mask)
    this.shared.unbind()
  }

  removeCamera(camera: Camera): void {
    const [mask] = this.masks.splice(this.masks.indexOf(this.shared.masks.get(camera)!), 1)
    mask.texture.dispose()
    this.shared.masks.delete(camera)
    this.shared.unbind()
  }

  changeLook(): void {
    if (this.rim !== this.context.look.rim) this.materials.patchAnew()
    this.rim = this.context.look.rim
    this.shared.unbind()
  }

  changeCuts(cuts: number): void {
    this.patchContext.cuts = cuts
    this.capMaterial.needsUpdate = true
    this.materials.patchAnew()
  }

  commit(): void {
    this.materials.commit()
  }

  update(): void {
    const { masks, shared, caps } = this
    const { look, link } = this.context
    for (let i = 0; i < masks.length; i++) {
      masks[i].update()
      caps.sweep(masks[i].frame.shapes)
    }
    shared.instances.update(link.isAnyFading())
    shared.unbind()
    this.materials.passes.update()
    this.precompiler.reset()
    caps.hide()

    const root = this.followRoot()
    if (isScene(root)) return
    // Only a `Scene` has render hooks. In any other root, the caps of all cameras stay from one update to the next.
    this.materials.checkBeforeRender()
    caps.clear()
    if (!look.caps) return
    for (let i = 0; i < masks.length; i++) caps.collect(masks[i])
    caps.showIn(root)
  }

  beforeRender(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
    if ('isWebGPURenderer' in renderer) return this.warnOfWebGPU()
    if (renderer.xr.isPresenting && camera === renderer.xr.getCamera())
      this.context.notePresenting(camera as ArrayCamera)
    if (!this.precompiler.isRendering) this.orderDraws(renderer, scene, camera)
    this.precompiler.beginRender()
    this.shared.unbind()
    this.materials.checkBeforeRender()
    this.caps.hide()
    if (this.context.look.caps && canDrawCaps(renderer, scene) && this.collectCaps(camera)) this.caps.showIn(scene)
  }

  afterRender(renderer: WebGLRenderer): void {
    this.precompiler.endRender()
    this.caps.hide()
    if (!this.precompiler.isRendering) this.maps.readCompressed(renderer)
  }

  dispose(): void {
    this.stopListening?.()
    this.root = undefined
    this.materials.commit()
    this.materials.passes.dispose()
    this.caps.dispose()
    this.capMaterial.dispose()
    this.shared.dispose()
  }

  private followRoot(): Object3D {
    const root = rootOf(this.context.scene)
    if (root === this.root) return root
    this.stopListening?.()
    this.stopListening = isScene(root) ? listenToRenders(root, this) : undefined
    return (this.root = root)
  }

  private orderDraws(renderer: WebGLRenderer, scene: Scene, camera: Camera): void {
    const mask = this.shared.masks.get(camera)
    if (!mask?.frame.slots.count) return
    const { frame, reach } = mask
    const ids = new Set<number>()
    for (let i = 0; i < frame.slots.count; i++)
      ids.add(this.context.objectOf(frame.entityAt(frame.slots.ids[i]))?.id ?? -1)
    const isRemoved = ({ object, material }: RenderItem) =>
      isPatched(scene.overrideMaterial ?? material) &&
      reach.removes(this.context.maskedOf(object), hasOwnVertexCode(material) || isDisplaced(material))
    onceSorted(renderer, scene, (items) => drawMaskedLast(items, ids, isRemoved))
  }

  /** Returns false for a camera that is not followed. It then changes nothing, since a mirror draws inside another render. */
  private collectCaps(camera: Camera): boolean {
    const { cameras } = camera as Partial<ArrayCamera>
    let isFollowed = false
    for (let i = 0; i < (cameras?.length ?? 1); i++) {
      const mask = this.shared.masks.get(cameras?.[i] ?? camera)
      if (!mask) continue
      if (!isFollowed) this.caps.clear()
      isFollowed = true
      this.caps.collect(mask)
    }
    return isFollowed
  }

  /** Says what else must be compiled, once the game's own `compile` has returned. */
  private prepare(renderer: WebGLRenderer, patches: ReadonlySet<MaterialPatch>): Stage | undefined {
    this.maps.readCompressed(renderer)
    const caps = this.context.look.caps ? [this.caps.primer] : []
    const objects = [...caps, ...this.materials.objectsDrawnWith(patches)]
    return this.root && { scene: this.followRoot(), camera: this.masks[0]?.camera ?? new Camera(), objects }
  }

  private warnOfWebGPU(): void {
    const { warnings } = this.context.link
    warnings.raise(
      "the adapter from 'bitecs-occlusion-mask/three'",
      "draws no holes with a WebGPURenderer. Import createThreeOcclusion from 'bitecs-occlusion-mask/three/webgpu'.",
    )
    warnings.deliver()
  }
}

/** A cap is one lit colour, which has no place among normals, depths or the several outputs of a G-buffer. */
const canDrawCaps = (renderer: WebGLRenderer, scene: Scene) => !scene.overrideMaterial && countOutputs(renderer) === 1
