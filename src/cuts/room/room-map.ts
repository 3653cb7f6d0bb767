// Which room each node is in, finely enough that the two faces of a thin wall differ. The shade follows from that and from
// each room's darkness, so a room can be lit or darkened with no new cutaway.
import { type Field, type Mask, Queue } from '../../rooms/lattice'
import type { Plan } from '../../rooms/plan'
import { SPILL } from '../../rooms/proportions'
import type { Work } from '../../survey/work'
import type { Nodes } from './nodes'
import { CROSSED_SOUTH, CROSSED_WEST } from './section'

/** In nodes. */
export const SPILL_NODES = Math.round(2 * SPILL)

export interface RoomMap {
  readonly numbers: Field
  /** Within `SPILL_NODES` of a doorway: the steps to it, counted from 1, and the room on its other side. Elsewhere 0. */
  readonly doorSteps: Uint8Array
  readonly beyondDoor: Int32Array
}

/** `nearWalls` holds the plan's bounds and their neighbours. What stays whole, such as the next house, is not shaded. */
export function* mapRooms(plan: Plan, cut: Mask, nearWalls: Mask, nodes: Nodes, crossings: Uint8Array): Work<RoomMap> {
  const { bounds, passable } = plan
  const numbers = nodes.newField()
  const { columns } = nodes
  yield* nodes.eachCell((cell, first) => {
    if (!cut[cell]) return
    numbers[first] = numbers[first + 1] = numbers[first + columns] = nearWalls[cell] ? NaN : plan.numbers[cell]
    numbers[first + columns + 1] = bounds[cell] ? NaN : plan.numbers[cell]
  }, 4)
  const isOpenBetween = (a: number, b: number) =>
    !(crossings[Math.max(a, b)] & (Math.abs(a - b) === 1 ? CROSSED_WEST : CROSSED_SOUTH))
  yield* nodes.spread(numbers, isOpenBetween)
  yield* nodes.spread(numbers)

  const doorSteps = nodes.newMask()
  const beyondDoor = new Int32Array(nodes.count)
  const queue = new Queue(nodes.count)
  const reach = (node: number, steps: number, beyond: number) => {
    if (doorSteps[node] > 0) return false
    doorSteps[node] = steps
    beyondDoor[node] = beyond
    return true
  }
  yield* nodes.eachBorder(numbers, (a, b) => {
    if (!isOpenBetween(a, b) || !passable[nodes.cellOf(a)] || !passable[nodes.cellOf(b)]) return
    if (reach(a, 1, numbers[b])) queue.add(a)
    if (reach(b, 1, numbers[a])) queue.add(b)
  })
  yield* nodes.flood(
    queue,
    (from, to) =>
      doorSteps[from] < SPILL_NODES &&
      numbers[from] === numbers[to] &&
      isOpenBetween(from, to) &&
      reach(to, doorSteps[from] + 1, beyondDoor[from]),
  )
  return { numbers, doorSteps, beyondDoor }
}
