// The cells that some open rooms take up, and the floor of theirs that must show.
import { type Mask, Queue } from '../../rooms/lattice'
import type { Plan } from '../../rooms/plan'
import { ELBOW_ROOM, FLOOR_MARGIN } from '../../rooms/proportions'
import type { Work } from '../../survey/work'

export interface Opening {
  /** The cells of the open rooms, with the screens that stand within them. */
  readonly open: Mask
  /** Of those, the ones whose floor must show. */
  readonly core: Mask
  /** All that one can walk to from the open rooms. It is known not to be the inside of a solid. */
  readonly reached: Mask
}

export function* findOpening(plan: Plan, rooms: readonly number[]): Work<Opening> {
  const { site, numbers, bounds, fullWalls, passable } = plan
  const isOpen = plan.rooms.map((_, number) => rooms.includes(number))
  const toOthers = yield* site.distanceTo(yield* site.where((cell) => !isOpen[numbers[cell]]))
  const open = yield* site.where(
    (cell) => toOthers[cell] > 0 && (!bounds[cell] || (!fullWalls[cell] && toOthers[cell] > ELBOW_ROOM)),
  )
  const depth = yield* site.distanceTo(open, 0)
  const core = yield* site.where((cell) => depth[cell] > FLOOR_MARGIN)

  const reached = site.newMask()
  const queue = new Queue(site.count)
  const reach = (cell: number) => !reached[cell] && (reached[cell] = passable[cell]) === 1
  for (const number of rooms) if (reach(plan.rooms[number].middle)) queue.add(plan.rooms[number].middle)
  yield* site.flood(queue, (_, to) => reach(to))
  return { open, core, reached }
}
