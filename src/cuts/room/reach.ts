// Finds what a cutaway may do to an occluder, judged by its bounds.
import { CUT_AWAY, CUT_INTO, CUT_THROUGH, UNTOUCHED } from '../../mask/cutter'
import { TEXEL_SIZE } from '../../mask/hole-texture'
import type { EyeBounds } from '../../spatial/eye-bounds'
import { ROW_SIZE } from '../../spatial/region'
import type { ShownCutaway } from './shown'
import { DETAIL_PLACE, IS_CUT, LIMIT_STEPS, LOWEST_HEIGHT } from './texels'

const row = new Float64Array(3)
/** Half the size of the bounds, in the cutaway's cells. */
const half = new Float64Array(3)

/** `middle` is the centre of the bounds in the cutaway's cells, and `ray` is the vector from the eye to it. */
export function findReachOf(
  shown: ShownCutaway,
  bounds: EyeBounds,
  layers: number,
  middle: Float64Array,
  ray: Float64Array,
  isPerspective: boolean,
): number {
  const { lowest, highest } = shown.cutaway
  for (let axis = 0; axis < 3; axis++) {
    for (let i = 0; i < 3; i++) row[i] = shown.rows[axis * ROW_SIZE + i]
    half[axis] = bounds.spread(row)
  }
  if (!mayReach(shown, middle, ray, +isPerspective)) return UNTOUCHED
  if (!(shown.layers & layers) || middle[2] + half[2] <= lowest) return CUT_THROUGH
  if (middle[2] - half[2] < highest) return CUT_INTO
  return shown.weight === 1 && isAllCut(shown, middle) ? CUT_AWAY : CUT_THROUGH
}

/** Whether the bounds lie over the lattice, or on a line of sight that passes through the surface there. */
function mayReach(
  { columnCount, rowCount, cutaway }: ShownCutaway,
  middle: Float64Array,
  ray: Float64Array,
  spread: number,
): boolean {
  const isOver =
    Math.abs(middle[0] - columnCount / 2) < half[0] + columnCount / 2 &&
    Math.abs(middle[1] - rowCount / 2) < half[1] + rowCount / 2
  // The lines of sight are known to descend only if the steepest and the flattest both do.
  if (isOver || ray[2] + spread * half[2] >= 0) return true
  for (let axis = 0; axis < 2; axis++) {
    const size = axis === 0 ? columnCount : rowCount
    let low = middle[axis] - half[axis]
    let high = middle[axis] + half[axis]
    for (let corner = 0; corner < 8 && (high < 0 || low > size); corner++) {
      const across = corner & 1 ? half[axis] : -half[axis]
      const up = corner & 2 ? half[2] : -half[2]
      const drop = middle[2] + up - (corner & 4 ? cutaway.highest : cutaway.lowest)
      const at = middle[axis] + across - (drop * (ray[axis] + spread * across)) / (ray[2] + spread * up)
      low = Math.min(low, at)
      high = Math.max(high, at)
    }
    if (high < 0 || low > size) return false
  }
  return true
}

/** Whether everything within the bounds is cut. The bounds must be above the whole surface. */
function isAllCut({ columnCount, rowCount, range, cutaway: { texels } }: ShownCutaway, middle: Float64Array): boolean {
  for (let axis = 0; axis < 2; axis++) {
    const end = Math.min(range[axis + 2], axis === 0 ? columnCount : rowCount)
    if (!(middle[axis] - half[axis] > Math.max(range[axis], 0) && middle[axis] + half[axis] < end)) return false
  }
  const lastLimit = ((middle[2] - half[2] - LOWEST_HEIGHT) * LIMIT_STEPS) | 0
  for (let y = (middle[1] - half[1]) | 0; y <= middle[1] + half[1]; y++) {
    for (let x = (middle[0] - half[0]) | 0; x <= middle[0] + half[0]; x++) {
      const at = (y * columnCount + x) * TEXEL_SIZE
      const flags = texels[at + 2] / DETAIL_PLACE
      if (!(flags & IS_CUT) || texels[at + 3] >= (lastLimit + 1) * DETAIL_PLACE) return false
    }
  }
  return true
}
