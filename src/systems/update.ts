import { checkTimeStep, type OcclusionWorld, stateOf } from '../world/state'
import { OcclusionTraceSystem } from './occlusion-trace'
import { RadiusFadeSystem } from './radius-fade'
import { ScreenProjectSystem } from './screen-project'

/** Runs the three systems in order. `dt` is in seconds. */
export function updateOcclusion<World extends OcclusionWorld>(world: World, dt?: number): World {
  checkTimeStep('updateOcclusion', stateOf('updateOcclusion', world), dt)
  return RadiusFadeSystem(OcclusionTraceSystem(ScreenProjectSystem(world)), dt)
}
