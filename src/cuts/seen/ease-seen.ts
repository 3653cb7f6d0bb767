// Each node of a seen space moves toward its goal at a limited speed. Along a wall the goal never changes, so that edge
// holds perfectly still. An edge that moves slowly is followed, and one that jumps, as when a door opens, dissolves.
import { scroll, type SeenSpace } from './seen-space'
import type { TargetTable } from '../../components/target-table'
import { GRID_SIDE, INNERMOST, OUTERMOST } from './seen-volume'
import type { Clock } from '../../world/clock'

/** Depth changes this many times slower from just outside the space on, which is the part of its way that shows. */
const SLOWNESS = 5
const SLOW_FROM = -0.8
const WHOLE_WAY = SLOWNESS * (INNERMOST - SLOW_FROM) + SLOW_FROM - OUTERMOST
/** Body heights in one `fadeDuration`, for floors and tops. */
const CLIMB = 1.2

/** From a depth to how far along its way it is, and back. */
const stretch = (depth: number) => (depth - SLOW_FROM) * (depth > SLOW_FROM ? SLOWNESS : 1)
const shrink = (way: number) => SLOW_FROM + (way > 0 ? way / SLOWNESS : way)

/** How far a node may move in this update. */
const limit = { depth: 0.5, height: 0.5 }

export function easeSeen(space: SeenSpace, isStale: boolean, targets: TargetTable, slot: number, clock: Clock): void {
  const { goal } = space
  const isJump = isStale || space.restarts !== goal.restarts || space.movedAt !== clock.frame - 1
  space.movedAt = clock.frame
  space.restarts = goal.restarts
  if (space.east !== goal.east || space.north !== goal.north) moveGrid(space)
  if (space.listedSurvey !== goal.surveys) listMoving(space)
  else dropArrived(space)

  const share = isJump || targets.fadeDuration[slot] === 0 ? Infinity : clock.dt / targets.fadeDuration[slot]
  limit.depth = WHOLE_WAY * share
  limit.height = CLIMB * goal.bodyHeight * share
  moveNodes(space)
  if (isJump) space.isStale = true
}

function moveGrid(space: SeenSpace): void {
  const { goal, used } = space
  const x = goal.east - space.east
  const y = goal.north - space.north
  scroll(space.depths, GRID_SIDE, x, y, OUTERMOST)
  scroll(space.floors, GRID_SIDE, x, y, 0)
  scroll(space.tops, GRID_SIDE, x, y, 0)
  space.east = goal.east
  space.north = goal.north
  used.left = used.near = 0
  used.right = used.far = GRID_SIDE - 1
  space.isStale = true
}

/** The heights of a node that is far outside mean nothing. */
const isAtGoal = ({ goal, depths, floors, tops }: SeenSpace, at: number) =>
  depths[at] === goal.depths[at] &&
  (depths[at] === OUTERMOST || (floors[at] === goal.floors[at] && tops[at] === goal.tops[at]))

/** Also fits the rectangle in use round all that is open or about to be. */
function listMoving(space: SeenSpace): void {
  const { goal, used, depths, moving } = space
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
      if (isAtGoal(space, at)) continue
      moving[count++] = at
      if (depths[at] !== OUTERMOST) used.include(column, row)
    }
  }
  space.movingCount = count
  space.listedSurvey = goal.surveys
}

function dropArrived(space: SeenSpace): void {
  const { moving } = space
  let kept = 0
  for (let i = 0; i < space.movingCount; i++) if (!isAtGoal(space, moving[i])) moving[kept++] = moving[i]
  space.movingCount = kept
}

function moveNodes({ goal, depths, floors, tops, moving, movingCount }: SeenSpace): void {
  const climb = limit.height
  for (let i = 0; i < movingCount; i++) {
    const at = moving[i]
    const depth = depths[at]
    const floor = goal.floors[at]
    const top = goal.tops[at]
    let wanted = goal.depths[at]
    if (climb === Infinity || depth <= 0) {
      floors[at] = floor
      tops[at] = top
    } else if (wanted > 0 && floor < top && (floor >= tops[at] || top <= floors[at])) {
      // On the way to another storey its top would pass through a floor, and pop it. So it closes first.
      wanted = 0
    } else if (wanted > 0) {
      floors[at] = Math.max(floors[at] - climb, Math.min(floors[at] + climb, floor))
      tops[at] = Math.max(tops[at] - climb, Math.min(tops[at] + climb, top))
    }
    const gap = stretch(wanted) - stretch(depth)
    depths[at] = Math.abs(gap) <= limit.depth ? wanted : shrink(stretch(depth) + Math.sign(gap) * limit.depth)
  }
}
