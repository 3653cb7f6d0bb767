// Finds the cutting surface: stub height in front of the room, the top behind it, and a straight ramp between. Only
// distances are blurred. Blurred heights would make the cut look melted.
import { followBroadFloors, groundIn } from '../../rooms/floors'
import { type Field, Lattice } from '../../rooms/lattice'
import type { Plan } from '../../rooms/plan'
import { FLOOR_MARGIN, HEADROOM, SLOPE, STEP } from '../../rooms/proportions'
import { OUTDOORS } from '../../rooms/rooms'
import { greater, lesser } from '../../spatial/numbers'
import { heightOf, LAYER } from '../../survey/layers'
import type { Work } from '../../survey/work'
import type { Opening } from './opening'
import type { SightStrips } from './sight-strips'

/** In cells. The surface stays level this far from a wall, so that the wall's cap is flat to its edge. */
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
  const { site } = plan
  const ramp = yield* findRamp(plan, strips)
  const clearance = yield* findClearance(plan, opening, ramp)
  const stubs = yield* findStubs(plan, opening, stub)
  const tops = yield* findTop(plan, opening, { stub, top })

  // The ramp reaches the top between the line and the far wall.
  const lead = (top - stub) / SLOPE - FLOOR_MARGIN / 2
  const surface = new Surface(site)
  const { corners, heights, lows, highs } = surface
  const { columns, rows } = site
  yield* corners.each((corner, x, y) => {
    const a = (y > 0 ? y - 1 : 0) * columns + (x > 0 ? x - 1 : 0)
    const d = (y < rows ? y : y - 1) * columns + (x < columns ? x : x - 1)
    const b = x > 0 && x < columns ? a + 1 : a
    const c = d - b + a
    const behind = (ramp[a] + ramp[b] + ramp[c] + ramp[d]) / 4 + lead
    const clear = (clearance[a] + clearance[b] + clearance[c] + clearance[d]) / 4 - CLEAR_OF_WALL
    const lowered = (stubs[a] + stubs[b] + stubs[c] + stubs[d]) / 4 + SLOPE * greater(0, greater(behind, clear))
    heights[corner] = lesser(lowered, (tops[a] + tops[b] + tops[c] + tops[d]) / 4)
  }, 16)
  yield* site.each((cell, _, y) => {
    const a = cell + y
    const c = a + corners.columns
    lows[cell] = lesser(lesser(heights[a], heights[a + 1]), lesser(heights[c], heights[c + 1]))
    highs[cell] = greater(greater(heights[a], heights[a + 1]), greater(heights[c], heights[c + 1]))
  }, 4)
  return surface
}

/** The stubs sink only if a third of the floor is a storey down, as in a hall under a gallery. On stairs it looks jagged. */
function* findStubs(plan: Plan, { open }: Opening, stub: number): Work<Field> {
  const { site, base, bounds, level } = plan
  const depthAt = (cell: number) => greater(0, level - heightOf(groundIn(site, plan, level, cell)))
  const stubs = site.newField()
  let balance = 0
  yield* site.each((cell) => void (open[cell] && (balance += depthAt(cell) > HEADROOM ? 2 : -1)), 3)
  if (balance > 0) {
    yield* site.each((cell) => void (stubs[cell] = bounds[cell] ? NaN : depthAt(cell)), 6)
    yield* followBroadFloors(site, stubs, HEADROOM)
  }
  yield* site.each((cell) => void (stubs[cell] = base[cell] + stub - stubs[cell]))
  return stubs
}

/** How far each cell is behind the far edge of the floor. It is negative in front of that edge. */
function* findRamp({ site }: Plan, strips: SightStrips): Work<Field> {
  const front = yield* strips.findFront()
  const ramp = yield* site.distanceTo(front)
  const before = yield* site.distanceTo(front, 0)
  yield* site.each((cell) => void (ramp[cell] = front[cell] ? 0.5 - before[cell] : ramp[cell] - 0.5))
  yield* site.blur(ramp)
  yield* site.blur(ramp)
  return ramp
}

/** The distance to what is lowered. The surface rises again over rooms and over low things outdoors, so furniture stays. */
function* findClearance(plan: Plan, { open }: Opening, ramp: Field): Work<Field> {
  const { site, numbers, rooms, bounds, obstacles, base, band, level } = plan
  const { peaks } = site
  const lowered = yield* site.where((cell) => {
    if (open[cell] || ramp[cell] > FLOOR_MARGIN / 2) return false
    if (bounds[cell] || obstacles[cell]) return true
    if (numbers[cell] !== OUTDOORS) return rooms[numbers[cell]].isSolid
    return peaks[cell] > base[cell] + band || peaks[cell] < level - STEP
  })
  const clearance = yield* site.distanceTo(lowered)
  yield* site.blur(clearance)
  return clearance
}

/** The height of the top, which is lowered under the overhangs of the open rooms. */
function* findTop(
  { site, base, level, overhangs, floors, ceilings }: Plan,
  { open, reached }: Opening,
  { stub, top }: Heights,
): Work<Field> {
  const tops = site.newField()
  // The top rises only with a floor that is more than a step high, or the walls would bulge beside each bed.
  yield* site.each((cell) => {
    const rise = base[cell] - level
    tops[cell] = level + greater(rise + stub, top + greater(0, lesser(rise, 2 * (rise - STEP))))
  }, 2)
  let isLevel = true
  yield* site.each((cell, x, y) => {
    if (!overhangs[cell] || !open[cell] || !reached[cell]) return
    isLevel = false
    // The neighbours are lowered too, so that all four of the cell's corners are under the overhang.
    const under = greater(heightOf(ceilings[cell]) - 2 * LAYER, heightOf(floors[cell]) + stub)
    for (let i = 0; i < 9; i++) {
      const near = site.cellAt(x + (i % 3) - 1, y + ((i / 3) | 0) - 1)
      if (near >= 0) tops[near] = lesser(tops[near], under)
    }
  })
  if (!isLevel) yield* site.limitSlope(tops, SLOPE)
  return tops
}
