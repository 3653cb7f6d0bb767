import { checkTimeStep, type OcclusionWorld, stateOf } from '../world/state'
import { easeGate } from './fade/ease-gate'
import { packHoles } from './fade/pack-holes'

/** For a target whose own timing cannot be trusted. */
const PACE_WHILE_SITTING_OUT = { fadeDuration: 0.3, closeDelay: 0.15 }

/** Opens and closes the holes and the fades by `dt` seconds, and packs each camera's open holes for drawing. */
export function RadiusFadeSystem<World extends OcclusionWorld>(world: World, dt?: number): World {
  const state = stateOf('RadiusFadeSystem', world)
  const { clock, views } = state
  checkTimeStep('RadiusFadeSystem', state, dt)
  clock.advance(dt ?? state.options.deltaSeconds!(world as never))
  state.fades.step(clock)
  for (let i = 0; i < views.length; i++) {
    const { holes } = views[i]
    for (let j = 0; j < holes.length; j++) {
      const hole = holes[j]
      if (!hole.wanted && hole.amount === 0) continue
      if (hole.inView) easeGate(hole.gate, hole.body, clock)
      hole.step(hole.body.usable ? hole.body : PACE_WHILE_SITTING_OUT, clock)
    }
    packHoles(state, views[i])
  }
  state.warnings.deliver()
  return world
}

export { checkTimeStep }
