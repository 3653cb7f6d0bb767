// Square grids of nodes around a target, row by row. `seen-volume.ts` explains them. A grid is fixed to its carrier, and
// shifts by whole tiles of the survey as the target moves.
import type { Carrier } from '../../survey/carrier'
import { MAP_SIZE } from '../../survey/rows'
import { HEADINGS } from './headings'
import { GRID_SIDE, OUTERMOST } from './seen-volume'

export const NODE_COUNT = GRID_SIDE * GRID_SIDE

/** A rectangle of nodes, ends included. All nodes outside it have the depth `OUTERMOST`. */
export class NodeRectangle {
  left = GRID_SIDE
  right = -1
  near = GRID_SIDE
  far = -1

  clear(): void {
    this.left = this.near = GRID_SIDE
    this.right = this.far = -1
  }

  area(): number {
    return (this.right - this.left + 1) * (this.far - this.near + 1)
  }

  include(column: number, row: number): void {
    if (column < this.left) this.left = column
    if (column > this.right) this.right = column
    if (row < this.near) this.near = row
    if (row > this.far) this.far = row
  }
}

/** For each node: its depth in the space, and the heights between which the space runs there. */
export class SeenGrid {
  readonly depths = new Float32Array(NODE_COUNT).fill(OUTERMOST)
  readonly floors = new Float32Array(NODE_COUNT)
  readonly tops = new Float32Array(NODE_COUNT)
  /** On a vehicle: 1 where the heights belong to the static level, which does not move with the vehicle. */
  readonly isStatic = new Uint8Array(NODE_COUNT)
  readonly used = new NodeRectangle()
  /** From the carrier's space to grid space. */
  readonly fromCarrier = new Float64Array(MAP_SIZE)
  /** In world units. */
  cell = 0.5
  /** In cells. */
  bodyHeight = 0.5

  constructor(public carrier: Carrier) {}

  /** Whether the two grids have the same nodes, given that they have the same carrier. */
  liesOn(other: SeenGrid): boolean {
    for (let i = 0; i < MAP_SIZE; i++) if (this.fromCarrier[i] !== other.fromCarrier[i]) return false
    return true
  }

  takePlaceOf(other: SeenGrid): void {
    this.carrier = other.carrier
    this.fromCarrier.set(other.fromCarrier)
    this.cell = other.cell
    this.bodyHeight = other.bodyHeight
  }
}

/** How far it is to the first surface along each heading, at one height. */
export class Slice {
  /** In grid space: where the headings start. */
  readonly centre = new Float64Array(3)
  readonly reaches = new Float64Array(HEADINGS)
  /** The knee height, under the centre. */
  footLevel = 0.5
  /** False if everything that was sliced reaches down to `footLevel`. */
  mayHang = false
}

/** Data that is needed only while a goal is being found. A search reuses it for each goal. */
export class GoalScratch {
  readonly atEye = new Slice()
  readonly atKnee = new Slice()
  /** Whether the target sees further anywhere by looking under something. */
  looksUnder = false
  /** By node: the first surface under the eye's level, the next one down, and the first over it. */
  readonly grounds = new Float32Array(NODE_COUNT)
  readonly undergrounds = new Float32Array(NODE_COUNT)
  readonly ceilings = new Float32Array(NODE_COUNT)
  /** By node: whether those are known. They hold until the grid, the level or the height of the eye changes. */
  readonly isRead = new Uint8Array(NODE_COUNT)
  /** The part of the outline to continue with when there is budget again. */
  nextPart = 0
}

/** The space as it should be, for the target as it stood at one moment. */
export class SeenGoal extends SeenGrid {
  /** Unique among finished goals. */
  number = 0
  /** In grid space. */
  readonly eye = new Float64Array(3)
  range = 0.5
  hasFloor = 0
  /** By heading: how far the target sees. */
  readonly reaches = new Float64Array(HEADINGS)

  constructor(
    carrier: Carrier,
    readonly scratch: GoalScratch,
  ) {
    super(carrier)
  }
}
