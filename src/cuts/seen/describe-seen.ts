import { vec3 } from 'gl-matrix'
import type { State } from '../../world/state'
import { HEADING_X, HEADING_Y } from './headings'
import type { SeenGoal } from './seen-space'
import { GRID_SIDE } from './seen-volume'

export function describeSeen({ compass }: State, goal: SeenGoal) {
  const { eye, cell, zeroLevel } = goal
  const outline = Array.from(goal.reaches, (reach, heading) => {
    const point: number[] = [0, 0, 0]
    const distance = Math.min(reach, goal.range)
    vec3.scale(point, compass.up, zeroLevel + eye[2] * cell)
    vec3.scaleAndAdd(point, point, compass.east, (goal.east + eye[0] + HEADING_X[heading] * distance) * cell)
    vec3.scaleAndAdd(point, point, compass.north, (goal.north + eye[1] + HEADING_Y[heading] * distance) * cell)
    return point
  })
  const node = Math.round(eye[1]) * GRID_SIDE + Math.round(eye[0])
  return { outline, ground: zeroLevel + goal.floors[node] * cell, top: zeroLevel + goal.tops[node] * cell }
}
