// Between which heights the seen space runs at each node, and which of the ground below the feet is out of sight.
import { NODE_COUNT, type SeenGoal, TILE_SIDE, TILES } from '../../../components/seen-space'
import { GRID_SIDE } from '../../../mask/seen-volume'
import { IdList } from '../../../spatial/arrays'
import type { Region } from '../../../spatial/region'
import type { State } from '../../../world/state'
import { DEEPEST_GROUND, findColumns, isTileKnown } from './find-columns'
import { EYE_HEIGHT, KNEE_HEIGHT } from './find-outline'
import { headingOf, LAST_HEADING } from './headings'

// In body heights.
/** Over the target's own ground, and over higher ground, so that someone who stands there stays whole. */
export const TOP_HEIGHT = 1.35
const HEADROOM = 1.1
/** The top follows the target's ground in such steps, or every bump in the floor would move every node. */
export const LEVEL_STEP = 0.1
const CEILING_GAP = 0.02
/** Lower ground counts as seen if this much of someone who stood on it would be. */
const SEEN_OF_SOMEONE = 0.3
const SMALLEST_DROP = 0.2
/** From this far out, the top sinks with lower ground. */
const LEVEL_TOP_REACH = 1.5

/** In cells. Of a node with no ground in sight, which may have a neighbour that is well inside. */
const GROUNDLESS = -1
/** In cells. A node further outside than this shares no cell with one inside. */
const BESIDE = -1.5
/** In cells. A node less deep than this may lie on a wall's plinth, or under its cornice. */
const BY_THE_WALL = 1
/** In cells. What hangs over a node less deep than this is only the relief of a wall. */
const RELIEF = 0.5
/** In cells, from one node to the next. More is the side of something. */
const STEEPEST_RISE = 2
/** As rise over run: that of a view ray at a pitch of 35°. */
const TOP_SLOPE = 0.7
const NEIGHBOURS = Int32Array.from([-1, 0, 1].flatMap((row) => [-1, 0, 1].map((column) => row * GRID_SIDE + column)))

/** By node: the steepest slope from the eye to the ground, between the two. */
const horizons = new Float32Array(NODE_COUNT)
/** The nodes whose top a ceiling has lowered. */
const lowered = new IdList()

export function findHeights(region: Region, state: State, goal: SeenGoal): void {
  const { used, depths, floors, tops, grounds, ceilings, eye, bodyHeight } = goal
  const level = eye[2] - EYE_HEIGHT * bodyHeight
  const roundLevel = LEVEL_STEP * bodyHeight * Math.round(level / (LEVEL_STEP * bodyHeight))
  const usualTop = roundLevel + TOP_HEIGHT * bodyHeight
  const deepest = eye[2] - DEEPEST_GROUND * bodyHeight
  // A game whose floor is no occluder has one all the same.
  const groundless = goal.hasFloor ? roundLevel : level
  let lowest = level
  lowered.count = 0
  for (let row = used.near; row <= used.far; row++) {
    for (let column = used.left, at = row * GRID_SIDE + column, known = -1; column <= used.right; column++, at++) {
      floors[at] = roundLevel
      tops[at] = usualTop
      if (depths[at] <= 0) continue
      const tile = ((row / TILE_SIDE) | 0) * TILES + ((column / TILE_SIDE) | 0)
      if (tile !== known && !isTileKnown(goal, tile)) findColumns(region, state, goal, tile)
      known = tile
      const floor = grounds[at] > deepest ? grounds[at] : groundless
      if (grounds[at] <= deepest && goal.hasFloor) depths[at] = GROUNDLESS
      const open = floor + HEADROOM * bodyHeight > usualTop ? floor + HEADROOM * bodyHeight : usualTop
      const covered = ceilings[at] - CEILING_GAP * bodyHeight
      floors[at] = floor
      tops[at] = covered < open ? covered : open
      if (floor < lowest) lowest = floor
      if (covered < open && depths[at] > RELIEF) lowered.push(at)
    }
  }
  if (lowest < level - SMALLEST_DROP * bodyHeight)
    for (let quarter = 0; quarter < 4; quarter++) lookDown(goal, quarter & 1 ? 1 : -1, quarter & 2 ? 1 : -1)
  slopeTops(goal)
  if (goal.looksUnder) lookUnder(goal)
  spreadHeights(goal, false)
  spreadHeights(goal, true)
}

/** Lowers the top gradually toward whatever hangs into the space, so that no view ray dips in just before meeting that. */
function slopeTops({ depths, floors, tops, bodyHeight }: SeenGoal): void {
  for (let next = 0; next < lowered.count; next++) {
    const from = lowered.ids[next]
    for (let i = 0; i < NEIGHBOURS.length; i++) {
      const at = from + NEIGHBOURS[i]
      const sloped = tops[from] + TOP_SLOPE * (i % 2 ? 1 : Math.SQRT2)
      const top = Math.fround(Math.max(sloped, floors[at] + HEADROOM * bodyHeight))
      if (depths[at] <= 0 || top >= tops[at]) continue
      tops[at] = top
      lowered.push(at)
    }
  }
}

/**
 * Beyond what the eye reaches, a surface over the knees is no ground but the thing that the target looks under. All that
 * is known to be clear there lies under the knees.
 */
function lookUnder({ used, depths, floors, tops, undergrounds, eye, reaches, eyeReaches, bodyHeight }: SeenGoal): void {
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

/** Fits the space to lower ground, working outward through one quarter of the grid. A node's horizon follows from those of the two before it. */
function lookDown(
  { used, depths, floors, tops, ceilings, eye, bodyHeight }: SeenGoal,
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
      // A stairwell is part of its room, and the outline should go calmly round it.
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

/** A node at the edge may lie in a wall. It takes the heights of a neighbour inside, so that the edge stays straight. */
function spreadHeights(goal: SeenGoal, isOutside: boolean): void {
  const { used, depths, floors, tops } = goal
  const most = isOutside ? 0 : BY_THE_WALL
  const least = isOutside ? BESIDE : 0
  for (let row = used.near; row <= used.far; row++) {
    for (let at = row * GRID_SIDE + used.left, end = row * GRID_SIDE + used.right; at <= end; at++) {
      if (depths[at] > most || depths[at] <= least) continue
      let deepest = at
      for (let i = 0; i < NEIGHBOURS.length; i++)
        if (depths[at + NEIGHBOURS[i]] > depths[deepest]) deepest = at + NEIGHBOURS[i]
      if (depths[deepest] <= 0) continue
      if (isOutside) {
        // Ground that rises toward the edge goes on rising.
        const beyond = 2 * deepest - at
        const rise = depths[beyond] > 0 ? floors[deepest] - floors[beyond] : 0
        floors[at] = floors[deepest] + (rise > 0 && rise < STEEPEST_RISE ? rise : 0)
      } else if (isOnPlinth(goal, at, deepest)) floors[at] = floors[deepest]
      tops[at] = tops[deepest]
    }
  }
}

/** The floor goes on under a plinth, or a brick that juts out. Under a bank of earth there is nothing, so that must not be cut. */
function isOnPlinth({ floors, undergrounds, bodyHeight }: SeenGoal, node: number, inner: number): boolean {
  return floors[node] > floors[inner] && undergrounds[node] > floors[inner] - SMALLEST_DROP * bodyHeight
}
