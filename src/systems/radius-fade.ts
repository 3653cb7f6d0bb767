import { Trigger } from '../components/target'
import { addCutters, FEWEST_CUTS } from '../cuts/cuts'
import { checkTimeStep, type OcclusionWorld, type State, stateOf } from '../world/state'
import type { View } from '../world/view'
import { fadeActors } from './actors/fade-actors'
import { packHoles } from './fade/pack-holes'
import { stepFades } from './fade/step-fades'

/** Opens and closes the holes and fades occluders and actors by `dt` seconds, and packs each camera's open holes for drawing. */
export function RadiusFadeSystem<World extends OcclusionWorld>(world: World, dt?: number): World {
  const state = stateOf('RadiusFadeSystem', world)
  const { clock, views, fades } = state
  checkTimeStep('RadiusFadeSystem', state, dt)
  clock.advance(dt ?? state.options.deltaSeconds!(world as never))
  stepFades(fades.table, fades.table, clock)
  fades.easeFloors(clock)
  fades.dropFinished()
  for (let i = 0; i < views.length; i++) {
    addCutters(state, views[i], FEWEST_CUTS)
    moveHoles(state, views[i])
    packHoles(state, views[i])
    if (state.occluders.actors.size > 0) fadeActors(state, views[i])
  }
  state.warnings.deliver()
  return world
}

function moveHoles({ targets, clock }: State, { holes, cutters }: View): void {
  const { count, open, shownOpen, radius, fullRadius } = holes
  // The gates come last, since the other cuts ask whether a gate is stale.
  for (let cut = cutters.length - 1; cut >= 0; cut--) cutters[cut]?.ease()
  for (let slot = 0; slot < count; slot++) if (targets.trigger[slot] === Trigger.never) holes.delayLeft[slot] = 0
  stepFades(holes, targets, clock)
  for (let slot = 0; slot < count; slot++) radius[slot] = fullRadius[slot] * (shownOpen[slot] = open[slot])
}
