// The ground is what the body stands on: straight under the feet if that is near, and else the highest thing under
// the rim of its footprint, as over a gap between planks or at a ledge. Its tilt is the steepest rise that goes on from
// that rim to a wider ring, which a slope and a flight of stairs do and a crate or a wall does not.
import type { HoleColumns } from '../../components/hole-table'
import type { State } from '../../world/state'
import { ANY_BLOCKING, MISSED, Probes, RING, RING_EAST, RING_NORTH } from '../../survey/probes'

// In body heights.
/** The feet may have sunk this far into the ground, or hover this far over it. */
const LEEWAY = 0.1
/** What flies higher than this belongs to no ground. */
const HIGHEST_FLIGHT = 8
const SMALLEST_FOOTPRINT = 0.2
/** From the footprint's rim to the wider ring: more than a stair's tread. */
const RING_GAP = 0.28

// As rise over run.
const STEEPEST = 1.1
/** What is flatter lies under `keepHeight` all across a hole. */
const FLATTEST = 0.06
/** On stairs the rim may stand at the back of a tread, and so this much under the flight's own slope. */
const TREAD_ALLOWANCE = 0.25
/** On an even slope, each neighbour of the steepest direction has at least 0.41 of its slope. */
const LEAST_NEIGHBOUR = 0.3

/** What a target stands on. */
export class Footing {
  /** `MISSED` if nothing was found. The level is then that of the feet. */
  slot = MISSED
  level = 0.5
  /** Of the footprint. */
  radius = 0.5
  /** How steeply the ground rises from there in each of the ring's directions. */
  readonly slopes = new Float64Array(RING)
}

const probes = new Probes()
const rising = new Int32Array(RING)
const footing = new Footing()
const underRim = new Footing()

/** Fills the slot and the level from one probe, which ends `depth` body heights under the feet. */
function probeUnderFeet(out: Footing, state: State, target: number, depth: number): void {
  const { targets, compass } = state
  const { place, slots, hits } = probes
  const height = targets.bodyHeight[target]
  probes.start(state, target)
  place[0] = place[1] = 0
  place[2] = LEEWAY * height
  place[3] = (LEEWAY + depth) * height
  probes.add(compass)
  probes.cast(state, target, compass.up, -1, ANY_BLOCKING)
  out.slot = slots[0]
  out.level = targets.level[target] + (out.slot === MISSED ? 0 : LEEWAY * height - hits.distances[0])
}

const isOn = ({ slot, level }: Footing, { targets }: State, target: number) =>
  slot !== MISSED && level >= targets.level[target] - LEEWAY * targets.bodyHeight[target]

/** Fills all of `out`, from what lies within a body's height under the feet. */
export function findFooting(out: Footing, state: State, target: number): void {
  const { targets, compass } = state
  const { place, hits, slots } = probes
  const height = targets.bodyHeight[target]
  probeUnderFeet(out, state, target, 1)
  const isOnIt = isOn(out, state, target)
  let rise = out.slot === MISSED ? -Infinity : out.level - targets.level[target]

  out.radius = Math.max(targets.bodyRadius[target], SMALLEST_FOOTPRINT * height)
  const rimLift = LEEWAY * height + STEEPEST * Math.min(out.radius, 2 * SMALLEST_FOOTPRINT * height)
  place[2] = rimLift
  // Probes that end above a level floor need test none of its triangles.
  place[3] = rimLift + (isOnIt ? -rise - FLATTEST * out.radius : height)
  probes.start(state, target)
  for (let ray = 0; ray < RING; ray++) {
    place[0] = RING_EAST[ray] * out.radius
    place[1] = RING_NORTH[ray] * out.radius
    probes.add(compass)
  }
  probes.cast(state, target, compass.up, -1, ANY_BLOCKING)

  for (let ray = 0; ray < RING && !isOnIt; ray++) {
    const rimRise = rimLift - hits.distances[ray]
    if (slots[ray] === MISSED || rimRise <= rise || rimRise > LEEWAY * height) continue
    rise = rimRise
    out.slot = slots[ray]
    out.level = targets.level[target] + rise
  }
  if (out.slot === MISSED) rise = 0
  for (let ray = 0; ray < RING; ray++)
    out.slopes[ray] = slots[ray] === MISSED ? 0 : (rimLift - hits.distances[ray] - rise) / out.radius
}

/** Fills only the slot and the level, mostly with one probe. It also finds the ground under one who jumps or flies. */
export function findUnderfoot(out: Footing, state: State, target: number): void {
  probeUnderFeet(out, state, target, HIGHEST_FLIGHT)
  if (isOn(out, state, target)) return
  findFooting(underRim, state, target)
  if (underRim.slot === MISSED) return
  out.slot = underRim.slot
  out.level = underRim.level
}

export function findGround(state: State, holes: HoleColumns, target: number): void {
  findFooting(footing, state, target)
  holes.groundGoal[target] = footing.level
  holes.hasFloor[target] = +(footing.slot !== MISSED)
  confirmSlopes(footing, state, target)
  chooseTilt(holes, target, footing.slopes)
}

/** Between two full probes: keeps the ground under feet that climb or descend. */
export function followGround(state: State, holes: HoleColumns, target: number): void {
  probeUnderFeet(footing, state, target, LEEWAY)
  if (footing.slot !== MISSED || !holes.hasFloor[target]) holes.groundGoal[target] = footing.level
}

/** Leaves in the slopes only as much of each rise at the rim as the wider ring bears out. */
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
    // Stairs rise by the same whole steps in several directions, so the neighbours have a say.
    const weight = 4 * slopes[ray] + slopes[(ray + 1) % RING] + slopes[(ray + RING - 1) % RING]
    if (weight <= most) continue
    most = weight
    steepest = ray
  }
  const along = slopes[steepest] < FLATTEST ? 0 : slopes[steepest]
  const left = slopes[(steepest + 1) % RING]
  const right = slopes[(steepest + RING - 1) % RING]
  // A neighbour that has fallen off the side of narrow stairs says nothing of their direction.
  const across = along > 0 && Math.min(left, right) > LEAST_NEIGHBOUR * along ? (left - right) * Math.SQRT1_2 : 0
  holes.slopeEastGoal[target] = along * RING_EAST[steepest] - across * RING_NORTH[steepest]
  holes.slopeNorthGoal[target] = along * RING_NORTH[steepest] + across * RING_EAST[steepest]
}
