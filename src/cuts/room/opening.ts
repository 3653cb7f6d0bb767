// Finds the cells of some open rooms, and the part of their floor that must be visible.
import { FAR, type Field, type Lattice, type CellMask, type Place, CellQueue } from '../../rooms/lattice'
import type { Plan } from '../../rooms/plan'
import { DETOUR, STANDING_RADIUS, FLOOR_MARGIN } from '../../rooms/proportions'
import { greater, lesser } from '../../spatial/numbers'
import type { Work } from '../../survey/work'

/** In cells. A focus is a fixed place that represents a target while the target is within this distance. */
export const FOCUS_RADIUS = 12

export interface Opening {
  /** The cells of the open rooms, with the partitions that stand within them. */
  readonly open: CellMask
  /** The open cells whose floor must be visible. */
  readonly core: CellMask
  /** The cells that can be walked to from the open rooms. They are known not to be inside a solid. */
  readonly reached: CellMask
  /** Whether the rooms have so many bends that only the floor near the foci must be visible. */
  readonly isWinding: boolean
}

export function* findOpening(plan: Plan, rooms: readonly number[], foci: readonly Place[]): Work<Opening> {
  const { site, numbers, bounds, fullWalls, passable } = plan
  const isOpen = plan.rooms.map((_, number) => rooms.includes(number))
  const toOthers = yield* site.distanceTo(yield* site.where((cell) => !isOpen[numbers[cell]]))
  const open = yield* site.where(
    (cell) => toOthers[cell] > 0 && (!bounds[cell] || (!fullWalls[cell] && toOthers[cell] > STANDING_RADIUS)),
  )
  const depth = yield* site.distanceTo(open, 0)
  const closed = yield* site.where((cell) => !open[cell])
  const middles = rooms.map((number): Place => [
    site.columnOf(plan.rooms[number].middle),
    site.rowOf(plan.rooms[number].middle),
  ])
  const fromMiddles = yield* findDetours(site, closed, middles, 0)
  let isWinding = false
  yield* site.each((cell) => void (isWinding ||= depth[cell] > FLOOR_MARGIN && fromMiddles[cell] > DETOUR))
  const detours = isWinding ? yield* findDetours(site, closed, foci, FOCUS_RADIUS) : fromMiddles
  const core = yield* site.where((cell) => depth[cell] > FLOOR_MARGIN && detours[cell] <= DETOUR)

  const reached = site.newMask()
  const queue = new CellQueue(site.count)
  const reach = (cell: number) => !reached[cell] && (reached[cell] = passable[cell]) === 1
  for (const number of rooms) if (reach(plan.rooms[number].middle)) queue.add(plan.rooms[number].middle)
  yield* site.flood(queue, (_, to) => reach(to))
  return { open, core, reached, isWinding }
}

/** How much longer the path to each cell is than a straight line. Paths start from a square around each place. */
function* findDetours(site: Lattice, closed: CellMask, places: readonly Place[], radius: number): Work<Field> {
  const straight = site.newField()
  const ways = site.newField().fill(FAR)
  yield* site.each((cell, x, y) => {
    if (closed[cell]) return
    let least = FAR
    for (let i = 0; i < places.length; i++) {
      const east = greater(0, Math.abs(x - places[i][0]) - radius)
      const north = greater(0, Math.abs(y - places[i][1]) - radius)
      // Measured in straight and diagonal steps, as `limitSlope` measures it.
      least = lesser(least, greater(east, north) + (Math.SQRT2 - 1) * lesser(east, north))
    }
    straight[cell] = least
    if (least === 0) ways[cell] = 0
  }, 2)
  for (let bends = 0; bends < 2; bends++) yield* site.limitSlope(ways, 1, closed)
  yield* site.each((cell) => void (ways[cell] -= straight[cell]))
  return ways
}
