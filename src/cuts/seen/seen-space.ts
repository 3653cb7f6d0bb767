// What is kept for one hole with `cut: 'seen'`: square grids of nodes round the target, row by row. `seen-volume.ts`
// explains the grid. The grid stands still in the world, and moves on by whole tiles when the target does.
import { GRID_SIDE, OUTERMOST, SeenVolume } from './seen-volume'

export const NODE_COUNT = GRID_SIDE * GRID_SIDE
/** Nodes along a tile, which is the part of the grid whose ground and ceiling are found at one go. */
export const TILE_SIDE = 8
export const TILES = GRID_SIDE / TILE_SIDE

/** The nodes outside this rectangle, ends included, are all as far outside the space as can be. */
export class NodeRectangle {
  left = GRID_SIDE
  right = -1
  near = GRID_SIDE
  far = -1

  clear(): void {
    this.left = this.near = GRID_SIDE
    this.right = this.far = -1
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
  readonly used = new NodeRectangle()
  /** The first node, in cells east and north of the world's origin. */
  east = 0
  north = 0
}

/** The space as it should be. Written by `OcclusionTraceSystem`. */
export class SeenGoal extends SeenGrid {
  /** The target's entity. */
  owner = 0
  /** In world units: the size of a cell, and the level at which grid heights are 0. */
  cell = 0
  zeroLevel = 0
  /** Go up with each survey, and with each that has nothing to do with the one before. */
  surveys = 0
  restarts = 0

  // How things stood at the last survey, in grid space.
  readonly eye = new Float64Array(3)
  range = 0
  bodyHeight = 0
  hasFloor = 0
  changes = 0
  time = 0
  /** The eye in the last update. */
  readonly formerEye = new Float64Array(3)

  /** By heading: how far the target sees, and how far at the level of its eye. */
  readonly reaches = new Float64Array(HEADINGS)
  readonly eyeReaches = new Float64Array(HEADINGS)
  /** Whether it sees further anywhere by looking under something. */
  looksUnder = false
  /** By node: the first surface under the eye's level, the next one down, and the first over it. */
  readonly grounds = new Float32Array(NODE_COUNT)
  readonly undergrounds = new Float32Array(NODE_COUNT)
  readonly ceilings = new Float32Array(NODE_COUNT)
  /** By tile: the levels of the eye between which those hold. NaN where they are not known. */
  readonly lowestEyes = new Float32Array(TILES * TILES).fill(NaN)
  readonly highestEyes = new Float32Array(TILES * TILES)
}

export const HEADINGS = 256

/** The space as it is now, on its way to the goal. All but `goal` is written by `RadiusFadeSystem`. */
export class SeenSpace extends SeenGrid {
  readonly goal = new SeenGoal()
  readonly volume = new SeenVolume()
  /** The goal's count when it was last jumped to. */
  restarts = 0
  /** The goal's count when `moving` was listed. */
  listedSurvey = 0
  /** The nodes that were not at their goals when the last update began. Only these differ from those in `volume`. */
  readonly moving = new Int32Array(NODE_COUNT)
  movingCount = 0
  /** Whether `volume` is out of date in every node. */
  isStale = true
  /** The clock's frame when it was last moved. */
  movedAt = -1
  /** The nodes that `volume` holds, and the grid height that is 0 there. */
  readonly packed = new NodeRectangle()
  packedZero = 0
}

/** Moves a square grid's contents so that what was at `x`, `y` is at 0, 0. */
export function scroll(values: Float32Array, side: number, x: number, y: number, blank: number): void {
  const offset = y * side + x
  values.copyWithin(Math.max(0, -offset), Math.max(0, offset))
  for (let row = 0; row < side; row++) {
    const isNewRow = row + y < 0 || row + y >= side
    const first = isNewRow || x < 0 ? 0 : Math.max(0, side - x)
    const end = isNewRow || x >= 0 ? side : Math.min(side, -x)
    for (let column = first; column < end; column++) values[row * side + column] = blank
  }
}
