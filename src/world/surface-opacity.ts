import { isCuttable } from '../components/occluder'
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

/** What is drawn of an occluder at a world point, whatever its mode. */
export function surfaceOpacity({ components, fades }: State, view: View, eid: number, point: Vector3): number {
  const { mode, layers } = components.Occluder
  return isCuttable(mode[eid]) ? opacityInView(view, point, layers[eid]) : fades.opacityOf(eid)
}
