// Finds how far the cut reaches. What stands over the surface is divided into connected pieces. A piece is removed
// whole if it hides the floor, and otherwise stays whole. A piece that is too large is removed only around the rooms
// under it, with a wide, soft edge.
import type { Box, CellMask } from '../../rooms/lattice'
import { findPieces, includeInBox } from '../../rooms/pieces'
import type { Plan } from '../../rooms/plan'
import { STANDING_RADIUS, FADE_WIDTH, FLOOR_MARGIN, TOP } from '../../rooms/proportions'
import { greater } from '../../spatial/numbers'
import { heightOf, LAYER_COUNT, layerAt, lastUpTo } from '../../survey/layers'
import type { Work } from '../../survey/work'
import type { Opening } from './opening'
import type { SightStrips } from './sight-strips'
import type { Surface } from './surface'

/** In cells: further than any camera sees. */
const ENDLESS = 1e6

export interface Extent {
  /** The cells where what is over the surface is removed, and those where foliage is removed. */
  readonly cut: CellMask
  readonly leavesCut: CellMask
  /** The cells that the cutaway holds. */
  readonly crop: Box
  /** In cells. The cut fades out outside this box. */
  readonly range: Box
  /** Whether the crop had to leave out some of what is cut, far from the focus. */
  readonly isCropped: boolean
}

export interface CropLimit {
  /** The centre of the area to keep, and how many cells the crop may have. */
  readonly focus: readonly number[]
  readonly mostCells: number
}

export function* findExtent(
  plan: Plan,
  opening: Opening,
  strips: SightStrips,
  surface: Surface,
  limit: CropLimit,
): Work<Extent> {
  const { site } = plan
  const { lows } = surface
  const cut = yield* findCut(
    plan,
    opening,
    strips,
    surface,
    site.hasFoliage ? yield* findCrowns(plan, strips) : site.newMask(),
  )
  const leavesCut = site.hasFoliage ? yield* findLeavesCut(plan, strips, cut) : site.newMask()

  const emptyBox = (): Box => [Infinity, Infinity, -Infinity, -Infinity]
  const [cutBox, builtBox] = [emptyBox(), emptyBox()]
  yield* site.each((cell, x, y) => {
    if (cut[cell] || leavesCut[cell]) includeInBox(cutBox, x, y)
    if (!cut[cell] || plan.bounds[cell] || (plan.rooms[plan.numbers[cell]].isSolid && !opening.open[cell])) return
    if (lastUpTo(site.tileOf(cell).solid, site.columnIn(cell), layerAt(lows[cell])) >= 0) includeInBox(builtBox, x, y)
  }, 4)

  const whole: Box = [0, 0, site.columns - 1, site.rows - 1]
  const outward = (side: number) => (side < 2 ? -1 : 1)
  const innermost = (side: number, ...edges: number[]) => (side < 2 ? Math.max(...edges) : Math.min(...edges))
  const margin = Math.ceil(FADE_WIDTH + FLOOR_MARGIN)
  const wanted = whole.map((edge, side) =>
    cutBox[side] === edge
      ? innermost(side, edge, builtBox[side] + outward(side) * 2 * margin)
      : innermost(side, edge, cutBox[side] + outward(side)),
  ) as Box
  // As integers, because cells are numbered from these in every loop.
  const crop = [...Int32Array.from(shrink(wanted, limit.focus, limit.mostCells))] as Box
  const range = crop.map((edge, side) =>
    outward(side) * (edge - cutBox[side]) > 0 ? outward(side) * ENDLESS : edge + (side >> 1) - outward(side) * margin,
  ) as Box
  return { cut, leavesCut, crop, range, isCropped: crop.some((edge, side) => edge !== wanted[side]) }
}

/** The foliage that hides the floor, by whole crowns. */
function* findCrowns({ site, base }: Plan, strips: SightStrips): Work<CellMask> {
  const { leafPeaks } = site
  const crowns = yield* findPieces(site, yield* site.where((cell) => leafPeaks[cell] > base[cell] + TOP))
  const hiding = yield* crowns.sum((cell) => strips.hides(cell, leafPeaks, base))
  return yield* site.where((cell) => hiding[crowns.numbers[cell]])
}

function* findCut(
  { site, base }: Plan,
  { open }: Opening,
  strips: SightStrips,
  { lows }: Surface,
  crowns: CellMask,
): Work<CellMask> {
  const peaks = site.newField()
  yield* site.each((cell) => {
    const last = lastUpTo(site.tileOf(cell).all, site.columnIn(cell), LAYER_COUNT - 1)
    peaks[cell] = greater(site.peaks[cell], heightOf(last - 1))
  }, 5)
  const tall = yield* site.where((cell) => peaks[cell] > lows[cell])
  const pieces = yield* findPieces(site, yield* site.widen(tall))
  // A trunk is removed with its crown.
  const hiding = yield* pieces.sum((cell) => tall[cell] && (crowns[cell] || strips.hides(cell, peaks, base)))
  // The air around the pieces is cut too. Under multisampling, a pixel on an edge may seem to lie well off its surface.
  const toRemoved = yield* site.distanceTo(yield* site.where((cell) => open[cell] || hiding[pieces.numbers[cell]]))
  return yield* site.where((cell) => toRemoved[cell] <= (pieces.numbers[cell] > 0 ? 0 : STANDING_RADIUS))
}

/** Foliage that grows on what is removed, such as ivy, is removed with it. */
function* findLeavesCut({ site, base, bounds }: Plan, strips: SightStrips, cut: CellMask): Work<CellMask> {
  const { leafPeaks } = site
  const isHigh = (cell: number) => leafPeaks[cell] > base[cell] + TOP
  const plants = yield* findPieces(site, yield* site.where((cell) => leafPeaks[cell] > base[cell] + FLOOR_MARGIN))
  const hiding = yield* plants.sum((cell) => isHigh(cell) && strips.hides(cell, leafPeaks, base))
  const carried = yield* plants.sum((cell) => cut[cell] && (bounds[cell] || isHigh(cell)))
  const isRemoved = plants.areas.map((area, n) => hiding[n] > 0 || 2 * carried[n] > area)
  return yield* site.widen(yield* site.where((cell) => isRemoved[plants.numbers[cell]]))
}

/** Moves in the side that is furthest from the focus, until the box is small enough. */
function shrink(wanted: Box, focus: readonly number[], mostCells: number): Box {
  const box: Box = [...wanted]
  while ((box[2] - box[0] + 1) * (box[3] - box[1] + 1) > mostCells) {
    const reaches = box.map((edge, side) => (side < 2 ? focus[side] - edge : edge - focus[side - 2]))
    const side = reaches.indexOf(Math.max(...reaches))
    box[side] += side < 2 ? 1 : -1
  }
  return box
}
