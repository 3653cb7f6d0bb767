// Finds the ground of a gate. Its tilt is the steepest rise that continues from the rim of the body's footprint to a
// wider ring. A slope and a flight of stairs continue, and a crate or a wall does not.
import type { HoleColumns } from '../../components/hole-table'
import { findFooting, FLATTEST, Footing, LEEWAY, probeUnderFeet, STEEPEST } from '../../survey/footing'
import { ANY_BLOCKING, MISSED, Probes, RING, RING_EAST, RING_NORTH } from '../../survey/probes'
import type { State } from '../../world/state'

/** In body heights, from the footprint's rim to the wider ring: more than a stair's tread. */
const RING_GAP = 0.28
/** On stairs the rim may be at the back of a step, where the slope measures this much less than it is. */
const TREAD_ALLOWANCE = 0.25
/** On an even slope, each neighbour of the steepest direction has at least 0.41 of its slope. */
const LEAST_NEIGHBOUR = 0.3

const probes = new Probes()
const rising = new Int32Array(RING)
const footing = new Footing()

export function findGround(state: State, holes: HoleColumns, target: number): void {
  findFooting(footing, state, target)
  holes.groundGoal[target] = footing.level
  holes.hasFloor[target] = +(footing.slot !== MISSED)
  confirmSlopes(footing, state, target)
  chooseTilt(holes, target, footing.slopes)
}

/** Keeps the ground under feet that climb or descend between two full probes. */
export function followGround(state: State, holes: HoleColumns, target: number): void {
  probeUnderFeet(footing, state, target, LEEWAY)
  if (footing.slot !== MISSED || !holes.hasFloor[target]) holes.groundGoal[target] = footing.level
}

/** Reduces each slope at the rim to what the wider ring confirms. */
function confirmSlopes(out: Footing, state: State, target: number): void {
  const { slopes } = out
  const { targets, compass } = state
  const { place, hits, slots, rays } = probes
  const radius = out.radius + RING_GAP * targets.bodyHeight[target]
  probes.start(state, target)
  for (let ray = 0; ray < RING; ray++) {
    if (slopes[ray] < FLATTEST) {
      slopes[ray] = 0
      continue
    }
    rising[rays.count] = ray
    place[0] = RING_EAST[ray] * radius
    place[1] = RING_NORTH[ray] * radius
    place[2] = out.level - targets.level[target] + STEEPEST * radius
    place[3] = STEEPEST * radius
    probes.add(compass)
  }
  if (rays.count === 0) return
  probes.cast(state, target, compass.up, -1, ANY_BLOCKING)
  for (let i = 0; i < rays.count; i++) {
    const slope = slots[i] === MISSED ? 0 : STEEPEST - hits.distances[i] / radius
    slopes[rising[i]] = Math.min(slope, slopes[rising[i]] + TREAD_ALLOWANCE)
  }
}

function chooseTilt(holes: HoleColumns, target: number, slopes: Float64Array): void {
  let steepest = 0
  let most = 0
  for (let ray = 0; ray < RING; ray++) {
    // Stairs rise by the same whole steps in several directions, so the neighbouring directions break the tie.
    const weight = 4 * slopes[ray] + slopes[(ray + 1) % RING] + slopes[(ray + RING - 1) % RING]
    if (weight <= most) continue
    most = weight
    steepest = ray
  }
  const along = slopes[steepest] < FLATTEST ? 0 : slopes[steepest]
  const left = slopes[(steepest + 1) % RING]
  const right = slopes[(steepest + RING - 1) % RING]
  // A neighbouring probe that misses the side of narrow stairs says nothing about their direction.
  const across = along > 0 && Math.min(left, right) > LEAST_NEIGHBOUR * along ? (left - right) * Math.SQRT1_2 : 0
  holes.slopeEastGoal[target] = along * RING_EAST[steepest] - across * RING_NORTH[steepest]
  holes.slopeNorthGoal[target] = along * RING_NORTH[steepest] + across * RING_EAST[steepest]
}
