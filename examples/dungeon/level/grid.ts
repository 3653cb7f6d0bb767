export const Cell = Object.freeze({ outside: 0, floor: 1, wall: 2, water: 3, lawn: 4, furniture: 5 })

/** x and z on the ground. The cell in column 3 spans x from 3 to 4. */
export type Spot = [x: number, z: number]

export class Grid {
  readonly cells: Uint8Array

  constructor(
    readonly columns: number,
    readonly rows: number,
  ) {
    this.cells = new Uint8Array(columns * rows)
  }

  at(x: number, z: number): number {
    return x >= 0 && z >= 0 && x < this.columns && z < this.rows ? this.cells[this.indexAt(x, z)] : Cell.outside
  }

  indexAt(x: number, z: number): number {
    return Math.floor(z) * this.columns + Math.floor(x)
  }

  centreOf(index: number): Spot {
    return [(index % this.columns) + 0.5, Math.floor(index / this.columns) + 0.5]
  }

  fill(left: number, top: number, columns: number, rows: number, cell: number): void {
    for (let row = top; row < top + rows; row++)
      this.cells.fill(cell, this.indexAt(left, row), this.indexAt(left + columns, row))
  }

  isWalkable(x: number, z: number): boolean {
    const cell = this.at(x, z)
    return cell === Cell.floor || cell === Cell.lawn
  }

  /** Whether a square that reaches `half` to each side of a spot stands on walkable cells only. */
  hasRoom(x: number, z: number, half: number): boolean {
    return (
      this.isWalkable(x - half, z - half) &&
      this.isWalkable(x + half, z - half) &&
      this.isWalkable(x - half, z + half) &&
      this.isWalkable(x + half, z + half)
    )
  }

  /** The cells that can be walked to from a spot, nearest first. */
  reachableFrom([x, z]: Spot): number[] {
    const found = new Set([this.indexAt(x, z)])
    for (const index of found) {
      const [fromX, fromZ] = this.centreOf(index)
      for (const [dx, dz] of SIDES)
        if (this.isWalkable(fromX + dx, fromZ + dz)) found.add(this.indexAt(fromX + dx, fromZ + dz))
    }
    return [...found]
  }

  /** The cells of the largest area that is connected. */
  largestArea(): number[] {
    const isCounted = new Uint8Array(this.cells.length)
    let largest: number[] = []
    for (const index of this.cells.keys()) {
      if (isCounted[index] || !this.isWalkable(...this.centreOf(index))) continue
      const area = this.reachableFrom(this.centreOf(index))
      for (const each of area) isCounted[each] = 1
      if (area.length > largest.length) largest = area
    }
    return largest
  }
}

export const SIDES: Spot[] = [
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 1],
]

/** Whether `isClear` holds all along a straight line, tried every quarter of a cell. */
export function isClearLine(
  [fromX, fromZ]: Spot,
  [toX, toZ]: Spot,
  isClear: (x: number, z: number) => boolean,
): boolean {
  const steps = Math.ceil(Math.hypot(toX - fromX, toZ - fromZ) * 4)
  for (let step = 1; step <= steps; step++) {
    if (!isClear(fromX + ((toX - fromX) * step) / steps, fromZ + ((toZ - fromZ) * step) / steps)) return false
  }
  return true
}
