// An actor fades out with the ground under it, so that it never floats. It turns translucent while it hides a player.
import { isCuttable } from '../../components/occluder'
import { Cut } from '../../components/target'
import { readFeet } from '../../components/target-table'
import type { Shade } from '../../mask/cutter'
import { ROUNDING } from '../../world/clock'
import { NO_ENTITY } from '../../world/slots'
import type { State } from '../../world/state'
import { LEAST_PICKED_OPACITY, opacityInView, shadeInView } from '../../world/surface-opacity'
import type { View } from '../../world/view'
import { findFloor, readFloorPoint } from './find-floor'

const ALL_LAYERS = 0xff
/** A faded actor returns only when its ground is this opaque, so that it does not blink on the rim of a hole. */
const RETURNS_AT = 0.75

const point = new Float64Array(3)

/** Call it once the camera's holes have been packed. */
export function fadeActors(state: State, view: View): void {
  const { targets, clock } = state
  const { holes } = view
  const { gone, thinned, thinDelayLeft, wasJudged } = holes
  for (let slot = 0; slot < holes.count; slot++) {
    if (!targets.isActor[slot] || !targets.usable[slot] || targets.away[slot] || !view.usable) {
      wasJudged[slot] = 0
      continue
    }
    const step = targets.fadeDuration[slot] > 0 ? (clock.dt / targets.fadeDuration[slot]) * (1 + ROUNDING) : 1
    const shade = shadeOf(state, view, slot)
    const shouldHide = shade.isHidden || hasLostGround(state, view, slot)
    // An actor that has just entered the scene starts at its goal, so that it does not flash where it should be hidden.
    gone[slot] = wasJudged[slot] ? Math.max(0, Math.min(1, gone[slot] + (shouldHide ? step : -step))) : +shouldHide
    wasJudged[slot] = 1
    // An actor under a roof that is still fading has not been seen yet, so it is hidden at once.
    if (shade.isHidden && shade.exposure < 1) gone[slot] = 1

    thinDelayLeft[slot] = holes.hides[slot] ? targets.closeDelay[slot] : Math.max(0, thinDelayLeft[slot] - clock.dt)
    if (holes.hides[slot]) thinned[slot] = Math.min(1, thinned[slot] + step)
    else if (thinDelayLeft[slot] === 0) thinned[slot] = Math.max(0, thinned[slot] - step)
  }
}

function shadeOf({ targets, compass }: State, view: View, slot: number): Shade {
  readFeet(point, targets, slot)
  for (let axis = 0; axis < 3; axis++) point[axis] += (compass.up[axis] * targets.bodyHeight[slot]) / 2
  return shadeInView(view, point, false)
}

function hasLostGround(state: State, view: View, slot: number): boolean {
  const { targets, fades, occluders } = state
  // With this cut, the actor's own hole removes its ground in order to show it.
  if (targets.cut[slot] === Cut.all && view.holes.open[slot] > 0) return false
  // Most actors stand where nothing is cut, and need no probe.
  if (!fades.isAnyRunning() && opacityInView(view, readFeet(point, targets, slot), ALL_LAYERS) === 1) return false
  findFloor(state, slot)
  const eid = targets.floor[slot]
  if (eid === NO_ENTITY) return false
  readFloorPoint(point, state, slot)
  const kept = isCuttable(occluders.modeOf(eid))
    ? opacityInView(view, point, occluders.layersOf(eid))
    : 1 - fades.amountOf(eid)
  return kept < (view.holes.gone[slot] > 0 ? RETURNS_AT : LEAST_PICKED_OPACITY)
}
