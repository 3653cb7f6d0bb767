// Finds the floor and the top of the seen space at each node.
import type { SeenGoal } from './seen-goal'
import { GRID_SIDE } from './seen-volume'
import { IdList } from '../../spatial/arrays'
import { GROUNDLESS, lookDown, lookUnder } from './look-down'
import { CEILING_GAP, DEEPEST_GROUND, EYE_HEIGHT, HEADROOM, LEVEL_STEP, SMALLEST_DROP, TOP_HEIGHT } from './proportions'

/** In cells. A node further outside than this shares no cell with one inside. */
const BESIDE = -1.5
/** In cells. A node less deep than this may lie on a wall's plinth, or under its cornice. */
const BY_THE_WALL = 1
/** In cells. What hangs over a node less deep than this is only the relief of a wall. */
const RELIEF = 0.5
/** In cells, from one node to the next. A larger rise is the side of an object. */
const STEEPEST_RISE = 2
/** As rise over run: that of a view ray at a pitch of 35°. */
const TOP_SLOPE = 0.7
const NEIGHBOURS = Int32Array.from([-1, 0, 1].flatMap((row) => [-1, 0, 1].map((column) => row * GRID_SIDE + column)))

/** The nodes whose top a ceiling has lowered. */
const lowered = new IdList()

export function findHeights(goal: SeenGoal): void {
  const { used, depths, floors, tops, eye, bodyHeight } = goal
  const { grounds, ceilings } = goal.scratch
  const level = eye[2] - EYE_HEIGHT * bodyHeight
  const roundLevel = LEVEL_STEP * bodyHeight * Math.round(level / (LEVEL_STEP * bodyHeight))
  const usualTop = roundLevel + TOP_HEIGHT * bodyHeight
  const deepest = eye[2] - DEEPEST_GROUND * bodyHeight
  // If the game's floor is not an occluder, the level of the feet is used.
  const groundless = goal.hasFloor ? roundLevel : level
  let lowest = level
  lowered.count = 0
  for (let row = used.near; row <= used.far; row++) {
    for (let column = used.left, at = row * GRID_SIDE + column; column <= used.right; column++, at++) {
      floors[at] = roundLevel
      tops[at] = usualTop
      if (depths[at] <= 0) continue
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
  if (lowest < level - SMALLEST_DROP * bodyHeight) lookDown(goal)
  slopeTops(goal)
  if (goal.scratch.looksUnder) lookUnder(goal)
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

/** A node at the edge may lie in a wall. It takes the heights of a neighbour inside, so that the edge stays straight. */
function spreadHeights(goal: SeenGoal, isOutside: boolean): void {
  const { used, depths, floors, tops } = goal
  const most = isOutside ? 0 : BY_THE_WALL
  const least = isOutside ? BESIDE : 0
  for (let row = used.near; row <= used.far; row++) {
    for (let at = row * GRID_SIDE + used.left, end = row * GRID_SIDE + used.right; at <= end; at++) {
      if (depths[at] > most || depths[at] <= least) continue
      const deepest = findDeepestAround(depths, at)
      if (depths[deepest] <= 0) continue
      if (isOutside) {
        // Ground that rises toward the edge continues to rise.
        const beyond = 2 * deepest - at
        const rise = depths[beyond] > 0 ? floors[deepest] - floors[beyond] : 0
        floors[at] = floors[deepest] + (rise > 0 && rise < STEEPEST_RISE ? rise : 0)
      } else if (isOnPlinth(goal, at, deepest)) floors[at] = floors[deepest]
      tops[at] = tops[deepest]
    }
  }
}

function findDeepestAround(depths: Float32Array, node: number): number {
  let deepest = node
  let most = depths[node]
  for (let middle = node - GRID_SIDE; middle <= node + GRID_SIDE; middle += GRID_SIDE) {
    for (let at = middle - 1; at <= middle + 1; at++) {
      if (depths[at] <= most) continue
      deepest = at
      most = depths[at]
    }
  }
  return deepest
}

/** The floor continues under a plinth or a jutting brick. A bank of earth has nothing under it, so it must stay. */
function isOnPlinth({ floors, scratch: { undergrounds }, bodyHeight }: SeenGoal, node: number, inner: number): boolean {
  return floors[node] > floors[inner] && undergrounds[node] > floors[inner] - SMALLEST_DROP * bodyHeight
}
