import { refuse } from '../input/check'
import { type OcclusionWorld, stateOf, viewOf } from '../world/state'
import { opacityOfActor } from '../world/surface-opacity'

/** How much of an actor to draw for a camera, from 0 to 1, as of the last update. */
export function actorOpacity(world: OcclusionWorld, camera: number, actor: number): number {
  const state = stateOf('actorOpacity', world)
  const view = viewOf('actorOpacity', state, camera)
  if (!state.occluders.actors.has(actor) || !state.targetSlots.has(actor))
    refuse('actorOpacity', 'actor', actor, 'an entity with the Actor and OcclusionTarget components, as setActor gives')
  return opacityOfActor(state, view, actor)
}
