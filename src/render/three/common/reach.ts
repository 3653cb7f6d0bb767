// A program that can discard costs a GPU its early depth test, so only what a cut can reach is drawn with the mask.
import { type Camera, Sphere } from 'three'
import { type Frame, REMOVED } from '../../frame'
import { hasInstances } from '../objects'
import type { Masked, ShadingContext } from '../shading'

const sphere = /* @__PURE__ */ new Sphere()
const centre = new Float64Array(3)

/** Which objects one camera must draw with the mask. It may say yes too often, but never too seldom. */
export class Reach {
  private updates = 0
  private isCutting = false
  private isPainting = false
  private isFading = false
  /** The last update in which a cut left nothing of an object. */
  private readonly removedAt = new WeakMap<Masked, number>()

  constructor(
    private readonly context: ShadingContext,
    private readonly frame: Frame,
    private readonly camera: Camera,
  ) {}

  /** Call it once the frame has listed what is masked. */
  update(): void {
    const { frame, context } = this
    this.updates = frame.updates
    this.isCutting = !frame.mask.cutsNothing()
    this.isPainting = frame.mask.texture.screenTexel >= 0
    this.isFading = context.link.isAnyFading()
    for (let i = 0; i < frame.slots.count; i++) {
      const object = context.objectOf(frame.entityAt(frame.slots.ids[i]))
      const masked = object && context.maskedOf(object)!
      if (!masked) continue
      masked.listedAt = this.updates
      if (frame.treatments[i] & REMOVED && masked.instanceCount === 1) this.removedAt.set(masked, this.updates)
    }
  }

  /** `movesVertices`: the material may draw the object somewhere else than its geometry says. */
  includes(masked: Masked, movesVertices: boolean): boolean {
    if (masked.fades && (masked.varies ? this.isFading : masked.opacityOf(0, this.camera) < 1)) return true
    if (!(masked.layers > 0 || masked.varies ? this.isCutting : this.isPainting)) return false
    if (movesVertices) return true
    return masked.isShapeKnown ? masked.listedAt === this.updates : this.reachesSphereOf(masked)
  }

  /** Whether nothing is left of an object, so that it need not be drawn. In doubt it returns false. */
  removes(masked: Masked | undefined, movesVertices: boolean): boolean {
    return masked?.isShapeKnown === true && !movesVertices && this.removedAt.get(masked) === this.updates
  }

  /** three's own bounds serve where three trusts them too. They leave out bones, instances and a size on the screen. */
  private reachesSphereOf({ object, layers }: Masked): boolean {
    const bounds = object.frustumCulled && object.geometry.boundingSphere
    if (!bounds || hasInstances(object) || 'isSkinnedMesh' in object) return true
    if ('isSprite' in object || 'isPoints' in object) return true
    sphere.copy(bounds).applyMatrix4(object.matrixWorld).center.toArray(centre)
    return this.frame.reachesBall(centre, sphere.radius, layers)
  }
}
