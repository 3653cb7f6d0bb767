// Finds which storey a point is on: the height of most of the floor within a few steps. So a table, a stair or a jump
// changes nothing. It does not allocate, because a target asks at every stride.
import { heightOf, LAYER, LAYER_COUNT, layerAt, LAYERS_A_CELL } from '../survey/layers'
import { SIDE } from '../survey/slicer'
import { TIER_HEIGHT, type VoxelGrid } from '../survey/voxel-grid'
import type { VoxelTile } from '../survey/voxel-tile'
import type { Work } from '../survey/work'
import { DROP, LANDING, NEARBY, PERSON, SAME_STOREY, STEP } from './proportions'
import { floorUnder, NO_FLOOR } from './site'

/** The search stays within the point's tile and the eight around it. */
const WIDTH = 3 * SIDE
/** If this share of the nearby floor is in one layer, the storey is exactly at that layer's height. */
const FLAT_SHARE = 0.7
/** In cells. A point that is in a wall or under a table uses a floor up to this far away. */
const FARTHEST_FLOOR = PERSON
const SIDES = [-1, 1, -WIDTH, WIDTH]

const tiles: VoxelTile[] = []
const floors = new Int16Array(WIDTH * WIDTH)
const queue = new Int16Array(WIDTH * WIDTH)
const areas = new Int16Array(LAYER_COUNT)

const tileOf = (cell: number) => tiles[((cell / (WIDTH * SIDE)) | 0) * 3 + (((cell % WIDTH) / SIDE) | 0)]
const floorAt = (cell: number, layer: number) =>
  floorUnder(tileOf(cell), (((cell / WIDTH) | 0) % SIDE) * SIDE + (cell % SIDE), layer)
const squaredDistance = (a: number, b: number) =>
  ((a % WIDTH) - (b % WIDTH)) ** 2 + (((a / WIDTH) | 0) - ((b / WIDTH) | 0)) ** 2

export class StoreyFinder {
  /** The storey's height in the grid, or NaN where there is no floor. */
  level = NaN
  /** How far another height may be from `level`, and still be the same storey. */
  tolerance = 0
  /** The lowest and the highest flat landing that is near, as heights in the grid, or NaN. */
  lowestLanding = NaN
  highestLanding = NaN
  /** Whether the point is more than a step over the floor under it. */
  isInAir = false

  /** Returns false, and changes nothing, if `readTiles` must be done first. The point is in the grid's cells. */
  find(grid: VoxelGrid, point: Float64Array, tier: number): boolean {
    const left = Math.floor(point[0] / SIDE) - 1
    const bottom = Math.floor(point[1] / SIDE) - 1
    for (let i = 0; i < 9; i++) {
      const tile = grid.peek(left + (i % 3), bottom + ((i / 3) | 0), tier)
      if (!tile) return false
      tiles[i] = tile
    }
    const own = ((point[1] - bottom * SIDE) | 0) * WIDTH + ((point[0] - left * SIDE) | 0)
    const feet = layerAt(point[2] - tier * TIER_HEIGHT)
    const count = flood(own, findStart(own, feet))
    this.level = NaN
    if (count === 0) return true

    const underFeet = floors[queue[0]]
    let layer = 0
    for (let lower = areas[0]; 2 * lower < count;) lower += areas[++layer]
    layer = Math.max(layer, underFeet - Math.floor(DROP * LAYERS_A_CELL))
    this.level = tier * TIER_HEIGHT + exactHeightOf(layer, count)
    this.tolerance = areas[layer] > FLAT_SHARE * count ? LAYER : SAME_STOREY
    let lowest = 0
    let highest = LAYER_COUNT - 1
    while (lowest < LAYER_COUNT && areas[lowest] < LANDING) lowest++
    while (highest > lowest && areas[highest] < LANDING) highest--
    this.lowestLanding = lowest > highest ? NaN : tier * TIER_HEIGHT + exactHeightOf(lowest, count)
    this.highestLanding = lowest > highest ? NaN : tier * TIER_HEIGHT + exactHeightOf(highest, count)
    this.isInAir = (feet - underFeet) * LAYER > STEP
    return true
  }
}

export function* readTiles(grid: VoxelGrid, point: Float64Array, tier: number): Work {
  const [left, bottom] = [0, 1].map((axis) => Math.floor(point[axis] / SIDE) - 1)
  for (let i = 0; i < 9; i++) yield* grid.read(left + (i % 3), bottom + Math.floor(i / 3), tier)
}

/** The exact height of a floor in a layer, taken from the first `count` cells of the queue. */
function exactHeightOf(layer: number, count: number): number {
  let exact = 0
  for (let i = 0; i < count && exact === 0; i++) if (floors[queue[i]] === layer) exact = tileOf(queue[i]).levels[layer]
  return exact || heightOf(layer)
}

/** Returns the nearest cell with a floor under the feet, or −1. It also records that floor in `floors`. */
function findStart(own: number, feet: number): number {
  floors.fill(NO_FLOOR)
  let start = -1
  let floor = NO_FLOOR
  for (let y = -FARTHEST_FLOOR; y <= FARTHEST_FLOOR; y++) {
    for (let x = -FARTHEST_FLOOR, cell = own + y * WIDTH + x; x <= FARTHEST_FLOOR; x++, cell++) {
      if (start >= 0 && squaredDistance(cell, own) >= squaredDistance(start, own)) continue
      const layer = floorAt(cell, feet + Math.floor(STEP * LAYERS_A_CELL))
      if (layer === NO_FLOOR) continue
      start = cell
      floor = layer
    }
  }
  if (start >= 0) floors[start] = floor
  return start
}

/** Fills `queue`, `floors` and `areas`. Returns how many cells it has reached. */
function flood(own: number, start: number): number {
  let count = 0
  areas.fill(0)
  if (start >= 0) queue[count++] = start
  for (let i = 0; i < count; i++) {
    const from = floors[queue[i]]
    areas[from]++
    for (let side = 0; side < SIDES.length; side++) {
      const cell = queue[i] + SIDES[side]
      if (floors[cell] !== NO_FLOOR || squaredDistance(cell, own) > NEARBY ** 2) continue
      const layer = floorAt(cell, from + Math.round(STEP * LAYERS_A_CELL))
      if (layer === NO_FLOOR || (from - layer) * LAYER > DROP) continue
      floors[cell] = layer
      queue[count++] = cell
    }
  }
  return count
}
