// Each node of a seen space moves toward its goal at a limited speed. Along a wall the goal never changes, so that edge
// holds perfectly still. An edge that moves slowly is followed, and one that jumps, as when a door opens, dissolves.
import type { Clock } from '../../world/clock'
import { moveGrid, attachToCarrier } from './move-seen'
import type { SeenGoal } from './seen-goal'
import type { SeenSpace } from './seen-space'
import { GRID_SIDE, INNERMOST, OUTERMOST } from './seen-volume'

/** Above the depth `SLOW_FROM`, where a change is visible, depth changes this many times more slowly. */
const SLOWNESS = 8
const SLOW_FROM = -0.8
const WHOLE_WAY = SLOWNESS * (INNERMOST - SLOW_FROM) + SLOW_FROM - OUTERMOST
/** The share of `WHOLE_WAY` that a node moves in one `fadeDuration`. Any faster, and single view rays would pop. */
const WAY_A_FADE = 0.6
/** The depth at which a node is out of sight, so that its heights may jump. It is exact in single precision. */
const SHUT = -0.25
/** In body heights per `fadeDuration`: the speed of floors and tops. */
const CLIMB = 1.2

/** These convert a depth to its progress along the way, and back. */
const stretch = (depth: number) => (depth - SLOW_FROM) * (depth > SLOW_FROM ? SLOWNESS : 1)
const shrink = (way: number) => SLOW_FROM + (way > 0 ? way / SLOWNESS : way)

/** How far a node may move in this update, and how far its carrier has risen. */
const limit = { depth: 0.5, height: 0.5, rise: 0.5 }

export function easeSeen(space: SeenSpace, clock: Clock): void {
  const { search } = space
  const { goal } = search
  if (space.restarts !== search.restarts) space.isShown = false
  space.restarts = search.restarts
  if (space.isShown && space.carrier !== search.carrier) attachToCarrier(space, search)
  // The space holds still until there is a goal for its new carrier or cell size.
  if (!search.isReady) return void (space.movingCount = 0)

  if (space.listedGoal === goal.number) {
    dropArrived(space, goal)
  } else {
    moveGrid(space, goal)
    listMoving(space, goal)
  }
  const share = !space.isShown || search.fadeDuration === 0 ? Infinity : clock.dt / search.fadeDuration
  limit.depth = WHOLE_WAY * WAY_A_FADE * share
  limit.height = CLIMB * goal.bodyHeight * share
  limit.rise = search.rise / goal.cell
  moveNodes(space, goal)
  space.isShown = true
}

/** The heights of a node that is far outside mean nothing. */
const isAtGoal = ({ depths, floors, tops }: SeenSpace, goal: SeenGoal, at: number) =>
  depths[at] === goal.depths[at] &&
  (depths[at] === OUTERMOST || (floors[at] === goal.floors[at] && tops[at] === goal.tops[at]))

/** Also fits the used rectangle around all nodes that are open or about to open. */
function listMoving(space: SeenSpace, goal: SeenGoal): void {
  const { used, depths, moving } = space
  const left = Math.min(used.left, goal.used.left)
  const right = Math.max(used.right, goal.used.right)
  const near = Math.min(used.near, goal.used.near)
  const far = Math.max(used.far, goal.used.far)
  let count = 0
  used.clear()
  used.include(goal.used.left, goal.used.near)
  used.include(goal.used.right, goal.used.far)
  for (let row = near; row <= far; row++) {
    for (let column = left, at = row * GRID_SIDE + left; column <= right; column++, at++) {
      if (isAtGoal(space, goal, at)) continue
      moving[count++] = at
      if (depths[at] !== OUTERMOST) used.include(column, row)
    }
  }
  space.movingCount = count
  space.listedGoal = goal.number
}

function dropArrived(space: SeenSpace, goal: SeenGoal): void {
  const { moving } = space
  let kept = 0
  for (let i = 0; i < space.movingCount; i++) if (!isAtGoal(space, goal, moving[i])) moving[kept++] = moving[i]
  space.movingCount = kept
}

function moveNodes({ depths, floors, tops, isStatic, moving, movingCount }: SeenSpace, goal: SeenGoal): void {
  const climb = limit.height
  for (let i = 0; i < movingCount; i++) {
    const at = moving[i]
    const depth = depths[at]
    const floor = goal.floors[at]
    const top = goal.tops[at]
    let wanted = goal.depths[at]
    if (wanted > OUTERMOST && (climb === Infinity || depth <= SHUT)) {
      floors[at] = floor
      tops[at] = top
    } else if (wanted > SHUT && floor < top && (floor >= tops[at] || top <= floors[at])) {
      // A node closes before it moves to another storey, or its top would pass through a floor and make it pop.
      wanted = SHUT
    } else if (wanted > SHUT) {
      floors[at] = Math.max(floors[at] - climb, Math.min(floors[at] + climb, floor))
      tops[at] = Math.max(tops[at] - climb, Math.min(tops[at] + climb, top))
    }
    if (wanted > SHUT) {
      isStatic[at] = goal.isStatic[at]
    } else if (isStatic[at] && depth > SHUT) {
      // While the node closes, it stays with the storey that the lift is leaving.
      floors[at] -= limit.rise
      tops[at] -= limit.rise
    }
    const gap = stretch(wanted) - stretch(depth)
    depths[at] = Math.abs(gap) <= limit.depth ? wanted : shrink(stretch(depth) + Math.sign(gap) * limit.depth)
  }
}
