// Brings the tree in line with the shapes that came, moved or left in one update. A few are edited in one by one. When a
// large share of them moves, as an instanced forest does, the tree keeps its form and only its bounds are measured again.
// When most come or go, or measuring again has made the tree too loose, building it afresh is quicker and better.
// The tree from before many left is kept, and serves again if they come back, as the forest does when it is shown.
import { IdList } from '../spatial/arrays'
import { BOUNDS_SIZE, boundsArea, copyBounds } from '../spatial/bounds'
import type { Shapes } from '../spatial/shapes'
import { firstSlot, isLeaf, Tree } from '../spatial/tree'
import { buildTree } from '../spatial/tree-build'
import { insertItem, moveItem, removeItem } from '../spatial/tree-edit'

/** Fewer changes than these are always made one by one. */
const SMALLEST_REBUILD = 32
const SMALLEST_REFIT = 1024
/** The share of all items that must move for measuring the whole tree to pay. */
const REFIT_SHARE = 0.25
/** How much the nodes may grow beside their items, from the first refit on, before the tree is built afresh. */
const MOST_LOOSENING = 2
const PACKED_RANGE = 64

const bounds = new Float32Array(BOUNDS_SIZE)

export class TreeUpkeep {
  tree = new Tree(0)
  readonly arrivals = new IdList()
  readonly movers = new IdList()
  readonly leavers = new IdList()
  private tightest = Infinity
  private spare: { tree: Tree; tightest: number } | undefined
  /** Summed while refitting. */
  private readonly areas = { nodes: 0, items: 0 }

  /** `log` hears of each item that changes, while it is at its old place and while it is at its new one. */
  constructor(
    private readonly shapes: Shapes,
    private readonly log: (item: number, isMove?: boolean) => void,
  ) {}

  /** Empties the three lists. Returns true if it built the tree afresh, and so logged nothing. */
  apply(): boolean {
    const { arrivals, movers, leavers, tree } = this
    const isRebuilt = arrivals.count + leavers.count >= Math.max(SMALLEST_REBUILD, tree.itemCount - leavers.count)
    const isRefitted = movers.count >= Math.max(SMALLEST_REFIT, tree.itemCount * REFIT_SHARE)
    if (isRebuilt) {
      this.replaceTree()
    } else {
      if (isRefitted) this.refit()
      else this.moveEach()
      this.removeEach()
      this.insertEach()
    }
    arrivals.count = movers.count = leavers.count = 0
    if (isRebuilt) for (const list of [arrivals, movers, leavers]) list.trim()
    return isRebuilt
  }

  private moveEach(): void {
    const { ids, count } = this.movers
    for (let i = 0; i < count; i++) {
      this.log(ids[i], true)
      this.shapes.measure(bounds, 0, ids[i])
      moveItem(this.tree, ids[i], bounds)
      this.log(ids[i], true)
    }
  }

  private removeEach(): void {
    const { ids, count } = this.leavers
    for (let i = 0; i < count; i++) {
      this.log(ids[i])
      removeItem(this.tree, ids[i])
    }
  }

  private insertEach(): void {
    const { ids, count } = this.arrivals
    for (let i = 0; i < count; i++) {
      this.shapes.measure(bounds, 0, ids[i])
      insertItem(this.tree, ids[i], bounds)
      this.log(ids[i])
    }
  }

  private refit(): void {
    const { ids, count } = this.movers
    for (let i = 0; i < count; i++) this.log(ids[i], true)
    const isTight = this.fitTo(this.movers)
    for (let i = 0; i < count; i++) this.log(ids[i], true)
    if (!isTight) this.buildAndLog()
  }

  private buildAndLog(): void {
    const { arrivals, leavers } = this
    const arrived = arrivals.ids.slice(0, arrivals.count)
    for (let i = 0; i < leavers.count; i++) this.log(leavers.ids[i])
    this.build(this.listAll())
    arrived.forEach((item) => this.log(item))
  }

  /** Measures some items again, and then every node. Returns false if the tree has become too loose. */
  private fitTo({ ids, count }: IdList): boolean {
    const { tree, shapes } = this
    if (this.tightest === Infinity) this.tightest = this.measureLooseness()
    for (let i = 0; i < count; i++) shapes.measure(tree.bounds, tree.itemSlots[ids[i]] * BOUNDS_SIZE, ids[i])
    return !(this.measureLooseness() > this.tightest * MOST_LOOSENING)
  }

  /** Fits every node to its children. Returns the area of all nodes over that of all items, which a ray's cost follows. */
  private measureLooseness(): number {
    const { areas } = this
    areas.nodes = areas.items = 0
    this.fitBelow(this.tree.root)
    return areas.nodes / areas.items
  }

  private fitBelow(node: number): void {
    const { tree, areas } = this
    for (let slot = firstSlot(node), end = slot + tree.childCounts[node]; slot < end; slot++) {
      const child = tree.children[slot]
      if (isLeaf(child)) {
        areas.items += boundsArea(tree.bounds, slot * BOUNDS_SIZE)
        continue
      }
      this.fitBelow(child)
      tree.measureNode(bounds, child)
      copyBounds(tree.bounds, slot * BOUNDS_SIZE, bounds, 0)
      areas.nodes += boundsArea(bounds, 0)
    }
  }

  private replaceTree(): void {
    const { tree, tightest, spare } = this
    this.spare = this.leavers.count >= SMALLEST_REFIT ? { tree, tightest } : undefined
    const items = this.listAll()
    if (spare && holdsJust(spare.tree, items)) {
      Object.assign(this, spare)
      this.tree.reserveItems(this.shapes.kinds.length)
      if (this.fitTo(items)) return
    }
    this.build(items)
  }

  /** Turns the arrivals into a list of all that the tree should hold, and empties the leavers. */
  private listAll(): IdList {
    const { tree, arrivals, leavers } = this
    const isLeaving = new Uint8Array(this.shapes.kinds.length)
    while (leavers.count > 0) isLeaving[leavers.ids[--leavers.count]] = 1
    for (let item = 0; item < isLeaving.length; item++) if (tree.has(item) && !isLeaving[item]) arrivals.push(item)
    return arrivals
  }

  private build(items: IdList): void {
    const { shapes } = this
    const allBounds = new Float32Array(items.count * BOUNDS_SIZE)
    for (let i = 0; i < items.count; i++) shapes.measure(allBounds, i * BOUNDS_SIZE, items.ids[i])
    this.tree = new Tree(shapes.kinds.length)
    buildTree(this.tree, items.ids.subarray(0, items.count), allBounds, PACKED_RANGE)
    items.count = 0
    this.tightest = Infinity
  }
}

function holdsJust(tree: Tree, { ids, count }: IdList): boolean {
  if (tree.itemCount !== count) return false
  for (let i = 0; i < count; i++) if (ids[i] >= tree.itemSlots.length || !tree.has(ids[i])) return false
  return true
}
