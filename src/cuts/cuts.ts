// The list of cuts. A cut's number is its place here, and its bit in a set of cuts.
import { Cut } from '../components/target'
import type { Cutter } from '../mask/cutter'
import type { State } from '../world/state'
import type { View } from '../world/view'
import { FrontCutter } from './front/front'
import { RoomCutter } from './room/room'
import { SeenCutter } from './seen/seen'

interface CutKind {
  /** The values of a target's `cut` that it serves. */
  readonly serves: readonly number[]
  readonly Cutter: new (state: State, view: View, number: number) => Cutter
}

const CUTS: readonly CutKind[] = [
  { serves: [Cut.front, Cut.all], Cutter: FrontCutter },
  { serves: [Cut.seen], Cutter: SeenCutter },
  { serves: [Cut.room, Cut.storey], Cutter: RoomCutter },
]

/** Every hole has a gate, so the first cut is in every set. */
export const FEWEST_CUTS = 1

const BIT_OF_CUT = Object.values(Cut).map((cut) => 1 << CUTS.findIndex(({ serves }) => serves.includes(cut)))

/** The cuts of all targets, open or not, as bits. It reads the component, so it needs no update first. */
export function cutsInUse({ targets, components }: State): number {
  let cuts = FEWEST_CUTS
  for (let slot = 0; slot < targets.count; slot++) cuts |= BIT_OF_CUT[components.OcclusionTarget.cut[targets.eid[slot]]]
  return cuts
}

/** Gives a camera the cutters that it lacks for a set of cuts. */
export function addCutters(state: State, view: View, cuts: number): void {
  for (let number = 0; number < CUTS.length; number++) {
    if (cuts & (1 << number)) view.cutters[number] ??= new CUTS[number].Cutter(state, view, number)
    else view.cutters[number] ??= undefined
  }
}
