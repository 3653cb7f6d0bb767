import { isBlocking } from '../../components/occluder'
import type { SeenGoal } from './seen-space'
import { type Region, ROW_SIZE } from '../../spatial/region'
import type { State } from '../../world/state'

/** Puts a region in a goal's grid space. */
export function useGridSpace({ fromWorld }: Region, { compass }: State, goal: SeenGoal): void {
  for (let axis = 0; axis < 3; axis++) {
    fromWorld[axis] = compass.east[axis] / goal.cell
    fromWorld[ROW_SIZE + axis] = compass.north[axis] / goal.cell
    fromWorld[2 * ROW_SIZE + axis] = compass.up[axis] / goal.cell
  }
  fromWorld[3] = -goal.east
  fromWorld[ROW_SIZE + 3] = -goal.north
  fromWorld[2 * ROW_SIZE + 3] = -goal.zeroLevel / goal.cell
}

/** Lists the region's shapes that block the target's sight: all but passive ones, foliage, actors and its own. */
export function listBlockers(region: Region, { occluders }: State, goal: SeenGoal): void {
  const { shapes } = region
  region.listShapes(occluders.tree)
  let kept = 0
  for (let i = 0; i < shapes.count; i++) {
    const eid = occluders.eids[shapes.ids[i]]
    if (isBlocking(occluders.modeOf(eid)) && eid !== goal.owner) shapes.ids[kept++] = shapes.ids[i]
  }
  shapes.count = kept
}
