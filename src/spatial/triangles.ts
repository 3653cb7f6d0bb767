import { BOUNDS_SIZE, TO_MAX } from './bounds'
import type { IndexedTriangles } from './mesh-source'
import { Tree } from './tree'
import { buildTree } from './tree-build'
import { buildTreeQuickly } from './tree-build-quick'

/** Three corners of x, y, z. */
export const TRIANGLE_SIZE = 9
const PACKED_RANGE = 8

/** Triangles as rays need them: each with its own corners, in a search tree. */
export class Triangles {
  readonly count: number
  readonly corners: Float32Array
  readonly tree: Tree

  /** A tree that is built quickly takes a fraction of the time, and is a little slower to search. */
  constructor({ points, indices }: IndexedTriangles, isBuiltQuickly: boolean) {
    this.count = indices.length / 3
    this.corners = listCorners(points, indices)
    this.tree = new Tree(this.count)
    const bounds = measureTriangles(this.corners)
    if (isBuiltQuickly) buildTreeQuickly(this.tree, bounds)
    else
      buildTree(
        this.tree,
        Int32Array.from({ length: this.count }, (_, i) => i),
        bounds,
        PACKED_RANGE,
      )
    this.tree.trim()
  }
}

function listCorners(points: Float32Array, indices: Int32Array): Float32Array {
  const corners = new Float32Array(indices.length * 3)
  for (let corner = 0; corner < indices.length; corner++) {
    const from = indices[corner] * 3
    corners[corner * 3] = points[from]
    corners[corner * 3 + 1] = points[from + 1]
    corners[corner * 3 + 2] = points[from + 2]
  }
  return corners
}

function measureTriangles(corners: Float32Array): Float32Array {
  const bounds = new Float32Array((corners.length / TRIANGLE_SIZE) * BOUNDS_SIZE)
  for (let first = 0, to = 0; first < corners.length; first += TRIANGLE_SIZE, to += BOUNDS_SIZE) {
    for (let axis = 0; axis < 3; axis++) {
      const a = corners[first + axis]
      const b = corners[first + axis + 3]
      const c = corners[first + axis + 6]
      bounds[to + axis] = Math.min(a, b, c)
      bounds[to + axis + TO_MAX] = Math.max(a, b, c)
    }
  }
  return bounds
}
