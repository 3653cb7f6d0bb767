// A storey's floor is the broad, level surface that is nearest to what the target stands on. A table or a tread is not broad.
import type { Grid } from '../../../survey/grid'
import { FACES_DOWN, FACES_UP, type Tile, TILE_HEIGHT, TILE_SIDE } from '../../../survey/tile'
import { BODY, CEILING_DEPTH, HEAD, KNEE, OVER_DOORS, WAIST } from '../measures'
import { waitForTile, type Work } from '../work'
import { quantile } from './quantile'

/** Floors are sought this far to each side of the feet, and this far up and down. */
const AROUND = 2.2 * BODY
const UP_AND_DOWN = 2 * BODY
/** Surfaces this close in height are one level. */
const FLATNESS = 0.05 * BODY
/** Nodes. A lift's floor has more than the first. A strip across a slope counts only with the second, so it is gentle. */
const SMALLEST_FLOOR = 0.6 * BODY * BODY
const SMALLEST_SLOPE = 2.2 * BODY * BODY
/** A level this far from the feet needs twice the area to be chosen. */
const NEAR = 0.3 * BODY
/** The storey that the target is on counts this many times, so a step back on the stairs does not undo a change. */
const LOYALTY = 2

export interface Storey {
  /** In the grid's space. */
  floor: number
  /** Over the floor: the height at which to look for walls. */
  wallHeight: number
  /** Whether that floor faces down, as all do in an engine that winds its triangles clockwise. */
  isClockwise: boolean
}

/** Lists the surfaces over and under one node of a stack of tiles, by their heights in the grid's space. */
function listSurfaces(stack: Tile[], node: number, kind: number): number[] {
  const found: number[] = []
  for (const { starts, kinds, heights, z } of stack)
    for (let at = starts[node]; at < starts[node + 1]; at++)
      if (kinds[at] === kind) found.push(heights[at] + z * TILE_HEIGHT)
  return found
}

/** `undefined` where there is no such floor, as on a hillside or in a cave. */
export function* findStorey(grid: Grid, [x, y, z]: number[], formerFloor?: number): Work<Storey | undefined> {
  const floors: number[] = []
  const surfaces: number[] = []
  const facingDown: number[] = []
  let stoodOn = -Infinity
  for (let row = Math.floor((y - AROUND) / TILE_SIDE); row * TILE_SIDE < y + AROUND; row++) {
    for (let column = Math.floor((x - AROUND) / TILE_SIDE); column * TILE_SIDE < x + AROUND; column++) {
      const stack: Tile[] = []
      for (let up = Math.floor((z - UP_AND_DOWN) / TILE_HEIGHT); up * TILE_HEIGHT < z + UP_AND_DOWN; up++)
        stack.push(yield* waitForTile(grid, column, row, up))
      for (let node = 0; node < TILE_SIDE * TILE_SIDE; node++) {
        const offX = column * TILE_SIDE + (node % TILE_SIDE) - x
        const offY = row * TILE_SIDE + Math.floor(node / TILE_SIDE) - y
        const tops = listSurfaces(stack, node, FACES_UP)
        const all = tops.concat(listSurfaces(stack, node, FACES_DOWN))
        for (const top of all) {
          if (top < z + KNEE && Math.max(Math.abs(offX), Math.abs(offY)) <= 1) stoodOn = Math.max(stoodOn, top)
          // A floor has room over it, which the ground under a raised floor and the underside of a slab have not.
          if (all.some((other) => other > top && other < top + WAIST)) continue
          floors.push(top)
          if (!tops.includes(top)) facingDown.push(top)
        }
        surfaces.push(...all)
      }
      yield 14 * TILE_SIDE * TILE_SIDE
    }
  }
  const floor = chooseLevel(new Float64Array(floors).sort(), stoodOn > z - UP_AND_DOWN ? stoodOn : z, formerFloor)
  yield 3 * floors.length
  if (floor === undefined) return undefined

  // With no ceiling, what is overhead is the tops of the walls.
  const overhead = surfaces.filter((height) => height > floor + HEAD).map((height) => height - floor)
  const underCeiling = overhead.length > 0 ? quantile(overhead, 0.4) - CEILING_DEPTH : 0
  const countAtFloor = (heights: number[]) => heights.filter((height) => Math.abs(height - floor) < FLATNESS).length
  const isClockwise = countAtFloor(facingDown) > 0.6 * countAtFloor(floors)
  return { floor, isClockwise, wallHeight: Math.max(HEAD, Math.min(OVER_DOORS, underCeiling)) }
}

/** `heights` are sorted. */
function chooseLevel(heights: Float64Array, stoodOn: number, formerFloor = NaN): number | undefined {
  let best: number | undefined
  let bestScore = 0
  for (let first = 0, end = 0, below = 0, above = 0; first < heights.length; first++) {
    while (end < heights.length && heights[end] < heights[first] + FLATNESS) end++
    while (heights[below] < heights[first] - FLATNESS) below++
    while (above < heights.length && heights[above] < heights[first] + 2 * FLATNESS) above++
    const isSlope = above - below > 1.5 * (end - first)
    if (end - first < (isSlope ? SMALLEST_SLOPE : SMALLEST_FLOOR)) continue
    const level = heights[(first + end) >> 1]
    const loyalty = Math.abs(level - formerFloor) < FLATNESS ? LOYALTY : 1
    const score = (loyalty * (end - first)) / (1 + ((level - stoodOn) / NEAR) ** 2)
    if (score > bestScore) [best, bestScore] = [level, score]
  }
  return best
}
