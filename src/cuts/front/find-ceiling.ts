// A ceiling is the first thing overhead that is both over the body and broad: it covers one of four probes from the
// shoulders, and three of eight on a ring well outside them. The edge of a roof does that, and a lamp or a beam does not.
import type { HoleColumns } from '../../components/hole-table'
import { ANY_DISTANCE } from '../../spatial/rays'
import { measureSpan } from '../../spatial/shape-span'
import { IS_MESH } from '../../spatial/shapes'
import type { State } from '../../world/state'
import { CUTTABLE, MISSED, Probes, RING, RING_EAST, RING_NORTH, SHOULDERS } from '../../survey/probes'

// In body heights.
const WIDE_RING = 0.35
const WIDEST_SHOULDER = 0.2
/** Planks and joists that hang this far under a ceiling belong to it. */
const DEEPEST_RELIEF = 0.2
const GAP = 0.01
/** Used under a mesh that is too large for its bounding box to tell how low its planks and joists hang. */
const GAP_UNDER_MESH = 0.05

const SHOULDER_PROBES = 4
/** As a share of the body's radius, so that the probes miss a wall that the body touches. */
const SHOULDER_SPREAD = 0.85

const probes = new Probes()
const span = new Float64Array(2)

export function findCeiling(state: State, holes: HoleColumns, target: number): void {
  // In the open, the shoulder probes are enough. The ring would only graze the surrounding walls.
  const wasOpen = holes.ceilingGoal[target] === Infinity
  holes.ceilingGoal[target] = Infinity
  if (wasOpen && !castUp(state, target, RING)) return
  castUp(state, target, 0)
  const ray = findBroadHit(probes.hits.distances)
  if (probes.hits.distances[ray] < ANY_DISTANCE) lowerToRelief(state, holes, target, ray)
}

/** Casts the probes from `first` on, where the ring's come before the shoulders'. Returns whether any hit. */
function castUp(state: State, target: number, first: number): boolean {
  const { targets, compass } = state
  const { place, slots, rays } = probes
  const height = targets.bodyHeight[target]
  const shoulder = Math.min(SHOULDER_SPREAD * targets.bodyRadius[target], WIDEST_SHOULDER * height)
  probes.start(state, target)
  place[2] = SHOULDERS * height
  place[3] = ANY_DISTANCE
  for (let ray = first; ray < RING + SHOULDER_PROBES; ray++) {
    const direction = ray < RING ? ray : (ray - RING) * 2 + 1
    const radius = ray < RING ? WIDE_RING * height : shoulder
    place[0] = RING_EAST[direction] * radius
    place[1] = RING_NORTH[direction] * radius
    probes.add(compass)
  }
  probes.cast(state, target, compass.up, 1, CUTTABLE)
  for (let ray = 0; ray < rays.count; ray++) if (slots[ray] !== MISSED) return true
  return false
}

/** The ray with the lowest hit that is no lower than one hit over the shoulders and three on the ring. */
function findBroadHit(distances: Float64Array): number {
  let best = -1
  for (let ray = 0; ray < RING + SHOULDER_PROBES; ray++) {
    if (best >= 0 && distances[ray] >= distances[best]) continue
    let onRing = 0
    let overBody = 0
    for (let other = 0; other < RING + SHOULDER_PROBES; other++) {
      if (distances[other] > distances[ray]) continue
      if (other < RING) onRing++
      else overBody++
    }
    if (onRing >= 3 && overBody >= 1) best = ray
  }
  return best
}

/** Sets the goal below all parts of the ceiling that a ray hit. Otherwise slivers would hang in the hole. */
function lowerToRelief({ targets, occluders, compass }: State, holes: HoleColumns, target: number, ray: number): void {
  const { hits, candidates, rays, slots } = probes
  const height = targets.bodyHeight[target]
  const start = targets.level[target] + SHOULDERS * height
  const deepest = start + hits.distances[ray] - DEEPEST_RELIEF * height
  let lowest = Infinity
  let gap = occluders.shapes.kinds[slots[ray]] & IS_MESH ? GAP_UNDER_MESH : GAP
  for (let other = 0; other < rays.count; other++) {
    const level = start + hits.distances[other]
    if (level >= deepest && level < lowest) lowest = level
  }
  for (let i = 0; i < candidates.count; i++) {
    const bottom = measureSpan(span, occluders.shapes, candidates.ids[i], compass.up)[0]
    if (bottom < deepest) continue
    if (bottom < lowest) lowest = bottom
    if (candidates.ids[i] === slots[ray]) gap = GAP
  }
  holes.ceilingGoal[target] = lowest - gap * height
}
