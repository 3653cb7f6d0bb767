import { eachRow, type Work } from '../work'
import type { Lattice } from './lattice'

/** A field whose values a function gives. `steps` is the cost of one. */
export function* fieldOf(
  { size, columns, rows }: Lattice,
  valueAt: (node: number, column: number, row: number) => number,
  steps = 0.5,
): Work<Float32Array> {
  const field = new Float32Array(size)
  yield* eachRow(rows, columns * steps, (row) => {
    for (let column = 0, node = row * columns; column < columns; column++, node++)
      field[node] = valueAt(node, column, row)
  })
  return field
}

/** For each node, the least value within a square of `radius` nodes round it. */
export function* leastWithin(lattice: Lattice, field: Float32Array, radius: number): Work<Float32Array> {
  const along = (values: Float32Array, stride: number) =>
    fieldOf(
      lattice,
      (node) => {
        let least = values[node]
        for (
          let at = Math.max(node % stride, node - radius * stride);
          at <= Math.min(node + radius * stride, lattice.size - 1);
          at += stride
        )
          if (values[at] < least) least = values[at]
        return least
      },
      1,
    )
  return yield* along(yield* along(field, 1), lattice.columns)
}
