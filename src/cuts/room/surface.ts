// The height of the cut: a stub before the room, the top behind it, and a straight ramp between. Distances are blurred,
// and heights never are, or the cut would look melted.
import { type Field, Lattice } from '../../rooms/lattice'
import type { Plan } from '../../rooms/plan'
import { RAMP_LEAD, SLOPE, STEP } from '../../rooms/proportions'
import { OUTDOORS } from '../../rooms/rooms'
import { heightOf, LAYER } from '../../survey/layers'
import type { Work } from '../../survey/work'
import type { Opening } from './opening'
import type { SightStrips } from './sight-strips'

/** In cells from a wall's own. The surface stays level over these, so that the wall's cap is flat to its edge. */
const CLEAR_OF_WALL = 1.5

/** Over the base, in cells. */
export interface Heights {
  readonly stub: number
  readonly top: number
}

export class Surface {
  /** The corners of the cells, and the surface's height at each. Within a cell it is bilinear. */
  readonly corners: Lattice
  readonly heights: Field
  /** By cell: its lowest and its highest corner. */
  readonly lows: Field
  readonly highs: Field

  constructor(private readonly cells: Lattice) {
    this.corners = new Lattice(cells.columns + 1, cells.rows + 1)
    this.heights = this.corners.newField()
    this.lows = cells.newField()
    this.highs = cells.newField()
  }

  firstCornerOf(cell: number): number {
    return cell + this.cells.rowOf(cell)
  }
}

export function* findSurface(plan: Plan, opening: Opening, strips: SightStrips, { stub, top }: Heights): Work<Surface> {
  const { site, base } = plan
  const ramp = yield* findRamp(plan, strips)
  const clearance = yield* findClearance(plan, opening)
  const lid = yield* findLid(plan, opening, { stub, top })

  const surface = new Surface(site)
  const { corners, heights, lows, highs } = surface
  const { columns, rows } = site
  yield* corners.each((corner) => {
    const x = corners.columnOf(corner)
    const y = corners.rowOf(corner)
    const a = Math.max(0, y - 1) * columns + Math.max(0, x - 1)
    const d = Math.min(rows - 1, y) * columns + Math.min(columns - 1, x)
    const b = x > 0 && x < columns ? a + 1 : a
    const c = d - b + a
    const behind = (ramp[a] + ramp[b] + ramp[c] + ramp[d]) / 4 + RAMP_LEAD
    const clear = (clearance[a] + clearance[b] + clearance[c] + clearance[d]) / 4 - CLEAR_OF_WALL
    const lowered = (base[a] + base[b] + base[c] + base[d]) / 4 + stub + SLOPE * Math.max(0, behind, clear)
    heights[corner] = Math.min(lowered, (lid[a] + lid[b] + lid[c] + lid[d]) / 4)
  }, 4)
  yield* site.each((cell) => {
    const a = surface.firstCornerOf(cell)
    const c = a + corners.columns
    lows[cell] = Math.min(heights[a], heights[a + 1], heights[c], heights[c + 1])
    highs[cell] = Math.max(heights[a], heights[a + 1], heights[c], heights[c + 1])
  }, 2)
  return surface
}

/** How far each cell is behind the line, or below 0 before it. */
function* findRamp({ site }: Plan, strips: SightStrips): Work<Field> {
  const front = yield* site.where((cell) => strips.isInFront(cell))
  const ramp = yield* site.distanceTo(front)
  const before = yield* site.distanceTo(front, 0)
  yield* site.each((cell) => void (ramp[cell] -= before[cell]))
  yield* site.blur(ramp)
  yield* site.blur(ramp)
  return ramp
}

/** The distance to what is lowered. The surface rises again over rooms and over low things out of doors, so furniture stays. */
function* findClearance(plan: Plan, { open }: Opening): Work<Field> {
  const { site, numbers, rooms, bounds, obstacles, base, band, level } = plan
  const { peaks } = site
  const lowered = yield* site.where((cell) => {
    if (open[cell]) return false
    if (bounds[cell] || obstacles[cell]) return true
    if (numbers[cell] !== OUTDOORS) return rooms[numbers[cell]].isSolid
    return peaks[cell] > base[cell] + band || peaks[cell] < level - STEP
  })
  const clearance = yield* site.distanceTo(lowered)
  yield* site.blur(clearance)
  return clearance
}

/** The top, which ducks under the overhangs of the open rooms. */
function* findLid({ site, base, overhangs, ceilings }: Plan, { open }: Opening, { stub, top }: Heights): Work<Field> {
  const lid = site.newField()
  yield* site.each((cell) => void (lid[cell] = base[cell] + top))
  let isLevel = true
  yield* site.each((cell) => {
    if (!overhangs[cell] || !open[cell]) return
    isLevel = false
    // The neighbours too, so that all four of the cell's corners are under it.
    const under = Math.max(heightOf(ceilings[cell]) - 2 * LAYER, base[cell] + stub)
    for (let i = 0; i < 9; i++) {
      const near = site.cellAt(site.columnOf(cell) + (i % 3) - 1, site.rowOf(cell) + ((i / 3) | 0) - 1)
      if (near >= 0) lid[near] = Math.min(lid[near], under)
    }
  })
  if (!isLevel) yield* site.limitSlope(lid, SLOPE)
  return lid
}
