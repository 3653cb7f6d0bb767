import { RadiusUnit } from '../components/target'
import { CLIP_W, CLIP_X, CLIP_Y, CLIP_Z, clipCoordinate } from '../spatial/lens'
import type { Body } from '../world/body'
import type { Hole } from '../world/hole'
import { type OcclusionWorld, type State, stateOf } from '../world/state'
import type { View } from '../world/view'

const middle = new Float64Array(3)

/** Reads the cameras and the targets, and finds where each target is on each camera's screen. */
export function ScreenProjectSystem<World extends OcclusionWorld>(world: World): World {
  const state = stateOf('ScreenProjectSystem', world)
  const { bodies, views } = state
  for (let i = 0; i < bodies.length; i++) readBody(state, bodies[i])
  for (let i = 0; i < views.length; i++) {
    const view = views[i]
    view.read(state.components.Camera, state.warnings)
    for (let j = 0; j < view.holes.length; j++) project(view, view.holes[j])
  }
  state.warnings.deliver()
  return world
}

function readBody({ components, options, compass, warnings }: State, body: Body): void {
  const badField = body.read(components.OcclusionTarget, options.position, compass.up)
  if (body.usable === !badField) return
  body.usable = !badField
  const subject = `target ${body.eid}`
  if (badField)
    warnings.raise(subject, `has a ${badField} that is NaN or out of range. It gets no hole until that changes.`)
  else warnings.settle(subject)
}

function project(view: View, hole: Hole): void {
  const { body } = hole
  const { lens, aspect } = view
  hole.onScreen = hole.inView = false
  hole.fullRadius = 0
  if (!view.usable || !body.usable) return

  for (let axis = 0; axis < 3; axis++)
    middle[axis] = body.feet[axis] - lens.eye[axis] + (view.up[axis] * body.bodyHeight) / 2
  const w = clipCoordinate(lens.toClip, CLIP_W, middle)
  // Behind the camera, these still tell on which side the target is.
  const span = 2 * Math.abs(w) || 1
  const x = (hole.x = 0.5 + clipCoordinate(lens.toClip, CLIP_X, middle) / span)
  const y = (hole.y = 0.5 - clipCoordinate(lens.toClip, CLIP_Y, middle) / span)
  if (!(Math.abs(clipCoordinate(lens.toClip, CLIP_Z, middle)) <= w && w > 0)) return

  let radius = body.radius
  if (body.radiusUnit === RadiusUnit.viewportHeight) radius *= aspect
  else if (body.radiusUnit === RadiusUnit.world) radius *= lens.widthsPerUnit / w

  const pastSide = Math.max(0, Math.abs(x - 0.5) - 0.5)
  const pastTop = Math.max(0, Math.abs(y - 0.5) - 0.5) * aspect
  hole.fullRadius = radius
  hole.onScreen = pastSide === 0 && pastTop === 0
  hole.inView = pastSide * pastSide + pastTop * pastTop <= radius * radius
}
