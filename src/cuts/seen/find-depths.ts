// The ends of the reaches make an outline. A node's depth is its distance from that outline, and negative outside it.
// Depths are clamped, so each stretch of the outline only has to visit the nodes beside it.
import { NODE_COUNT, type SeenGoal } from './seen-goal'
import { GRID_SIDE, INNERMOST, OUTERMOST } from './seen-volume'
import { HEADING_X, HEADING_Y, HEADINGS, headingOf, LAST_HEADING } from './headings'

/** In cells. Corners that lie closer than this to a straight stretch are left out of it. */
const STRAIGHT = 0.05
/** In cells. A longer stretch is split, because a diagonal one would visit a large square of nodes. */
const LONGEST_PIECE = 6
/** Depth per cell near the end of the range. The range is not a real edge, so the space fades out there. */
const FADING = 0.25
/** In cells: how much deeper than its neighbours a node may be. Less would round off the corners of rooms. */
const SHARPEST = 0.3

/** By heading, relative to the eye. */
const endX = new Float64Array(HEADINGS)
const endY = new Float64Array(HEADINGS)
const sharp = new Float32Array(NODE_COUNT)

export function findDepths(goal: SeenGoal): void {
  const { reaches } = goal
  for (let heading = 0; heading < HEADINGS; heading++) {
    endX[heading] = HEADING_X[heading] * reaches[heading]
    endY[heading] = HEADING_Y[heading] * reaches[heading]
  }
  fitRectangle(goal)
  for (let first = 0; first < HEADINGS;) {
    let last = first + 1
    while (last < HEADINGS && isStraight(first, last + 1)) last++
    const isOutOfRange =
      last === first + 1 && Math.min(reaches[first], reaches[last & LAST_HEADING]) > goal.range + INNERMOST
    if (!isOutOfRange) measureFrom(goal, first, last & LAST_HEADING)
    first = last
  }
  applySigns(goal)
  roundRidges(goal)
}

/** Resets the nodes in the new rectangle to the largest squared distance, and all others to outside. */
function fitRectangle({ used, depths, eye, range, reaches }: SeenGoal): void {
  for (let row = used.near; row <= used.far; row++)
    depths.fill(OUTERMOST, row * GRID_SIDE + used.left, row * GRID_SIDE + used.right + 1)
  let left = 0
  let right = 0
  let near = 0
  let far = 0
  for (let heading = 0; heading < HEADINGS; heading++) {
    const reach = Math.min(reaches[heading], range)
    left = Math.min(left, HEADING_X[heading] * reach)
    right = Math.max(right, HEADING_X[heading] * reach)
    near = Math.min(near, HEADING_Y[heading] * reach)
    far = Math.max(far, HEADING_Y[heading] * reach)
  }
  used.left = Math.max(1, Math.ceil(eye[0] + left + OUTERMOST)) | 0
  used.right = Math.min(GRID_SIDE - 2, Math.floor(eye[0] + right - OUTERMOST)) | 0
  used.near = Math.max(1, Math.ceil(eye[1] + near + OUTERMOST)) | 0
  used.far = Math.min(GRID_SIDE - 2, Math.floor(eye[1] + far - OUTERMOST)) | 0
  for (let row = used.near; row <= used.far; row++) {
    for (let at = row * GRID_SIDE + used.left, end = row * GRID_SIDE + used.right; at <= end; at++)
      depths[at] = OUTERMOST * OUTERMOST
  }
}

/** Whether the middle corner and the second-last corner lie on the line from the first to the last. */
function isStraight(first: number, last: number): boolean {
  const x = endX[last & LAST_HEADING] - endX[first]
  const y = endY[last & LAST_HEADING] - endY[first]
  const squared = x * x + y * y
  for (let i = 0; i < 2; i++) {
    const corner = i === 0 ? (first + last) >> 1 : last - 1
    const along = (endX[corner] - endX[first]) * x + (endY[corner] - endY[first]) * y
    const aside = (endX[corner] - endX[first]) * y - (endY[corner] - endY[first]) * x
    if (aside * aside > STRAIGHT * STRAIGHT * squared || along < 0 || along > squared) return false
  }
  return true
}

/** Lowers the squared distances of the nodes beside one stretch. */
function measureFrom({ used, depths, eye }: SeenGoal, first: number, last: number): void {
  const pieces = Math.ceil((Math.abs(endX[last] - endX[first]) + Math.abs(endY[last] - endY[first])) / LONGEST_PIECE)
  const x = (endX[last] - endX[first]) / pieces
  const y = (endY[last] - endY[first]) / pieces
  const perSquared = 1 / (x * x + y * y)
  for (let piece = 0; piece < pieces; piece++) {
    const fromX = eye[0] + endX[first] + piece * x
    const fromY = eye[1] + endY[first] + piece * y
    const left = Math.max(used.left, Math.ceil(fromX + Math.min(0, x) + OUTERMOST)) | 0
    const right = Math.min(used.right, Math.floor(fromX + Math.max(0, x) - OUTERMOST)) | 0
    const far = Math.min(used.far, Math.floor(fromY + Math.max(0, y) - OUTERMOST)) | 0
    for (let row = Math.max(used.near, Math.ceil(fromY + Math.min(0, y) + OUTERMOST)) | 0; row <= far; row++) {
      for (let column = left, at = row * GRID_SIDE + left; column <= right; column++, at++) {
        const along = ((column - fromX) * x + (row - fromY) * y) * perSquared
        const t = along < 0 ? 0 : along > 1 ? 1 : along
        const offX = column - fromX - t * x
        const offY = row - fromY - t * y
        const squared = offX * offX + offY * offY
        if (squared < depths[at]) depths[at] = squared
      }
    }
  }
}

/** Turns squared distances into depths, and ends the space at its range. */
function applySigns({ used, depths, eye, range }: SeenGoal): void {
  const squaredCore = Math.max(0, range - 1 - INNERMOST / FADING) ** 2
  const squaredRim = (range - OUTERMOST) ** 2
  for (let row = used.near; row <= used.far; row++) {
    const y = row - eye[1]
    // Within the range, the outline cannot pass between two neighbours that are far from it, so they are on one side.
    let isInside = false
    let wasInRange = false
    for (let column = used.left, at = row * GRID_SIDE + column; column <= used.right; column++, at++) {
      const x = column - eye[0]
      const squared = x * x + y * y
      const isClear = wasInRange && depths[at] === OUTERMOST * OUTERMOST
      wasInRange = squared < range * range
      if (squared >= squaredRim || (isClear && !isInside)) {
        depths[at] = OUTERMOST
      } else if (isClear && squared < squaredCore) {
        depths[at] = INNERMOST
      } else {
        if (!isClear) isInside = isWithinOutline(eye, column, row)
        const distance = Math.sqrt(depths[at])
        const inRange = range - Math.sqrt(squared)
        const depth = Math.min(isInside ? distance : -distance, inRange, (inRange - 1) * FADING)
        depths[at] = Math.max(OUTERMOST, Math.min(INNERMOST, depth))
      }
    }
  }
}

/** Takes integers, because a call that the engine does not inline allocates each floating-point argument. */
function isWithinOutline(eye: Float64Array, column: number, row: number): boolean {
  const x = column - eye[0]
  const y = row - eye[1]
  const from = headingOf(x, y) & LAST_HEADING
  const to = (from + 1) & LAST_HEADING
  return (endX[to] - endX[from]) * (y - endY[from]) - (endY[to] - endY[from]) * (x - endX[from]) > 0
}

/**
 * A narrow beam has a ridge of depth along its middle, which nodes hit only in places, so its cut would be jagged. So
 * no node may be much deeper than its neighbours' average. Straight edges are not affected.
 */
function roundRidges({ used, depths }: SeenGoal): void {
  sharp.set(depths)
  for (let row = used.near; row <= used.far; row++) {
    for (let at = row * GRID_SIDE + used.left, end = row * GRID_SIDE + used.right; at <= end; at++) {
      if (sharp[at] === OUTERMOST) continue
      const near = at - GRID_SIDE
      const far = at + GRID_SIDE
      const sides = sharp[at - 1] + sharp[at + 1] + sharp[near] + sharp[far]
      const mean = (sides + sharp[near - 1] + sharp[near + 1] + sharp[far - 1] + sharp[far + 1]) / 8
      if (mean + SHARPEST < sharp[at]) depths[at] = mean + SHARPEST
    }
  }
}
