/** Left, bottom, right and top. */
export type Box = [number, number, number, number]

export const emptyBox = (): Box => [Infinity, Infinity, -Infinity, -Infinity]

export function growBox(box: Box, x: number, y: number, margin = 0): void {
  box[0] = Math.min(box[0], x - margin)
  box[1] = Math.min(box[1], y - margin)
  box[2] = Math.max(box[2], x + margin)
  box[3] = Math.max(box[3], y + margin)
}

/** Out to whole numbers. */
export const widened = (box: Box, margin: number) =>
  box.map((edge, i) => (i < 2 ? Math.floor(edge - margin) : Math.ceil(edge + margin))) as Box

/** Rows of evenly spaced nodes on a plan. An array with a value for each node is a field. */
export class Lattice {
  readonly size: number

  constructor(
    readonly left: number,
    readonly bottom: number,
    readonly step: number,
    readonly columns: number,
    readonly rows: number,
  ) {
    this.size = columns * rows
  }

  static over([left, bottom, right, top]: Box, step: number): Lattice {
    return new Lattice(left, bottom, step, Math.ceil((right - left) / step) + 1, Math.ceil((top - bottom) / step) + 1)
  }

  /** The same, with a further node between each two. */
  halved(): Lattice {
    return new Lattice(this.left, this.bottom, this.step / 2, 2 * this.columns - 1, 2 * this.rows - 1)
  }

  xOf(column: number): number {
    return this.left + column * this.step
  }

  yOf(row: number): number {
    return this.bottom + row * this.step
  }

  nodeNear(x: number, y: number): number {
    const column = Math.max(0, Math.min(this.columns - 1, Math.round((x - this.left) / this.step)))
    return column + this.columns * Math.max(0, Math.min(this.rows - 1, Math.round((y - this.bottom) / this.step)))
  }
}
