// An outline is a closed loop of corners, with its inside on the left. A loop that runs the other way is a hole.
import { eachRow, type Work } from '../work'
import { Drawing } from './drawing'
import { type Box, emptyBox, growBox, type Lattice } from './lattice'

export type Corner = readonly [number, number]
export type Outline = readonly Corner[]

/** East, north, west and south. */
const STEP_X = [1, 0, -1, 0]
const STEP_Y = [0, 1, 0, -1]

export const lengthBetween = (a: Corner, b: Corner) => Math.hypot(b[0] - a[0], b[1] - a[1])

export const edgesOf = (outline: Outline) => outline.map((a, i) => [a, outline[(i + 1) % outline.length]] as const)

export function boxOf(outlines: readonly Outline[], margin = 0, box = emptyBox()): Box {
  for (const outline of outlines) for (const [x, y] of outline) growBox(box, x, y, margin)
  return box
}

/**
 * Follows the borders of a set of whole-numbered nodes within a box. `cornerAt` gives a corner for each node on the
 * border, and the step from it to a neighbour outside.
 */
export function* traceOutlines(
  [left, bottom, right, top]: Box,
  isInside: (x: number, y: number) => boolean,
  cornerAt: (x: number, y: number, outX: number, outY: number) => Corner,
): Work<Outline[]> {
  const columns = right - left + 1
  const has = (x: number, y: number) => x >= left && x <= right && y >= bottom && y <= top && isInside(x, y)
  // Every loop has nodes whose western neighbour is outside.
  const isWestDone = new Uint8Array(columns * (top - bottom + 1))
  const outlines: Outline[] = []
  const follow = (x: number, y: number) => {
    const corners: Corner[] = []
    for (let out = 2; out !== 2 || !isWestDone[(y - bottom) * columns + x - left]++;) {
      corners.push(cornerAt(x, y, STEP_X[out], STEP_Y[out]))
      const ahead = (out + 1) % 4
      if (!has(x + STEP_X[ahead], y + STEP_Y[ahead])) {
        out = ahead
        continue
      }
      x += STEP_X[ahead]
      y += STEP_Y[ahead]
      if (!has(x + STEP_X[out], y + STEP_Y[out])) continue
      x += STEP_X[out]
      y += STEP_Y[out]
      out = (out + 3) % 4
    }
    if (corners.length > 0) outlines.push(corners)
    return corners.length
  }
  for (let y = bottom; y <= top; y++) {
    let steps = columns
    for (let x = left; x <= right; x++) if (isInside(x, y) && !has(x - 1, y)) steps += 10 * follow(x, y)
    yield steps
  }
  return outlines
}

/** Keeps the corners without which the outline would move by more than `tolerance` (Douglas and Peucker, 1973). */
export function simplify(outline: Outline, tolerance: number): Outline {
  const farthestFrom = (from: Corner) =>
    outline.reduce(
      (best, corner, i) => (lengthBetween(from, corner) > lengthBetween(from, outline[best]) ? i : best),
      0,
    )
  const at = (i: number) => outline[i % outline.length]
  const keepBetween = (first: number, last: number): Corner[] => {
    const [x, y] = at(first)
    const [runX, runY] = [at(last)[0] - x, at(last)[1] - y]
    let worst = first
    let most = tolerance * Math.hypot(runX, runY)
    for (let i = first + 1; i < last; i++) {
      const off = Math.abs((at(i)[0] - x) * runY - (at(i)[1] - y) * runX)
      if (off > most) [worst, most] = [i, off]
    }
    return worst === first ? [at(first)] : [...keepBetween(first, worst), ...keepBetween(worst, last)]
  }
  const start = farthestFrom(outline[0])
  const opposite = farthestFrom(outline[start])
  const middle = opposite < start ? opposite + outline.length : opposite
  return [...keepBetween(start, middle), ...keepBetween(middle, start + outline.length)]
}

/** Puts a corner in place of each edge that only cuts one off: an edge no longer than `longest`, between two that are. */
export function sharpen(outline: Outline, longest: number): Outline {
  const at = (i: number) => outline[(i + outline.length) % outline.length]
  const isShort = (i: number) => lengthBetween(at(i), at(i + 1)) <= longest
  const cornerFor = (i: number): Corner | undefined => {
    if (!isShort(i) || isShort(i - 1) || isShort(i + 1)) return undefined
    const [[ax, ay], [bx, by], [cx, cy], [dx, dy]] = [at(i - 1), at(i), at(i + 1), at(i + 2)]
    const past = ((cx - bx) * (dy - cy) - (cy - by) * (dx - cx)) / ((bx - ax) * (dy - cy) - (by - ay) * (dx - cx))
    const corner = [bx + past * (bx - ax), by + past * (by - ay)] as const
    return lengthBetween(corner, at(i)) + lengthBetween(corner, at(i + 1)) < 1.5 * lengthBetween(at(i), at(i + 1))
      ? corner
      : undefined
  }
  return outline.flatMap((corner, i) => (cornerFor(i - 1) ? [] : [cornerFor(i) ?? corner]))
}

/** How far inside the outlines each node is, in steps of the lattice. It is negative outside, and ends at the reach. */
export function* depthsIn(outlines: readonly Outline[], lattice: Lattice, reach: number): Work<Float32Array> {
  const drawing = new Drawing(lattice, reach)
  yield* drawing.draw(outlines.flatMap((outline) => edgesOf(outline).flatMap(([a, b]) => [...a, ...b, 1, 0])))
  const { distances, windings } = drawing
  const { columns, rows } = lattice
  yield* eachRow(rows, columns / 4, (row) => {
    for (let node = row * columns, around = 0; node < (row + 1) * columns; node++)
      if ((around += windings[node]) <= 0) distances[node] *= -1
  })
  return distances
}
