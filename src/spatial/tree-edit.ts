import {
  BOUNDS_SIZE,
  boundsArea,
  clearBounds,
  containsBounds,
  copyBounds,
  extendBounds,
  MAX_X,
  MAX_Y,
  MAX_Z,
  MIN_X,
  MIN_Y,
  MIN_Z,
  TO_MAX,
} from './bounds'
import { asLeaf, FANOUT, firstSlot, isLeaf, NO_SLOT, nodeOf, type Tree } from './tree'

/** Padding around a moved item, as a share of its median extent. More gives fewer reinsertions and looser leaves. */
const SLACK = 0.25
/** A leaf this many times the area of its item is refitted, so that an item which shrank does not keep its large bounds. */
const LOOSEST_FIT = 8

const merged = new Float32Array(BOUNDS_SIZE)
const padded = new Float32Array(BOUNDS_SIZE)
const crowdBounds = new Float32Array((FANOUT + 1) * BOUNDS_SIZE)
const crowdChildren = new Int32Array(FANOUT + 1)

/** Adds an item as an R-tree does. A full node splits upward, so items that arrive in order cannot form a chain. */
export function insertItem(tree: Tree, item: number, bounds: Float32Array): void {
  addChild(tree, chooseNode(tree, bounds), asLeaf(item), bounds)
  tree.itemCount++
}

export function removeItem(tree: Tree, item: number): void {
  const slot = tree.itemSlots[item]
  let node = nodeOf(slot)
  const last = firstSlot(node) + --tree.childCounts[node]
  if (slot !== last) tree.fillSlot(slot, tree.children[last], tree.bounds, last * BOUNDS_SIZE)
  tree.itemSlots[item] = NO_SLOT
  tree.itemCount--
  if (tree.childCounts[node] === 1) node = dissolve(tree, node)
  refitAbove(tree, node)
}

export function moveItem(tree: Tree, item: number, bounds: Float32Array): void {
  const slot = tree.itemSlots[item]
  const at = slot * BOUNDS_SIZE
  if (containsBounds(tree.bounds, at, bounds, 0) && boundsArea(tree.bounds, at) <= LOOSEST_FIT * boundsArea(bounds, 0))
    return

  pad(bounds)
  const parentSlot = tree.parentSlots[nodeOf(slot)]
  if (parentSlot !== NO_SLOT && containsBounds(tree.bounds, parentSlot * BOUNDS_SIZE, padded, 0)) {
    copyBounds(tree.bounds, at, padded, 0)
  } else {
    removeItem(tree, item)
    insertItem(tree, item, padded)
  }
}

function pad(bounds: Float32Array): void {
  const x = bounds[TO_MAX] - bounds[0]
  const y = bounds[TO_MAX + 1] - bounds[1]
  const z = bounds[TO_MAX + 2] - bounds[2]
  const slack = SLACK * Math.max(Math.min(x, y), Math.min(Math.max(x, y), z))
  for (let axis = 0; axis < 3; axis++) {
    padded[axis] = bounds[axis] - slack
    padded[axis + TO_MAX] = bounds[axis + TO_MAX] + slack
  }
}

/** Descends into whichever child grows least, and stops above subtrees that are smaller than the item. */
function chooseNode(tree: Tree, bounds: Float32Array): number {
  const itemArea = boundsArea(bounds, 0)
  for (let node = tree.root; ;) {
    let best = NO_SLOT
    let bestCost = Infinity
    for (let slot = firstSlot(node), end = slot + tree.childCounts[node]; slot < end; slot++) {
      const area = boundsArea(tree.bounds, slot * BOUNDS_SIZE)
      // A leaf far larger than the item, such as a floor, covers it without being its neighbour.
      if (isLeaf(tree.children[slot]) && area > LOOSEST_FIT * itemArea) continue
      // Of two children that need not grow, the smaller is the closer fit.
      const cost = areaRoundBoth(bounds, tree.bounds, slot * BOUNDS_SIZE) - area * 0.999
      if (cost < bestCost) {
        best = slot
        bestCost = cost
      }
    }
    if (best === NO_SLOT || isLeaf(tree.children[best])) return node
    if (itemArea > LOOSEST_FIT * boundsArea(tree.bounds, best * BOUNDS_SIZE)) return node
    node = tree.children[best]
  }
}

function areaRoundBoth(one: Float32Array, other: Float32Array, at: number): number {
  const x = Math.max(one[MAX_X], other[at + MAX_X]) - Math.min(one[MIN_X], other[at + MIN_X])
  const y = Math.max(one[MAX_Y], other[at + MAX_Y]) - Math.min(one[MIN_Y], other[at + MIN_Y])
  const z = Math.max(one[MAX_Z], other[at + MAX_Z]) - Math.min(one[MIN_Z], other[at + MIN_Z])
  return x * y + y * z + z * x
}

function addChild(tree: Tree, node: number, child: number, bounds: Float32Array): void {
  if (tree.childCounts[node] < FANOUT) {
    tree.appendChild(node, child, bounds, 0)
    return refitAbove(tree, node)
  }
  const sibling = splitNode(tree, node, child, bounds)
  tree.measureNode(merged, node)
  if (node === tree.root) {
    tree.root = tree.createNode()
    tree.appendChild(tree.root, node, merged, 0)
  } else {
    tree.fillSlot(tree.parentSlots[node], node, merged, 0)
  }
  tree.measureNode(merged, sibling)
  addChild(tree, nodeOf(tree.parentSlots[node]), sibling, merged)
}

/** Divides a full node's children and one more between the node and a new sibling, which it returns. */
function splitNode(tree: Tree, node: number, child: number, bounds: Float32Array): number {
  copyBounds(crowdBounds, FANOUT * BOUNDS_SIZE, bounds, 0)
  crowdChildren[FANOUT] = child
  for (let i = 0; i < FANOUT; i++) {
    copyBounds(crowdBounds, i * BOUNDS_SIZE, tree.bounds, (firstSlot(node) + i) * BOUNDS_SIZE)
    crowdChildren[i] = tree.children[firstSlot(node) + i]
  }
  const leaving = cheapestPair()
  const sibling = tree.createNode()
  tree.childCounts[node] = 0
  for (let i = 0; i <= FANOUT; i++) {
    tree.appendChild(leaving & (1 << i) ? sibling : node, crowdChildren[i], crowdBounds, i * BOUNDS_SIZE)
  }
  return sibling
}

/** The two children, as bits, that give the least total area when they move to the new sibling. */
function cheapestPair(): number {
  let best = 0b11
  let bestArea = Infinity
  for (let a = 0; a < FANOUT; a++) {
    for (let b = a + 1; b <= FANOUT; b++) {
      const pair = (1 << a) | (1 << b)
      mergeCrowd(pair)
      let area = boundsArea(merged, 0)
      mergeCrowd(~pair)
      area += boundsArea(merged, 0)
      if (area < bestArea) {
        best = pair
        bestArea = area
      }
    }
  }
  return best
}

function mergeCrowd(members: number): void {
  clearBounds(merged, 0)
  for (let i = 0; i <= FANOUT; i++) if (members & (1 << i)) extendBounds(merged, 0, crowdBounds, i * BOUNDS_SIZE)
}

/** Puts a node's only child in its place, and returns the lowest node that is left on that path. */
function dissolve(tree: Tree, node: number): number {
  const only = tree.children[firstSlot(node)]
  const parentSlot = tree.parentSlots[node]
  if (parentSlot !== NO_SLOT) {
    tree.fillSlot(parentSlot, only, tree.bounds, firstSlot(node) * BOUNDS_SIZE)
    tree.releaseNode(node)
    return nodeOf(parentSlot)
  }
  if (isLeaf(only)) return node
  tree.releaseNode(node)
  tree.parentSlots[only] = NO_SLOT
  return (tree.root = only)
}

function refitAbove(tree: Tree, node: number): void {
  for (let slot = tree.parentSlots[node]; slot !== NO_SLOT; slot = tree.parentSlots[node]) {
    const at = slot * BOUNDS_SIZE
    tree.measureNode(merged, node)
    if (containsBounds(tree.bounds, at, merged, 0) && containsBounds(merged, 0, tree.bounds, at)) return
    copyBounds(tree.bounds, at, merged, 0)
    node = nodeOf(slot)
  }
}
