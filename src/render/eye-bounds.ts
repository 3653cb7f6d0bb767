import type { HoleTexture } from '../mask/hole-texture'
import { HoleField, type Mask, SEEN_NUMBER, SPHERE_RADIUS } from '../mask/layout'
import { SeenField } from '../mask/seen-volume'
import { BOUNDS_SIZE, TO_MAX } from '../spatial/bounds'
import { dot } from '../spatial/compass'
import { CLIP_W, CLIP_X, CLIP_Y, clipCoordinate, type Lens, W_COLUMN, Y_COLUMN, Z_COLUMN } from '../spatial/lens'
import type { Tree } from '../spatial/tree'

/** An occluder's bounds relative to the eye, with cheap tests that may say yes too often but never too seldom. */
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

  /** Writes the left, top, right and bottom of a rectangle round them, from 0 to 1 across the viewport. */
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

  /** How far a linear function, whose factors lie `step` apart from `at` on, varies from its value at the middle. */
  spread(factors: Float64Array, at = 0, step = 1): number {
    const { half } = this
    return (
      Math.abs(factors[at]) * half[0] +
      Math.abs(factors[at + step]) * half[1] +
      Math.abs(factors[at + 2 * step]) * half[2]
    )
  }

  /** From the eye to their nearest point. */
  distance(): number {
    let squared = 0
    for (let axis = 0; axis < 3; axis++) squared += Math.max(0, Math.abs(this.middle[axis]) - this.half[axis]) ** 2
    return Math.sqrt(squared)
  }

  depth({ isPerspective, backward }: Lens): number {
    return isPerspective ? dot(this.middle, this.middle) : -dot(this.middle, backward)
  }
}

/** What the mask may do to an occluder. Only one that is cut into can show a cap. */
export const UNTOUCHED = 0
export const CUT_THROUGH = 1
export const CUT_INTO = 2

const rectangle = new Float64Array(4)
const normal = new Float64Array(3)

export function findCut(bounds: EyeBounds, mask: Mask, holes: HoleTexture, layers: number): number {
  if (layers === 0) return UNTOUCHED
  if (mask.sphere[SPHERE_RADIUS] > 0 && bounds.distance() < mask.sphere[SPHERE_RADIUS]) return CUT_INTO
  if (holes.rows === 0) return UNTOUCHED
  bounds.project(rectangle, mask.lens)
  return holes.touches(rectangle) ? passGates(bounds, rectangle, mask, layers) : UNTOUCHED
}

/** Most of what lies in a hole's circle is floor or far wall, which its gate spares. */
function passGates(bounds: EyeBounds, onScreen: Float64Array, mask: Mask, layers: number): number {
  const { aspect, seenVolumes } = mask
  const { up } = mask.compass
  const { data, count, stride } = mask.packed
  const halfHeight = bounds.spread(up)
  const top = dot(up, bounds.middle) + halfHeight
  const bottom = top - 2 * halfHeight
  let cut = UNTOUCHED
  for (let at = 0; at < count * stride; at += stride) {
    const x = data[at + HoleField.x]
    const y = data[at + HoleField.y]
    const dx = Math.max(0, onScreen[0] - x, x - onScreen[2])
    const dy = Math.max(0, onScreen[1] - y, y - onScreen[3]) * aspect
    if (dx * dx + dy * dy > data[at + HoleField.radius] ** 2) continue
    if (!(data[at + HoleField.layers] & layers)) continue
    if (data[at + SEEN_NUMBER] > 0) {
      const { header } = seenVolumes[data[at + SEEN_NUMBER] - 1]
      // From below, anything may be cut.
      if (mask.lens.isPerspective ? top >= 0 : dot(mask.lens.backward, up) <= 0) return CUT_INTO
      // A view ray that runs downward is cut nowhere under the space and the body, and all alike over them.
      const lowest = Math.min(header[SeenField.bottom], header[SeenField.feetZ])
      const head = header[SeenField.feetZ] + header[SeenField.bodyHeight] + header[SeenField.bodyRadius]
      const highest = Math.max(header[SeenField.top], head)
      if (header[SeenField.eyeZ] + top * header[SeenField.cellsPerUnit] < lowest + 0.01) continue
      if (header[SeenField.eyeZ] + bottom * header[SeenField.cellsPerUnit] <= highest) return CUT_INTO
      cut = CUT_THROUGH
      continue
    }
    if (top < data[at + HoleField.keepBelow]) continue

    for (let axis = 0; axis < 3; axis++) normal[axis] = data[at + HoleField.normalX + axis]
    const ahead = dot(normal, bounds.middle) - data[at + HoleField.planeOffset]
    const depth = bounds.spread(normal)
    const ceiling = data[at + HoleField.ceilingStrength] > 0 ? data[at + HoleField.ceiling] : Infinity
    const former = data[at + HoleField.formerCeilingStrength] > 0 ? data[at + HoleField.formerCeiling] : Infinity
    if (ahead < -depth && top < ceiling && top < former) continue
    const isAboveCeiling = bottom > ceiling && data[at + HoleField.ceilingStrength] === 1
    if (data[at + HoleField.isBent] || bottom < data[at + HoleField.keepBelow] || !(ahead > depth || isAboveCeiling))
      return CUT_INTO
    cut = CUT_THROUGH
  }
  return cut
}
