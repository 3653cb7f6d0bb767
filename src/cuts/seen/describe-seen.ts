import { dot } from '../../spatial/compass'
import { chainMaps, invertMap, MAP_SIZE, mapPoint } from '../../survey/rows'
import type { State } from '../../world/state'
import { HEADING_X, HEADING_Y } from './headings'
import type { SeenGoal } from './seen-goal'
import type { SeenSearch } from './seen-search'
import { GRID_SIDE } from './seen-volume'

function inWorld({ carrier, fromCarrier }: SeenGoal, ...point: number[]): Float64Array {
  const fromWorld = chainMaps(new Float64Array(MAP_SIZE), carrier.fromWorld, fromCarrier)
  return mapPoint(new Float64Array(3), invertMap(new Float64Array(MAP_SIZE), fromWorld), Float64Array.from(point))
}

export function describeSeen({ compass }: State, { goal, outlined }: SeenSearch) {
  const [x, y, z] = outlined.eye
  const outline = Array.from(outlined.reaches, (reach, heading) => {
    const distance = Math.min(reach, outlined.range)
    return [...inWorld(outlined, x + HEADING_X[heading] * distance, y + HEADING_Y[heading] * distance, z)]
  })
  const [column, row] = goal.eye
  const node = Math.round(row) * GRID_SIDE + Math.round(column)
  const levelOf = (heights: Float32Array) => dot(compass.up, inWorld(goal, column, row, heights[node]))
  return { outline, ground: levelOf(goal.floors), top: levelOf(goal.tops) }
}
