import { DEFAULT_ACTOR_FADE } from '../components/actor'
import { ACTORS_MODE, isCuttable } from '../components/occluder'
import type { Vector3 } from '../input/rules'
import type { Shade } from '../mask/cutter'
import { findOpacity, findShade } from '../mask/opacity'
import { findFloorOffset } from './floor-offset'
import type { State } from './state'
import type { View } from './view'

/** A click stops at a surface that keeps at least this much. */
export const LEAST_PICKED_OPACITY = 0.5
/** The steepest slope that counts as level. */
const LEVEL_WITHIN = 0.02

const fromEye = new Float64Array(3)
const opacity = new Float64Array(1)

/** What a camera's holes and sphere leave at a world point. */
export function opacityInView(view: View, point: Vector3, layers: number): number {
  if (!view.usable || layers === 0) return 1
  for (let axis = 0; axis < 3; axis++) fromEye[axis] = point[axis] - view.lens.eye[axis]
  findOpacity(opacity, view, fromEye, layers)
  return opacity[0]
}

/** How a closed room shades a world point. The same object is returned each time. */
export function shadeInView(view: View, point: Vector3, isSurface: boolean): Shade {
  for (let axis = 0; axis < 3; axis++) fromEye[axis] = point[axis] - view.lens.eye[axis]
  return findShade(view, fromEye, isSurface)
}

/** What its ground and its room leave of an actor. A click goes by this alone, so a thinned actor can still be clicked. */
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

/** What a click meets of an occluder at a world point, whatever its mode. A cap is never a floor, however low it lies. */
export function surfaceOpacity(state: State, view: View, eid: number, point: Vector3, isCap = false): number {
  const mode = state.occluders.modeOf(eid)
  if (mode === ACTORS_MODE) return presenceOfActor(state, view, eid)
  const { isHidden, isFloor, floorRadius } = shadeInView(view, point, true)
  if (isHidden && (isCap || !(isFloor || (floorRadius > 0 && isLevelAround(state, point, floorRadius))))) return 0
  return isCuttable(mode) ? opacityInView(view, point, state.occluders.cutLayersOf(eid)) : state.fades.opacityOf(eid)
}

/** This tells a slab or a rug on the ground from a small thing that lies there. */
function isLevelAround(state: State, point: Vector3, radius: number): boolean {
  const { east, north, up } = state.compass
  const around = [east, north].flatMap((way) => [radius, -radius].map((far) => way.map((v, i) => point[i] + far * v)))
  const rise = up.map((value) => value * radius * LEVEL_WITHIN)
  return findFloorOffset(state, around, rise) !== undefined
}
