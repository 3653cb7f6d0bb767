import { RadiusUnit } from '../components/target'
import { readFeet, type TargetTable } from '../components/target-table'
import { CLIP_W, CLIP_X, CLIP_Y, CLIP_Z, clipCoordinate } from '../spatial/lens'
import { type OcclusionWorld, stateOf } from '../world/state'
import type { View } from '../world/view'
import { readTargets } from './project/read-targets'

const middle = new Float64Array(3)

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

function project({ lens, aspect, holes, up, usable }: View, targets: TargetTable, slot: number): void {
  holes.onScreen[slot] = holes.inView[slot] = holes.fullRadius[slot] = 0
  if (!usable || !targets.usable[slot] || targets.away[slot]) return

  const halfHeight = targets.bodyHeight[slot] / 2
  readFeet(middle, targets, slot)
  for (let axis = 0; axis < 3; axis++) middle[axis] = middle[axis] - lens.eye[axis] + up[axis] * halfHeight
  const w = clipCoordinate(lens.toClip, CLIP_W, middle)
  // Behind the camera, these still tell on which side the target is.
  const span = 2 * Math.abs(w) || 1
  const x = (holes.x[slot] = 0.5 + clipCoordinate(lens.toClip, CLIP_X, middle) / span)
  const y = (holes.y[slot] = 0.5 - clipCoordinate(lens.toClip, CLIP_Y, middle) / span)
  if (!(Math.abs(clipCoordinate(lens.toClip, CLIP_Z, middle)) <= w && w > 0)) return

  let radius = targets.radius[slot]
  if (targets.radiusUnit[slot] === RadiusUnit.viewportHeight) radius *= aspect
  else if (targets.radiusUnit[slot] === RadiusUnit.world) radius *= lens.widthsPerUnit / w

  const pastSide = Math.max(0, Math.abs(x - 0.5) - 0.5)
  const pastTop = Math.max(0, Math.abs(y - 0.5) - 0.5) * aspect
  holes.fullRadius[slot] = radius
  holes.onScreen[slot] = +(pastSide === 0 && pastTop === 0)
  holes.inView[slot] = +(pastSide * pastSide + pastTop * pastTop <= radius * radius)
}
