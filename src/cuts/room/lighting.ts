// Sets how dark each room of a shown cutaway is. Darkness follows the targets at once, and never waits for the budget.
import { TEXEL_SIZE } from '../../mask/hole-texture'
import { ownDarknessOf } from '../../rooms/darkness'
import { roomOptionsOf } from '../../rooms/options'
import { findRoomsNear, NO_ROOMS } from '../../rooms/rooms-near'
import { isOnStorey, locate } from '../../rooms/target-rooms'
import { MAP_SIZE, mapPoint } from '../../survey/rows'
import type { State } from '../../world/state'
import type { RoomRequests } from './requests'
import type { ShownCutaway } from './shown'

const place = new Float64Array(3)
const map = new Float64Array(MAP_SIZE)

/**
 * `step` is the share of a fade that this update covers. In a cutaway that is fading out, no room gets darker, because
 * the next cutaway shows that.
 */
export function updateDarkness(
  state: State,
  shown: ShownCutaway,
  requests: RoomRequests,
  { step }: { step: number },
  isLeaving: boolean,
): void {
  const { darkness, cutaway, visited } = shown
  const { plan } = cutaway
  const closed = roomOptionsOf(state).darkness
  let isOutdated = true
  let hasShade = true
  if (shown.ownVersion !== ownDarknessOf(state).version) readOwnDarkness(state, shown)
  for (let i = 0; i < requests.count; i++) {
    const { slot, plan: own, rooms } = requests.list[i]
    isOutdated &&= own !== plan
    // A target with another plan may still be in a room of this one.
    const isHere = own !== plan && isOnStorey(locate(place, plan, state, slot), plan)
    visited[i] = own === plan ? rooms : isHere ? findRoomsNear(plan, plan.site.cellUnder(place), visited[i]) : NO_ROOMS
    hasShade &&= visited[i] === NO_ROOMS || requests.list[i].hasShade
  }
  for (let number = 1, at = TEXEL_SIZE; number < plan.rooms.length; number++, at += TEXEL_SIZE) {
    let goal = !hasShade || !plan.rooms[number].isClosed ? 0 : darkness[at + 2] > 0 ? darkness[at + 3] : closed
    for (let i = 0; i < requests.count && goal > 0; i++) if (visited[i].includes(number)) goal = 0
    darkness[at + 1] = goal = (isLeaving || isOutdated) && !shown.isNew ? Math.min(goal, darkness[at + 1]) : goal
    darkness[at] = shown.isNew ? goal : Math.max(darkness[at] - step, Math.min(darkness[at] + step, goal))
  }
  shown.isNew = false
}

function readOwnDarkness(state: State, shown: ShownCutaway): void {
  const { darkness, cutaway } = shown
  const { plan } = cutaway
  const { rooms, version } = ownDarknessOf(state)
  shown.ownVersion = version
  for (let at = 0; at < darkness.length; at += TEXEL_SIZE) darkness[at + 2] = 0
  for (const own of rooms.values()) {
    if (!isOnStorey(mapPoint(place, plan.site.placement.readMap(map), own.point), plan)) continue
    darkness.set([1, own.darkness], plan.numbers[plan.site.cellUnder(place)] * TEXEL_SIZE + 2)
  }
}

export function isDarknessSettled({ darkness }: ShownCutaway): boolean {
  for (let at = 0; at < darkness.length; at += TEXEL_SIZE) if (darkness[at] !== darkness[at + 1]) return false
  return true
}
