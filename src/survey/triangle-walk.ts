// Walks the level's triangles in a square of columns, a few at a time.
import { IdList } from '../spatial/arrays'
import { BOUNDS_SIZE, TO_MAX } from '../spatial/bounds'
import { CUBE, Region, ROW_SIZE } from '../spatial/region'
import { IS_MIRRORED } from '../spatial/shapes'
import { firstSlot, isLeaf, itemOf } from '../spatial/tree'
import { TRIANGLE_SIZE, type Triangles } from '../spatial/triangles'
import { READ_WORK, SLICE_WORK, TEST_WORK, TRIANGLE_WORK } from './budget'
import { MAP_SIZE } from './rows'
import { least, most, readTriangle, SIDE, slice, sliceBounds, slices, SMALLEST, type Square } from './slicer'
import { keepCompiled, STEPS_AT_ONCE, type Work } from './work'

const region = new Region()

/** Calls `visit` for each triangle of the shapes at rest that `isWanted` accepts, with `triangle` and `slices` filled. */
export function* eachTriangle(
  square: Square,
  isWanted: (slot: number) => boolean,
  visit: (slot: number) => void,
): Work {
  const walk = new TriangleWalk(square, isWanted, visit)
  keepCompiled(visit, walk)
  for (let isDone = false; !isDone; walk.steps = 0) {
    isDone = walk.resume()
    yield Math.ceil(walk.steps)
  }
}

class TriangleWalk {
  steps: number
  private readonly slots: Int32Array
  private next = 0
  /** These describe the current shape. The level may change between two calls, but a mesh never does. */
  private readonly fromShape = new Float64Array(MAP_SIZE)
  private isMirrored = false
  private triangles: Triangles | undefined
  /** The nodes of that mesh's tree that are still to be visited. */
  private readonly waiting = new IdList()

  constructor(
    private readonly square: Square,
    private readonly isWanted: (slot: number) => boolean,
    private readonly visit: (slot: number) => void,
  ) {
    this.aim().listShapes(square.placement.carrier.occluders.tree)
    this.slots = region.shapes.ids.slice(0, region.shapes.count)
    this.steps = region.tests * TEST_WORK
  }

  /** Returns whether it is done. */
  resume(): boolean {
    const { waiting, slots } = this
    while (this.steps < STEPS_AT_ONCE) {
      if (waiting.count > 0) this.visitNode(waiting.ids[--waiting.count], this.triangles!)
      else if (this.next < slots.length) this.enter(slots[this.next++])
      else return true
    }
    return false
  }

  private aim(): Region {
    const { placement, left, bottom, low, high } = this.square
    placement.readMap(region.fromWorld)
    region.fromWorld[3] -= left
    region.fromWorld[ROW_SIZE + 3] -= bottom
    region.high[0] = region.high[1] = SIDE
    region.low[2] = low
    region.high[2] = high
    region.tests = 0
    return region
  }

  private enter(slot: number): void {
    const { carrier } = this.square.placement
    const { shapes, tree } = carrier.occluders
    this.steps += TRIANGLE_WORK
    if (!tree.has(slot) || !carrier.holds(slot) || !this.isWanted(slot)) return
    this.aim().enter(shapes, slot)
    this.fromShape.set(region.fromShape)
    this.isMirrored = (shapes.kinds[slot] & IS_MIRRORED) !== 0
    this.triangles = shapes.meshOf(slot)?.triangles
    if (this.triangles) this.waiting.push(this.triangles.tree.root)
    else for (let at = 0; at < CUBE.length; at += TRIANGLE_SIZE) this.visitTriangle(CUBE, at, false)
  }

  private visitNode(node: number, { tree, leafStarts, corners }: Triangles): void {
    const { children, childCounts, bounds } = tree
    for (let slot = firstSlot(node), end = slot + childCounts[node]; slot < end; slot++) {
      let child = children[slot]
      this.steps += TEST_WORK / 2
      if (!this.measure(bounds, slot * BOUNDS_SIZE)) continue
      if (
        this.square.isCoarse &&
        most[0] - least[0] < SMALLEST &&
        most[1] - least[1] < SMALLEST &&
        most[2] - least[2] < SMALLEST
      ) {
        for (; !isLeaf(child); this.steps += TEST_WORK) child = children[firstSlot(child)]
        this.visitTriangle(corners, leafStarts[itemOf(child)] * TRIANGLE_SIZE, true)
      } else if (isLeaf(child)) {
        for (let i = leafStarts[itemOf(child)]; i < leafStarts[itemOf(child) + 1]; i++)
          this.visitTriangle(corners, i * TRIANGLE_SIZE, false)
      } else this.waiting.push(child)
    }
  }

  /** Maps local bounds into `least` and `most`. Returns whether they overlap the square. */
  private measure(bounds: Float32Array, at: number): boolean {
    const { fromShape: map, square } = this
    const x = (bounds[at] + bounds[at + TO_MAX]) / 2
    const y = (bounds[at + 1] + bounds[at + 1 + TO_MAX]) / 2
    const z = (bounds[at + 2] + bounds[at + 2 + TO_MAX]) / 2
    for (let axis = 2, row = 2 * ROW_SIZE; axis >= 0; axis--, row -= ROW_SIZE) {
      const middle = map[row] * x + map[row + 1] * y + map[row + 2] * z + map[row + 3]
      const half =
        Math.abs(map[row]) * (x - bounds[at]) +
        Math.abs(map[row + 1]) * (y - bounds[at + 1]) +
        Math.abs(map[row + 2]) * (z - bounds[at + 2])
      least[axis] = middle - half
      most[axis] = middle + half
      if (axis < 2 ? most[axis] < 0 || least[axis] >= SIDE : most[axis] < square.low || least[axis] > square.high)
        return false
    }
    return !square.spans || this.meetsSpans(square.spans)
  }

  /** Whether the bounds that were just measured overlap the wanted heights of any column. */
  private meetsSpans(spans: Float32Array): boolean {
    const left = Math.max(0, least[0]) | 0
    const right = Math.min(SIDE - 1, most[0]) | 0
    for (let y = Math.max(0, least[1]) | 0; y <= most[1] && y < SIDE; y++) {
      this.steps += 2 * READ_WORK * (right - left + 1)
      for (let at = 2 * (y * SIDE + left), last = at + 2 * (right - left); at <= last; at += 2)
        if (most[2] >= spans[at] && least[2] <= spans[at + 1]) return true
    }
    return false
  }

  private visitTriangle(corners: Float32Array, at: number, isCluster: boolean): void {
    readTriangle(corners, at, this.fromShape, this.isMirrored)
    if (isCluster) sliceBounds()
    else slice(this.square)
    if (slices.count > 0) this.visit(this.slots[this.next - 1])
    this.steps += TRIANGLE_WORK + slices.count * SLICE_WORK
  }
}
