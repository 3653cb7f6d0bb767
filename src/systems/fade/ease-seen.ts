// Each node of a seen space moves toward its goal at a limited speed. Along a wall the goal never changes, so that edge
// holds perfectly still. An edge that moves slowly is followed, and one that jumps, as when a door opens, dissolves.
import { scroll, type SeenSpace } from '../../components/seen-space'
import type { TargetTable } from '../../components/target-table'
import { GRID_SIDE, INNERMOST, OUTERMOST } from '../../mask/seen-volume'
import type { Clock } from '../../world/clock'

/** Depth changes this many times slower inside the space, which is the only part of its way that can be seen. */
const SLOWNESS = 5
const WHOLE_WAY = SLOWNESS * INNERMOST - OUTERMOST
/** Body heights in one `fadeDuration`, for floors and tops. */
const CLIMB = 1.2

/** From a depth to how far along its way it is, and back. */
const stretch = (depth: number) => (depth > 0 ? depth * SLOWNESS : depth)
const shrink = (way: number) => (way > 0 ? way / SLOWNESS : way)

/** How far a node may move in this update. */
const limit = { depth: 0.5, height: 0.5 }

export function easeSeen(space: SeenSpace, isStale: boolean, targets: TargetTable, slot: number, clock: Clock): void {
  const { goal, used } = space
  const isJump = isStale || space.restarts !== goal.restarts || space.movedAt !== clock.frame - 1
  space.movedAt = clock.frame
  space.restarts = goal.restarts
  if (space.reachedSurvey === goal.surveys) return

  if (space.east !== goal.east || space.north !== goal.north) moveGrid(space)
  used.left = Math.min(used.left, goal.used.left)
  used.right = Math.max(used.right, goal.used.right)
  used.near = Math.min(used.near, goal.used.near)
  used.far = Math.max(used.far, goal.used.far)
  const share = isJump || targets.fadeDuration[slot] === 0 ? Infinity : clock.dt / targets.fadeDuration[slot]
  limit.depth = WHOLE_WAY * share
  limit.height = CLIMB * goal.bodyHeight * share
  if (moveNodes(space)) space.reachedSurvey = goal.surveys
  space.isChanged = true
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
}

/** Also shrinks the rectangle in use. Returns whether every node is at its goal. */
function moveNodes({ goal, used, depths, floors, tops }: SeenSpace): boolean {
  const { left, right, near, far } = used
  const { depths: goalDepths, floors: goalFloors, tops: goalTops } = goal
  const climb = limit.height
  let isThere = true
  used.clear()
  for (let row = near; row <= far; row++) {
    let first = GRID_SIDE
    let last = -1
    for (let column = left, at = row * GRID_SIDE + left; column <= right; column++, at++) {
      const depth = depths[at]
      let wanted = goalDepths[at]
      if (depth === OUTERMOST && wanted === OUTERMOST) continue
      if (last < 0) first = column
      last = column
      const floorGap = goalFloors[at] - floors[at]
      const topGap = goalTops[at] - tops[at]
      if (depth === wanted && floorGap === 0 && topGap === 0) continue

      if (climb === Infinity || (depth <= 0 && wanted >= depth)) {
        floors[at] = goalFloors[at]
        tops[at] = goalTops[at]
      } else if (wanted > 0 && (goalFloors[at] >= tops[at] || goalTops[at] <= floors[at])) {
        // On the way to another storey its top would pass through a floor, and pop it. So it closes first.
        wanted = 0
        isThere = false
      } else if (wanted > 0) {
        floors[at] = Math.abs(floorGap) <= climb ? goalFloors[at] : floors[at] + Math.sign(floorGap) * climb
        tops[at] = Math.abs(topGap) <= climb ? goalTops[at] : tops[at] + Math.sign(topGap) * climb
      }
      const gap = stretch(wanted) - stretch(depth)
      depths[at] = Math.abs(gap) <= limit.depth ? wanted : shrink(stretch(depth) + Math.sign(gap) * limit.depth)
      if (depths[at] !== wanted || floors[at] !== goalFloors[at] || tops[at] !== goalTops[at])
        isThere &&= depths[at] === OUTERMOST && wanted === OUTERMOST
    }
    if (last < 0) continue
    used.left = Math.min(used.left, first)
    used.right = Math.max(used.right, last)
    used.near = Math.min(used.near, row)
    used.far = row
  }
  return isThere
}
