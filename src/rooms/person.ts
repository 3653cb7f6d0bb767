import { Cut } from '../components/target'
import type { State } from '../world/state'
import { roomOptionsOf } from './options'

const USUAL_HEIGHT = 1.8
/** A body that has shrunk by more than this factor is not lying down, but has really changed its size. */
const MOST_SHRINKING = 4

export const hasRoomCut = ({ targets }: State, slot: number) =>
  targets.cut[slot] === Cut.room || targets.cut[slot] === Cut.storey

/** In world units. Of several targets, such as a hero, a dog and an ogre, it follows the one nearest to a usual height. */
export function findPersonHeight(state: State): number {
  const { count, usable, bodyHeight, firstHeight } = state.targets
  let chosen = NaN
  for (let slot = 0; slot < count; slot++) {
    if (!usable[slot] || !hasRoomCut(state, slot)) continue
    if (firstHeight[slot] === 0 || firstHeight[slot] > MOST_SHRINKING * bodyHeight[slot])
      firstHeight[slot] = bodyHeight[slot]
    const standing = Math.max(firstHeight[slot], bodyHeight[slot])
    if (!(Math.abs(Math.log(chosen / USUAL_HEIGHT)) <= Math.abs(Math.log(standing / USUAL_HEIGHT)))) chosen = standing
  }
  return roomOptionsOf(state).personHeight ?? (chosen || Math.fround(USUAL_HEIGHT))
}
