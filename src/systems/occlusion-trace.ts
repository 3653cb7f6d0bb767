import { Trigger } from '../components/target'
import type { TargetTable } from '../components/target-table'
import { addCutters, cutsInUse } from '../cuts/cuts'
import { ROUNDING } from '../world/clock'
import { type OcclusionWorld, type State, stateOf } from '../world/state'
import type { View } from '../world/view'
import { wouldCutPlayersFloor } from './actors/actor-floors'
import { findHidingActors } from './actors/find-hiding'
import { fadeRoofs, requestFade, spareFloors } from './trace/fade-objects'
import { countRays, Sight, SIGHT_RAYS } from './trace/sight'

const sight = new Sight()

/** Finds how much of each target is hidden from each camera, and what its hole should cut. */
export function OcclusionTraceSystem<World extends OcclusionWorld>(world: World): World {
  const state = stateOf('OcclusionTraceSystem', world)
  state.occluders.update()
  state.survey?.update()
  state.fades.clearRequests()
  const cuts = cutsInUse(state)
  const hasActors = state.occluders.actors.size > 0
  for (let i = 0; i < state.views.length; i++) {
    const view = state.views[i]
    const { holes, cutters } = view
    addCutters(state, view, cuts)
    if (view.usable) sight.lookFrom(view)
    if (hasActors) holes.hides.fill(0)
    for (let slot = 0; slot < holes.count; slot++) {
      if (holes.inView[slot] && !state.targets.away[slot]) trace(state, view, slot)
      // A hole that is out of view is left to close.
      else holes.hidden[slot] = holes.occluded[slot] = holes.walledIn[slot] = holes.wanted[slot] = 0
    }
    for (let cut = 0; cut < cutters.length; cut++) cutters[cut]?.find?.()
  }
  if (state.fades.isAnyGroupRunning()) spareFloors(state)
  state.warnings.deliver()
  return world
}

function trace(state: State, view: View, slot: number): void {
  const { targets, occluders } = state
  const { holes, cutters } = view
  sight.cast(state, view, slot)
  if (occluders.actors.size > 0 && !targets.isActor[slot]) findHidingActors(view, targets, slot, sight)
  const hiddenRays = countRays(sight.walledRays | sight.fadingRays)
  holes.hidden[slot] = hiddenRays / SIGHT_RAYS
  applyThreshold(holes.occluded, targets, slot, hiddenRays)
  sight.needsHole = undefined
  for (let cut = 0; cut < cutters.length; cut++) cutters[cut]?.filterHits?.(slot, sight)
  if (sight.needsHole !== undefined) holes.walledIn[slot] = +sight.needsHole
  else applyThreshold(holes.walledIn, targets, slot, countRays(sight.walledRays))

  const isAutomatic = targets.trigger[slot] === Trigger.hidden
  const isForced = targets.trigger[slot] === Trigger.always
  holes.wanted[slot] = isAutomatic ? holes.walledIn[slot] : +(isForced && sight.needsHole !== false)
  if (isAutomatic ? holes.occluded[slot] : isForced) {
    for (let i = 0; i < sight.fading.count; i++) requestFade(state, sight.fading.ids[i], slot)
    if (hiddenRays > 0) fadeRoofs(state, slot, sight)
  }
  if (!holes.wanted[slot] && holes.open[slot] === 0) return
  for (let cut = 0; cut < cutters.length; cut++) cutters[cut]?.trace?.(slot, sight)
  if (targets.isActor[slot] && holes.wanted[slot] && wouldCutPlayersFloor(state, view, slot)) holes.wanted[slot] = 0
}

/** Turns on at the threshold and off below half of it, so that an edge does not flicker. */
function applyThreshold(isOver: Uint8Array, { threshold }: TargetTable, slot: number, rays: number): void {
  isOver[slot] = +(rays > 0 && rays / SIGHT_RAYS >= threshold[slot] / (isOver[slot] ? 2 : 1) - ROUNDING)
}
