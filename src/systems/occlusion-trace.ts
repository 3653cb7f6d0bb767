import { Trigger } from '../components/target'
import { ROUNDING } from '../world/fader'
import type { Hole } from '../world/hole'
import { type OcclusionWorld, type State, stateOf } from '../world/state'
import type { View } from '../world/view'
import { findGate } from './trace/find-gate'
import { countRays, Sight, SIGHT_RAYS } from './trace/sight'

const sight = new Sight()

/** Finds how much of each target is hidden from each camera, by which wall, and under which ceiling. */
export function OcclusionTraceSystem<World extends OcclusionWorld>(world: World): World {
  const state = stateOf('OcclusionTraceSystem', world)
  state.scene.update()
  state.fades.clearRequests()
  for (let i = 0; i < state.views.length; i++) {
    const view = state.views[i]
    if (view.usable) sight.lookFrom(view)
    for (let j = 0; j < view.holes.length; j++) {
      const hole = view.holes[j]
      if (hole.inView) trace(state, view, hole)
      else passOver(hole)
    }
  }
  state.warnings.deliver()
  return world
}

function trace(state: State, view: View, hole: Hole): void {
  const { body } = hole
  sight.cast(state, view, body)
  const hiddenRays = countRays(sight.walledRays | sight.fadingRays)
  hole.hidden = hiddenRays / SIGHT_RAYS
  hole.occluded = isOverThreshold(hiddenRays, hole, hole.occluded)
  hole.walledIn = isOverThreshold(countRays(sight.walledRays), hole, hole.walledIn)

  const isAutomatic = body.trigger === Trigger.hidden
  const isForced = body.trigger === Trigger.always
  hole.wanted = isAutomatic ? hole.walledIn : isForced
  if (body.trigger === Trigger.never) hole.delayLeft = 0
  if (isAutomatic ? hole.occluded : isForced) {
    for (let i = 0; i < sight.fading.count; i++) state.fades.request(sight.fading.ids[i], body)
  }
  if (body.teleported || hole.amount === 0) hole.gate.stale = true
  if (hole.wanted || hole.amount > 0) findGate(state, view, hole, sight)
}

/** On at the threshold and off below half of it, so that an edge does not flicker. */
function isOverThreshold(rays: number, { body }: Hole, wasOver: boolean): boolean {
  return rays > 0 && rays / SIGHT_RAYS >= (wasOver ? body.threshold / 2 : body.threshold) - ROUNDING
}

/** A hole that cannot be seen closes unseen. */
function passOver(hole: Hole): void {
  hole.hidden = 0
  hole.occluded = hole.walledIn = hole.wanted = false
  hole.gate.stale = true
}
