// A lattice is a rectangle of cells, which are numbered row by row. Nothing here knows about rooms.
import { lesser } from '../spatial/numbers'
import { each, keepCompiled, repeat, type Work } from '../survey/work'

/** A value, or a yes or no, for each cell. */
export type Field = Float32Array
export type CellMask = Uint8Array

/** A distance that is longer than any within a lattice. */
export const FAR = 1e4

export type Place = [number, number]
/** The first column and row, and the last. */
export type Box = [number, number, number, number]

/** Lists the places in a box, row by row. */
export const listPlaces = ([left, bottom, right, top]: Box, across = right - left + 1) =>
  Array.from({ length: across * (top - bottom + 1) }, (_, i): Place => [
    left + (i % across),
    bottom + Math.floor(i / across),
  ])

const DIAGONAL = Math.SQRT2
const KNIGHT = Math.sqrt(5)

/** The cells that a flood fill still has to expand. No cell may be added twice. */
export class CellQueue {
  readonly cells: Int32Array
  count = 0

  constructor(most: number) {
    this.cells = new Int32Array(most)
  }

  add(cell: number): void {
    this.cells[this.count++] = cell
  }
}

export class Lattice {
  readonly count: number

  constructor(
    readonly columns: number,
    readonly rows: number,
  ) {
    this.count = columns * rows
  }

  columnOf(cell: number): number {
    return cell % this.columns
  }

  rowOf(cell: number): number {
    return (cell / this.columns) | 0
  }

  /** Returns −1 for a place outside the lattice. */
  cellAt(x: number, y: number): number {
    return x >= 0 && y >= 0 && x < this.columns && y < this.rows ? (y | 0) * this.columns + (x | 0) : -1
  }

  /** The same for a place in an array. Code that runs in every frame uses it, because passing fractions may allocate. */
  cellUnder(place: Float64Array): number {
    return this.cellAt(Math.floor(place[0]) | 0, Math.floor(place[1]) | 0)
  }

  newField(): Field {
    return new Float32Array(this.count)
  }

  newMask(): CellMask {
    return new Uint8Array(this.count)
  }

  /** `reads` is how many values one visit reads, for the budget. */
  each(visit: (cell: number, x: number, y: number) => void, reads = 1): Work {
    const { columns } = this
    const visitRow = (y: number) => {
      for (let x = 0, cell = y * columns; x < columns; x++, cell++) visit(cell, x, y)
    }
    keepCompiled(visit)
    return each(this.rows, visitRow, reads * columns, columns)
  }

  *where(test: (cell: number) => boolean | number, reads = 1): Work<CellMask> {
    const { columns } = this
    const mask = this.newMask()
    const testRow = (y: number) => {
      for (let cell = y * columns, end = cell + columns; cell < end; cell++) if (test(cell)) mask[cell] = 1
    }
    keepCompiled(test)
    yield* each(this.rows, testRow, reads * columns, columns)
    return mask
  }

  /** Visits each pair of cells that share a side and differ in a value, once. NaN equals only NaN. */
  eachBorder(values: Field | Int32Array, visit: (cell: number, next: number) => void): Work {
    const { columns, rows } = this
    const visitRow = (y: number) => {
      for (let cell = y * columns, last = cell + columns - 1; cell <= last; cell++) {
        if (cell < last && differ(values[cell], values[cell + 1])) visit(cell, cell + 1)
        if (y < rows - 1 && differ(values[cell], values[cell + columns])) visit(cell, cell + columns)
      }
    }
    keepCompiled(visit)
    return each(rows, visitRow, 4 * columns)
  }

  /** A breadth-first flood fill from the cells of a queue. `enter` returns true if it claims a neighbour. */
  flood(queue: CellQueue, enter: (from: number, to: number) => boolean): Work {
    const { columns, count } = this
    let next = 0
    const step = () => {
      if (next === queue.count) return false
      const cell = queue.cells[next++]
      const x = cell % columns
      if (x > 0 && enter(cell, cell - 1)) queue.add(cell - 1)
      if (x < columns - 1 && enter(cell, cell + 1)) queue.add(cell + 1)
      if (cell >= columns && enter(cell, cell - columns)) queue.add(cell - columns)
      if (cell + columns < count && enter(cell, cell + columns)) queue.add(cell + columns)
      return true
    }
    keepCompiled(enter)
    return repeat(step, 8, 5)
  }

  /** Replaces each NaN with the nearest value, along steps that `mayStep` allows. */
  *spread(values: Field, mayStep?: (from: number, to: number) => boolean): Work {
    const queue = new CellQueue(this.count)
    const isListed = this.newMask()
    yield* this.eachBorder(values, (a, b) => {
      const known = Number.isNaN(values[a]) ? b : Number.isNaN(values[b]) ? a : -1
      if (known < 0 || isListed[known]) return
      isListed[known] = 1
      queue.add(known)
    })
    yield* this.flood(queue, (from, to) => {
      if (!Number.isNaN(values[to]) || (mayStep && !mayStep(from, to))) return false
      values[to] = values[from]
      return true
    })
  }

  /** Lowers a non-negative field until it rises by at most `slope` per cell. Nothing passes through `barriers`. */
  *limitSlope(values: Field, slope: number, barriers?: CellMask): Work {
    const { columns, rows } = this
    for (const way of [1, -1]) {
      const sweep = (n: number) => this.sweepRow(values, way > 0 ? n : rows - 1 - n, way, slope, barriers)
      yield* each(rows, sweep, 4 * columns)
    }
  }

  *distanceTo(mask: CellMask, wanted = 1, barriers?: CellMask): Work<Field> {
    const distances = this.newField()
    const startRow = (y: number) => {
      for (let cell = y * this.columns, end = cell + this.columns; cell < end; cell++)
        if (mask[cell] !== wanted) distances[cell] = FAR
    }
    yield* each(this.rows, startRow, 1.5 * this.columns)
    yield* this.limitSlope(distances, 1, barriers)
    return distances
  }

  /** Gives each cell the mean of the nine around it, in place. */
  *blur(values: Field): Work {
    const { columns, rows } = this
    yield* each(rows, (row) => blurLine(values, row * columns, 1, columns), 2 * columns)
    yield* each(columns, (column) => blurLine(values, column, columns, rows), 2 * rows)
  }

  /** Dilates a mask by the eight neighbours of each of its cells. */
  *widen(mask: CellMask): Work<CellMask> {
    const { columns, rows } = this
    const wide = this.newMask()
    const widenRow = (y: number) => {
      const row = y * columns
      const before = y > 0 ? row - columns : row
      const after = y < rows - 1 ? row + columns : row
      for (let x = 0; x < columns; x++) {
        if (!(mask[before + x] | mask[row + x] | mask[after + x])) continue
        wide[row + x] = wide[row + (x > 0 ? x - 1 : x)] = wide[row + (x < columns - 1 ? x + 1 : x)] = 1
      }
    }
    yield* each(rows, widenRow, 2 * columns)
    return wide
  }

  /** One pass of a chamfer transform. Off the lattice it reads the nearest cell, which then only seems further away. */
  private sweepRow(values: Field, y: number, way: number, slope: number, barriers: CellMask | undefined): void {
    const { columns, rows } = this
    const last = columns - 1
    const row = y * columns
    const before = Math.max(0, Math.min(rows - 1, y - way)) * columns
    const twoBefore = Math.max(0, Math.min(rows - 1, y - 2 * way)) * columns
    for (let n = 0, x = way > 0 ? 0 : last; n < columns; n++, x += way) {
      if (values[row + x] === 0 || (barriers !== undefined && barriers[row + x])) continue
      const left = x > 0 ? x - 1 : 0
      const right = x < last ? x + 1 : last
      const straight = lesser(values[row + (way > 0 ? left : right)], values[before + x])
      let least = lesser(straight + slope, lesser(values[before + left], values[before + right]) + DIAGONAL * slope)
      if (barriers === undefined) {
        const wide = lesser(values[before + (x > 1 ? x - 2 : 0)], values[before + (x < last - 1 ? x + 2 : last)])
        least = lesser(
          least,
          lesser(wide, lesser(values[twoBefore + left], values[twoBefore + right])) + KNIGHT * slope,
        )
      }
      if (least < values[row + x]) values[row + x] = least
    }
  }
}

const differ = (a: number, b: number) => a !== b && (a === a || b === b)

function blurLine(values: Field, first: number, stride: number, length: number): void {
  let before = values[first]
  for (let n = 0, at = first; n < length; n++, at += stride) {
    const own = values[at]
    values[at] = (before + own + (n < length - 1 ? values[at + stride] : own)) / 3
    before = own
  }
}
