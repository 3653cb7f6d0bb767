// Single precision leaves cracks between tiles that were meant to touch. So a ray hits a triangle if it misses by no
// more than the `tolerance` of that rounding. This is the rare, slow half of the triangle test.
import { dot } from './compass'
import type { Rays } from './rays'

/** The sine of the angle by which a gap must point down to count as lying under the ray. */
const LEAST_DIP = 0.01

const edge = new Float64Array(3)
const gap = new Float64Array(3)

/** Whether a point, relative to the rays' centre, is within their tolerance of the triangle at `first`. */
export function isWithinTolerance(point: Float64Array, rays: Rays, corners: Float32Array, first: number): boolean {
  for (let corner = 0; corner < 3; corner++) {
    const from = first + corner * 3
    const to = first + ((corner + 1) % 3) * 3
    for (let axis = 0; axis < 3; axis++) {
      edge[axis] = corners[to + axis] - corners[from + axis]
      gap[axis] = corners[from + axis] - rays.centre[axis] - point[axis]
    }
    const nearest = Math.min(1, Math.max(0, -dot(gap, edge) / dot(edge, edge)))
    for (let axis = 0; axis < 3; axis++) gap[axis] += edge[axis] * nearest
    const width = Math.sqrt(dot(gap, gap))
    // A crack has an upper side too, so ignoring the side under the ray still closes it.
    const isUnder = dot(gap, rays.up) < -LEAST_DIP * width * Math.sqrt(dot(rays.up, rays.up))
    if (width <= rays.tolerance && !isUnder) return true
  }
  return false
}
