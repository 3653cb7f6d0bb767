// Items that are near each other along a Z-order curve are near each other in space. So one sort along that curve
// yields small clusters with no search at all. Only the clusters, which are few, get the careful build of `tree-build`.
import { IdList } from './arrays'
import { BOUNDS_SIZE, TO_MAX } from './bounds'
import { asLeaf, FANOUT, type Tree } from './tree'
import { buildTreeOver } from './tree-build'

const CLUSTER_SIZE = 64
/** For each axis, so that a code has three such digits. */
const BITS = 10
const STEPS = 1 << BITS
/** By step along an axis: its bits, moved to every third place. */
const SPREAD = new Int32Array(STEPS)
for (let step = 1; step < STEPS; step++) SPREAD[step] = (SPREAD[step >> 1] << 3) | (step & 1)

const span = new Float32Array(BOUNDS_SIZE)

/** Replaces the tree's contents with the items 0, 1, 2 and so on, whose bounds are given. */
export function buildTreeQuickly(tree: Tree, bounds: Float32Array): void {
  tree.clear()
  const count = bounds.length / BOUNDS_SIZE
  const builder = new ClusterBuilder(tree, bounds)
  if (count > 0) builder.addClusters(0, count)
  const clusters = builder.clusters.ids.subarray(0, builder.clusters.count)
  const clusterBounds = new Float32Array(clusters.length * BOUNDS_SIZE)
  clusters.forEach((node, i) => {
    tree.measureNode(span, node)
    clusterBounds.set(span, i * BOUNDS_SIZE)
  })
  buildTreeOver(tree, clusters, clusterBounds, FANOUT)
  tree.itemCount = count
}

class ClusterBuilder {
  /** The top node of each. */
  readonly clusters = new IdList()
  private readonly items: Int32Array
  /** In the order of `items`: the place along the curve. */
  private readonly codes: Int32Array

  constructor(
    private readonly tree: Tree,
    private readonly bounds: Float32Array,
  ) {
    this.items = new Int32Array(bounds.length / BOUNDS_SIZE)
    for (let item = 0; item < this.items.length; item++) this.items[item] = item
    this.codes = new Int32Array(this.items.length)
  }

  addClusters(start: number, end: number): void {
    // Items that the curve so far cannot tell apart, as all are at first, get a curve of their own.
    if (this.codes[start] === this.codes[end - 1] && end - start > FANOUT) this.sort(start, end)
    if (end - start <= CLUSTER_SIZE) return this.clusters.push(this.createNode(start, end))
    const cut = this.split(start, end)
    this.addClusters(start, cut)
    this.addClusters(cut, end)
  }

  private createNode(start: number, end: number): number {
    const node = this.tree.createNode()
    if (end - start <= FANOUT * FANOUT) {
      const step = end - start <= FANOUT ? 1 : FANOUT
      for (let i = start; i < end; i += step) this.addRange(node, i, Math.min(end, i + step))
    } else {
      const middle = this.split(start, end)
      this.addHalves(node, start, middle)
      this.addHalves(node, middle, end)
    }
    return node
  }

  private addHalves(node: number, start: number, end: number): void {
    if (end - start <= FANOUT * FANOUT) return this.addRange(node, start, end)
    const middle = this.split(start, end)
    this.addRange(node, start, middle)
    this.addRange(node, middle, end)
  }

  private addRange(node: number, start: number, end: number): void {
    const { tree, items } = this
    if (end - start === 1) return tree.appendChild(node, asLeaf(items[start]), this.bounds, items[start] * BOUNDS_SIZE)
    const child = this.createNode(start, end)
    tree.measureNode(span, child)
    tree.appendChild(node, child, span, 0)
  }

  /** Where the highest bit in which the codes differ turns to 1: there the curve crosses the middle of their cell. */
  private split(start: number, end: number): number {
    const { codes } = this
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

  private sort(start: number, end: number): void {
    const items = this.items.subarray(start, end)
    const codes = this.codes.subarray(start, end)
    encode(codes, items, this.bounds)
    sortByCode(codes, items)
  }
}

function encode(codes: Int32Array, items: Int32Array, bounds: Float32Array): void {
  const least = Float64Array.of(Infinity, Infinity, Infinity)
  const most = Float64Array.of(-Infinity, -Infinity, -Infinity)
  for (let i = 0; i < items.length; i++) {
    for (let axis = 0, at = items[i] * BOUNDS_SIZE; axis < 3; axis++, at++) {
      const twiceCentre = bounds[at] + bounds[at + TO_MAX]
      if (twiceCentre < least[axis]) least[axis] = twiceCentre
      if (twiceCentre > most[axis]) most[axis] = twiceCentre
    }
  }
  const stepsPerUnit = (STEPS - 1) / Math.max(most[0] - least[0], most[1] - least[1], most[2] - least[2])
  for (let i = 0; i < items.length; i++) {
    let code = 0
    for (let axis = 0, at = items[i] * BOUNDS_SIZE; axis < 3; axis++, at++) {
      code |= SPREAD[((bounds[at] + bounds[at + TO_MAX] - least[axis]) * stepsPerUnit) | 0] << axis
    }
    codes[i] = code
  }
}

/** A radix sort, from the lowest digit up. */
function sortByCode(codes: Int32Array, items: Int32Array): void {
  const places = new Int32Array(STEPS + 1)
  const oldCodes = new Int32Array(codes.length)
  const oldItems = new Int32Array(items.length)
  for (let shift = 0; shift < 3 * BITS; shift += BITS) {
    oldCodes.set(codes)
    oldItems.set(items)
    places.fill(0)
    for (let i = 0; i < codes.length; i++) places[((codes[i] >> shift) & (STEPS - 1)) + 1]++
    for (let digit = 1; digit < STEPS; digit++) places[digit] += places[digit - 1]
    for (let i = 0; i < codes.length; i++) {
      const place = places[(oldCodes[i] >> shift) & (STEPS - 1)]++
      codes[place] = oldCodes[i]
      items[place] = oldItems[i]
    }
  }
}
