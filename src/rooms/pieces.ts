// The connected pieces of a lattice's cells, and sums over them.
import { each, keepCompiled, type Work } from '../survey/work'
import type { Box, Lattice } from './lattice'

/** Union-find over cells. */
export class DisjointSets {
  /** One more than the cell that each has been joined to, or 0. */
  private readonly parents: Int32Array

  constructor(count: number) {
    this.parents = new Int32Array(count)
  }

  rootOf(cell: number): number {
    const { parents } = this
    let root = cell
    while (parents[root] !== 0) root = parents[root] - 1
    while (cell !== root) {
      const next = parents[cell] - 1
      parents[cell] = root + 1
      cell = next
    }
    return root
  }

  /** Both must be roots. */
  join(root: number, other: number): void {
    if (root !== other) this.parents[other] = root + 1
  }
}

export class Pieces {
  /** By cell: the number of its piece, counted from 1, or 0. */
  readonly numbers: Int32Array
  /** By number. */
  readonly boxes: Box[] = [[0, 0, 0, 0]]
  readonly areas = [0]

  constructor(private readonly lattice: Lattice) {
    this.numbers = new Int32Array(lattice.count)
  }

  /** The length in cells of the longer side of a piece's bounding box. */
  extentOf(number: number): number {
    const box = this.boxes[number]
    return Math.max(box[2] - box[0], box[3] - box[1]) + 1
  }

  touchesEdge(number: number): boolean {
    const box = this.boxes[number]
    return box[0] === 0 || box[1] === 0 || box[2] === this.lattice.columns - 1 || box[3] === this.lattice.rows - 1
  }

  /** By number: the sum of an integer over a piece's cells. */
  *sum(valueAt: (cell: number) => number | boolean): Work<Int32Array> {
    const { numbers } = this
    const sums = new Int32Array(this.areas.length)
    const { columns, rows } = this.lattice
    const sumRow = (y: number) => {
      for (let cell = y * columns, end = cell + columns; cell < end; cell++)
        if (numbers[cell] > 0) sums[numbers[cell]] += +valueAt(cell)
    }
    keepCompiled(valueAt)
    yield* each(rows, sumRow, columns, this.areas.reduce((sum, area) => sum + area) / rows)
    return sums
  }
}

/** Neighbours are in one piece if they are of the same kind. Cells of kind 0 are in none. */
export function* findPieces(lattice: Lattice, kinds: Uint8Array | Int32Array): Work<Pieces> {
  const { columns, rows } = lattice
  const pieces = new Pieces(lattice)
  const { numbers, boxes, areas } = pieces
  // A run is a row of neighbouring cells of one kind. Its first cell identifies it.
  const sets = new DisjointSets(lattice.count)
  const endOfRun = (first: number, rowEnd: number) => {
    let end = first + 1
    while (end < rowEnd && kinds[end] === kinds[first]) end++
    return end
  }
  const joinRow = (y: number) => {
    for (let first = y * columns, rowEnd = first + columns, end: number; first < rowEnd; first = end) {
      end = endOfRun(first, rowEnd)
      for (let cell = first, joined = -1; cell < end && kinds[first] !== 0; cell++) {
        numbers[cell] = first
        if (y === 0 || kinds[cell - columns] !== kinds[first] || numbers[cell - columns] === joined) continue
        sets.join(sets.rootOf((joined = numbers[cell - columns])), sets.rootOf(first))
      }
    }
  }
  const numbersOfRoots = new Map<number, number>()
  const numberRow = (y: number) => {
    for (let first = y * columns, rowEnd = first + columns, end: number; first < rowEnd; first = end) {
      end = endOfRun(first, rowEnd)
      if (kinds[first] === 0) continue
      const x = first - y * columns
      const root = sets.rootOf(first)
      const number = numbersOfRoots.get(root) ?? areas.push(0) - 1
      numbersOfRoots.set(root, number)
      numbers.fill(number, first, end)
      areas[number] += end - first
      includeInBox((boxes[number] ??= [x, y, x, y]), x, y)
      includeInBox(boxes[number], x + end - first - 1, y)
    }
  }
  yield* each(rows, joinRow, 3 * columns)
  yield* each(rows, numberRow, 2 * columns)
  return pieces
}

export function includeInBox(box: Box, x: number, y: number): void {
  if (x < box[0]) box[0] = x
  if (y < box[1]) box[1] = y
  if (x > box[2]) box[2] = x
  if (y > box[3]) box[3] = y
}
