import { isWithinTolerance } from './cast-seam'
import { Side } from './mesh'
import type { Hits, Rays } from './rays'
import { TRIANGLE_SIZE } from './triangles'

const point = new Float64Array(3)

/**
 * Each edge and the apex span a plane, and a ray meets the triangle when it starts on the same side of all three.
 * The two triangles at an edge compute exactly opposite planes, so no ray slips between them.
 *
 * It casts the `chosen` rays and returns those that came nearer, both as bits. With a `side` other than both, it returns
 * instead those that leave the triangle on that side, nearer or not.
 */
export function castAtTriangle(
  hits: Hits,
  rays: Rays,
  chosen: number,
  corners: Float32Array,
  triangle: number,
  side: number,
): number {
  const { centre, apex, offsets, converging } = rays
  const first = triangle * TRIANGLE_SIZE
  const ax = corners[first] - centre[0]
  const ay = corners[first + 1] - centre[1]
  const az = corners[first + 2] - centre[2]
  const bx = corners[first + 3] - centre[0]
  const by = corners[first + 4] - centre[1]
  const bz = corners[first + 5] - centre[2]
  const cx = corners[first + 6] - centre[0]
  const cy = corners[first + 7] - centre[1]
  const cz = corners[first + 8] - centre[2]
  const ex = apex[0]
  const ey = apex[1]
  const ez = apex[2]

  const abX = ay * bz - az * by
  const abY = az * bx - ax * bz
  const abZ = ax * by - ay * bx
  const bcX = by * cz - bz * cy
  const bcY = bz * cx - bx * cz
  const bcZ = bx * cy - by * cx
  const caX = cy * az - cz * ay
  const caY = cz * ax - cx * az
  const caZ = cx * ay - cy * ax

  const abPlaneX = ey * (bz - az) - ez * (by - ay) - converging * abX
  const abPlaneY = ez * (bx - ax) - ex * (bz - az) - converging * abY
  const abPlaneZ = ex * (by - ay) - ey * (bx - ax) - converging * abZ
  const abPlaneW = ex * abX + ey * abY + ez * abZ
  const bcPlaneX = ey * (cz - bz) - ez * (cy - by) - converging * bcX
  const bcPlaneY = ez * (cx - bx) - ex * (cz - bz) - converging * bcY
  const bcPlaneZ = ex * (cy - by) - ey * (cx - bx) - converging * bcZ
  const bcPlaneW = ex * bcX + ey * bcY + ez * bcZ
  const caPlaneX = ey * (az - cz) - ez * (ay - cy) - converging * caX
  const caPlaneY = ez * (ax - cx) - ex * (az - cz) - converging * caY
  const caPlaneZ = ex * (ay - cy) - ey * (ax - cx) - converging * caZ
  const caPlaneW = ex * caX + ey * caY + ez * caZ

  // An upper bound on what the tolerance amounts to in any of the three planes.
  const slack =
    rays.tolerance *
    (Math.abs(abPlaneX) +
      Math.abs(abPlaneY) +
      Math.abs(abPlaneZ) +
      Math.abs(bcPlaneX) +
      Math.abs(bcPlaneY) +
      Math.abs(bcPlaneZ) +
      Math.abs(caPlaneX) +
      Math.abs(caPlaneY) +
      Math.abs(caPlaneZ))

  let nearer = 0
  while (chosen !== 0) {
    const ray = 31 - Math.clz32(chosen)
    const at = ray * 3
    chosen ^= 1 << ray
    const x = offsets[at]
    const y = offsets[at + 1]
    const z = offsets[at + 2]
    const abSide = abPlaneX * x + abPlaneY * y + abPlaneZ * z + abPlaneW
    const bcSide = bcPlaneX * x + bcPlaneY * y + bcPlaneZ * z + bcPlaneW
    const caSide = caPlaneX * x + caPlaneY * y + caPlaneZ * z + caPlaneW
    const isAnyBelow = +(abSide < -slack) | +(bcSide < -slack) | +(caSide < -slack)
    if (isAnyBelow & (+(abSide > slack) | +(bcSide > slack) | +(caSide > slack))) continue

    const normalX = abX + bcX + caX
    const normalY = abY + bcY + caY
    const normalZ = abZ + bcZ + caZ
    const alongNormal = abSide + bcSide + caSide
    // A ray in the triangle's plane divides by 0 here, and the test below fails for NaN and Infinity alike.
    const t = (normalX * (ax - x) + normalY * (ay - y) + normalZ * (az - z)) / alongNormal
    const isDrawn = alongNormal * side > 0
    if (!(t > rays.start && t < (isDrawn ? rays.reaches[ray] : hits.distances[ray]))) continue
    if (+(abSide * bcSide < 0) | +(bcSide * caSide < 0) | +(caSide * abSide < 0)) {
      for (let axis = 0; axis < 3; axis++) point[axis] = offsets[at + axis] * (1 - converging * t) + apex[axis] * t
      if (!isWithinTolerance(point, rays, corners, first)) continue
    }
    if (isDrawn || side === Side.both) nearer |= 1 << ray
    if (t >= hits.distances[ray]) continue
    hits.distances[ray] = t
    hits.triangles[ray] = triangle
    hits.normals[at] = normalX
    hits.normals[at + 1] = normalY
    hits.normals[at + 2] = normalZ
  }
  return nearer
}
