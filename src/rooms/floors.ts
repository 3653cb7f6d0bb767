// Finds the floors of a storey, and the heights that the cut takes from them.
import { greater, lesser } from '../spatial/numbers'
import { firstFrom, hasLayer, heightOf, LAYER, LAYER_COUNT, layerAt, LAYERS_A_CELL, lastUpTo } from '../survey/layers'
import type { Work } from '../survey/work'
import { type Field, CellQueue } from './lattice'
import { DROP, HEADROOM, LOW_CEILINGS, RAMP, RAMP_SLACK, STEP, STUB } from './proportions'
import { floorUnder, NO_FLOOR, type Site } from './site'

export const STEP_LAYERS = Math.round(STEP * LAYERS_A_CELL)

export interface Floors {
  /** By cell: the layer of the walkable floor, or `NO_FLOOR`, and the layer of the first solid over it. */
  readonly floors: Int16Array
  readonly ceilings: Int16Array
  /** The height that stubs and tops are measured from. It is the storey's level, but rises with a broad floor. */
  readonly base: Field
  /** Heights over the base: that which most ceilings are above, and the median. They are Infinity with no ceiling. */
  readonly lowCeiling: number
  readonly usualCeiling: number
}

export function* findFloors(site: Site, level: number): Work<Floors> {
  const { floors, ceilings } = yield* walk(site, layerAt(level))
  const base = yield* findBase(site, level, floors)

  // Ceilings also count over tables and beds, which may fill most of a room.
  const ceilingOver = (cell: number) => {
    if (cell < 0 || cell >= site.count) return LAYER_COUNT
    if (floors[cell] !== NO_FLOOR) return floors[cell] < layerAt(level - STEP) ? LAYER_COUNT : ceilings[cell]
    const { solid, up } = site.tileOf(cell)
    const first = firstFrom(solid, site.columnIn(cell), layerAt(level + DROP))
    const isOverFurniture = lastUpTo(up, site.columnIn(cell), first - 1) > layerAt(level) + 1
    return isOverFurniture && first > layerAt(level + HEADROOM) ? first : LAYER_COUNT
  }
  // The sides of a tent can be walked up, so the cells beside its ridge have their floor on top of it.
  const isUnderRoof = (cell: number) => ceilingOver(cell) < LAYER_COUNT || floors[cell] > layerAt(level + HEADROOM)
  const counts = new Int32Array(LAYER_COUNT)
  yield* site.each((cell) => {
    const ceiling = ceilingOver(cell)
    // An upward face overhead is the top of a solid, seen from inside. A narrow ceiling is a lintel or a shelf.
    if (ceiling === LAYER_COUNT || !hasLayer(site.tileOf(cell).down, site.columnIn(cell), ceiling)) return
    for (let stride = 2; stride <= 2 * site.columns; stride *= site.columns)
      if (!isUnderRoof(cell - stride) || !isUnderRoof(cell + stride)) return
    counts[layerAt(heightOf(ceiling) - base[cell] + LAYER / 2)]++
  }, 8)
  return {
    floors,
    ceilings,
    base,
    lowCeiling: (quantile(counts, LOW_CEILINGS) - 1.5) * LAYER,
    usualCeiling: quantile(counts, 0.5) * LAYER,
  }
}

/** 1 if a layer has only faces that point up, −1 if only faces that point down, and else 0. */
export function facingOfCeiling(site: Site, cell: number, layer: number): number {
  const { up, down } = site.tileOf(cell)
  return +hasLayer(up, site.columnIn(cell), layer) - +hasLayer(down, site.columnIn(cell), layer)
}

/** Finds every floor at the level, and every floor that steps lead to from there. A cell has at most one floor. */
function* walk(site: Site, level: number): Work<Pick<Floors, 'floors' | 'ceilings'>> {
  const floors = new Int16Array(site.count).fill(NO_FLOOR)
  const ceilings = new Int16Array(site.count)
  const take = (cell: number, near: number, within: number) => {
    const tile = site.tileOf(cell)
    const layer = floorUnder(tile, site.columnIn(cell), near + STEP_LAYERS)
    if (layer === NO_FLOOR || Math.abs(layer - near) > within) return false
    const ceiling = firstFrom(tile.solid, site.columnIn(cell), layer + 1)
    // Stairs also lead down to the storey below, whose floor must not claim the cells of this storey's walls.
    if (ceiling <= level + 1) return false
    floors[cell] = layer
    ceilings[cell] = ceiling
    return true
  }
  // Covered floors come first, so that a tunnel that slopes down is followed, and not its roof.
  const covered = new CellQueue(site.count)
  const open = new CellQueue(site.count)
  yield* site.each(
    (cell) => void (take(cell, level, 1) && (ceilings[cell] < LAYER_COUNT ? covered : open).add(cell)),
    12,
  )
  for (const queue of [covered, open])
    yield* site.flood(queue, (from, to) => floors[to] === NO_FLOOR && take(to, floors[from], STEP_LAYERS))
  return { floors, ceilings }
}

function* findBase(site: Site, level: number, floors: Int16Array): Work<Field> {
  const base = site.newField()
  let highest = 0
  yield* site.each((cell) => {
    base[cell] = floors[cell] === NO_FLOOR ? NaN : greater(0, heightOf(floors[cell]) - level)
    if (floors[cell] > highest) highest = floors[cell]
  })
  if (heightOf(highest) - level <= RAMP_SLACK) return base.fill(level)
  yield* followBroadFloors(site, base, RAMP_SLACK)
  yield* site.each((cell) => void (base[cell] += level))
  return base
}

/** Turns the floors' distances from the level, NaN where there is none, into gentle ramps. Those within the slack become 0. */
export function* followBroadFloors(site: Site, distances: Field, slack: number): Work {
  yield* site.spread(distances)
  yield* site.limitSlope(distances, RAMP)
  yield* site.each(
    (cell) => void (distances[cell] = greater(0, lesser(distances[cell], 2 * (distances[cell] - slack)))),
  )
  yield* site.blur(distances)
  yield* site.blur(distances)
}

/** The layer of the surface that things in a cell stand on. */
export function groundIn(site: Site, { floors }: Floors, level: number, cell: number): number {
  const { solid } = site.tileOf(cell)
  const column = site.columnIn(cell)
  if (floors[cell] === NO_FLOOR) return Math.max(0, lastUpTo(solid, column, layerAt(level)))
  return firstFrom(solid, column, Math.min(floors[cell], layerAt(level)))
}

/** Whether a cell has a surface that faces up, between the stubs and a height over the base. */
export function hasFurniture(site: Site, { base }: Floors, under: number, cell: number): boolean {
  return firstFrom(site.tileOf(cell).up, site.columnIn(cell), layerAt(base[cell] + STUB)) < layerAt(base[cell] + under)
}

function quantile(counts: Int32Array, share: number): number {
  let left = share * counts.reduce((sum, count) => sum + count)
  const found = counts.findIndex((count) => (left -= count) < 0)
  return found < 0 ? Infinity : found
}
