// Finds how high a triangle is in each column that it meets, in a square of columns.
import { greater, lesser } from '../spatial/numbers'
import { TRIANGLE_SIZE } from '../spatial/triangles'
import type { Placement } from './placement'

/** Columns along each side of the square. They are numbered row by row. */
export const SIDE = 16
export const COLUMNS = SIDE * SIDE

/** The current triangle, in cells from the square's corner. Its corners run counter-clockwise. */
export const triangle = new Float64Array(TRIANGLE_SIZE)
/** What `slice` found: the columns that the triangle meets, and its lowest and highest point in each. */
export const slices = {
  count: 0,
  columns: new Uint8Array(COLUMNS),
  lows: new Float64Array(COLUMNS),
  highs: new Float64Array(COLUMNS),
}

/** Clipping by four sides leaves at most seven corners. */
const POLYGON_SIZE = 7 * 3
export const polygon = new Float64Array(POLYGON_SIZE)
const halfClipped = new Float64Array(POLYGON_SIZE)

/** In cells. A triangle or a cluster of triangles that is smaller than this is treated as its bounding box. */
export const SMALLEST = 0.5

/** The bounds of the triangle, whose x is narrowed to each row in turn. */
export const least = new Float64Array(3)
export const most = new Float64Array(3)

export interface Square {
  readonly placement: Placement
  /** The square's first column, and the heights between which triangles are wanted. */
  readonly left: number
  readonly bottom: number
  readonly low: number
  readonly high: number
  /** Whether a small cluster of triangles may be treated as its bounding box, with the normal of one of them. */
  readonly isCoarse: boolean
  /** By column, the lowest and the highest height that is wanted. Parts of a mesh that are outside all of them are skipped. */
  readonly spans?: Float32Array
}

export function readTriangle(corners: Float32Array, first: number, map: Float64Array, isMirrored: boolean): void {
  for (let corner = 0; corner < 3; corner++) {
    const from = first + 3 * (isMirrored ? 2 - corner : corner)
    const x = corners[from]
    const y = corners[from + 1]
    const z = corners[from + 2]
    triangle[3 * corner] = map[0] * x + map[1] * y + map[2] * z + map[3]
    triangle[3 * corner + 1] = map[4] * x + map[5] * y + map[6] * z + map[7]
    triangle[3 * corner + 2] = map[8] * x + map[9] * y + map[10] * z + map[11]
  }
}

/** Fills `slices` for `triangle`, unless it lies outside the heights that are wanted. */
export function slice({ low, high }: Square): void {
  slices.count = 0
  for (let axis = 0; axis < 3; axis++) {
    const a = triangle[axis]
    const b = triangle[axis + 3]
    const c = triangle[axis + 6]
    least[axis] = a < b ? (a < c ? a : c) : b < c ? b : c
    most[axis] = a > b ? (a > c ? a : c) : b > c ? b : c
    if (axis < 2 ? most[axis] < 0 || least[axis] >= SIDE : most[axis] < low || least[axis] > high) return
  }
  if (most[0] - least[0] < SMALLEST && most[1] - least[1] < SMALLEST) return sliceBounds()
  const isLevel = most[2] - least[2] < 1e-4
  const isInOneRow = Math.floor(least[1]) === Math.floor(most[1])
  for (let row = least[1] > 0 ? least[1] | 0 : 0; row <= most[1] && row < SIDE; row++) {
    if (isInOneRow) sliceRow(triangle, 3, row)
    else if (isLevel) sliceLevelRow(row)
    else sliceRow(polygon, clipToStrip(triangle, 3, 1, row), row)
  }
}

/** Fills `slices` for the bounds in `least` and `most`. */
export function sliceBounds(): void {
  slices.count = 0
  for (let row = least[1] > 0 ? least[1] | 0 : 0; row <= most[1] && row < SIDE; row++) addRun(row, 1)
}

/** Adds a row's columns from `least[0]` to `most[0]`. They get the triangle's height range, or for −1 an empty one. */
function addRun(row: number, sign: number): void {
  const { columns, lows, highs } = slices
  const low = sign > 0 ? least[2] : most[2]
  const high = sign > 0 ? most[2] : least[2]
  let { count } = slices
  if (!(least[0] < SIDE)) return
  for (let x = least[0] > 0 ? least[0] | 0 : 0; x <= most[0] && x < SIDE; x++, count++) {
    columns[count] = row * SIDE + x
    lows[count] = low
    highs[count] = high
  }
  slices.count = count
}

/** A fast path for horizontal triangles. Most triangles are floors, which have one height in every column. */
function sliceLevelRow(row: number): void {
  least[0] = Infinity
  most[0] = -Infinity
  for (let at = 0, before = 6; at < 9; before = at, at += 3) {
    const from = triangle[before + 1] < triangle[at + 1] ? before : at
    const to = before + at - from
    if (triangle[to + 1] < row || triangle[from + 1] > row + 1) continue
    const run = (triangle[to] - triangle[from]) / (triangle[to + 1] - triangle[from + 1])
    const enters = triangle[from + 1] < row ? triangle[from] + run * (row - triangle[from + 1]) : triangle[from]
    const leaves = triangle[to + 1] > row + 1 ? triangle[from] + run * (row + 1 - triangle[from + 1]) : triangle[to]
    least[0] = lesser(least[0], lesser(enters, leaves))
    most[0] = greater(most[0], greater(enters, leaves))
  }
  addRun(row, 1)
}

/** A flat polygon is highest and lowest in a column somewhere on its edges, so only those are walked. */
function sliceRow(points: Float64Array, corners: number, row: number): void {
  const { lows, highs, count } = slices
  least[0] = Infinity
  most[0] = -Infinity
  for (let at = 0; at < 3 * corners; at += 3) {
    least[0] = lesser(least[0], points[at])
    most[0] = greater(most[0], points[at])
  }
  addRun(row, -1)
  if (slices.count === count) return
  const offset = count - (slices.columns[count] - row * SIDE)
  for (let at = 0, before = 3 * corners - 3; at < 3 * corners; before = at, at += 3) {
    const from = points[before] < points[at] ? before : at
    const to = before + at - from
    const slope = (points[to + 2] - points[from + 2]) / (points[to] - points[from])
    for (let x = lesser(SIDE, greater(0, points[from])) | 0; x <= points[to] && x < SIDE; x++) {
      const enters = x > points[from] ? points[from + 2] + slope * (x - points[from]) : points[from + 2]
      const leaves = x + 1 < points[to] ? points[from + 2] + slope * (x + 1 - points[from]) : points[to + 2]
      lows[offset + x] = lesser(lows[offset + x], lesser(enters, leaves))
      highs[offset + x] = greater(highs[offset + x], greater(enters, leaves))
    }
  }
}

/** Leaves in `polygon` the part of the triangle that is within one column. Returns the number of its corners. */
export const clipToColumn = (x: number, y: number) => clipToStrip(polygon, clipToStrip(triangle, 3, 1, y), 0, x)

const clipToStrip = (points: Float64Array, corners: number, axis: number, from: number) =>
  clip(polygon, halfClipped, clip(halfClipped, points, corners, axis, from, 1), axis, from + 1, -1)

function clip(out: Float64Array, points: Float64Array, corners: number, axis: number, at: number, side: number) {
  let size = 0
  for (let to = 0, from = 3 * corners - 3; to < 3 * corners; from = to, to += 3) {
    const before = (points[from + axis] - at) * side
    const after = (points[to + axis] - at) * side
    if (before >= 0 !== after >= 0) {
      const share = before / (before - after)
      for (let i = 0; i < 3; i++) out[size++] = points[from + i] + share * (points[to + i] - points[from + i])
    }
    if (after >= 0) for (let i = 0; i < 3; i++) out[size++] = points[to + i]
  }
  return (size / 3) | 0
}
