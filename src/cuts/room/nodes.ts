import { type Box, Lattice } from '../../rooms/lattice'

/** A finer lattice over a box of cells, with a node at each cell's corners, at the middles of its sides, and at its centre. */
export class Nodes extends Lattice {
  constructor(
    private readonly cells: Lattice,
    readonly crop: Box,
  ) {
    super(2 * (crop[2] - crop[0]) + 3, 2 * (crop[3] - crop[1]) + 3)
  }

  /** The cell that a node is in, or is the first corner or a side of. */
  cellOf(node: number): number {
    const { crop } = this
    const x = Math.min(crop[2], crop[0] + (this.columnOf(node) >> 1))
    return Math.min(crop[3], crop[1] + (this.rowOf(node) >> 1)) * this.cells.columns + x
  }

  firstNodeOf(cell: number): number {
    return 2 * ((this.cells.rowOf(cell) - this.crop[1]) * this.columns + this.cells.columnOf(cell) - this.crop[0])
  }

  /** Of the nine nodes of a cell, row by row, given its first. */
  nodeAt(first: number, index: number): number {
    return first + ((index / 3) | 0) * this.columns + (index % 3)
  }
}
