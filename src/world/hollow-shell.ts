// By its shape alone, a house with no floor cannot be told from a wall with no bottom, and both get a lid. What tells
// them apart is that a character can stand in the house. Its cap would then cover the ground of the room.
import { readFeet } from '../components/target-table'
import { BOUNDS_SIZE, TO_MAX } from '../spatial/bounds'
import { isOverLid } from '../spatial/hit-surface'
import type { State } from './state'
import type { View } from './view'

/** Of the body's radius. A door or a post that the body passes through is thinner than this on some side. */
const PROBE_SPREAD = 0.5

const middle = new Float64Array(3)
const probe = new Float64Array(3)

/** Whether the target of any open hole stands inside a lidded piece of the occluder in this slot. */
export function isHollowShell(state: State, { holes }: View, slot: number): boolean {
  if (!state.occluders.shapes.meshOf(slot)?.solids.lids) return false
  for (let target = 0; target < holes.count; target++) {
    if (holes.shownOpen[target] > 0 && standsInside(state, target, slot)) return true
  }
  return false
}

function standsInside({ occluders: { shapes, tree }, targets, compass }: State, target: number, slot: number): boolean {
  readFeet(middle, targets, target)
  for (let axis = 0, at = tree.itemSlots[slot] * BOUNDS_SIZE; axis < 3; axis++, at++) {
    middle[axis] += (compass.up[axis] * targets.bodyHeight[target]) / 2
    if (middle[axis] < tree.bounds[at] || middle[axis] > tree.bounds[at + TO_MAX]) return false
  }
  for (let side = 0; side < 4; side++) {
    const direction = side < 2 ? compass.east : compass.north
    const distance = (side % 2 ? PROBE_SPREAD : -PROBE_SPREAD) * targets.bodyRadius[target]
    for (let axis = 0; axis < 3; axis++) probe[axis] = middle[axis] + direction[axis] * distance
    if (!isOverLid(shapes, slot, probe, compass.up)) return false
  }
  return true
}
