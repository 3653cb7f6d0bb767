import { isGateStale } from '../../components/hole-table'
import type { SightHits } from '../../mask/cutter'
import { dot, RADIANS_PER_TURN, wrapTurns } from '../../spatial/compass'
import type { State } from '../../world/state'
import type { View } from '../../world/view'
import { SHOULDERS } from './find-ceiling'
import { CUTTABLE, MISSED, Probes } from '../../survey/probes'

const MOST_TURN = 1 / 8
const HALF_TURN = 1 / 2
/** Sines of the line of sight's angle from straight down. Below the first the heading to the camera means nothing. */
const SPINNING_TILT = Math.sin((10 * Math.PI) / 180)
const STEADY_TILT = Math.sin((20 * Math.PI) / 180)
/** Faces whose level parts sum to less than this, such as a flat roof, say nothing about a wall. */
const LEAST_FACING = 0.2

/** Turns from the camera's heading, at which walls at the target's back are sought: along the plane, and ahead of it. */
const BACK_WALL_PROBES = Float64Array.of(0.25, 0.18, -0.18, -0.25)
/** Body heights. */
const BACK_WALL_REACH = 2.5
/** Turns. A wall that is seen more nearly edge-on than this shows no bite. */
const EDGE_ON = 0.24

const probes = new Probes()
const normal = new Float64Array(3)
const direction = new Float64Array(3)

/** Returns true if the hole is wanted although no wall is in the way, and so only a roof can be. */
export function findWallPlane(
  { compass, targets }: State,
  { lens, holes }: View,
  target: number,
  sight: SightHits,
): boolean {
  const { apex } = sight.rays
  let cameraEast = dot(apex, compass.east)
  let cameraNorth = dot(apex, compass.north)
  const tilt = Math.sqrt((cameraEast * cameraEast + cameraNorth * cameraNorth) / dot(apex, apex))
  const isSpinning = tilt < SPINNING_TILT
  if (tilt < 1e-6) {
    // Exactly overhead, the bottom of the screen stands in for the camera's side.
    cameraEast = dot(lens.right, compass.north)
    cameraNorth = -dot(lens.right, compass.east)
  }
  holes.cameraHeading[target] = Math.atan2(cameraNorth, cameraEast) / RADIANS_PER_TURN
  // The limit closes in gradually, or leaving the overhead cone would swing the plane round in one frame.
  const freedom = Math.min(1, Math.max(0, (STEADY_TILT - tilt) / (STEADY_TILT - SPINNING_TILT)))
  holes.mostTurn[target] = MOST_TURN + (HALF_TURN - MOST_TURN) * freedom

  let facesEast = 0
  let facesNorth = 0
  // Leaves face every way, and would shake the plane.
  const wallRays = sight.walledRays & ~sight.leafRays
  for (let ray = 0; wallRays >> ray !== 0; ray++) {
    if (!(wallRays & (1 << ray))) continue
    for (let axis = 0; axis < 3; axis++) normal[axis] = sight.hits.normals[ray * 3 + axis]
    const towardCamera = (dot(normal, apex) < 0 ? -1 : 1) / Math.sqrt(dot(normal, normal))
    const east = dot(normal, compass.east) * towardCamera
    const north = dot(normal, compass.north) * towardCamera
    // The far slope of a roof is seen from above although it leans away.
    if (!isSpinning && east * cameraEast + north * cameraNorth < 0) continue
    facesEast += east
    facesNorth += north
  }

  if (facesEast * facesEast + facesNorth * facesNorth > LEAST_FACING * LEAST_FACING) {
    const turn = wrapTurns(Math.atan2(facesNorth, facesEast) / RADIANS_PER_TURN - holes.cameraHeading[target])
    holes.headingGoal[target] =
      holes.cameraHeading[target] + (isSpinning ? turn : Math.max(-MOST_TURN, Math.min(MOST_TURN, turn)))
    return false
  }
  const isStale = isGateStale(holes, targets, target)
  const isUnderRoofOnly = holes.wanted[target] === 1 && !isSpinning
  // Otherwise the plane stays: overhead it would spin, and in a closing hole it would sweep into the far wall.
  if (isStale || isUnderRoofOnly) holes.headingGoal[target] = holes.cameraHeading[target]
  return isUnderRoofOnly && sight.walledRays !== 0
}

/**
 * A plane that faces the camera runs into any wall that stands at an angle behind the target, and the hole would bite
 * into it. So each half of the plane folds toward the camera, until it lies along the wall on its side.
 */
export function findBackWalls(state: State, { holes }: View, target: number): void {
  const { compass, targets } = state
  const { east, north } = compass
  const { place } = probes
  const toCamera = holes.cameraHeading[target]
  holes.leftTurnGoal[target] = holes.rightTurnGoal[target] = 0
  probes.start(state, target)
  place[0] = place[1] = 0
  place[2] = SHOULDERS * targets.bodyHeight[target]
  place[3] = BACK_WALL_REACH * targets.bodyHeight[target]
  probes.add(compass)
  for (let i = 0; i < BACK_WALL_PROBES.length; i++) {
    const angle = (toCamera + BACK_WALL_PROBES[i]) * RADIANS_PER_TURN
    const cos = Math.cos(angle)
    const sin = Math.sin(angle)
    for (let axis = 0; axis < 3; axis++) direction[axis] = east[axis] * cos + north[axis] * sin
    probes.cast(state, target, direction, 1, CUTTABLE)
    if (probes.slots[0] === MISSED) continue
    const { normals } = probes.hits
    const facing = dot(normals, direction) < 0 ? 1 : -1
    const heading = Math.atan2(facing * dot(normals, north), facing * dot(normals, east)) / RADIANS_PER_TURN
    const turn = wrapTurns(heading - toCamera)
    if (Math.abs(turn) > EDGE_ON) continue
    holes.leftTurnGoal[target] = Math.max(holes.leftTurnGoal[target], turn)
    holes.rightTurnGoal[target] = Math.max(holes.rightTurnGoal[target], -turn)
  }
}
