import { DEFAULT_ACTOR_FADE } from '../components/actor'
import { ACTORS_MODE, isCuttable } from '../components/occluder'
import type { Vector3 } from '../input/rules'
import { maskOpacity } from '../mask/opacity'
import { CLIP_W, CLIP_X, CLIP_Y, clipCoordinate } from '../spatial/lens'
import type { State } from './state'
import type { View } from './view'

/** A click stops at a surface that keeps at least this much. */
export const LEAST_PICKED_OPACITY = 0.5

const fromEye = new Float64Array(3)

/** What a camera's holes and sphere leave at a world point. */
export function opacityInView(view: View, point: Vector3, layers: number): number {
  if (!view.usable) return 1
  const { eye, toClip } = view.lens
  for (let axis = 0; axis < 3; axis++) fromEye[axis] = point[axis] - eye[axis]
  const w = clipCoordinate(toClip, CLIP_W, fromEye)
  // A point behind the eye is nowhere on the screen, so only the sphere can reach it.
  const x = w > 0 ? 0.5 + clipCoordinate(toClip, CLIP_X, fromEye) / w / 2 : Infinity
  const y = w > 0 ? 0.5 - clipCoordinate(toClip, CLIP_Y, fromEye) / w / 2 : Infinity
  return maskOpacity(view, x, y, fromEye, layers)
}

/** What its ground and the lids leave of an actor. A click goes by this alone, so a thinned actor can still be clicked. */
export function presenceOfActor({ targetSlots }: State, { holes }: View, eid: number): number {
  const slot = targetSlots.get(eid)
  return slot === undefined ? 1 : 1 - holes.gone[slot]
}

export function opacityOfActor({ targetSlots, components }: State, { holes }: View, eid: number): number {
  const slot = targetSlots.get(eid)
  if (slot === undefined) return 1
  const stored = components.Actor.fadeOpacity[eid]
  const kept = stored >= 0 && stored <= 1 ? stored : DEFAULT_ACTOR_FADE
  return (1 - holes.gone[slot]) * (1 - holes.thinned[slot] * (1 - kept))
}

/** What a click meets of an occluder at a world point, whatever its mode. */
export function surfaceOpacity(state: State, view: View, eid: number, point: Vector3): number {
  const mode = state.occluders.modeOf(eid)
  if (mode === ACTORS_MODE) return presenceOfActor(state, view, eid)
  return isCuttable(mode)
    ? opacityInView(view, point, state.components.Occluder.layers[eid])
    : state.fades.opacityOf(eid)
}
