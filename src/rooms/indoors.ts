// Finds which cells are indoors: those of an enclosed basin, and those under broad cover.
import { greater } from '../spatial/numbers'
import { LAYER, LAYER_COUNT } from '../survey/layers'
import type { Work } from '../survey/work'
import type { Floors } from './floors'
import type { Field, Lattice, CellMask } from './lattice'
import { findPieces, type Pieces } from './pieces'
import { BROAD_COVER, CLOSET, HEADROOM, LANE, POST, WALLED, YARD } from './proportions'
import type { Site } from './site'
import type { Walls } from './walls'

export interface Spaces {
  readonly basins: Int32Array
  /** The distance to the nearest full wall. */
  readonly clearance: Field
  readonly cover: CellMask
}

export const findCover = (site: Site, { ceilings, base }: Floors, { passable }: Walls): Work<CellMask> =>
  site.where((cell) => (passable[cell] ? ceilings[cell] < LAYER_COUNT : site.peaks[cell] > base[cell] + HEADROOM))

/** By number: the share of a piece's border that is wall. */
export function* findWalledShares(lattice: Lattice, { numbers, areas }: Pieces, walls: CellMask): Work<number[]> {
  const borders = new Int32Array(areas.length)
  const walled = new Int32Array(areas.length)
  yield* lattice.eachBorder(numbers, (a, b) => {
    borders[numbers[a]]++
    borders[numbers[b]]++
    walled[numbers[a]] += walls[b]
    walled[numbers[b]] += walls[a]
  })
  return areas.map((_, number) => walled[number] / borders[number] || 0)
}

export function* findIndoors(
  site: Site,
  { floors, ceilings }: Floors,
  { fullWalls: walls, passable }: Walls,
  { basins, clearance, cover }: Spaces,
): Work<CellMask> {
  const spaces = yield* findPieces(site, basins)
  const coveredCells = yield* spaces.sum((cell) => cover[cell])
  const walledShares = yield* findWalledShares(site, spaces, walls)
  const sizes = spaces.areas.map(() => 0)
  yield* site.each((cell) => void (basins[cell] === cell + 1 && (sizes[spaces.numbers[cell]] = clearance[cell])))
  const isEnclosed = spaces.areas.map(
    (area, n) =>
      coveredCells[n] > WALLED * area ||
      (walledShares[n] >= WALLED && sizes[n] < (spaces.touchesEdge(n) ? LANE : YARD)),
  )

  // A small gap in the cover is a skylight.
  const gaps = yield* findPieces(site, yield* site.where((cell) => !cover[cell] && !walls[cell]))
  const isSky = gaps.areas.map((_, n) => n > 0 && gaps.extentOf(n) > POST)
  const sky = yield* site.where((cell) => isSky[gaps.numbers[cell]])
  const bounds = yield* site.where((cell) => walls[cell] || isEnclosed[spaces.numbers[cell]])
  const toSky = yield* site.distanceTo(sky, 1, bounds)
  // High cover, such as a balcony or a bridge, must be broader. A ledge along a wall does not count.
  const depthAt = (cell: number) =>
    greater(BROAD_COVER, passable[cell] ? (ceilings[cell] - floors[cell]) * (LAYER / 2) : 0)
  const farFromSky = yield* site.where((cell) => !bounds[cell] && cover[cell] && toSky[cell] > depthAt(cell), 3)
  // A narrow passage counts if it leads to a wider place under the same cover.
  const passages = yield* findPieces(site, farFromSky)
  const wideCells = yield* passages.sum((cell) => clearance[cell] > CLOSET + 1)
  const deep = yield* site.where((cell) => wideCells[passages.numbers[cell]])
  const toDeep = yield* site.distanceTo(deep, 1, bounds)
  // The corners of a roof are further from its deep part than its sides are.
  return yield* site.where(
    (cell) =>
      !walls[cell] && (isEnclosed[spaces.numbers[cell]] || (!sky[cell] && toDeep[cell] <= Math.SQRT2 * depthAt(cell))),
    3,
  )
}
