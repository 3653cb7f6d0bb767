import { OccluderMode } from '../../components/occluder'
import { IdList } from '../../spatial/arrays'
import { castAtShape } from '../../spatial/cast-shape'
import { dot, RADIANS_PER_TURN, wrapTurns } from '../../spatial/compass'
import { ANY_DISTANCE, Hits, Rays } from '../../spatial/rays'
import { IS_MESH } from '../../spatial/shapes'
import { findAlongRays } from '../../spatial/tree-query'
import type { Hole } from '../../world/hole'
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
export function findGate(state: State, view: View, hole: Hole, sight: Sight): void {
  findWallPlane(state, view, hole, sight)
  findGround(state, hole)
  findCeiling(state, hole, sight)
}

function findWallPlane({ compass }: State, { lens }: View, { gate, wanted }: Hole, sight: Sight): void {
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
  gate.cameraHeading = Math.atan2(cameraNorth, cameraEast) / RADIANS_PER_TURN
  // The limit closes in gradually, or leaving the overhead cone would swing the plane round in one frame.
  const freedom = Math.min(1, Math.max(0, (STEADY_TILT - tilt) / (STEADY_TILT - SPINNING_TILT)))
  gate.mostTurn = MOST_TURN + (HALF_TURN - MOST_TURN) * freedom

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
    const turn = wrapTurns(Math.atan2(facesNorth, facesEast) / RADIANS_PER_TURN - gate.cameraHeading)
    gate.heading.goal = gate.cameraHeading + (isSpinning ? turn : Math.max(-MOST_TURN, Math.min(MOST_TURN, turn)))
  } else if (gate.stale || (wanted && !isSpinning)) {
    // Otherwise the plane stays: overhead it would spin, and in a closing hole it would sweep into the far wall.
    gate.heading.goal = gate.cameraHeading
  }
}

function findGround({ scene, compass }: State, { body, gate }: Hole): void {
  const lift = GROUND_PROBE_START * body.bodyHeight
  for (let axis = 0; axis < 3; axis++) {
    probes.centre[axis] = body.feet[axis] + compass.up[axis] * lift
    probes.apex[axis] = -compass.up[axis]
    probes.offsets[axis] = 0
  }
  probes.begin(1)
  probes.reaches[0] = lift + body.bodyHeight
  findAlongRays(candidates, scene.tree, probes)

  gate.ground.goal = body.level
  for (let i = 0; i < candidates.count; i++) {
    const eid = candidates.ids[i]
    hits.reset(probes)
    if (eid === body.eid || !castAtShape(hits, probes, scene.shapes, eid)) continue
    // The bottom of a box that the feet are in, such as the character's own, is no ground.
    if (!(scene.shapes.kinds[eid] & IS_MESH) && dot(hits.normals, compass.up) < 0) continue
    probes.reaches[0] = hits.distances[0]
    gate.ground.goal = body.level + lift - hits.distances[0]
  }
}

/** Looks up from the body's axis and from each hidden sample, so that a roof's edge counts. */
function findCeiling({ scene, compass, components }: State, { body, gate }: Hole, sight: Sight): void {
  const { up } = compass
  const lift = CEILING_PROBE_START * body.bodyHeight
  for (let axis = 0; axis < 3; axis++) {
    probes.centre[axis] = body.feet[axis] + up[axis] * lift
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
  findAlongRays(candidates, scene.tree, probes)

  const { mode, layers } = components.Occluder
  let nearest = ANY_DISTANCE
  for (let i = 0; i < candidates.count; i++) {
    const eid = candidates.ids[i]
    if (mode[eid] !== OccluderMode.hole || !(layers[eid] & body.layers) || eid === body.eid) continue
    for (let probe = 0; probe < probes.count; probe++) hits.distances[probe] = nearest
    const nearer = castAtShape(hits, probes, scene.shapes, eid)
    for (let probe = 0; nearer >> probe !== 0; probe++) {
      if (!(nearer & (1 << probe))) continue
      for (let axis = 0; axis < 3; axis++) normal[axis] = hits.normals[probe * 3 + axis]
      // A shoulder that dips into a wall would take the wall's top for a ceiling.
      const isFromInsideBox = !(scene.shapes.kinds[eid] & IS_MESH) && dot(normal, up) > 0
      if (probe === 0 || !isFromInsideBox) nearest = Math.min(nearest, hits.distances[probe])
    }
  }
  gate.ceilingGoal = nearest < ANY_DISTANCE ? body.level + lift + nearest - CEILING_GAP * body.bodyHeight : Infinity
}
