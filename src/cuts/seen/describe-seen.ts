import { dot } from '../../spatial/compass'
import { chainMaps, invertMap, MAP_SIZE, mapPoint } from '../../survey/rows'
import type { State } from '../../world/state'
import { HEADING_X, HEADING_Y } from './headings'
import type { SeenGoal } from './seen-goal'
import { GRID_SIDE } from './seen-volume'

export function describeSeen({ compass }: State, goal: SeenGoal) {
  const [eyeX, eyeY, eyeZ] = goal.eye
  const fromWorld = chainMaps(new Float64Array(MAP_SIZE), goal.carrier.fromWorld, goal.fromCarrier)
  const toWorld = invertMap(new Float64Array(MAP_SIZE), fromWorld)
  const inWorld = (...point: number[]) => mapPoint(new Float64Array(3), toWorld, Float64Array.from(point))
  const outline = Array.from(goal.reaches, (reach, heading) => {
    const distance = Math.min(reach, goal.range)
    return [...inWorld(eyeX + HEADING_X[heading] * distance, eyeY + HEADING_Y[heading] * distance, eyeZ)]
  })
  const node = Math.round(eyeY) * GRID_SIDE + Math.round(eyeX)
  const levelOf = (heights: Float32Array) => dot(compass.up, inWorld(eyeX, eyeY, heights[node]))
  return { outline, ground: levelOf(goal.floors), top: levelOf(goal.tops) }
}
