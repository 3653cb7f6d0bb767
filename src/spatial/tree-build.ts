import { BOUNDS_SIZE, boundsArea, clearBounds, extendBounds, TO_MAX } from './bounds'
import { asLeaf, FANOUT, type Tree } from './tree'

const BIN_COUNT = 16
/** An item with this share of its range's area, such as a floor, would enlarge every node on the way down to it. */
const LARGE_SHARE = 0.25

const span = new Float32Array(BOUNDS_SIZE)
const centreSpan = new Float64Array(BOUNDS_SIZE)
const binBounds = new Float32Array(BIN_COUNT * BOUNDS_SIZE)
const binCounts = new Int32Array(BIN_COUNT)
const costsAbove = new Float64Array(BIN_COUNT)

/**
 * Replaces the tree's contents, top down. `bounds` is reordered.
 * Ranges of up to `packedRange` items are split by count, so that their nodes are full. Raising it saves memory and
 * loosens the fit.
 */
export function buildTree(tree: Tree, items: Int32Array, bounds: Float32Array, packedRange: number): void {
  tree.clear()
  buildTreeOver(tree, items.map(asLeaf), bounds, packedRange)
  tree.itemCount = items.length
}

/** Fills an empty root with the nodes needed to hold these leaves or nodes. They and their `bounds` are reordered. */
export function buildTreeOver(tree: Tree, children: Int32Array, bounds: Float32Array, packedRange: number): void {
  new TreeBuilder(tree, children, bounds, packedRange).fillNode(tree.root, 0, children.length)
}

class TreeBuilder {
  constructor(
    private readonly tree: Tree,
    private readonly items: Int32Array,
    private readonly bounds: Float32Array,
    private readonly packedRange: number,
  ) {}

  fillNode(node: number, start: number, end: number): void {
    if (end - start <= FANOUT) {
      for (let i = start; i < end; i++) this.addRange(node, i, i + 1)
      return
    }
    const cuts = [start, end]
    while (cuts.length <= FANOUT) {
      let longest = 0
      for (let i = 1; i < cuts.length - 1; i++)
        if (cuts[i + 1] - cuts[i] > cuts[longest + 1] - cuts[longest]) longest = i
      if (cuts[longest + 1] - cuts[longest] <= FANOUT) break
      cuts.splice(longest + 1, 0, this.split(cuts[longest], cuts[longest + 1]))
    }
    for (let i = 0; i < cuts.length - 1; i++) this.addRange(node, cuts[i], cuts[i + 1])
  }

  private addRange(node: number, start: number, end: number): void {
    const { tree } = this
    if (end - start === 1) return tree.appendChild(node, this.items[start], this.bounds, start * BOUNDS_SIZE)
    const child = tree.createNode()
    this.fillNode(child, start, end)
    tree.measureNode(span, child)
    tree.appendChild(node, child, span, 0)
  }

  /** Reorders a range into two, and returns where the second begins. */
  private split(start: number, end: number): number {
    const axis = this.measure(start, end)
    const count = end - start
    if (count > this.packedRange) {
      let cut = this.separateLarge(start, end)
      if (cut === start) cut = this.splitByArea(start, end, axis)
      if (cut > start && cut < end) return cut
    }
    const fullSubtree = count > FANOUT * FANOUT ? FANOUT * FANOUT : FANOUT
    const cut = start + fullSubtree * Math.ceil(count / (2 * fullSubtree))
    this.selectAround(cut, start, end, axis)
    return cut
  }

  /** Fills `span` and `centreSpan`, and returns the axis along which the centres spread most. */
  private measure(start: number, end: number): number {
    const { bounds } = this
    let widest = 0
    for (let axis = 0; axis < 3; axis++) {
      let min = Infinity
      let max = -Infinity
      let minCentre = Infinity
      let maxCentre = -Infinity
      for (let at = start * BOUNDS_SIZE + axis; at < end * BOUNDS_SIZE; at += BOUNDS_SIZE) {
        const low = bounds[at]
        const high = bounds[at + TO_MAX]
        const centre = (low + high) / 2
        if (low < min) min = low
        if (high > max) max = high
        if (centre < minCentre) minCentre = centre
        if (centre > maxCentre) maxCentre = centre
      }
      span[axis] = min
      span[axis + TO_MAX] = max
      centreSpan[axis] = minCentre
      centreSpan[axis + TO_MAX] = maxCentre
      if (maxCentre - minCentre > centreSpan[widest + TO_MAX] - centreSpan[widest]) widest = axis
    }
    return widest
  }

  /** Moves the large items to the front and returns where they end, or `start` if too many are large. */
  private separateLarge(start: number, end: number): number {
    const large = boundsArea(span, 0) * LARGE_SHARE
    let cut = start
    for (let i = start; i < end; i++) if (boundsArea(this.bounds, i * BOUNDS_SIZE) > large) this.swap(i, cut++)
    return (cut - start) * 16 < end - start ? cut : start
  }

  /** The surface area heuristic, tried at the borders of equal bins. */
  private splitByArea(start: number, end: number, axis: number): number {
    const first = centreSpan[axis]
    const binsPerUnit = (BIN_COUNT * 0.9999) / (centreSpan[axis + TO_MAX] - first)
    if (!Number.isFinite(binsPerUnit)) return start

    binCounts.fill(0)
    for (let bin = 0; bin < BIN_COUNT; bin++) clearBounds(binBounds, bin * BOUNDS_SIZE)
    for (let i = start; i < end; i++) {
      const bin = ((this.centre(i, axis) - first) * binsPerUnit) | 0
      binCounts[bin]++
      extendBounds(binBounds, bin * BOUNDS_SIZE, this.bounds, i * BOUNDS_SIZE)
    }

    const firstBinAbove = cheapestBorder()
    let cut = start
    for (let i = start; i < end; i++) {
      if ((this.centre(i, axis) - first) * binsPerUnit < firstBinAbove) this.swap(i, cut++)
    }
    return cut
  }

  /** Quickselect: afterwards no centre before `cut` lies beyond one from `cut` on. */
  private selectAround(cut: number, start: number, end: number, axis: number): void {
    let left = start
    let right = end - 1
    while (left < right) {
      const pivot = this.centre((left + right) >> 1, axis)
      let i = left
      let j = right
      while (i <= j) {
        while (this.centre(i, axis) < pivot) i++
        while (this.centre(j, axis) > pivot) j--
        if (i <= j) this.swap(i++, j--)
      }
      if (cut <= j) right = j
      else if (cut >= i) left = i
      else return
    }
  }

  private centre(index: number, axis: number): number {
    const at = index * BOUNDS_SIZE + axis
    return (this.bounds[at] + this.bounds[at + TO_MAX]) / 2
  }

  private swap(a: number, b: number): void {
    const { items, bounds } = this
    const item = items[a]
    items[a] = items[b]
    items[b] = item
    for (let i = 0; i < BOUNDS_SIZE; i++) {
      const value = bounds[a * BOUNDS_SIZE + i]
      bounds[a * BOUNDS_SIZE + i] = bounds[b * BOUNDS_SIZE + i]
      bounds[b * BOUNDS_SIZE + i] = value
    }
  }
}

function cheapestBorder(): number {
  clearBounds(span, 0)
  for (let bin = BIN_COUNT - 1, count = 0; bin > 0; bin--) {
    extendBounds(span, 0, binBounds, bin * BOUNDS_SIZE)
    count += binCounts[bin]
    costsAbove[bin] = count * boundsArea(span, 0)
  }
  clearBounds(span, 0)
  let best = BIN_COUNT / 2
  let bestCost = Infinity
  for (let border = 1, count = 0; border < BIN_COUNT; border++) {
    extendBounds(span, 0, binBounds, (border - 1) * BOUNDS_SIZE)
    count += binCounts[border - 1]
    const cost = count * boundsArea(span, 0) + costsAbove[border]
    // Items in a line have no area at all. Keeping the middle border then keeps the tree shallow.
    if (cost > 0 && cost < bestCost) {
      best = border
      bestCost = cost
    }
  }
  return best
}
