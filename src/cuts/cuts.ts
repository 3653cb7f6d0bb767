// The cuts that a world has been given, and those that its targets use. A set of cuts has a bit for each cut's number.
import { Cut, describeImport } from '../components/target'
import { isObject, rule } from '../input/rules'
import type { CutKind, OcclusionCut } from '../world/cut-kind'
import type { State } from '../world/state'
import type { View } from '../world/view'
import { addShader } from './shaders'

/** Every hole can fall back to the plain round one, so the first cut is in every set. */
export const FEWEST_CUTS = 1

/** The subject and text of the warning for a missing cut, which can arrive in a save or by a direct write. */
const MISSING = Object.entries(Cut).map(([name, cut]): [string, string] => [
  `the cut '${name}'`,
  `is not in this lean world, so its targets get a round hole. To use it, ${describeImport(cut)}.`,
])

export const CUT_LIST = rule(
  'a list of roomCut or seenCut, which the root exports',
  (cuts) => Array.isArray(cuts) && cuts.every((cut) => isObject(cut) && 'Cutter' in cut),
)

export function addCuts({ cuts, cutBits }: State, added: readonly OcclusionCut[]): void {
  for (const cut of added as readonly CutKind[]) {
    while (cuts.length < cut.number) cuts.push(undefined)
    cuts[cut.number] = cut
    for (const value of cut.serves) cutBits[value] = 1 << cut.number
    addShader(cut)
  }
}

/** The cuts of all targets, open or not. It reads the component, so it needs no update first. */
export function cutsInUse({ targets, components, cutBits, warnings }: State): number {
  let cuts = FEWEST_CUTS
  for (let slot = 0; slot < targets.count; slot++) {
    const cut = components.OcclusionTarget.cut[targets.eid[slot]]
    cuts |= cutBits[cut]
    if (cutBits[cut] === 0) warnings.raise(...MISSING[cut])
  }
  return cuts
}

/** Creates the cutters that a camera still lacks for a set of cuts. */
export function addCutters(state: State, view: View, cuts: number): void {
  for (let number = 0; number < state.cuts.length; number++) {
    if (cuts & (1 << number)) view.cutters[number] ??= new state.cuts[number]!.Cutter(state, view, number)
    else view.cutters[number] ??= undefined
  }
}
