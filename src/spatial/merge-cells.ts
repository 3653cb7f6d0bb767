export interface CellRectangle {
  column: number
  row: number
  columns: number
  rows: number
}

/** Covers the cells that are 1 with rectangles that do not overlap: each as wide, then as deep, as it can be. */
export function mergeCells(cells: Uint8Array, gridColumns: number): CellRectangle[] {
  const rectangles: CellRectangle[] = []
  coverCells(cells, gridColumns, (first, columns, rows) =>
    rectangles.push({ column: first % gridColumns, row: Math.floor(first / gridColumns), columns, rows }),
  )
  return rectangles
}

/** How many rectangles `mergeCells` would give, without the memory that they would take. */
export function countRectangles(cells: Uint8Array, gridColumns: number): number {
  let count = 0
  coverCells(cells, gridColumns, () => count++)
  return count
}

function coverCells(
  cells: Uint8Array,
  gridColumns: number,
  add: (firstCell: number, columns: number, rows: number) => void,
): void {
  const left = cells.slice()
  for (let first = 0; first < left.length; first++) {
    if (!left[first]) continue
    const columns = measureRun(left, first, gridColumns - (first % gridColumns))
    let rows = 0
    for (let start = first; measureRun(left, start, columns) === columns; start += gridColumns, rows++) {
      for (let cell = start; cell < start + columns; cell++) left[cell] = 0
    }
    add(first, columns, rows)
  }
}

/** How many cells from `start` on are 1, up to `most`. */
function measureRun(cells: Uint8Array, start: number, most: number): number {
  let length = 0
  while (length < most && start + length < cells.length && cells[start + length]) length++
  return length
}
