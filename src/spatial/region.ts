import { IdList, lengthFor, resized } from './arrays'
import { BOUNDS_SIZE, TO_MAX } from './bounds'
import { AXES_SIZE, type Shapes } from './shapes'
import { firstSlot, isLeaf, itemOf, type Tree } from './tree'
import { TRIANGLE_SIZE, type Triangles } from './triangles'

/** Three rows of four: each gives one coordinate of a point as `a · x + b · y + c · z + d`. */
export const ROW_SIZE = 4
export const Z_ROW = 2 * ROW_SIZE

/** Corners are numbered by their bits: 1 for +x, 2 for +y, 4 for +z. */
const CUBE_CORNERS = [
  0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5,
]
/** The centred unit cube, as the corners of its triangles. */
export const CUBE_POINTS = CUBE_CORNERS.flatMap((corner) => [1, 2, 4].map((bit) => (corner & bit ? 0.5 : -0.5)))
export const CUBE = Float32Array.from(CUBE_POINTS)

const waiting = new IdList()
const leaves = new IdList()
const found = new IdList()

/** A box in its own coordinate space. It lists the shapes that overlap it, and their triangles in that space. */
export class Region {
  readonly fromWorld = new Float64Array(3 * ROW_SIZE)
  readonly low = new Float64Array(3)
  readonly high = new Float64Array(3)
  readonly shapes = new IdList()
  /** The map from the local space of the shape that was last entered. */
  readonly fromShape = new Float64Array(3 * ROW_SIZE)
  corners = new Float64Array(64 * TRIANGLE_SIZE)
  triangleCount = 0
  /** Counts the bounds that its searches test, as a measure of their work. */
  tests = 0

  listShapes(tree: Tree): void {
    this.search(this.shapes, tree, this.fromWorld)
  }

  enter({ axes, origins }: Shapes, id: number): void {
    const { fromWorld, fromShape } = this
    for (let row = 0; row <= Z_ROW; row += ROW_SIZE) {
      const a = fromWorld[row]
      const b = fromWorld[row + 1]
      const c = fromWorld[row + 2]
      for (let axis = 0, at = id * AXES_SIZE; axis < 3; axis++, at += 3)
        fromShape[row + axis] = a * axes[at] + b * axes[at + 1] + c * axes[at + 2]
      fromShape[row + 3] = a * origins[id * 3] + b * origins[id * 3 + 1] + c * origins[id * 3 + 2] + fromWorld[row + 3]
    }
  }

  /** Lists the triangles of the shape that was last entered. Some may lie just outside the region. */
  listTriangles(shapes: Shapes, id: number): void {
    const mesh = shapes.meshOf(id)
    const from = mesh ? mesh.corners : CUBE
    if (mesh) this.searchMesh(found, mesh.triangles)
    const count = (this.triangleCount = mesh ? found.count : CUBE.length / TRIANGLE_SIZE)
    if (count * TRIANGLE_SIZE > this.corners.length)
      this.corners = resized(this.corners, lengthFor(count * TRIANGLE_SIZE, this.corners.length))

    const { corners, fromShape: m } = this
    for (let i = 0, to = 0; i < count; i++) {
      const first = (mesh ? found.ids[i] : i) * TRIANGLE_SIZE
      for (let at = first; at < first + TRIANGLE_SIZE; at += 3, to += 3) {
        const x = from[at]
        const y = from[at + 1]
        const z = from[at + 2]
        corners[to] = m[0] * x + m[1] * y + m[2] * z + m[3]
        corners[to + 1] = m[4] * x + m[5] * y + m[6] * z + m[7]
        corners[to + 2] = m[8] * x + m[9] * y + m[10] * z + m[11]
      }
    }
  }

  /** Whether bounds may overlap the region, once `rows` has mapped them. Height is tested first, as it rejects most. */
  touches(bounds: Float32Array, at: number, rows: Float64Array): boolean {
    const { low, high } = this
    // Twice the middle and twice the half size.
    const x = bounds[at] + bounds[at + TO_MAX]
    const y = bounds[at + 1] + bounds[at + 1 + TO_MAX]
    const z = bounds[at + 2] + bounds[at + 2 + TO_MAX]
    const sizeX = bounds[at + TO_MAX] - bounds[at]
    const sizeY = bounds[at + 1 + TO_MAX] - bounds[at + 1]
    const sizeZ = bounds[at + 2 + TO_MAX] - bounds[at + 2]
    for (let axis = 2, row = Z_ROW; axis >= 0; axis--, row -= ROW_SIZE) {
      const middle = (rows[row] * x + rows[row + 1] * y + rows[row + 2] * z) / 2 + rows[row + 3]
      const half = (Math.abs(rows[row]) * sizeX + Math.abs(rows[row + 1]) * sizeY + Math.abs(rows[row + 2]) * sizeZ) / 2
      if (middle + half < low[axis] || middle - half > high[axis]) return false
    }
    return true
  }

  private searchMesh(out: IdList, { tree, leafStarts }: Triangles): void {
    this.search(leaves, tree, this.fromShape)
    out.count = 0
    for (let i = 0; i < leaves.count; i++) {
      const leaf = leaves.ids[i]
      for (let triangle = leafStarts[leaf]; triangle < leafStarts[leaf + 1]; triangle++) out.push(triangle)
    }
  }

  private search(out: IdList, { bounds, children, childCounts, root }: Tree, rows: Float64Array): void {
    out.count = waiting.count = 0
    waiting.push(root)
    while (waiting.count > 0) {
      const node = waiting.ids[--waiting.count]
      this.tests += childCounts[node]
      for (let slot = firstSlot(node), end = slot + childCounts[node]; slot < end; slot++) {
        if (!this.touches(bounds, slot * BOUNDS_SIZE, rows)) continue
        if (isLeaf(children[slot])) out.push(itemOf(children[slot]))
        else waiting.push(children[slot])
      }
    }
  }
}
