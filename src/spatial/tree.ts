import { lengthFor, resized, trimmed } from './arrays'
import { BOUNDS_SIZE, clearBounds, copyBounds, extendBounds } from './bounds'

/** Slots in a node. Using four halves the depth of a binary tree and needs a third of its nodes. */
export const FANOUT = 4
export const NO_SLOT = -1
const NO_NODE = -1
/** A freshly built tree needs about 0.37. */
const NODES_PER_ITEM = 0.4

export const firstSlot = (node: number) => node * FANOUT
export const nodeOf = (slot: number) => slot >> 2
/** A slot holds a node as its index and an item as its complement. */
export const asLeaf = (item: number) => ~item
export const itemOf = asLeaf
export const isLeaf = (child: number) => child < 0

/**
 * A bounding volume hierarchy in flat arrays, over items that are small integers. A node is a run of slots; each slot
 * holds one child and that child's bounds. `tree-build`, `tree-edit` and `tree-query` work on it.
 */
export class Tree {
  bounds = new Float32Array(0)
  children = new Int32Array(0)
  /** By node: how many of its slots are in use. */
  childCounts = new Uint8Array(0)
  /** By node: the slot that holds it. For a free node: the next free node. */
  parentSlots = new Int32Array(0)
  /** By item: the slot that holds it. */
  itemSlots = new Int32Array(0)
  root = 0
  itemCount = 0
  private nodeCount = 0
  private freeNode = NO_NODE

  constructor(itemCapacity: number) {
    this.reserveItems(itemCapacity)
    this.resizeNodes(Math.ceil(itemCapacity * NODES_PER_ITEM) + 1)
    this.clear()
  }

  reserveItems(capacity: number): void {
    const before = this.itemSlots.length
    if (capacity > before) this.itemSlots = resized(this.itemSlots, capacity).fill(NO_SLOT, before)
  }

  has(item: number): boolean {
    return this.itemSlots[item] !== NO_SLOT
  }

  clear(): void {
    this.itemSlots.fill(NO_SLOT)
    this.itemCount = this.nodeCount = 0
    this.freeNode = NO_NODE
    this.root = this.createNode()
  }

  createNode(): number {
    let node = this.freeNode
    if (node !== NO_NODE) this.freeNode = this.parentSlots[node]
    else node = this.nodeCount++
    if (node === this.childCounts.length) this.resizeNodes(lengthFor(node, node))
    this.childCounts[node] = 0
    this.parentSlots[node] = NO_SLOT
    return node
  }

  releaseNode(node: number): void {
    this.parentSlots[node] = this.freeNode
    this.freeNode = node
  }

  /** Frees the spare node capacity of a tree that will never change. */
  trim(): void {
    this.resizeNodes(this.nodeCount, trimmed)
  }

  fillSlot(slot: number, child: number, bounds: Float32Array, at: number): void {
    this.children[slot] = child
    copyBounds(this.bounds, slot * BOUNDS_SIZE, bounds, at)
    if (isLeaf(child)) this.itemSlots[itemOf(child)] = slot
    else this.parentSlots[child] = slot
  }

  appendChild(node: number, child: number, bounds: Float32Array, at: number): void {
    this.fillSlot(firstSlot(node) + this.childCounts[node]++, child, bounds, at)
  }

  /** Writes the bounds around all of a node's children. */
  measureNode(out: Float32Array, node: number): void {
    clearBounds(out, 0)
    const end = firstSlot(node) + this.childCounts[node]
    for (let slot = firstSlot(node); slot < end; slot++) extendBounds(out, 0, this.bounds, slot * BOUNDS_SIZE)
  }

  private resizeNodes(capacity: number, resize = resized): void {
    this.bounds = resize(this.bounds, capacity * FANOUT * BOUNDS_SIZE)
    this.children = resize(this.children, capacity * FANOUT)
    this.childCounts = resize(this.childCounts, capacity)
    this.parentSlots = resize(this.parentSlots, capacity)
  }
}
