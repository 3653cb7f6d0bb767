// Finds the walls around rooms. A wall is anything in a band of heights under the top, except overhangs and posts.
import { firstFrom, hasLayer, heightOf, LAYER, LAYER_COUNT, lastUpTo, layerAt } from '../survey/layers'
import type { Work } from '../survey/work'
import { facingOfCeiling, type Floors, hasFurniture } from './floors'
import { type CellMask, CellQueue } from './lattice'
import { findPieces } from './pieces'
import {
  STANDING_RADIUS,
  FREE_PARTITION,
  HEADROOM,
  PIER,
  POST,
  PARTITION,
  STUB,
  THINNEST_BAND,
  TOP,
  WALL_HEIGHT,
} from './proportions'
import { NO_FLOOR, type Site } from './site'

export interface Walls {
  /** The height of the band's bottom over the base. */
  readonly band: number
  /** The cells where a person can walk under the band. */
  readonly passable: CellMask
  /** Where anything is in the band, or lower over a floor. */
  readonly obstacles: CellMask
  /** The obstacles that are a low ceiling, a vault or a lamp. */
  readonly overhangs: CellMask
  /** The obstacles that enclose rooms. `fullWalls` leaves out the partitions, which end well under the ceiling. */
  readonly walls: CellMask
  readonly fullWalls: CellMask
}

export function* findWalls(site: Site, storey: Floors): Work<Walls> {
  const { floors, ceilings, base, lowCeiling, usualCeiling } = storey
  const top = Math.min(TOP, lowCeiling)
  const band = Math.min(WALL_HEIGHT, top - THINNEST_BAND)
  const passable = yield* site.where((cell) => floors[cell] !== NO_FLOOR && heightOf(floors[cell]) < base[cell] + band)
  // A window that is higher than the band has a sheer wall under it, and another from `head` up.
  const isWindow = (cell: number, head: number) =>
    isSheer(site, cell, layerAt(base[cell]) + 1) && isSheer(site, cell, head)
  // In a level of inward faces, the wall of a low alcove ends at its ceiling, and there is nothing over that.
  const isUnderCeiling = (cell: number) => {
    const last = lastUpTo(site.tileOf(cell).solid, site.columnIn(cell), layerAt(base[cell] + band))
    if (last < layerAt(base[cell] + HEADROOM) || facingOfCeiling(site, cell, last) >= 0) return false
    return isSheer(site, cell, layerAt(base[cell]) + 1) && isSheer(site, cell, last - layerAt(STUB))
  }
  const obstacles = yield* site.where((cell) => {
    const { solid, all } = site.tileOf(cell)
    // Glass counts over a sill, or the wall between windows would be a post. An upward face overhead is a solid's top.
    const first = firstFrom(passable[cell] ? solid : all, site.columnIn(cell), layerAt(base[cell] + band))
    const isUnderSomething =
      passable[cell] && ceilings[cell] < first && facingOfCeiling(site, cell, ceilings[cell]) <= 0
    const lowest = isUnderSomething ? ceilings[cell] : first
    return (
      (lowest < LAYER_COUNT && heightOf(lowest) < base[cell] + top) ||
      (!passable[cell] && (isWindow(cell, first) || isUnderCeiling(cell)))
    )
  }, 8)

  // A lintel has a sheer wall over it, or else is short and has a jamb near each part of it.
  const overhead = yield* findPieces(
    site,
    yield* site.where((cell) => obstacles[cell] & passable[cell] && !isSheer(site, cell, ceilings[cell])),
  )
  const freeRadius = yield* site.distanceTo(passable, 0)
  const roomyCells = yield* overhead.sum((cell) => freeRadius[cell] > STANDING_RADIUS)
  const isOverhang = overhead.areas.map((_, n) => n > 0 && (roomyCells[n] > 0 || overhead.extentOf(n) > POST))
  const isDeep = overhead.areas.map((area, n) => n > 0 && area > STANDING_RADIUS * overhead.extentOf(n))
  const overhangs = site.newMask()
  const queue = new CellQueue(site.count)
  yield* site.each((cell) => void (isOverhang[overhead.numbers[cell]] && (queue.add(cell), (overhangs[cell] = 1))))
  // An overhang continues over a table, where nobody can walk. One that is deeper than a wall includes its sheer front.
  yield* site.flood(queue, (from, to) => {
    if (overhangs[to] || !obstacles[to]) return false
    if (passable[to]) return (overhangs[to] = +isDeep[overhead.numbers[from]]) === 1
    const { solid, down } = site.tileOf(to)
    const layer = firstFrom(solid, site.columnIn(to), layerAt(base[to] + HEADROOM))
    return (overhangs[to] = +(layer > layerAt(base[to] + HEADROOM) && hasLayer(down, site.columnIn(to), layer))) === 1
  })

  const walls = yield* findWallPieces(
    site,
    storey,
    band,
    passable,
    yield* site.where((cell) => obstacles[cell] > overhangs[cell]),
  )
  const endsUnder = (cell: number, height: number) => {
    const { solid, up } = site.tileOf(cell)
    const column = site.columnIn(cell)
    let layer = firstFrom(solid, column, layerAt(base[cell] + band))
    while (layer < LAYER_COUNT - 1 && hasLayer(solid, column, layer + 1)) layer++
    const isCovered = firstFrom(solid, column, layer + 1) < LAYER_COUNT
    return (
      isCovered &&
      hasLayer(up, column, layer) &&
      heightOf(layer) < base[cell] + Math.min(height, usualCeiling - 2 * LAYER)
    )
  }
  const wallPieces = yield* findPieces(site, walls)
  const tallCells = yield* wallPieces.sum((cell) => !endsUnder(cell, FREE_PARTITION))
  const high = yield* site.where((cell) => tallCells[wallPieces.numbers[cell]] > 0 && !endsUnder(cell, PARTITION), 2)
  const fullWalls = yield* findWallPieces(site, storey, band, passable, high)
  return { band, passable, obstacles, overhangs, walls, fullWalls }
}

/** Whether a cell is solid from a layer up, for more than the height of a stub, with an upright face. A pitched roof has none. */
function isSheer(site: Site, cell: number, from: number): boolean {
  const { solid, up, down } = site.tileOf(cell)
  const column = site.columnIn(cell)
  let isUpright = false
  for (let layer = from; layer < LAYER_COUNT && hasLayer(solid, column, layer); layer++) {
    isUpright ||= !hasLayer(up, column, layer) && !hasLayer(down, column, layer)
    if (isUpright && layer >= from + layerAt(STUB)) return true
  }
  return false
}

/** Leaves out the posts. The piers between windows are one wall, since their sills join them. */
function* findWallPieces(
  site: Site,
  storey: Floors,
  band: number,
  passable: CellMask,
  standing: CellMask,
): Work<CellMask> {
  const pieces = yield* findPieces(site, standing)
  const withSills = yield* site.where(
    (cell) => standing[cell] || (!passable[cell] && hasFurniture(site, storey, band, cell)),
    2,
  )
  const joined = yield* findPieces(site, withSills)
  return yield* site.where((cell) => {
    const extent = standing[cell] ? pieces.extentOf(pieces.numbers[cell]) : 0
    return extent >= POST || (extent >= PIER && joined.extentOf(joined.numbers[cell]) >= 2 * POST)
  })
}
