// Fits a seen space to what the target sees by looking down: lower ground, and the floor under something that hangs.
import { NODE_COUNT, type SeenGoal } from './seen-goal'
import { GRID_SIDE } from './seen-volume'
import { headingOf, LAST_HEADING } from './headings'
import { CEILING_GAP, EYE_HEIGHT, KNEE_HEIGHT, SMALLEST_DROP, TOP_HEIGHT } from './proportions'

// In body heights.
/** Lower ground counts as seen if a point this high above it is seen. */
const SEEN_OF_SOMEONE = 0.3
/** From this far out, the top sinks with lower ground. */
const LEVEL_TOP_REACH = 1.5

/** In cells: the depth of a node with no ground in sight, which may have a neighbour that is well inside. */
export const GROUNDLESS = -1

/** By node: the steepest slope from the eye to any ground on the way to that node. */
const horizons = new Float32Array(NODE_COUNT)

export function lookDown(goal: SeenGoal): void {
  for (let quarter = 0; quarter < 4; quarter++) lookDownQuarter(goal, quarter & 1 ? 1 : -1, quarter & 2 ? 1 : -1)
}

/** Works outward from the eye. A node's horizon follows from those of the two before it. */
function lookDownQuarter(
  { used, depths, floors, tops, scratch: { ceilings }, eye, bodyHeight }: SeenGoal,
  stepX: number,
  stepY: number,
): void {
  const eyeColumn = Math.round(eye[0]) | 0
  const eyeRow = Math.round(eye[1]) | 0
  const columns = stepX > 0 ? used.right - eyeColumn : eyeColumn - used.left
  const rows = stepY > 0 ? used.far - eyeRow : eyeRow - used.near
  const dropped = eye[2] - (EYE_HEIGHT + SMALLEST_DROP) * bodyHeight
  const usualTop = eye[2] + (TOP_HEIGHT - EYE_HEIGHT) * bodyHeight
  const toRow = stepY * GRID_SIDE
  horizons[eyeRow * GRID_SIDE + eyeColumn] = -1e6
  for (let y = 0; y <= rows; y++) {
    for (let x = y === 0 ? 1 : 0; x <= columns; x++) {
      const at = (eyeRow + y * stepY) * GRID_SIDE + eyeColumn + x * stepX
      const straight = horizons[x > y ? at - stepX : at - toRow]
      const slant = x > y ? y / x : x / y
      const horizon = slant > 0 ? straight + slant * (horizons[at - stepX - toRow] - straight) : straight
      horizons[at] = horizon
      if (depths[at] <= 0) continue
      const distance = Math.sqrt(x * x + y * y)
      const slope = (floors[at] - eye[2]) / distance
      if (slope > horizon) horizons[at] = slope
      // A stairwell is part of its room, so it must not change the outline.
      if (floors[at] >= dropped || ceilings[at] < Infinity) continue
      const sink = Math.min(dropped - floors[at], Math.max(0, distance - LEVEL_TOP_REACH * bodyHeight))
      tops[at] = Math.min(tops[at], usualTop - sink)
      if (slope < horizon) {
        const clearance = floors[at] + SEEN_OF_SOMEONE * bodyHeight - eye[2] - horizon * distance
        depths[at] = Math.min(depths[at], Math.max(GROUNDLESS, clearance))
      }
    }
  }
}

/**
 * Beyond the eye's reach, a surface above the knees is not ground. It is the obstacle that the target looks under, and
 * only the space below the knees is known to be clear there.
 */
export function lookUnder({
  used,
  depths,
  floors,
  tops,
  scratch: { undergrounds, atEye },
  eye,
  reaches,
  bodyHeight,
}: SeenGoal): void {
  const eyeReaches = atEye.reaches
  const level = eye[2] - EYE_HEIGHT * bodyHeight
  const knee = level + (KNEE_HEIGHT - CEILING_GAP) * bodyHeight
  const shin = (level + knee) / 2
  for (let row = used.near; row <= used.far; row++) {
    for (let column = used.left, at = row * GRID_SIDE + column; column <= used.right; column++, at++) {
      if (depths[at] <= 0 || floors[at] <= (undergrounds[at] > -Infinity ? shin : knee)) continue
      const x = column - eye[0]
      const y = row - eye[1]
      const from = headingOf(x, y) & LAST_HEADING
      const to = (from + 1) & LAST_HEADING
      if (reaches[from] <= eyeReaches[from] && reaches[to] <= eyeReaches[to]) continue
      if (x * x + y * y < (Math.min(eyeReaches[from], eyeReaches[to]) - 0.5) ** 2) continue
      tops[at] = knee
      floors[at] = undergrounds[at] > shin || undergrounds[at] === -Infinity ? level : undergrounds[at]
    }
  }
}
