import { RADIUS_UNSET, RadiusUnit } from '../components/target'
import { readFeet, type TargetTable } from '../components/target-table'
import { dot } from '../spatial/compass'
import { CLIP_W, CLIP_X, CLIP_Y, CLIP_Z, clipCoordinate } from '../spatial/lens'
import { type OcclusionWorld, stateOf } from '../world/state'
import type { View } from '../world/view'
import { readTargets } from './project/read-targets'

/** A softer hole has almost no clear core, and could only cover the body by filling the screen. */
const SOFTEST_COVERED = 0.9

const middle = new Float64Array(3)
const end = new Float64Array(3)

/** Reads the cameras and the targets, and finds where each target is on each camera's screen. */
export function ScreenProjectSystem<World extends OcclusionWorld>(world: World): World {
  const state = stateOf('ScreenProjectSystem', world)
  const { targets, views } = state
  readTargets(state)
  for (let i = 0; i < views.length; i++) {
    views[i].read(state.components.Camera, state.warnings)
    for (let slot = 0; slot < targets.count; slot++) project(views[i], targets, slot)
  }
  state.warnings.deliver()
  return world
}

function project(view: View, targets: TargetTable, slot: number): void {
  const { lens, aspect, holes, usable } = view
  const { up } = view.compass
  holes.onScreen[slot] = holes.inView[slot] = holes.fullRadius[slot] = 0
  const isAway = targets.away[slot] === 1
  if (!usable || !targets.usable[slot] || (isAway && holes.open[slot] === 0)) return

  const halfHeight = targets.bodyHeight[slot] / 2
  readFeet(middle, targets, slot)
  for (let axis = 0; axis < 3; axis++) middle[axis] = middle[axis] - lens.eye[axis] + up[axis] * halfHeight
  const w = clipCoordinate(lens.toClip, CLIP_W, middle)
  // Behind the camera, these still tell on which side the target is.
  const span = 2 * Math.abs(w) || 1
  const x = (holes.x[slot] = 0.5 + clipCoordinate(lens.toClip, CLIP_X, middle) / span)
  const y = (holes.y[slot] = 0.5 - clipCoordinate(lens.toClip, CLIP_Y, middle) / span)
  if (!(Math.abs(clipCoordinate(lens.toClip, CLIP_Z, middle)) <= w && w > 0)) return

  const { fullRadius } = holes
  fullRadius[slot] = targets.radius[slot]
  if (targets.radiusUnit[slot] === RadiusUnit.viewportHeight) fullRadius[slot] *= aspect
  else if (targets.radiusUnit[slot] === RadiusUnit.world) fullRadius[slot] *= lens.widthsPerUnit / w
  else if (fullRadius[slot] === RADIUS_UNSET) {
    // Most bodies are far smaller than the hole, even at twice their size.
    const size = (2 * (halfHeight + targets.bodyRadius[slot]) * lens.widthsPerUnit) / w
    if (size > RADIUS_UNSET * (1 - targets.softness[slot]) && mayBeOnScreen(view, targets, slot, middle))
      coverBody(view, targets, slot, middle)
  }

  const pastSide = Math.max(0, Math.abs(x - 0.5) - 0.5)
  const pastTop = Math.max(0, Math.abs(y - 0.5) - 0.5) * aspect
  holes.onScreen[slot] = +(pastSide === 0 && pastTop === 0 && !isAway)
  holes.inView[slot] = +(pastSide * pastSide + pastTop * pastTop <= fullRadius[slot] ** 2)
}

/** Whether the body's bounding sphere is within the sides of the view. Beside the camera it would look endlessly large. */
function mayBeOnScreen({ lens }: View, targets: TargetTable, slot: number, centre: Float64Array): boolean {
  const { toClip } = lens
  const radius = Math.max(targets.bodyHeight[slot] / 2, targets.bodyRadius[slot])
  for (let side = 0; side < 4; side++) {
    const row = side < 2 ? CLIP_X : CLIP_Y
    const sign = side & 1 ? 1 : -1
    for (let axis = 0; axis < 3; axis++) end[axis] = toClip[axis * 4 + CLIP_W] + sign * toClip[axis * 4 + row]
    const inside = clipCoordinate(toClip, CLIP_W, centre) + sign * clipCoordinate(toClip, row, centre)
    if (inside < -radius * Math.sqrt(dot(end, end))) return false
  }
  return true
}

/** Widens a hole until its clear core holds the spheres at both ends of the capsule. `centre` is relative to the eye. */
function coverBody(
  { lens, aspect, holes, compass }: View,
  targets: TargetTable,
  slot: number,
  centre: Float64Array,
): void {
  const bodyRadius = targets.bodyRadius[slot]
  const toEnd = Math.max(0, targets.bodyHeight[slot] / 2 - bodyRadius)
  const ball = Math.max(bodyRadius, targets.bodyHeight[slot] / 2 - toEnd)
  const core = 1 - Math.min(targets.softness[slot], SOFTEST_COVERED)
  for (let sign = -1; sign <= 1; sign += 2) {
    for (let axis = 0; axis < 3; axis++) end[axis] = centre[axis] + sign * toEnd * compass.up[axis]
    // An end that reaches past the camera is taken to be just in front of it.
    const w = Math.max(clipCoordinate(lens.toClip, CLIP_W, end), lens.isPerspective ? 1.25 * ball + 1e-6 : 0)
    const x = 0.5 + clipCoordinate(lens.toClip, CLIP_X, end) / w / 2 - holes.x[slot]
    const y = (0.5 - clipCoordinate(lens.toClip, CLIP_Y, end) / w / 2 - holes.y[slot]) * aspect
    // Perspective stretches a sphere that is near, or off the axis.
    const scale = lens.isPerspective ? Math.sqrt(dot(end, end)) / (w * (w - ball)) : 1 / w
    const extent = Math.sqrt(x * x + y * y) + ball * lens.widthsPerUnit * scale
    holes.fullRadius[slot] = Math.max(holes.fullRadius[slot], extent / core)
  }
}
