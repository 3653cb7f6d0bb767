export interface CellRectangle {
  column: number
  row: number
  columns: number
  rows: number
}

/** Covers the cells that are 1 with rectangles that do not overlap: each as wide, then as deep, as it can be. */
export function mergeCells(cells: Uint8Array, gridColumns: number): CellRectangle[] {
  const left = cells.slice()
  const rectangles: CellRectangle[] = []
  const isFullRun = (start: number, length: number) =>
    start < left.length && !left.subarray(start, start + length).includes(0)

  for (let first = left.indexOf(1); first >= 0; first = left.indexOf(1, first)) {
    const column = first % gridColumns
    let columns = 1
    while (column + columns < gridColumns && left[first + columns]) columns++
    let rows = 0
    for (let start = first; isFullRun(start, columns); start += gridColumns, rows++)
      left.fill(0, start, start + columns)
    rectangles.push({ column, row: Math.floor(first / gridColumns), columns, rows })
  }
  return rectangles
}
