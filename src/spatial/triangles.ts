import { countTo } from './arrays'
import { BOUNDS_SIZE, MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z } from './bounds'
import type { IndexedTriangles } from './mesh-source'
import { Tree } from './tree'
import { buildTree } from './tree-build'
import { buildTreeAlongCurve, divideIntoLeaves, sortAlongCurve } from './tree-build-quick'

/** Three corners of x, y, z. */
export const TRIANGLE_SIZE = 9
const PACKED_RANGE = 8

/** Unindexed triangles for ray casts, in a search tree whose items are runs of triangles. */
export class Triangles {
  readonly count: number
  readonly corners: Float32Array
  readonly tree: Tree
  /** By item of the tree: its first triangle. It ends where the next item starts. */
  readonly leafStarts: Int32Array

  /**
   * A tree that is built quickly takes a fraction of the time and memory, and is slower to search. That build reorders
   * the indices that it is given.
   */
  constructor(indexed: IndexedTriangles, isBuiltQuickly: boolean) {
    this.count = indexed.indices.length / 3
    const codes = isBuiltQuickly ? sortAlongCurve(indexed) : undefined
    const leafStarts = (this.leafStarts = codes ? divideIntoLeaves(codes) : countTo(this.count + 1))
    this.corners = listCorners(indexed)
    const bounds = measureLeaves(this.corners, leafStarts)
    this.tree = new Tree(leafStarts.length - 1)
    if (codes)
      buildTreeAlongCurve(
        this.tree,
        bounds,
        leafStarts.subarray(0, -1).map((first) => codes[first]),
      )
    else buildTree(this.tree, countTo(this.count), bounds, PACKED_RANGE)
    this.tree.trim()
  }
}

function listCorners({ points, indices }: IndexedTriangles): Float32Array {
  const corners = new Float32Array(indices.length * 3)
  for (let corner = 0; corner < indices.length; corner++) {
    const from = indices[corner] * 3
    corners[corner * 3] = points[from]
    corners[corner * 3 + 1] = points[from + 1]
    corners[corner * 3 + 2] = points[from + 2]
  }
  return corners
}

function measureLeaves(corners: Float32Array, leafStarts: Int32Array): Float32Array {
  const bounds = new Float32Array((leafStarts.length - 1) * BOUNDS_SIZE)
  for (let leaf = 0, to = 0; to < bounds.length; leaf++, to += BOUNDS_SIZE) {
    const first = leafStarts[leaf] * TRIANGLE_SIZE
    let minX = corners[first]
    let minY = corners[first + 1]
    let minZ = corners[first + 2]
    let maxX = minX
    let maxY = minY
    let maxZ = minZ
    for (let at = first + 3, end = leafStarts[leaf + 1] * TRIANGLE_SIZE; at < end; at += 3) {
      if (corners[at] < minX) minX = corners[at]
      if (corners[at] > maxX) maxX = corners[at]
      if (corners[at + 1] < minY) minY = corners[at + 1]
      if (corners[at + 1] > maxY) maxY = corners[at + 1]
      if (corners[at + 2] < minZ) minZ = corners[at + 2]
      if (corners[at + 2] > maxZ) maxZ = corners[at + 2]
    }
    bounds[to + MIN_X] = minX
    bounds[to + MIN_Y] = minY
    bounds[to + MIN_Z] = minZ
    bounds[to + MAX_X] = maxX
    bounds[to + MAX_Y] = maxY
    bounds[to + MAX_Z] = maxZ
  }
  return bounds
}
