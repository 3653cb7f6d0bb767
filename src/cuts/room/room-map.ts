// Finds which room each node is in, finely enough that the two faces of a thin wall differ. The shade follows from that
// and from each room's darkness, so a room can be lit or darkened with no new cutaway.
import { type Field, type CellMask, CellQueue } from '../../rooms/lattice'
import type { Plan } from '../../rooms/plan'
import { SPILL } from '../../rooms/proportions'
import { each, type Work } from '../../survey/work'
import type { NodeLattice } from './nodes'
import { CROSSED_SOUTH, CROSSED_WEST, type Section, SOLID } from './section'
import type { Surface } from './surface'

/** In nodes. */
export const SPILL_NODES = Math.round(2 * SPILL)

const SMOOTHINGS = 8

export interface RoomMap {
  readonly numbers: Field
  /** By room: whether it was found to be the inside of a solid. */
  readonly isRock: readonly boolean[]
  /** Within `SPILL_NODES` of a doorway: the distance to it, and one more than the room on its other side. Elsewhere 0. */
  readonly doorDistances: Field
  readonly beyondDoor: Int32Array
}

/** What stays whole, such as the next house, is not shaded. Nor is the inside of a rock. */
export function* mapRooms(
  plan: Plan,
  { highs }: Surface,
  cut: CellMask,
  nodes: NodeLattice,
  { crossings, distances, inside }: Section,
): Work<RoomMap> {
  const { bounds, passable } = plan
  // The section is the surer test, but it says nothing where the surface passes over a room.
  const isRock = plan.rooms.map(({ middle, isSolid }) =>
    nodes.holds(middle) && plan.site.peaks[middle] > highs[middle]
      ? distances[nodes.nodeAt(nodes.firstNodeOf(middle), 4)] < 0
      : isSolid,
  )
  const nearWalls = yield* plan.site.widen(bounds)
  const numbers = nodes.newField()
  const { columns } = nodes
  yield* nodes.eachCell((cell, first) => {
    if (!cut[cell] || (!bounds[cell] && isRock[plan.numbers[cell]])) return
    numbers[first] = numbers[first + 1] = numbers[first + columns] = nearWalls[cell] ? NaN : plan.numbers[cell]
    numbers[first + columns + 1] = bounds[cell] ? NaN : plan.numbers[cell]
  }, 4)
  // The inside of a wall is not a doorway. It is filled last, from both of its faces.
  const isOpenBetween = (a: number, b: number) =>
    inside[b] !== SOLID && !(crossings[Math.max(a, b)] & (Math.abs(a - b) === 1 ? CROSSED_WEST : CROSSED_SOUTH))
  yield* nodes.spread(numbers, isOpenBetween)
  yield* nodes.spread(numbers)

  const doorDistances = nodes.newField()
  const beyondDoor = new Int32Array(nodes.count)
  const queue = new CellQueue(nodes.count)
  const reach = (node: number, steps: number, beyond: number) => {
    if (beyondDoor[node] > 0) return false
    doorDistances[node] = steps + 0.5
    beyondDoor[node] = beyond
    return true
  }
  yield* nodes.eachBorder(numbers, (a, b) => {
    if (!isOpenBetween(a, b) || !passable[nodes.cellOf(a)] || !passable[nodes.cellOf(b)]) return
    if (reach(a, 0, numbers[b] + 1)) queue.add(a)
    if (reach(b, 0, numbers[a] + 1)) queue.add(b)
  })
  yield* nodes.flood(queue, (from, to) => {
    const steps = Math.ceil(doorDistances[from]) | 0
    return (
      steps < SPILL_NODES &&
      numbers[from] === numbers[to] &&
      isOpenBetween(from, to) &&
      reach(to, steps, beyondDoor[from])
    )
  })

  // The border between two rooms follows the cells, and would look jagged without smoothing.
  const sides = [-1, 1, -columns, columns]
  const smooth = (i: number) => {
    const node = queue.cells[i % queue.count]
    let sum = doorDistances[node]
    let count = 1
    for (let side = 0; side < sides.length; side++) {
      const next = node + sides[side]
      if (next < 0 || next >= nodes.count || !isOpenBetween(node, next)) continue
      const isOwn = numbers[next] === numbers[node]
      if (!isOwn && beyondDoor[next] - 1 !== numbers[node]) continue
      sum += isOwn ? (beyondDoor[next] > 0 ? doorDistances[next] : SPILL_NODES) : -doorDistances[next]
      count++
    }
    doorDistances[node] = sum / count
  }
  yield* each(SMOOTHINGS * queue.count, smooth, 16)
  return { numbers, isRock, doorDistances, beyondDoor }
}
