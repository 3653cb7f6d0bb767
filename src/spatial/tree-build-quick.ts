// Triangles that are near each other along a Z-order curve are near each other in space. So one sort along that curve
// yields leaves, and clusters of leaves, with no search at all. Only the clusters, which are few, get the careful build
// of `tree-build`. A code is a place along the curve: the bits of x, y and z in turn.
import { countTo, IdList } from './arrays'
import { BOUNDS_SIZE } from './bounds'
import { type IndexedTriangles, measurePoints } from './mesh-source'
import { asLeaf, FANOUT, type Tree } from './tree'
import { buildTreeOver } from './tree-build'

/** The most triangles in a leaf, and the most leaves in a cluster. */
const LEAF_SIZE = 12
const CLUSTER_SIZE = 64
/** Bits per axis, so that a code has three digits of this many bits. */
const BITS = 10
const STEPS = 1 << BITS
/** More triangles than this at one place of the curve get a finer curve of their own. */
const CROWD_SIZE = 64
/** By step along an axis: its bits, moved to every third place. */
const SPREAD = new Int32Array(STEPS)
for (let step = 1; step < STEPS; step++) SPREAD[step] = (SPREAD[step >> 1] << 3) | (step & 1)

const span = new Float32Array(BOUNDS_SIZE)

/** Reorders the triangles along the curve, and returns their codes. */
export function sortAlongCurve({ points, indices }: IndexedTriangles): Int32Array {
  const { codes, order } = sortCodes(encode(listCentres(points, indices)))
  reorder(indices, order)
  sortCrowds({ points, indices }, codes)
  return codes
}

function reorder(indices: Int32Array, order: Int32Array): void {
  const unsorted = indices.slice()
  for (let i = 0; i < order.length; i++) {
    const from = order[i] * 3
    indices[i * 3] = unsorted[from]
    indices[i * 3 + 1] = unsorted[from + 1]
    indices[i * 3 + 2] = unsorted[from + 2]
  }
}

/** Sorts each crowd again, because one far triangle can squeeze all the others into a single step of the curve. */
function sortCrowds({ points, indices }: IndexedTriangles, codes: Int32Array): void {
  for (let start = 0, end = 0; start < codes.length; start = end) {
    while (end < codes.length && codes[end] === codes[start]) end++
    if (end - start > CROWD_SIZE && end - start < codes.length) {
      sortAlongCurve({ points, indices: indices.subarray(start * 3, end * 3) })
    }
  }
}

/** Returns where each leaf starts, and lastly where the last one ends. */
export function divideIntoLeaves(codes: Int32Array): Int32Array {
  const starts = new IdList()
  divide(codes, 0, codes.length, LEAF_SIZE, (start) => starts.push(start))
  starts.push(codes.length)
  return starts.ids.slice(0, starts.count)
}

/** Replaces the tree's contents with the items 0, 1, 2 and so on, which have these bounds and these rising codes. */
export function buildTreeAlongCurve(tree: Tree, bounds: Float32Array, codes: Int32Array): void {
  tree.clear()
  const builder = new ClusterBuilder(tree, bounds, codes)
  const clusters: number[] = []
  divide(codes, 0, codes.length, CLUSTER_SIZE, (start, end) => clusters.push(builder.createNode(start, end)))
  const clusterBounds = new Float32Array(clusters.length * BOUNDS_SIZE)
  clusters.forEach((node, i) => {
    tree.measureNode(span, node)
    clusterBounds.set(span, i * BOUNDS_SIZE)
  })
  buildTreeOver(tree, Int32Array.from(clusters), clusterBounds, FANOUT)
  tree.itemCount = codes.length
}

class ClusterBuilder {
  constructor(
    private readonly tree: Tree,
    private readonly bounds: Float32Array,
    private readonly codes: Int32Array,
  ) {}

  createNode(start: number, end: number): number {
    const node = this.tree.createNode()
    if (end - start <= FANOUT * FANOUT) {
      const step = end - start <= FANOUT ? 1 : FANOUT
      for (let i = start; i < end; i += step) this.addRange(node, i, Math.min(end, i + step))
    } else {
      const middle = split(this.codes, start, end)
      this.addHalves(node, start, middle)
      this.addHalves(node, middle, end)
    }
    return node
  }

  private addHalves(node: number, start: number, end: number): void {
    if (end - start <= FANOUT * FANOUT) return this.addRange(node, start, end)
    const middle = split(this.codes, start, end)
    this.addRange(node, start, middle)
    this.addRange(node, middle, end)
  }

  private addRange(node: number, start: number, end: number): void {
    if (end - start === 1) return this.tree.appendChild(node, asLeaf(start), this.bounds, start * BOUNDS_SIZE)
    const child = this.createNode(start, end)
    this.tree.measureNode(span, child)
    this.tree.appendChild(node, child, span, 0)
  }
}

/** Splits a range until no part is longer than `most`, and hands over the parts in order. */
function divide(
  codes: Int32Array,
  start: number,
  end: number,
  most: number,
  add: (start: number, end: number) => void,
): void {
  if (end - start > most) {
    const middle = split(codes, start, end)
    divide(codes, start, middle, most, add)
    divide(codes, middle, end, most, add)
  } else if (end > start) {
    add(start, end)
  }
}

/** Where the highest bit in which the codes differ turns to 1: there the curve crosses the middle of their cell. */
function split(codes: Int32Array, start: number, end: number): number {
  if (codes[start] === codes[end - 1]) return (start + end) >> 1
  const bit = 1 << (31 - Math.clz32(codes[start] ^ codes[end - 1]))
  let low = start
  let high = end - 1
  while (high - low > 1) {
    const middle = (low + high) >> 1
    if (codes[middle] & bit) high = middle
    else low = middle
  }
  return high
}

function listCentres(points: Float32Array, indices: Int32Array): Float32Array {
  const centres = new Float32Array(indices.length)
  for (let at = 0; at < indices.length; at += 3) {
    const a = indices[at] * 3
    const b = indices[at + 1] * 3
    const c = indices[at + 2] * 3
    centres[at] = (points[a] + points[b] + points[c]) / 3
    centres[at + 1] = (points[a + 1] + points[b + 1] + points[c + 1]) / 3
    centres[at + 2] = (points[a + 2] + points[b + 2] + points[c + 2]) / 3
  }
  return centres
}

function encode(centres: Float32Array): Int32Array {
  const [minX, minY, minZ, maxX, maxY, maxZ] = measurePoints(centres)
  const stepsPerUnit = (STEPS - 1) / Math.max(maxX - minX, maxY - minY, maxZ - minZ)
  const codes = new Int32Array(centres.length / 3)
  for (let i = 0, at = 0; i < codes.length; i++, at += 3) {
    codes[i] =
      SPREAD[((centres[at] - minX) * stepsPerUnit) | 0] |
      (SPREAD[((centres[at + 1] - minY) * stepsPerUnit) | 0] << 1) |
      (SPREAD[((centres[at + 2] - minZ) * stepsPerUnit) | 0] << 2)
  }
  return codes
}

interface Sorted {
  codes: Int32Array
  /** Where each code was before. */
  order: Int32Array
}

/** A radix sort, from the lowest digit up. */
function sortCodes(codes: Int32Array): Sorted {
  const one = { codes, order: countTo(codes.length) }
  const other = { codes: new Int32Array(codes.length), order: new Int32Array(codes.length) }
  sortByDigit(other, one, 0)
  sortByDigit(one, other, BITS)
  sortByDigit(other, one, 2 * BITS)
  return other
}

function sortByDigit(to: Sorted, { codes, order }: Sorted, shift: number): void {
  const places = new Int32Array(STEPS + 1)
  for (let i = 0; i < codes.length; i++) places[((codes[i] >> shift) & (STEPS - 1)) + 1]++
  for (let digit = 1; digit < STEPS; digit++) places[digit] += places[digit - 1]
  for (let i = 0; i < codes.length; i++) {
    const place = places[(codes[i] >> shift) & (STEPS - 1)]++
    to.codes[place] = codes[i]
    to.order[place] = order[i]
  }
}
