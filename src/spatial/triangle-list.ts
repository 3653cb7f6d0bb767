import { IdList, resized } from './arrays'
import { findSharedLeaves } from './cast-mesh'
import { dot } from './compass'
import { type Rays, Shaft } from './rays'
import { TRIANGLE_SIZE, type Triangles } from './triangles'

/** Of one mesh. With more in the shaft, a search of the tree for each ray is quicker than a list. */
const MOST_LISTED = 400
const FIRST_LENGTH = 16

const leaves = new IdList()
const shaft = new Shaft()
/** The corners of the triangle at hand, from the rays' centre. */
const relative = new Float64Array(TRIANGLE_SIZE)

/**
 * The triangles that lie within some rays' hair. Listed for a thick hair, they are all that those rays can hit after
 * moving by that much. One list holds a run for each of several meshes.
 */
export class TriangleList {
  count = 0
  triangles = new Int32Array(FIRST_LENGTH)
  /** As bits. */
  nearRays = new Int32Array(FIRST_LENGTH)
  /** No ray can hit the triangle at a smaller `t`. It rises through each run. */
  starts = new Float64Array(FIRST_LENGTH)
  /** The run that a cast is to use. */
  first = 0
  end = 0
  /** While a run is added: by how much a point's dot product with the apex may differ from that of the centre ray. */
  private leeway = 0
  /** While a triangle is added: the hair, as it is where the rays start. */
  private width = 0

  /** Appends a run for rays in the mesh's own space. Returns false, with nothing added, if it would be too long. */
  addRun(rays: Rays, triangles: Triangles): boolean {
    shaft.enclose(rays, rays.reaches)
    if (!findSharedLeaves(leaves, triangles, shaft, MOST_LISTED)) return false
    const { corners, leafStarts } = triangles
    this.first = this.count
    this.measureLeeway(rays)
    for (let i = 0; i < leaves.count; i++) {
      const leaf = leaves.ids[i]
      for (let triangle = leafStarts[leaf]; triangle < leafStarts[leaf + 1]; triangle++)
        this.add(rays, corners, triangle)
    }
    return true
  }

  private measureLeeway({ apex, offsets, count, hair, converging }: Rays): void {
    let most = 0
    for (let at = 0; at < count * 3; at += 3) {
      most = Math.max(most, Math.abs(offsets[at] * apex[0] + offsets[at + 1] * apex[1] + offsets[at + 2] * apex[2]))
    }
    // The move of a parallel ray's far end also changes what `t` means along it.
    this.leeway = most + (converging ? 1 : 3) * hair * Math.sqrt(dot(apex, apex))
  }

  private add(rays: Rays, corners: Float32Array, triangle: number): void {
    const { centre, apex, hair } = rays
    let least = Infinity
    let most = -Infinity
    for (let at = 0, from = triangle * TRIANGLE_SIZE; at < TRIANGLE_SIZE; at += 3, from += 3) {
      const x = (relative[at] = corners[from] - centre[0])
      const y = (relative[at + 1] = corners[from + 1] - centre[1])
      const z = (relative[at + 2] = corners[from + 2] - centre[2])
      const along = x * apex[0] + y * apex[1] + z * apex[2]
      if (along < least) least = along
      if (along > most) most = along
    }
    const squared = dot(apex, apex)
    // Converging rays are closer together at the triangle than where they start, so a hair there counts for more.
    const spreadLeft = 1 - (rays.converging * (most + this.leeway)) / squared
    this.width = spreadLeft > 0 ? hair / spreadLeft : Infinity
    const near = this.findNearRays(rays)
    if (near === 0) return

    if (this.count === this.triangles.length) this.grow()
    const { triangles, nearRays, starts } = this
    const start = (least - this.leeway) / squared
    let at = this.count++
    for (; at > this.first && starts[at - 1] > start; at--) {
      triangles[at] = triangles[at - 1]
      nearRays[at] = nearRays[at - 1]
      starts[at] = starts[at - 1]
    }
    triangles[at] = triangle
    nearRays[at] = near
    starts[at] = start
  }

  private grow(): void {
    this.triangles = resized(this.triangles, this.count * 2)
    this.nearRays = resized(this.nearRays, this.count * 2)
    this.starts = resized(this.starts, this.count * 2)
  }

  /** The test of `castAtTriangle`, with the three planes widened: a ray is out if it is well on both sides of them. */
  private findNearRays({ apex, offsets, converging, count }: Rays): number {
    let below = 0
    let above = 0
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
      const slack = this.width * Math.sqrt(x * x + y * y + z * z)
      for (let ray = 0, at = 0; ray < count; ray++, at += 3) {
        const side = x * offsets[at] + y * offsets[at + 1] + z * offsets[at + 2] + w
        below |= +(side < -slack) << ray
        above |= +(side > slack) << ray
      }
    }
    return ~(below & above) & ((1 << count) - 1)
  }
}
