// Moves a seen space over to another grid or another carrier. It looks the same afterwards, and is eased from there.
import { ROW_SIZE, Z_ROW } from '../../spatial/region'
import { chainMaps, invertMap, MAP_SIZE } from '../../survey/rows'
import { NODE_COUNT, type SeenGoal } from './seen-goal'
import type { SeenSearch } from './seen-search'
import type { SeenSpace } from './seen-space'
import { GRID_SIDE, OUTERMOST } from './seen-volume'

const one = new Float64Array(MAP_SIZE)
const two = new Float64Array(MAP_SIZE)
const former = {
  depths: new Float32Array(NODE_COUNT),
  floors: new Float32Array(NODE_COUNT),
  tops: new Float32Array(NODE_COUNT),
  isStatic: new Uint8Array(NODE_COUNT),
}

/** Attaches the space to the target's new carrier, without moving it in the world. */
export function attachToCarrier(space: SeenSpace, { carrier, formerCarrier }: SeenSearch): void {
  chainMaps(one, space.carrier.fromWorld, space.fromCarrier)
  chainMaps(space.fromCarrier, invertMap(two, formerCarrier.fromWorld), one)
  space.carrier = carrier
}

/** Moves the space onto the grid of a goal on the same carrier. */
export function moveGrid(space: SeenSpace, goal: SeenGoal): void {
  if (!space.isShown || !space.liesOn(goal)) {
    former.depths.set(space.depths)
    space.depths.fill(OUTERMOST)
    if (space.isShown) resample(space, chainMaps(one, invertMap(two, goal.fromCarrier), space.fromCarrier))
    else space.used.clear()
    space.isStale = true
  }
  space.takePlaceOf(goal)
  space.eyeLevel = goal.eye[2]
}

/** `m` maps from the new grid to the former. Depths are blended, and heights are those of the nearest node. */
function resample({ depths, floors, tops, isStatic, used }: SeenSpace, m: Float64Array): void {
  const { left, right, near, far } = used
  former.floors.set(floors)
  former.tops.set(tops)
  former.isStatic.set(isStatic)
  used.clear()
  // The level of the new grid that is 0 in the former, for grids that lean against each other.
  const level = -(m[Z_ROW + 3] + ((m[Z_ROW] + m[Z_ROW + 1]) * GRID_SIDE) / 2) / m[Z_ROW + 2]
  for (let row = 1; row < GRID_SIDE - 1; row++) {
    for (let column = 1, at = row * GRID_SIDE + 1; column < GRID_SIDE - 1; column++, at++) {
      const x = m[0] * column + m[1] * row + m[2] * level + m[3]
      const y = m[ROW_SIZE] * column + m[ROW_SIZE + 1] * row + m[ROW_SIZE + 2] * level + m[ROW_SIZE + 3]
      if (!(x > left - 1 && x < right + 1 && y > near - 1 && y < far + 1)) continue
      const corner = (y | 0) * GRID_SIDE + (x | 0)
      const partX = x - (x | 0)
      const nearSide = former.depths[corner] * (1 - partX) + former.depths[corner + 1] * partX
      const farSide = former.depths[corner + GRID_SIDE] * (1 - partX) + former.depths[corner + GRID_SIDE + 1] * partX
      depths[at] = nearSide + (farSide - nearSide) * (y - (y | 0))
      if (depths[at] === OUTERMOST) continue
      const nearest = ((y + 0.5) | 0) * GRID_SIDE + ((x + 0.5) | 0)
      const zero = m[Z_ROW] * column + m[Z_ROW + 1] * row + m[Z_ROW + 3]
      floors[at] = (former.floors[nearest] - zero) / m[Z_ROW + 2]
      tops[at] = (former.tops[nearest] - zero) / m[Z_ROW + 2]
      isStatic[at] = former.isStatic[nearest]
      used.include(column, row)
    }
  }
}
