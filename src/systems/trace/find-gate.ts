import { isGateStale } from '../../components/hole-table'
import { isBlocking, OccluderMode } from '../../components/occluder'
import { readFeet } from '../../components/target-table'
import { IdList } from '../../spatial/arrays'
import { castAtShape } from '../../spatial/cast-shape'
import { dot, RADIANS_PER_TURN, wrapTurns } from '../../spatial/compass'
import { ANY_DISTANCE, Hits, Rays } from '../../spatial/rays'
import { IS_MESH } from '../../spatial/shapes'
import { findAlongRays } from '../../spatial/tree-query'
import type { State } from '../../world/state'
import type { View } from '../../world/view'
import { type Sight, SIGHT_RAYS } from './sight'

const MOST_TURN = 1 / 8
const HALF_TURN = 1 / 2
/** Sines of the line of sight's angle from straight down. Below the first the heading to the camera means nothing. */
const SPINNING_TILT = Math.sin((10 * Math.PI) / 180)
const STEADY_TILT = Math.sin((20 * Math.PI) / 180)
/** Faces whose level parts sum to less than this, such as a flat roof, say nothing about a wall. */
const LEAST_FACING = 0.2

// In body heights.
/** The ground is sought from this far above the feet, which may have sunk into it. */
const GROUND_PROBE_START = 0.1
/** The ceiling is sought from the shoulders up, so that a table is none. */
const CEILING_PROBE_START = 0.75
const CEILING_GAP = 0.01

const probes = new Rays()
const hits = new Hits()
const candidates = new IdList()
const normal = new Float64Array(3)

/** Sets the goals of a hole's gate from what its sight rays hit. */
export function findGate(state: State, view: View, target: number, sight: Sight): void {
  findWallPlane(state, view, target, sight)
  findGround(state, view, target)
  findCeiling(state, view, target, sight)
}

function findWallPlane({ compass, targets }: State, { lens, holes }: View, target: number, sight: Sight): void {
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
  for (let ray = 0; ray < SIGHT_RAYS; ray++) {
    if (!(sight.walledRays & (1 << ray))) continue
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
  } else if (isGateStale(holes, targets, target) || (holes.wanted[target] && !isSpinning)) {
    // Otherwise the plane stays: overhead it would spin, and in a closing hole it would sweep into the far wall.
    holes.headingGoal[target] = holes.cameraHeading[target]
  }
}

function findGround({ occluders, compass, components, targets }: State, { holes }: View, target: number): void {
  const lift = GROUND_PROBE_START * targets.bodyHeight[target]
  readFeet(probes.centre, targets, target)
  for (let axis = 0; axis < 3; axis++) {
    probes.centre[axis] += compass.up[axis] * lift
    probes.apex[axis] = -compass.up[axis]
    probes.offsets[axis] = 0
  }
  probes.begin(1)
  probes.reaches[0] = lift + targets.bodyHeight[target]
  findAlongRays(candidates, occluders.tree, probes)

  holes.groundGoal[target] = targets.level[target]
  for (let i = 0; i < candidates.count; i++) {
    const slot = candidates.ids[i]
    const eid = occluders.eids[slot]
    if (!isBlocking(components.Occluder.mode[eid])) continue
    hits.reset(probes)
    if (eid === targets.eid[target] || !castAtShape(hits, probes, occluders.shapes, slot)) continue
    // The bottom of a box that the feet are in, such as the character's own, is no ground.
    if (!(occluders.shapes.kinds[slot] & IS_MESH) && dot(hits.normals, compass.up) < 0) continue
    probes.reaches[0] = hits.distances[0]
    holes.groundGoal[target] = targets.level[target] + lift - hits.distances[0]
  }
}

/** Looks up from the body's axis and from each hidden sample, so that a roof's edge counts. */
function findCeiling(
  { occluders, compass, components, targets }: State,
  { holes }: View,
  target: number,
  sight: Sight,
): void {
  const { up } = compass
  const lift = CEILING_PROBE_START * targets.bodyHeight[target]
  readFeet(probes.centre, targets, target)
  for (let axis = 0; axis < 3; axis++) {
    probes.centre[axis] += up[axis] * lift
    probes.apex[axis] = up[axis]
    probes.offsets[axis] = 0
  }
  let count = 1
  const samples = sight.rays.offsets
  for (let ray = 0, at = 0; ray < SIGHT_RAYS; ray++, at += 3) {
    if (!(sight.walledRays & (1 << ray))) continue
    const rise = samples[at] * up[0] + samples[at + 1] * up[1] + samples[at + 2] * up[2]
    for (let axis = 0; axis < 3; axis++) probes.offsets[count * 3 + axis] = samples[at + axis] - up[axis] * rise
    count++
  }
  probes.begin(count)
  for (let probe = 0; probe < probes.count; probe++) probes.reaches[probe] = ANY_DISTANCE
  findAlongRays(candidates, occluders.tree, probes)

  const { mode, layers } = components.Occluder
  let nearest = ANY_DISTANCE
  for (let i = 0; i < candidates.count; i++) {
    const slot = candidates.ids[i]
    const eid = occluders.eids[slot]
    if (mode[eid] !== OccluderMode.hole || !(layers[eid] & targets.layers[target]) || eid === targets.eid[target])
      continue
    for (let probe = 0; probe < probes.count; probe++) hits.distances[probe] = nearest
    const nearer = castAtShape(hits, probes, occluders.shapes, slot)
    for (let probe = 0; nearer >> probe !== 0; probe++) {
      if (!(nearer & (1 << probe))) continue
      for (let axis = 0; axis < 3; axis++) normal[axis] = hits.normals[probe * 3 + axis]
      // A shoulder that dips into a wall would take the wall's top for a ceiling.
      const isFromInsideBox = !(occluders.shapes.kinds[slot] & IS_MESH) && dot(normal, up) > 0
      if (probe === 0 || !isFromInsideBox) nearest = Math.min(nearest, hits.distances[probe])
    }
  }
  holes.ceilingGoal[target] =
    nearest < ANY_DISTANCE
      ? targets.level[target] + lift + nearest - CEILING_GAP * targets.bodyHeight[target]
      : Infinity
}
