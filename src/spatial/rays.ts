export const MAX_RAYS = 12
/** Added to a direction to avoid dividing by 0, which could give NaN. It changes no other value. */
export const NEARLY_ZERO = 1e-100
/** A reach that nothing lies beyond. */
export const ANY_DISTANCE = 1e30

/**
 * Which end of the rays is at a camera. Rays toward a camera pass through the faces that it does not draw. Rays from a
 * camera hit every face and every lid, and `surfaceOfHit` classifies the hits.
 */
export const CameraAt = Object.freeze({ none: 0, end: 1, start: 2 })

/**
 * Rays that all aim at one apex, so that one walk of a tree and one set-up of a triangle serve them all.
 * Ray `i` is at `centre + offset[i] + t · (apex − converging · offset[i])`, for `t` between `start` and its reach.
 */
export class Rays {
  count = 0
  readonly centre = new Float64Array(3)
  /** x, y, z for each ray. They stay small however far the centre is from the world's origin. */
  readonly offsets = new Float64Array(MAX_RAYS * 3)
  /** A point relative to the centre if the rays converge, else their common direction. */
  readonly apex = new Float64Array(3)
  /** 1 if the rays converge, and 0 if they are parallel. */
  converging = 0
  start = 0
  readonly reaches = new Float64Array(MAX_RAYS)
  /** One of `CameraAt`. */
  camera: number = CameraAt.none
  /** How near a ray must pass to a triangle to hit it. Each cast sets it for its mesh. */
  tolerance = 0
  /** If this is set, passing over a triangle within the tolerance is a miss. A line along a tiled floor needs that. */
  readonly up = new Float64Array(3)
  private readonly inverses = new Float64Array(MAX_RAYS * 3)
  private isInverted = false

  /** Call it whenever the rays have been aimed again. */
  begin(count: number): void {
    this.count = count
    this.isInverted = false
  }

  /** One over x, y, z of each direction. Only boxes need them, so they are worked out on demand. */
  inverseDirections(): Float64Array {
    const { offsets, inverses, apex, converging } = this
    if (this.isInverted) return inverses
    this.isInverted = true
    for (let at = 0, end = this.count * 3; at < end; at += 3) {
      inverses[at] = 1 / (apex[0] - converging * offsets[at] + NEARLY_ZERO)
      inverses[at + 1] = 1 / (apex[1] - converging * offsets[at + 1] + NEARLY_ZERO)
      inverses[at + 2] = 1 / (apex[2] - converging * offsets[at + 2] + NEARLY_ZERO)
    }
    return inverses
  }

  pointAt(ray: number, t: number): [number, number, number] {
    const along = (axis: number) => {
      const offset = this.offsets[ray * 3 + axis]
      return this.centre[axis] + offset + t * (this.apex[axis] - this.converging * offset)
    }
    return [along(0), along(1), along(2)]
  }
}

/** The nearest hit so far of each ray. A cast only ever brings hits nearer. */
export class Hits {
  /** As `t` along the ray. */
  readonly distances = new Float64Array(MAX_RAYS)
  /** x, y, z for each ray, of any length, pointing out of the solid. */
  readonly normals = new Float64Array(MAX_RAYS * 3)
  /** Which triangle, if the hit was on a mesh. */
  readonly triangles = new Int32Array(MAX_RAYS)

  reset(rays: Rays): void {
    for (let ray = 0; ray < rays.count; ray++) this.distances[ray] = rays.reaches[ray]
  }

  copy(other: Hits, ray: number): void {
    this.distances[ray] = other.distances[ray]
    this.triangles[ray] = other.triangles[ray]
    for (let at = ray * 3; at < ray * 3 + 3; at++) this.normals[at] = other.normals[at]
  }
}

/** A box swept along a segment: the space that a bundle of rays stays within. */
export class Shaft {
  readonly origin = new Float64Array(3)
  readonly direction = new Float64Array(3)
  readonly halfSize = new Float64Array(3)
  reach = 0

  /** Fits the shaft around the rays from `first` up to `end`. */
  enclose(rays: Rays, reaches: Float64Array, first = 0, end = rays.count): void {
    const { offsets } = rays
    for (let axis = 0; axis < 3; axis++) {
      let min = offsets[first * 3 + axis]
      let max = min
      for (let at = first * 3 + axis + 3; at < end * 3; at += 3) {
        if (offsets[at] < min) min = offsets[at]
        if (offsets[at] > max) max = offsets[at]
      }
      const middle = (min + max) / 2
      this.origin[axis] = rays.centre[axis] + middle
      this.direction[axis] = rays.apex[axis] - rays.converging * middle
      this.halfSize[axis] = (max - min) / 2 + rays.tolerance
    }
    let reach = 0
    for (let ray = first; ray < end; ray++) if (reaches[ray] > reach) reach = reaches[ray]
    this.reach = reach
  }
}
