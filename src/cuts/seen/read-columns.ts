// Reads from the survey's tiles, for each node within the outline, the surfaces that lie nearest to the level of the eye.
import { Region, ROW_SIZE, Z_ROW } from '../../spatial/region'
import type { Grid } from '../../survey/grid'
import { chainMaps, invertMap, MAP_SIZE } from '../../survey/rows'
import { BESIDE, type Tile, TILE_HEIGHT, TILE_SIDE, WIDEST_GAP } from '../../survey/tile'
import { DEEPEST_GROUND, HIGHEST_CEILING } from './proportions'
import type { SeenGoal } from './seen-goal'
import { GRID_SIDE } from './seen-volume'

const TILE_BITS = Math.log2(TILE_SIDE)

const region = new Region()
const fromWorld = new Float64Array(MAP_SIZE)
const toWorld = new Float64Array(MAP_SIZE)

/** Reads one grid of the survey at the nodes of a goal. */
class ColumnReader {
  /** The heights at the node that was last read, in the goal's space. */
  ground = 0.5
  underground = 0.5
  ceiling = 0.5
  private readonly toGrid = new Float64Array(MAP_SIZE)
  /** The tiles with any surface that lie one over another at `x`, `y`, from layer `low` to layer `high`. */
  private readonly stack: Tile[] = []
  /** `scale` is the goal's cells per grid cell. The other two limit the heights from the eye, in grid cells. */
  private scale = 0.5
  private deepest = 0.5
  private highest = 0.5
  private count = 0
  private x = 0
  private y = 0
  private low = 0
  private high = -1

  aim(goal: SeenGoal, grid: Grid): void {
    grid.place(region, 0, 0, 0)
    invertMap(toWorld, chainMaps(fromWorld, goal.carrier.fromWorld, goal.fromCarrier))
    chainMaps(this.toGrid, toWorld, region.fromWorld)
    this.scale = grid.cell / goal.cell
    this.deepest = (-DEEPEST_GROUND * goal.bodyHeight) / this.scale
    this.highest = (HIGHEST_CEILING * goal.bodyHeight) / this.scale
    this.low = this.high + 1
  }

  /** Returns false if a tile has to wait for another update. */
  read({ eye }: SeenGoal, grid: Grid, column: number, row: number): boolean {
    const m = this.toGrid
    const x = Math.floor(m[0] * column + m[1] * row + m[2] * eye[2] + m[3] + 0.5) | 0
    const y = Math.floor(m[ROW_SIZE] * column + m[5] * row + m[6] * eye[2] + m[7] + 0.5) | 0
    const level = m[Z_ROW] * column + m[9] * row + m[10] * eye[2] + m[11]
    const { scale, deepest, highest } = this
    const low = Math.floor((level + deepest) / TILE_HEIGHT) | 0
    const high = Math.floor((level + highest) / TILE_HEIGHT) | 0
    const isHeld = x >> TILE_BITS === this.x && y >> TILE_BITS === this.y && low === this.low && high === this.high
    if (!isHeld && !this.hold(grid, x >> TILE_BITS, y >> TILE_BITS, low, high)) return false

    const node = (y & (TILE_SIDE - 1)) * TILE_SIDE + (x & (TILE_SIDE - 1))
    let ground = -Infinity
    let underground = -Infinity
    let ceiling = Infinity
    for (let i = 0; i < this.count; i++) {
      const { starts, heights, kinds, z } = this.stack[i]
      const bottom = z * TILE_HEIGHT - level
      for (let at = starts[node], end = starts[node + 1]; at < end; at++) {
        const height = bottom + heights[at]
        if (height > 0) {
          if (height < ceiling && height < highest) ceiling = height
        } else if (kinds[at] !== BESIDE && height > deepest) {
          // Two triangles of one surface may both hold a node.
          if (Math.abs(height - ground) > 2 * WIDEST_GAP) underground = Math.max(underground, Math.min(ground, height))
          if (height > ground) ground = height
        }
      }
    }
    this.ground = eye[2] + ground * scale
    this.underground = eye[2] + underground * scale
    this.ceiling = eye[2] + ceiling * scale
    return true
  }

  private hold(grid: Grid, x: number, y: number, low: number, high: number): boolean {
    this.count = 0
    for (let z = low; z <= high; z++) {
      const tile = grid.tileAt(x, y, z)
      if (!tile) return false
      if (tile.starts[TILE_SIDE * TILE_SIDE] > 0) this.stack[this.count++] = tile
    }
    this.x = x
    this.y = y
    this.low = low
    this.high = high
    return true
  }
}

const own = new ColumnReader()
const other = new ColumnReader()

/**
 * Reads the nodes that are still unread, and returns whether it is done. On a vehicle, `around` is the ground's grid,
 * which gives the floors and ceilings that the vehicle does not have itself.
 */
export function readColumns(goal: SeenGoal, grid: Grid, around: Grid | undefined): boolean {
  const { used, depths, scratch } = goal
  const { grounds, undergrounds, ceilings, isRead } = scratch
  own.aim(goal, grid)
  if (around) other.aim(goal, around)
  // The nodes are read tile by tile, so that each tile is looked up once.
  for (let near = used.near & -TILE_SIDE; near <= used.far; near += TILE_SIDE) {
    for (let left = used.left & -TILE_SIDE; left <= used.right; left += TILE_SIDE) {
      for (let node = 0; node < TILE_SIDE * TILE_SIDE; node++) {
        const column = left + (node & (TILE_SIDE - 1))
        const row = near + (node >> TILE_BITS)
        const at = row * GRID_SIDE + column
        if (isRead[at] || depths[at] <= 0) continue
        if (!own.read(goal, grid, column, row)) return false
        const lacksGround = around !== undefined && own.ground === -Infinity
        const lacksCeiling = around !== undefined && own.ceiling === Infinity
        if ((lacksGround || lacksCeiling) && !other.read(goal, around, column, row)) return false
        grounds[at] = lacksGround ? other.ground : own.ground
        undergrounds[at] = lacksGround ? other.underground : own.underground
        ceilings[at] = lacksCeiling ? other.ceiling : own.ceiling
        goal.isStatic[at] = +lacksGround
        isRead[at] = 1
      }
    }
  }
  return true
}
