import { Cut } from '../components/target'
import type { State } from '../world/state'
import { roomOptionsOf } from './options'

const USUAL_HEIGHT = Math.fround(1.8)
/** A body that has shrunk by more than this factor is not lying down, but has really changed its size. */
const MOST_SHRINKING = 4

const isRoomCut = (cut: number) => cut === Cut.room || cut === Cut.storey
export const hasRoomCut = ({ targets }: State, slot: number) => isRoomCut(targets.cut[slot])

/** What was last found for a world, and for which update and number of targets. */
const found = new WeakMap<State, { height: number; frame: number; count: number }>()

/** In world units. Of several targets, such as a hero, a dog and an ogre, it follows the one nearest to a usual height. */
export function personHeightOf(state: State): number {
  const { targets, clock } = state
  if (!found.has(state)) found.set(state, { height: NaN, frame: NaN, count: 0 })
  const last = found.get(state)!
  // Before the first update, nothing tells when a target has changed.
  if (last.frame !== clock.frame || last.count !== targets.count || clock.frame === 0) {
    last.frame = clock.frame
    last.count = targets.count
    last.height = NaN
    const { cut, bodyHeight } = state.components.OcclusionTarget
    const { eid, firstHeight } = targets
    for (let slot = 0; slot < targets.count; slot++) {
      const height = bodyHeight[eid[slot]]
      if (!isRoomCut(cut[eid[slot]]) || !(height > 0 && height < Infinity)) continue
      if (firstHeight[slot] === 0 || clock.frame === 0 || firstHeight[slot] > MOST_SHRINKING * height)
        firstHeight[slot] = height
      const standing = Math.max(firstHeight[slot], height)
      if (!(Math.abs(Math.log(last.height / USUAL_HEIGHT)) <= Math.abs(Math.log(standing / USUAL_HEIGHT))))
        last.height = standing
    }
    last.height ||= USUAL_HEIGHT
  }
  return roomOptionsOf(state).personHeight ?? last.height
}
