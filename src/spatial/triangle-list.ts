import { IdList, lengthFor, resized } from './arrays'
import { findSharedLeaves } from './cast-mesh'
import { castAtTriangle } from './cast-triangle'
import { dot } from './compass'
import { Side } from './mesh'
import { type Hits, MAX_RAYS, type Rays, Shaft } from './rays'
import { TRIANGLE_SIZE, type Triangles } from './triangles'

/** With more triangles in the shaft, a search of the tree for each ray is quicker than a list. */
const MOST_LISTED = 400
/** The margin is cut into this many bands, so that rays which have hardly moved pay only for the innermost. */
export const BANDS = 5

// An entry: the triangle, the least depth of its corners, and for each band the rays that it is near, as bits.
const TRIANGLE = 0
const DEPTH = 1
const NEAR_RAYS = 2
const ENTRY_SIZE = NEAR_RAYS + BANDS

const leaves = new IdList()
const shaft = new Shaft()
const entry = new Float64Array(ENTRY_SIZE)
/** The corners of the triangle at hand, from the rays' centre. */
const relative = new Float64Array(TRIANGLE_SIZE)
/** By ray, as a share of the margin: how far it lies below the lowest and above the highest of the three planes. */
const below = new Float64Array(MAX_RAYS)
const above = new Float64Array(MAX_RAYS)
/** By ray: its depth where it starts, and what each unit of `t` adds. */
const startDepths = new Float64Array(MAX_RAYS)
const depthRates = new Float64Array(MAX_RAYS)

/**
 * The triangles of one mesh that lie within a margin of some rays, from near to far. They are all that those rays can
 * hit until they have moved by more than that.
 */
export class TriangleList {
  count = 0
  /** The band that the rays are in now. */
  band = 0
  private entries = new Float64Array(8 * ENTRY_SIZE)
  /** A point's depth is its dot product with this. */
  private readonly forward = new Float64Array(3)

  /** The rays are in the mesh's own space, and their hair is the margin. Returns false if the list would be too long. */
  fill(rays: Rays, triangles: Triangles): boolean {
    shaft.enclose(rays, rays.reaches)
    if (!findSharedLeaves(leaves, triangles, shaft, MOST_LISTED)) return false
    const { corners, leafStarts } = triangles
    this.count = 0
    this.forward.set(rays.apex)
    for (let i = 0; i < leaves.count; i++) {
      const leaf = leaves.ids[i]
      for (let triangle = leafStarts[leaf]; triangle < leafStarts[leaf + 1]; triangle++) {
        if (describe(entry, rays, corners, triangle)) this.insert(entry)
      }
    }
    return true
  }

  /** Returns what `castAtTriangle` would for all of the mesh's triangles together. */
  cast(hits: Hits, rays: Rays, corners: Float32Array, side: number): number {
    const { entries, forward } = this
    const { offsets, converging } = rays
    const centreDepth = dot(rays.centre, forward)
    const centreRate = dot(rays.apex, forward)
    for (let ray = 0, at = 0; ray < rays.count; ray++, at += 3) {
      const depth = offsets[at] * forward[0] + offsets[at + 1] * forward[1] + offsets[at + 2] * forward[2]
      startDepths[ray] = centreDepth + depth
      depthRates[ray] = centreRate - converging * depth
    }

    let found = 0
    for (let at = 0, end = this.count * ENTRY_SIZE; at < end; at += ENTRY_SIZE) {
      let chosen = entries[at + NEAR_RAYS + this.band] | 0
      for (let left = side === Side.both ? chosen : chosen & found; left !== 0; left &= left - 1) {
        const ray = 31 - Math.clz32(left & -left)
        const hasHitNearer = startDepths[ray] + hits.distances[ray] * depthRates[ray] < entries[at + DEPTH]
        chosen ^= (+hasHitNearer & +(depthRates[ray] > 0)) << ray
      }
      if (chosen !== 0) found |= castAtTriangle(hits, rays, chosen, corners, entries[at + TRIANGLE] | 0, side)
    }
    return found
  }

  private insert(added: Float64Array): void {
    const end = this.count++ * ENTRY_SIZE
    if (end + ENTRY_SIZE > this.entries.length) this.entries = resized(this.entries, lengthFor(end + ENTRY_SIZE, end))
    const { entries } = this
    let at = end
    while (at > 0 && entries[at - ENTRY_SIZE + DEPTH] > added[DEPTH]) at -= ENTRY_SIZE
    entries.copyWithin(at + ENTRY_SIZE, at, end)
    entries.set(added, at)
  }
}

/** Writes a triangle's entry, and returns whether it is near any ray. */
function describe(out: Float64Array, rays: Rays, corners: Float32Array, triangle: number): boolean {
  const { centre, apex, offsets, count, converging, hair } = rays
  let least = Infinity
  let most = -Infinity
  for (let at = 0, from = triangle * TRIANGLE_SIZE; at < TRIANGLE_SIZE; at += 3, from += 3) {
    for (let axis = 0; axis < 3; axis++) relative[at + axis] = corners[from + axis] - centre[axis]
    const depth = relative[at] * apex[0] + relative[at + 1] * apex[1] + relative[at + 2] * apex[2]
    if (depth < least) least = depth
    if (depth > most) most = depth
  }
  out[TRIANGLE] = triangle
  out[DEPTH] = least + dot(centre, apex)

  measureSides(rays)
  const squared = dot(apex, apex)
  const gapToApex = squared - most - hair * Math.sqrt(squared)
  for (let band = 0; band < BANDS; band++) out[NEAR_RAYS + band] = 0
  for (let ray = 0, at = 0; ray < count; ray++, at += 3) {
    // Converging rays are closer together at the triangle than where they start, and their gaps shrink as much.
    const length = squared - (offsets[at] * apex[0] + offsets[at + 1] * apex[1] + offsets[at + 2] * apex[2])
    const shrinking = !converging ? 1 : gapToApex > 0 && length > 0 ? gapToApex / length : 0
    const gap = Math.min(below[ray], above[ray]) * shrinking
    for (let band = Math.floor(gap * BANDS); band < BANDS; band++) out[NEAR_RAYS + band] += 1 << ray
  }
  return out[ENTRY_SIZE - 1] !== 0
}

/** By the three planes of `castAtTriangle`. To hit, a ray must come to lie on one side of them all. */
function measureSides({ apex, offsets, converging, count, hair }: Rays): void {
  for (let ray = 0; ray < count; ray++) below[ray] = above[ray] = 0
  for (let from = 0; from < TRIANGLE_SIZE; from += 3) {
    const to = (from + 3) % TRIANGLE_SIZE
    const ax = relative[from]
    const ay = relative[from + 1]
    const az = relative[from + 2]
    const bx = relative[to]
    const by = relative[to + 1]
    const bz = relative[to + 2]
    const crossX = ay * bz - az * by
    const crossY = az * bx - ax * bz
    const crossZ = ax * by - ay * bx
    const x = apex[1] * (bz - az) - apex[2] * (by - ay) - converging * crossX
    const y = apex[2] * (bx - ax) - apex[0] * (bz - az) - converging * crossY
    const z = apex[0] * (by - ay) - apex[1] * (bx - ax) - converging * crossZ
    const w = apex[0] * crossX + apex[1] * crossY + apex[2] * crossZ
    const perMargin = 1 / (hair * Math.sqrt(x * x + y * y + z * z))
    for (let ray = 0, at = 0; ray < count; ray++, at += 3) {
      const side = (x * offsets[at] + y * offsets[at + 1] + z * offsets[at + 2] + w) * perMargin
      if (-side > below[ray]) below[ray] = -side
      if (side > above[ray]) above[ray] = side
    }
  }
}
