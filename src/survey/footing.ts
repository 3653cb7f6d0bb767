// Finds what a body stands on: the ground straight under its feet if that is near, and otherwise the highest thing
// under the rim of its footprint, as over a gap between planks or at a ledge.
import type { State } from '../world/state'
import { ANY_BLOCKING, MISSED, Probes, RING, RING_EAST, RING_NORTH } from './probes'

// In body heights.
/** The feet may have sunk this far into the ground, or hover this far over it. */
export const LEEWAY = 0.1
/** A target's surroundings are probed again once it has moved this far. */
export const PROBED_MOVE = 0.11
/** A body that flies higher than this has no ground. */
const HIGHEST_FLIGHT = 8
const SMALLEST_FOOTPRINT = 0.2

// As rise over run.
export const STEEPEST = 1.1
/** A flatter slope stays under `keepHeight` across the whole hole. */
export const FLATTEST = 0.06

/** What a target stands on. */
export class Footing {
  /** The occluder's slot, or `MISSED`. After a miss, `level` is the height of the feet. */
  slot = MISSED
  level = 0.5
  /** The radius of the footprint. */
  radius = 0.5
  /** How steeply the ground rises from there in each of the ring's directions. */
  readonly slopes = new Float64Array(RING)
}

const probes = new Probes()
const underRim = new Footing()

/** Fills the slot and the level from one probe, which ends `depth` body heights under the feet. */
export function probeUnderFeet(out: Footing, state: State, target: number, depth: number): void {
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

/** Fills only the slot and the level, mostly with one probe. It also finds the ground under a jumping or flying body. */
export function findUnderfoot(out: Footing, state: State, target: number): void {
  probeUnderFeet(out, state, target, HIGHEST_FLIGHT)
  if (isOn(out, state, target)) return
  findFooting(underRim, state, target)
  if (underRim.slot === MISSED) return
  out.slot = underRim.slot
  out.level = underRim.level
}
