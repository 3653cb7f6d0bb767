import { eachRow, type Work } from '../work'
import type { Lattice } from './lattice'

/** A field whose values a function gives. `steps` is the cost of one. */
export function* fieldOf(
  { size, columns, rows }: Lattice,
  valueAt: (node: number, column: number, row: number) => number,
  steps = 0.75,
): Work<Float32Array> {
  const field = new Float32Array(size)
  yield* eachRow(rows, columns * steps, (row) => {
    for (let column = 0, node = row * columns; column < columns; column++, node++)
      field[node] = valueAt(node, column, row)
  })
  return field
}

/** For each node, the least value within a square of `radius` nodes round it. */
export function* leastWithin({ columns, rows }: Lattice, field: Float32Array, radius: number): Work<Float32Array> {
  const across = new Float32Array(field.length)
  const least = new Float32Array(field.length)
  const steps = (columns * radius) / 3
  yield* eachRow(rows, steps, (row) => takeLeast(across, field, row * columns, columns, 1, radius))
  yield* eachRow(rows, steps, (row) => takeLeast(least, across, row * columns, columns, columns, radius))
  return least
}

function takeLeast(
  out: Float32Array,
  field: Float32Array,
  first: number,
  count: number,
  stride: number,
  radius: number,
): void {
  for (let node = first; node < first + count; node++) {
    let least = field[node]
    for (let at = node - radius * stride; at <= node + radius * stride; at += stride)
      if (at >= 0 && at < field.length && field[at] < least) least = field[at]
    out[node] = least
  }
}
