import { BOUNDS_SIZE, TO_MAX } from './bounds'
import { dot } from './compass'
import { CLIP_W, CLIP_X, CLIP_Y, clipCoordinate, type Lens, W_COLUMN, Y_COLUMN, Z_COLUMN } from './lens'
import type { Tree } from './tree'

/** An occluder's bounds relative to the eye, with cheap tests that can give false positives but no false negatives. */
export class EyeBounds {
  readonly middle = new Float64Array(3)
  private readonly half = new Float64Array(3)

  measure(tree: Tree, item: number, { eye }: Lens): void {
    const at = tree.itemSlots[item] * BOUNDS_SIZE
    for (let axis = 0; axis < 3; axis++) {
      const min = tree.bounds[at + axis]
      const max = tree.bounds[at + axis + TO_MAX]
      this.middle[axis] = (min + max) / 2 - eye[axis]
      this.half[axis] = (max - min) / 2
    }
  }

  measureBall(centre: Float64Array, radius: number, { eye }: Lens): void {
    for (let axis = 0; axis < 3; axis++) this.middle[axis] = centre[axis] - eye[axis]
    this.half.fill(radius)
  }

  /** Whether the screen itself, the near plane's rectangle, may cut through the bounds. */
  touchesScreen({ nearPlane, fromClip }: Lens): boolean {
    const nearW = fromClip[W_COLUMN + CLIP_W] - fromClip[Z_COLUMN + CLIP_W]
    for (let axis = 0; axis < 3; axis++) {
      const centre = (fromClip[W_COLUMN + axis] - fromClip[Z_COLUMN + axis]) / nearW
      const half = (Math.abs(fromClip[axis]) + Math.abs(fromClip[Y_COLUMN + axis])) / Math.abs(nearW)
      if (Math.abs(centre - this.middle[axis]) > half + this.half[axis]) return false
    }
    return dot(nearPlane, this.middle) + nearPlane[3] < this.spread(nearPlane)
  }

  /** Writes the left, top, right and bottom of a rectangle around the bounds, from 0 to 1 across the viewport. */
  project(rectangle: Float64Array, { toClip }: Lens): void {
    const w = clipCoordinate(toClip, CLIP_W, this.middle)
    const nearestW = w - this.spread(toClip, CLIP_W, 4)
    for (let row = CLIP_X; row <= CLIP_Y; row++) {
      // Measured from the middle's own line of sight, which is far tighter than dividing the extremes.
      const centre = clipCoordinate(toClip, row, this.middle) / w
      let spread = 0
      for (let axis = 0; axis < 3; axis++) {
        spread += Math.abs(toClip[axis * 4 + row] - centre * toClip[axis * 4 + CLIP_W]) * this.half[axis]
      }
      const onScreen = 0.5 + (row === CLIP_X ? centre : -centre) / 2
      rectangle[row] = nearestW > 0 ? onScreen - spread / nearestW / 2 : 0
      rectangle[row + 2] = nearestW > 0 ? onScreen + spread / nearestW / 2 : 1
    }
  }

  /** How far a linear function varies from its value at the middle. Its factors start at `at` and are `step` apart. */
  spread(factors: Float64Array, at = 0, step = 1): number {
    const { half } = this
    return (
      Math.abs(factors[at]) * half[0] +
      Math.abs(factors[at + step]) * half[1] +
      Math.abs(factors[at + 2 * step]) * half[2]
    )
  }

  /** The distance from the eye to the nearest point of the bounds. */
  distance(): number {
    let squared = 0
    for (let axis = 0; axis < 3; axis++) squared += Math.max(0, Math.abs(this.middle[axis]) - this.half[axis]) ** 2
    return Math.sqrt(squared)
  }

  depth({ isPerspective, backward }: Lens): number {
    return isPerspective ? dot(this.middle, this.middle) : -dot(this.middle, backward)
  }
}
