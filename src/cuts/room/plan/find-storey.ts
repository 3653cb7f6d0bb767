// A storey's floor is the broad, level surface that is nearest to what the target stands on. A table or a tread is not broad.
import type { Grid } from '../../../survey/grid'
import { BESIDE, FACES_UP, type Tile, TILE_HEIGHT, TILE_SIDE } from '../../../survey/tile'
import { BODY, CEILING_DEPTH, HEAD, KNEE, OVER_DOORS } from '../measures'
import { waitForTile, type Work } from '../work'

/** Floors are sought this far to each side of the feet, and this far up and down. */
const AROUND = 2.2 * BODY
const UP_AND_DOWN = 2 * BODY
/** Surfaces this close in height are one level. */
const FLATNESS = 0.03 * BODY
/** Nodes. A lift's floor has more. */
const SMALLEST_FLOOR = 0.6 * BODY * BODY
/** A level this far from the feet needs twice the area to be chosen. */
const NEAR = 0.3 * BODY
/** The storey that the target is on counts this many times, so a step back on the stairs does not undo a change. */
const LOYALTY = 2

export interface Storey {
  /** In the grid's space. */
  floor: number
  /** Over the floor: the height at which to look for walls. */
  wallHeight: number
}

export const quantile = (values: number[], share: number) =>
  Float32Array.from(values).sort()[Math.floor(share * values.length)]

/** Calls `visit` with each surface over or under a tile's nodes, in the grid's space. */
function eachSurface(tile: Tile, visit: (x: number, y: number, height: number, facesUp: boolean) => void): void {
  for (let node = 0; node < TILE_SIDE * TILE_SIDE; node++) {
    const x = tile.x * TILE_SIDE + (node % TILE_SIDE)
    const y = tile.y * TILE_SIDE + Math.floor(node / TILE_SIDE)
    for (let at = tile.starts[node]; at < tile.starts[node + 1]; at++)
      if (tile.kinds[at] !== BESIDE) visit(x, y, tile.heights[at] + tile.z * TILE_HEIGHT, tile.kinds[at] === FACES_UP)
  }
}

/** `undefined` where there is no such floor, as on a hillside or in a cave. */
export function* findStorey(grid: Grid, [x, y, z]: number[], formerFloor?: number): Work<Storey | undefined> {
  const tiles: Tile[] = []
  const floors: number[] = []
  let stoodOn = -Infinity
  for (let row = Math.floor((y - AROUND) / TILE_SIDE); row * TILE_SIDE < y + AROUND; row++) {
    for (let column = Math.floor((x - AROUND) / TILE_SIDE); column * TILE_SIDE < x + AROUND; column++) {
      for (let up = Math.floor((z - UP_AND_DOWN) / TILE_HEIGHT); up * TILE_HEIGHT < z + UP_AND_DOWN; up++) {
        const tile = yield* waitForTile(grid, column, row, up)
        tiles.push(tile)
        eachSurface(tile, (nodeX, nodeY, height, facesUp) => {
          if (!facesUp) return
          floors.push(height)
          if (height < z + KNEE && Math.abs(nodeX - x) <= 1 && Math.abs(nodeY - y) <= 1)
            stoodOn = Math.max(stoodOn, height)
        })
        yield 2 * tile.starts.at(-1)!
      }
    }
  }
  const floor = chooseLevel(Float64Array.from(floors).sort(), stoodOn > -Infinity ? stoodOn : z, formerFloor)
  yield 3 * floors.length
  if (floor === undefined) return undefined

  // With no ceiling, what is overhead is the tops of the walls.
  const overhead: number[] = []
  for (const tile of tiles)
    eachSurface(tile, (_x, _y, height) => height > floor + HEAD && overhead.push(height - floor))
  yield 3 * (floors.length + overhead.length)
  const underCeiling = overhead.length > 0 ? quantile(overhead, 0.5) - CEILING_DEPTH : 0
  return { floor, wallHeight: Math.max(HEAD, Math.min(OVER_DOORS, underCeiling)) }
}

/** `heights` are sorted. */
function chooseLevel(heights: Float64Array, stoodOn: number, formerFloor = NaN): number | undefined {
  let best: number | undefined
  let bestScore = 0
  for (let first = 0, end = 0; first < heights.length; first++) {
    while (end < heights.length && heights[end] < heights[first] + FLATNESS) end++
    if (end - first < SMALLEST_FLOOR) continue
    const level = heights[(first + end) >> 1]
    const loyalty = Math.abs(level - formerFloor) < FLATNESS ? LOYALTY : 1
    const score = (loyalty * (end - first)) / (1 + ((level - stoodOn) / NEAR) ** 2)
    if (score > bestScore) [best, bestScore] = [level, score]
  }
  return best
}
