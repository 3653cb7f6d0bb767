import { isGateStale } from '../components/hole-table'
import { Trigger } from '../components/target'
import { checkTimeStep, type OcclusionWorld, type State, stateOf } from '../world/state'
import type { View } from '../world/view'
import { easeGate } from './fade/ease-gate'
import { easeSeen } from './fade/ease-seen'
import { packHoles } from './fade/pack-holes'
import { stepFades } from './fade/step-fades'

/** Opens and closes the holes and the fades by `dt` seconds, and packs each camera's open holes for drawing. */
export function RadiusFadeSystem<World extends OcclusionWorld>(world: World, dt?: number): World {
  const state = stateOf('RadiusFadeSystem', world)
  const { clock, views, fades } = state
  checkTimeStep('RadiusFadeSystem', state, dt)
  clock.advance(dt ?? state.options.deltaSeconds!(world as never))
  stepFades(fades.table, fades.table, clock)
  fades.easeFloors(clock)
  fades.dropFinished()
  for (let i = 0; i < views.length; i++) {
    moveHoles(state, views[i])
    packHoles(state, views[i])
  }
  state.warnings.deliver()
  return world
}

function moveHoles({ targets, clock }: State, { holes, seenSpaces }: View): void {
  const { count, inView, wanted, open, hasGate, radius, fullRadius } = holes
  for (let slot = 0; slot < count; slot++) {
    const isInUse = inView[slot] === 1 && (wanted[slot] === 1 || open[slot] > 0)
    if (holes.seenNumber[slot] > 0)
      easeSeen(seenSpaces[holes.seenNumber[slot] - 1], isGateStale(holes, targets, slot), targets, slot, clock)
    if (isInUse) easeGate(holes, targets, slot, clock)
    if (isInUse && targets.trigger[slot] === Trigger.never) holes.delayLeft[slot] = 0
    hasGate[slot] = +isInUse
  }
  stepFades(holes, targets, clock)
  for (let slot = 0; slot < count; slot++) radius[slot] = fullRadius[slot] * open[slot]
}
