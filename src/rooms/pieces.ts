// The connected pieces of a lattice's cells, and sums over them.
import type { Work } from '../survey/work'
import type { Box, Lattice } from './lattice'

/** Sets of cells that are joined one pair at a time. */
export class Sets {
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

  /** In cells, along the longer side of its box. */
  extentOf(number: number): number {
    const box = this.boxes[number]
    return Math.max(box[2] - box[0], box[3] - box[1]) + 1
  }

  touchesEdge(number: number): boolean {
    const box = this.boxes[number]
    return box[0] === 0 || box[1] === 0 || box[2] === this.lattice.columns - 1 || box[3] === this.lattice.rows - 1
  }

  /** By number: the sum of a whole number over a piece's cells. */
  *sum(valueAt: (cell: number) => number | boolean): Work<Int32Array> {
    const { numbers } = this
    const sums = new Int32Array(this.areas.length)
    yield* this.lattice.each((cell) => void (numbers[cell] > 0 && (sums[numbers[cell]] += +valueAt(cell))))
    return sums
  }
}

/** Neighbours are in one piece if they are of the same kind. Cells of kind 0 are in none. */
export function* findPieces(lattice: Lattice, kinds: Uint8Array | Int32Array): Work<Pieces> {
  const { columns } = lattice
  const pieces = new Pieces(lattice)
  const { numbers, boxes, areas } = pieces
  const sets = new Sets(lattice.count)
  yield* lattice.each((cell) => {
    if (kinds[cell] === 0) return
    if (cell % columns > 0 && kinds[cell - 1] === kinds[cell]) sets.join(sets.rootOf(cell - 1), cell)
    if (cell >= columns && kinds[cell - columns] === kinds[cell])
      sets.join(sets.rootOf(cell - columns), sets.rootOf(cell))
  }, 2)
  yield* lattice.each((cell) => {
    if (kinds[cell] === 0) return
    const x = cell % columns
    const y = (cell / columns) | 0
    const root = sets.rootOf(cell)
    if (numbers[root] === 0) numbers[root] = Math.min(areas.push(0), boxes.push([x, y, x, y])) - 1
    areas[(numbers[cell] = numbers[root])]++
    includeInBox(boxes[numbers[cell]], x, y)
  }, 2)
  return pieces
}

export function includeInBox(box: Box, x: number, y: number): void {
  if (x < box[0]) box[0] = x
  if (y < box[1]) box[1] = y
  if (x > box[2]) box[2] = x
  if (y > box[3]) box[3] = y
}
