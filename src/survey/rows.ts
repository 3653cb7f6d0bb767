// Affine maps as a region holds them: three rows of four.
import { TO_MAX } from '../spatial/bounds'
import { ROW_SIZE } from '../spatial/region'

export const MAP_SIZE = 3 * ROW_SIZE

/** `out` may not be `point`. */
export function mapPoint(out: Float64Array, map: Float64Array, point: Float64Array): Float64Array {
  mapDirection(out, map, point)
  for (let axis = 0; axis < 3; axis++) out[axis] += map[axis * ROW_SIZE + 3]
  return out
}

export function mapDirection(out: Float64Array, map: Float64Array, direction: Float64Array): Float64Array {
  for (let axis = 0, row = 0; axis < 3; axis++, row += ROW_SIZE)
    out[axis] = map[row] * direction[0] + map[row + 1] * direction[1] + map[row + 2] * direction[2]
  return out
}

/** The way back, for a map that only turns and moves. */
export const unmapPoint = (map: Float64Array, point: number[]) =>
  [0, 1, 2].map((axis) =>
    point.reduce((sum, value, row) => sum + map[row * ROW_SIZE + axis] * (value - map[row * ROW_SIZE + 3]), 0),
  )

/** Writes bounds round what a map makes of other bounds. */
export function mapBounds(out: Float64Array, to: number, map: Float64Array, bounds: Float32Array, at: number): void {
  for (let axis = 0, row = 0; axis < 3; axis++, row += ROW_SIZE) {
    let low = map[row + 3]
    let high = low
    for (let i = 0; i < 3; i++) {
      low += Math.min(map[row + i] * bounds[at + i], map[row + i] * bounds[at + i + TO_MAX])
      high += Math.max(map[row + i] * bounds[at + i], map[row + i] * bounds[at + i + TO_MAX])
    }
    out[to + axis] = low
    out[to + axis + TO_MAX] = high
  }
}
