import { Cut } from '../components/target'
import type { State } from '../world/state'
import { roomOptionsOf } from './options'
import { PERSON } from './proportions'

const USUAL_HEIGHT = Math.fround(1.8)
/** A body that has shrunk by more than this factor has really changed its size, and is not just lying down. */
const MOST_SHRINKING = 4

const isRoomCut = (cut: number) => cut === Cut.room || cut === Cut.storey
export const hasRoomCut = ({ targets }: State, slot: number) => isRoomCut(targets.cut[slot])

/** What was last found for a world, and for which update and number of targets. */
const found = new WeakMap<State, { height: number; frame: number; count: number; cell: number }>()

/** The size of a cell of the rooms' grid, in world units. It is in an object, because returning a number would allocate. */
export function scaleOf(state: State): { readonly cell: number } {
  const { targets, clock } = state
  if (!found.has(state)) found.set(state, { height: NaN, frame: NaN, count: 0, cell: NaN })
  const last = found.get(state)!
  // Before the first update, nothing tells when a target has changed.
  if (last.frame !== clock.frame || last.count !== targets.count || clock.frame === 0) {
    last.frame = clock.frame
    last.count = targets.count
    findPersonHeight(last, state)
  }
  const { personHeight } = roomOptionsOf(state)
  if (personHeight === null) last.cell = last.height / PERSON
  else last.cell = personHeight / PERSON
  return last
}

/** With several targets, such as a hero, a dog and an ogre, the one nearest to a usual height is used. */
function findPersonHeight(out: { height: number }, { targets, clock, components }: State): void {
  const { cut, bodyHeight } = components.OcclusionTarget
  const { eid, firstHeight } = targets
  out.height = NaN
  for (let slot = 0; slot < targets.count; slot++) {
    const height = bodyHeight[eid[slot]]
    if (!isRoomCut(cut[eid[slot]]) || !(height > 0 && height < Infinity)) continue
    if (firstHeight[slot] === 0 || clock.frame === 0 || firstHeight[slot] > MOST_SHRINKING * height)
      firstHeight[slot] = height
    const standing = Math.max(firstHeight[slot], height, targets.leastPersonHeight[slot])
    if (!(Math.abs(Math.log(out.height / USUAL_HEIGHT)) <= Math.abs(Math.log(standing / USUAL_HEIGHT))))
      out.height = standing
  }
  out.height ||= USUAL_HEIGHT
}
