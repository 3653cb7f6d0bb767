// The cells that some open rooms take up, and the floor of theirs that must show.
import { FAR, type Field, type Lattice, type Mask, type Place, Queue } from '../../rooms/lattice'
import type { Plan } from '../../rooms/plan'
import { DETOUR, ELBOW_ROOM, FLOOR_MARGIN } from '../../rooms/proportions'
import { greater, lesser } from '../../spatial/numbers'
import type { Work } from '../../survey/work'

/** In cells. A focus is a place that stands for a target, for as long as that is within this of it. */
export const FOCUS_RADIUS = 12

export interface Opening {
  /** The cells of the open rooms, with the screens that stand within them. */
  readonly open: Mask
  /** Of those, the ones whose floor must show. */
  readonly core: Mask
  /** All that one can walk to from the open rooms. It is known not to be the inside of a solid. */
  readonly reached: Mask
  /** Whether the rooms wind so much that only the floor near the foci must show. */
  readonly winds: boolean
}

export function* findOpening(plan: Plan, rooms: readonly number[], foci: readonly Place[]): Work<Opening> {
  const { site, numbers, bounds, fullWalls, passable } = plan
  const isOpen = plan.rooms.map((_, number) => rooms.includes(number))
  const toOthers = yield* site.distanceTo(yield* site.where((cell) => !isOpen[numbers[cell]]))
  const open = yield* site.where(
    (cell) => toOthers[cell] > 0 && (!bounds[cell] || (!fullWalls[cell] && toOthers[cell] > ELBOW_ROOM)),
  )
  const depth = yield* site.distanceTo(open, 0)
  const closed = yield* site.where((cell) => !open[cell])
  const middles = rooms.map((number): Place => [
    site.columnOf(plan.rooms[number].middle),
    site.rowOf(plan.rooms[number].middle),
  ])
  const fromMiddles = yield* findDetours(site, closed, middles, 0)
  let winds = false
  yield* site.each((cell) => void (winds ||= depth[cell] > FLOOR_MARGIN && fromMiddles[cell] > DETOUR))
  const detours = winds ? yield* findDetours(site, closed, foci, FOCUS_RADIUS) : fromMiddles
  const core = yield* site.where((cell) => depth[cell] > FLOOR_MARGIN && detours[cell] <= DETOUR)

  const reached = site.newMask()
  const queue = new Queue(site.count)
  const reach = (cell: number) => !reached[cell] && (reached[cell] = passable[cell]) === 1
  for (const number of rooms) if (reach(plan.rooms[number].middle)) queue.add(plan.rooms[number].middle)
  yield* site.flood(queue, (_, to) => reach(to))
  return { open, core, reached, winds }
}

/** How much longer the way to each cell is than a straight line, from the squares of a radius round some places. */
function* findDetours(site: Lattice, closed: Mask, places: readonly Place[], radius: number): Work<Field> {
  const straight = site.newField()
  const ways = site.newField().fill(FAR)
  yield* site.each((cell, x, y) => {
    if (closed[cell]) return
    let least = FAR
    for (let i = 0; i < places.length; i++) {
      const east = greater(0, Math.abs(x - places[i][0]) - radius)
      const north = greater(0, Math.abs(y - places[i][1]) - radius)
      // As the sweeps measure it, in straight and diagonal steps.
      least = lesser(least, greater(east, north) + (Math.SQRT2 - 1) * lesser(east, north))
    }
    straight[cell] = least
    if (least === 0) ways[cell] = 0
  }, 2)
  for (let bends = 0; bends < 2; bends++) yield* site.limitSlope(ways, 1, closed)
  yield* site.each((cell) => void (ways[cell] -= straight[cell]))
  return ways
}
