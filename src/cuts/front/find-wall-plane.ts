import { isGateStale } from '../../components/hole-table'
import type { SightHits } from '../../mask/cutter'
import { dot, RADIANS_PER_TURN, wrapTurns } from '../../spatial/compass'
import type { State } from '../../world/state'
import type { View } from '../../world/view'

const MOST_TURN = 1 / 8
const HALF_TURN = 1 / 2
/** Sines of the line of sight's angle from straight down. Below the first the heading to the camera means nothing. */
const SPINNING_TILT = Math.sin((10 * Math.PI) / 180)
const STEADY_TILT = Math.sin((20 * Math.PI) / 180)
/** Faces whose normals have a smaller horizontal sum than this, such as a flat roof, are not a wall. */
const LEAST_FACING = 0.2

/** What hides the target: nothing that needs a fold, cover such as a roof or leaves, or a wall that turns the plane. */
export const InTheWay = Object.freeze({ nothing: 0, cover: 1, wall: 2 })

const normal = new Float64Array(3)

/** Returns one of `InTheWay`. */
export function findWallPlane(
  { compass, targets }: State,
  { lens, holes }: View,
  target: number,
  sight: SightHits,
): number {
  const { apex } = sight.rays
  let cameraEast = dot(apex, compass.east)
  let cameraNorth = dot(apex, compass.north)
  const tilt = Math.sqrt((cameraEast * cameraEast + cameraNorth * cameraNorth) / dot(apex, apex))
  const isSpinning = tilt < SPINNING_TILT
  if (tilt < 1e-6) {
    // Exactly overhead, the bottom of the screen is used as the camera's side.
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
    return holes.wanted[target] === 1 && !isSpinning ? InTheWay.wall : InTheWay.nothing
  }
  const isStale = isGateStale(holes, targets, target)
  const isUnderRoofOnly = holes.wanted[target] === 1 && !isSpinning
  // Otherwise the plane stays. From overhead it would spin, and in a closing hole it would cut the far wall.
  if (isStale || isUnderRoofOnly) holes.headingGoal[target] = holes.cameraHeading[target]
  return isUnderRoofOnly && sight.walledRays !== 0 ? InTheWay.cover : InTheWay.nothing
}
