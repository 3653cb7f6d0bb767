import { SHARE } from '../input/rules'
import { scalar, Schema } from './schema'

export const DEFAULT_ACTOR_FADE = 0.35

export interface ActorFields {
  /** What is left of it while it hides a target that is no actor. Default 0.35. */
  fadeOpacity?: number
}

export interface ActorComponent {
  fadeOpacity: Float32Array
}

// The order and the types are a stored format.
export const ACTOR_SCHEMA = new Schema<ActorComponent, ActorFields>({
  fadeOpacity: scalar(Float32Array, DEFAULT_ACTOR_FADE, SHARE),
})
export const ACTOR_RULES = ACTOR_SCHEMA.rules
