import { SeenSpace } from '../../components/seen-space'
import { Cut } from '../../components/target'
import { LIMITS } from '../../input/limits'
import type { State } from '../../world/state'
import type { View } from '../../world/view'
import { survey } from './seen/survey'

/** Gives each open hole with `cut: 'seen'` one of its camera's seen spaces, and brings that up to date. */
export function findSeenSpaces(state: State, view: View): void {
  const { targets, warnings } = state
  const { holes, seenSpaces } = view
  // A hole keeps the space that it had, which still knows the ground round it. So those are claimed first.
  let claimed = 0
  let waiting = 0
  for (let slot = 0; slot < holes.count; slot++) {
    holes.seenNumber[slot] = 0
    if (!needsSpace(state, view, slot)) continue
    let own = seenSpaces.length - 1
    while (own >= 0 && seenSpaces[own].goal.owner !== targets.eid[slot]) own--
    holes.seenNumber[slot] = own + 1
    if (own >= 0) claimed |= 1 << own
    else waiting++
  }
  if (claimed === 0 && waiting === 0) return warnings.settle(view.seenSubject)

  for (let slot = 0; slot < holes.count; slot++) {
    if (holes.seenNumber[slot] === 0 && needsSpace(state, view, slot)) {
      const free = 31 - Math.clz32(~claimed & (claimed + 1))
      if (free >= LIMITS.seenPerCamera) continue
      seenSpaces[free] ??= new SeenSpace()
      claimed |= 1 << free
      holes.seenNumber[slot] = free + 1
      waiting--
    }
    if (holes.seenNumber[slot] > 0) survey(state, view, slot, seenSpaces[holes.seenNumber[slot] - 1].goal)
  }
  if (waiting === 0) warnings.settle(view.seenSubject)
  else warnings.raise(view.seenSubject, TOO_MANY)
}

const TOO_MANY = `are more than ${LIMITS.seenPerCamera}. The further ones use 'front'.`

const needsSpace = ({ targets }: State, { holes }: View, slot: number) =>
  targets.cut[slot] === Cut.seen && holes.inView[slot] === 1 && (holes.wanted[slot] === 1 || holes.open[slot] > 0)
