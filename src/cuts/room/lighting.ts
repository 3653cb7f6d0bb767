// How dark each room of a shown cutaway is. It follows the targets at once, whatever work is waiting.
import { TEXEL_SIZE } from '../../mask/hole-texture'
import { roomOptionsOf } from '../../rooms/options'
import { findRoomsNear, NO_ROOMS } from '../../rooms/rooms-near'
import { isOnStorey, locate } from '../../rooms/target-rooms'
import type { State } from '../../world/state'
import type { RoomRequests } from './requests'
import type { Shown } from './shown'

const place = new Float64Array(3)

/**
 * `step` is the share of a fade that this update stands for. In a cutaway that is on its way out, no room gets darker,
 * since its successor shows that.
 */
export function light(state: State, shown: Shown, requests: RoomRequests, step: number, isLeaving: boolean): void {
  const { darkness, cutaway, visited } = shown
  const { plan } = cutaway
  let isOutdated = true
  let closed = roomOptionsOf(state).darkness
  for (let i = 0; i < requests.count; i++) {
    const { slot, plan: own, rooms, hasShade } = requests.list[i]
    isOutdated &&= own !== plan
    // A target with another plan may still be in a room of this one.
    const isHere = own !== plan && isOnStorey(locate(place, plan, state, slot), plan)
    visited[i] =
      own === plan ? rooms : isHere ? findRoomsNear(plan, plan.site.cellAt(place[0], place[1]), visited[i]) : NO_ROOMS
    if (visited[i] !== NO_ROOMS && !hasShade) closed = 0
  }
  for (let number = 1, at = TEXEL_SIZE; number < plan.rooms.length; number++, at += TEXEL_SIZE) {
    let goal = plan.rooms[number].isClosed ? closed : 0
    for (let i = 0; i < requests.count && goal > 0; i++) if (visited[i].includes(number)) goal = 0
    darkness[at + 1] = goal = (isLeaving || isOutdated) && !shown.isNew ? Math.min(goal, darkness[at + 1]) : goal
    darkness[at] = shown.isNew ? goal : Math.max(darkness[at] - step, Math.min(darkness[at] + step, goal))
  }
  shown.isNew = false
}

export function isLit({ darkness }: Shown): boolean {
  for (let at = 0; at < darkness.length; at += TEXEL_SIZE) if (darkness[at] !== darkness[at + 1]) return false
  return true
}
