import { mat3 } from 'gl-matrix'
import { BOUNDS_SIZE } from '../spatial/bounds'
import type { Mesh } from '../spatial/mesh'
import { Region, ROW_SIZE, Z_ROW } from '../spatial/region'
import { AXES_SIZE } from '../spatial/shapes'
import type { Budget } from './budget'
import { Carrier } from './carrier'
import { type Ground, RESTS_AFTER } from './ground'
import { MAP_SIZE, mapBounds } from './rows'

/** The cosine of how far a vehicle may lean from where it started. Beyond that, its floor is too steep to stand on. */
const MOST_LEAN = 0.8
/** As a share of its length. A vehicle that grows or shrinks by more is not rigid. */
const MOST_STRETCH = 0.01

const UNIT_CUBE = Float32Array.of(-0.5, -0.5, -0.5, 0.5, 0.5, 0.5)
const region = new Region()
const toAnchor = new Float64Array(AXES_SIZE)

/** A shape that has moved lately, as it lies in a vehicle's space. */
class Part {
  readonly placement = new Float64Array(MAP_SIZE).fill(NaN)
  readonly bounds = new Float64Array(BOUNDS_SIZE)
  mesh: Mesh | undefined
  /** The update from which the part counts as fixed to the vehicle, unless it moves on the vehicle before then. */
  fixedFrom = Infinity
  isFixed = false
  seenAt = 0
}

/** The carrier of a moving floor that a target stands on, and of all that moves just as it does. */
export class Vehicle extends Carrier {
  /** The survey's update in which a target last rode on it. */
  usedAt = 0
  private readonly parts = new Map<number, Part>()
  private readonly anchorPlacement: Float64Array
  private partsSeen = 0
  private readonly dropIfGone = (part: Part, slot: number) => {
    if (part.seenAt === this.now) return
    if (part.isFixed) this.noteChange(part.bounds)
    this.parts.delete(slot)
  }

  /**
   * `anchor` is the floor, and `placement` how it lay in the ground's space before it moved. So what was found while it
   * stood still holds in the vehicle's space too. A part may shift by `slack`, in world units, and still be fixed.
   */
  constructor(
    private readonly ground: Ground,
    budget: Budget,
    private readonly anchor: number,
    placement: Float64Array,
    private readonly slack: number,
  ) {
    super(ground.occluders, budget)
    this.anchorPlacement = placement.slice()
    this.isKnown = false
  }

  holds(slot: number): boolean {
    return this.parts.get(slot)?.isFixed === true && this.ground.isScenery(slot)
  }

  /** Whether the vehicle includes this shape, or may be found to include it later. */
  mayInclude(slot: number): boolean {
    return slot === this.anchor || !this.isKnown || this.includes(slot)
  }

  /** Returns false once the vehicle has stopped, has been removed, or is no longer rigid and upright. */
  follow(now: number): boolean {
    const { lately } = this.ground
    const { tree } = this.occluders
    if (!tree.has(this.anchor) || !this.ground.hasChangedLately(this.anchor) || !this.followAnchor()) return false
    this.isKnown = this.now > 0
    this.now = now
    this.partsSeen = 0
    region.fromWorld.set(this.fromWorld)
    for (let i = 0; i < lately.count; i++) if (tree.has(lately.ids[i])) this.followPart(lately.ids[i])
    if (this.partsSeen < this.parts.size) this.parts.forEach(this.dropIfGone)
    this.beginUpdate(now)
    return true
  }

  /** Finds the map that puts the anchor where it has always been in this space. */
  private followAnchor(): boolean {
    const { axes, origins } = this.occluders.shapes
    const { anchor, anchorPlacement: placed, fromWorld } = this
    for (let i = 0; i < AXES_SIZE; i++) toAnchor[i] = axes[anchor * AXES_SIZE + i]
    if (!mat3.invert(toAnchor, toAnchor)) return false
    let isRigid = true
    let uprightness = 0
    for (let row = 0; row <= Z_ROW; row += ROW_SIZE) {
      let squared = 0
      fromWorld[row + 3] = placed[row + 3]
      for (let axis = 0, at = 0; axis < 3; axis++, at += 3) {
        const factor =
          placed[row] * toAnchor[at] + placed[row + 1] * toAnchor[at + 1] + placed[row + 2] * toAnchor[at + 2]
        fromWorld[row + axis] = factor
        fromWorld[row + 3] -= factor * origins[anchor * 3 + axis]
        squared += factor * factor
        if (row === Z_ROW) uprightness += factor * this.ground.fromWorld[Z_ROW + axis]
      }
      isRigid &&= Math.abs(squared - 1) < 2 * MOST_STRETCH
    }
    return isRigid && uprightness > MOST_LEAN
  }

  private followPart(slot: number): void {
    const { shapes } = this.occluders
    const mesh = shapes.meshOf(slot)
    let part = this.parts.get(slot)
    if (!part) this.parts.set(slot, (part = new Part()))
    part.seenAt = this.now
    this.partsSeen++
    region.enter(shapes, slot)
    const hasMoved = !this.liesAsBefore(part, mesh?.bounds ?? UNIT_CUBE)
    if (hasMoved || mesh !== part.mesh) {
      if (part.isFixed) this.noteChange(part.bounds, this.blocksSight(slot))
      if (hasMoved) part.fixedFrom = this.now + (part.fixedFrom === Infinity ? 1 : RESTS_AFTER)
      part.isFixed = false
      part.mesh = mesh
      part.placement.set(region.fromShape)
      mapBounds(part.bounds, 0, part.placement, mesh?.bounds ?? UNIT_CUBE, 0)
    }
    if (!part.isFixed && this.now >= part.fixedFrom) this.noteChange(part.bounds, this.blocksSight(slot))
    part.isFixed = this.now >= part.fixedFrom
  }

  /** Whether no corner of its own bounds has moved by more than the slack. */
  private liesAsBefore({ placement }: Part, own: Float32Array): boolean {
    for (let row = 0; row <= Z_ROW; row += ROW_SIZE) {
      let shift = Math.abs(region.fromShape[row + 3] - placement[row + 3])
      for (let axis = 0; axis < 3; axis++)
        shift += Math.abs(region.fromShape[row + axis] - placement[row + axis]) * Math.max(-own[axis], own[axis + 3])
      if (!(shift <= this.slack)) return false
    }
    return true
  }
}
