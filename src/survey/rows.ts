// Affine transforms, called maps here, stored as a `Region` stores them: three rows of four.
import { mat3 } from 'gl-matrix'
import { TO_MAX } from '../spatial/bounds'
import { ROW_SIZE } from '../spatial/region'

export const MAP_SIZE = 3 * ROW_SIZE

/** `out` must not be `point`. */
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

/** The map that does `first` and then `second`. `out` may be `second`. */
export function chainMaps(out: Float64Array, first: Float64Array, second: Float64Array): Float64Array {
  for (let row = 0; row < MAP_SIZE; row += ROW_SIZE) {
    const x = second[row]
    const y = second[row + 1]
    const z = second[row + 2]
    const shift = second[row + 3]
    for (let i = 0; i < ROW_SIZE; i++)
      out[row + i] = x * first[i] + y * first[ROW_SIZE + i] + z * first[2 * ROW_SIZE + i]
    out[row + 3] += shift
  }
  return out
}

const square = new Float64Array(9)

/** `out` must not be `map`. */
export function invertMap(out: Float64Array, map: Float64Array): Float64Array {
  for (let at = 0; at < 3; at++) for (let i = 0; i < 3; i++) square[at * 3 + i] = map[at * ROW_SIZE + i]
  mat3.invert(square, square)
  for (let axis = 0, row = 0; axis < 3; axis++, row += ROW_SIZE) {
    out[row + 3] = 0
    for (let i = 0; i < 3; i++) out[row + 3] -= (out[row + i] = square[axis * 3 + i]) * map[i * ROW_SIZE + 3]
  }
  return out
}

/** Writes the axis-aligned bounds around the transformed `bounds`. */
export function mapBounds(
  out: Float64Array,
  to: number,
  map: Float64Array,
  bounds: ArrayLike<number>,
  at: number,
): void {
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
