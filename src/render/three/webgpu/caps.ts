import { type Camera, Mesh, type Object3D, type Scene } from 'three'
import type { Renderer } from 'three/webgpu'
import { CAP_OFFSET, MULTISAMPLED_CAP_OFFSET } from '../../../mask/surface-glsl'
import { CapBatches } from '../common/cap-batches'
import { WEBGPU_REVERSES_OFFSETS } from '../internals'
import type { ShadingContext } from '../shading'
import { CapMaterial } from './cap-material'
import { DrawState, drawStates, type MaskStyle } from './draws'
import { hasSamples } from './masked-output'
import { subCamerasOf } from './mask-node'
import type { View, Views } from './views'

/** Puts the caps of each followed camera into its renders. They serve one rim style. */
export class Caps {
  readonly material: CapMaterial
  private readonly batches: CapBatches
  /** Each winding is a pipeline of its own, and both must be ready before the first hole opens. */
  private readonly mirroredPrimer: Mesh
  private readonly state: DrawState

  constructor(
    private readonly context: ShadingContext,
    private readonly views: Views,
    style: MaskStyle,
    onDraw: (renderer: Renderer) => void,
  ) {
    this.material = new CapMaterial(context.link.up, context.look.rim, style.cuts)
    this.batches = new CapBatches(context, this.material)
    this.state = new DrawState(views, style)
    const { primer } = this.batches
    this.mirroredPrimer = Object.assign(new Mesh(primer.geometry, this.material), { frustumCulled: false })
    this.mirroredPrimer.matrixWorld.makeScale(-1, 1, 1)
    this.mirroredPrimer.layers.enableAll()
    // Only a `Scene` has render hooks. In any other root this object is drawn first, so its own hook marks the start.
    this.mirroredPrimer.renderOrder = -Infinity
    this.mirroredPrimer.onBeforeRender = (renderer) => onDraw(renderer as unknown as Renderer)
  }

  owns(object: Object3D): boolean {
    return object === this.batches.group
  }

  /**
   * Shadows and mirrors are rendered in the middle of another render, whose caps are still to be drawn. So a camera
   * that is not followed leaves the batches as they are.
   */
  showInRender(renderer: Renderer, scene: Scene, camera: Camera): void {
    const { material } = this
    const seen = (subCamerasOf(camera) ?? [camera]).flatMap((each) => this.views.byCamera.get(each) ?? [])
    this.hide()
    if (!this.context.look.caps || scene.overrideMaterial || seen.length === 0) return
    const { factor, units } = hasSamples(renderer) ? MULTISAMPLED_CAP_OFFSET : CAP_OFFSET
    const sign = renderer.reversedDepthBuffer && !WEBGPU_REVERSES_OFFSETS ? -1 : 1
    material.polygonOffsetFactor = factor * sign
    material.polygonOffsetUnits = units * sign
    this.show(scene, seen)
    // `compileAsync` starts a render and never ends it.
    queueMicrotask(this.hide)
  }

  show(root: Object3D, views: readonly View[]): void {
    const { batches } = this
    batches.clear()
    if (this.context.look.caps) for (const { mask } of views) batches.collect(mask)
    batches.group.children.push(this.mirroredPrimer)
    for (const batch of batches.group.children) drawStates.set(batch, this.state)
    batches.showIn(root)
  }

  readonly hide = (): void => this.batches.hide()

  sweep(): void {
    const [view] = this.views.list
    if (view) this.batches.sweep(view.mask.frame.shapes)
  }

  dispose(): void {
    this.batches.dispose()
    this.material.dispose()
  }
}
