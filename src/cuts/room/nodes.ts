import { type Box, type Field, Lattice } from '../../rooms/lattice'
import { each, keepCompiled, type Work } from '../../survey/work'

/** A finer lattice over a box of cells. Its points, called nodes, are at each cell's corners, side middles and centre. */
export class NodeLattice extends Lattice {
  private readonly offsets = Int32Array.from({ length: 9 }, (_, i) => Math.floor(i / 3) * this.columns + (i % 3))

  constructor(
    private readonly cells: Lattice,
    readonly crop: Box,
  ) {
    super(2 * (crop[2] - crop[0]) + 3, 2 * (crop[3] - crop[1]) + 3)
  }

  /** The cell that a node belongs to. A node on a border belongs to the cell that starts there. */
  cellOf(node: number): number {
    const { crop } = this
    const x = Math.min(crop[2], crop[0] + (this.columnOf(node) >> 1))
    return Math.min(crop[3], crop[1] + (this.rowOf(node) >> 1)) * this.cells.columns + x
  }

  /** The value at a node of a field that is given for the cells. */
  sample(field: Field, node: number): number {
    const west = this.columnOf(node) > 0 ? node - 1 : node
    const south = node < this.columns ? 0 : this.columns
    const sum = field[this.cellOf(node)] + field[this.cellOf(west)]
    return (sum + field[this.cellOf(node - south)] + field[this.cellOf(west - south)]) / 4
  }

  /** Visits each cell of the box, with its first node. */
  eachCell(visit: (cell: number, first: number, x: number, y: number) => void, reads: number): Work {
    const { crop, cells, columns } = this
    const across = crop[2] - crop[0] + 1
    const visitRow = (row: number) => {
      const y = crop[1] + row
      for (let x = crop[0], first = 2 * row * columns; x <= crop[2]; x++, first += 2)
        visit(y * cells.columns + x, first, x, y)
    }
    keepCompiled(visit)
    return each(crop[3] - crop[1] + 1, visitRow, reads * across, across)
  }

  holds(cell: number): boolean {
    const { crop, cells } = this
    const [x, y] = [cells.columnOf(cell), cells.rowOf(cell)]
    return x >= crop[0] && y >= crop[1] && x <= crop[2] && y <= crop[3]
  }

  firstNodeOf(cell: number): number {
    return 2 * ((this.cells.rowOf(cell) - this.crop[1]) * this.columns + this.cells.columnOf(cell) - this.crop[0])
  }

  /** One of a cell's nine nodes, counted row by row from the node `first`. */
  nodeAt(first: number, index: number): number {
    return first + this.offsets[index]
  }
}
