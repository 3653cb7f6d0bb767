import { IdList } from './arrays'
import { BOUNDS_SIZE, MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z } from './bounds'
import { NEARLY_ZERO, type Rays, Shaft } from './rays'
import { itemOf, FANOUT, firstSlot, isLeaf, type Tree } from './tree'

/** Rounding must never make a shaft miss bounds that one of its rays just touches. */
const TOLERANCE = 1e-9
const ALL_NODES = 1e9
export const PLANE_SIZE = 4

const waiting = new IdList()
const aroundRays = new Shaft()

/** Lists the items whose bounds any of the rays may meet within its reach. */
export function findAlongRays(found: IdList, tree: Tree, rays: Rays, reaches: Float64Array = rays.reaches): void {
  aroundRays.enclose(rays, reaches)
  findInShaft(found, tree, aroundRays)
}

/** Lists the items whose bounds the shaft passes through. Gives up, returning false, once it has met `mostNodes`. */
export function findInShaft(found: IdList, tree: Tree, shaft: Shaft, mostNodes = ALL_NODES): boolean {
  const { bounds, children, childCounts } = tree
  const { origin, direction, halfSize, reach } = shaft
  const perX = 1 / (direction[0] + NEARLY_ZERO)
  const perY = 1 / (direction[1] + NEARLY_ZERO)
  const perZ = 1 / (direction[2] + NEARLY_ZERO)
  // The side at which the shaft enters depends only on its direction, so the loop needs no minimum or maximum to tell.
  const enterX = perX > 0 ? MIN_X : MAX_X
  const enterY = perY > 0 ? MIN_Y : MAX_Y
  const enterZ = perZ > 0 ? MIN_Z : MAX_Z
  const leaveX = MIN_X + MAX_X - enterX
  const leaveY = MIN_Y + MAX_Y - enterY
  const leaveZ = MIN_Z + MAX_Z - enterZ
  const leadX = (perX > 0 ? 1 : -1) * (halfSize[0] + TOLERANCE)
  const leadY = (perY > 0 ? 1 : -1) * (halfSize[1] + TOLERANCE)
  const leadZ = (perZ > 0 ? 1 : -1) * (halfSize[2] + TOLERANCE)
  const frontX = origin[0] + leadX
  const frontY = origin[1] + leadY
  const frontZ = origin[2] + leadZ
  const backX = origin[0] - leadX
  const backY = origin[1] - leadY
  const backZ = origin[2] - leadZ

  let nodes = waiting.ids
  let items = found.ids
  let nodeCount = 1
  let itemCount = 0
  nodes[0] = tree.root
  for (let next = 0; next < nodeCount; next++) {
    if (nodeCount > mostNodes) return false
    if (nodeCount + FANOUT > nodes.length) nodes = waiting.grow()
    if (itemCount + FANOUT > items.length) items = found.grow()
    const node = nodes[next]
    for (let slot = firstSlot(node), end = slot + childCounts[node]; slot < end; slot++) {
      const at = slot * BOUNDS_SIZE
      const inX = (bounds[at + enterX] - frontX) * perX
      const inY = (bounds[at + enterY] - frontY) * perY
      const inZ = (bounds[at + enterZ] - frontZ) * perZ
      const outX = (bounds[at + leaveX] - backX) * perX
      const outY = (bounds[at + leaveY] - backY) * perY
      const outZ = (bounds[at + leaveZ] - backZ) * perZ
      // No branch here could be predicted, so every child is stored, but only counted if the shaft meets it.
      const isAhead = +(outX >= 0) & +(outY >= 0) & +(outZ >= 0)
      const isInReach = +(inX <= reach) & +(inY <= reach) & +(inZ <= reach)
      const isCrossed =
        +(inX <= outY) & +(inX <= outZ) & +(inY <= outX) & +(inY <= outZ) & +(inZ <= outX) & +(inZ <= outY)
      const isMet = isAhead & isInReach & isCrossed
      const child = children[slot]
      const isItem = +isLeaf(child)
      nodes[nodeCount] = child
      items[itemCount] = itemOf(child)
      nodeCount += isMet & (isItem ^ 1)
      itemCount += isMet & isItem
    }
  }
  found.count = itemCount
  return true
}

/** Lists the items whose bounds are not wholly outside any of the planes, each `a, b, c, d` with the inside positive. */
export function findWithinPlanes(found: IdList, tree: Tree, planes: Float64Array): void {
  const { bounds, children, childCounts } = tree
  found.count = waiting.count = 0
  waiting.push(tree.root)
  while (waiting.count > 0) {
    const node = waiting.ids[--waiting.count]
    for (let slot = firstSlot(node), end = slot + childCounts[node]; slot < end; slot++) {
      if (isOutside(bounds, slot * BOUNDS_SIZE, planes)) continue
      const child = children[slot]
      if (isLeaf(child)) found.push(itemOf(child))
      else waiting.push(child)
    }
  }
}

function isOutside(bounds: Float32Array, at: number, planes: Float64Array): boolean {
  for (let plane = 0; plane < planes.length; plane += PLANE_SIZE) {
    const a = planes[plane]
    const b = planes[plane + 1]
    const c = planes[plane + 2]
    const innermost =
      a * bounds[at + (a > 0 ? MAX_X : MIN_X)] +
      b * bounds[at + (b > 0 ? MAX_Y : MIN_Y)] +
      c * bounds[at + (c > 0 ? MAX_Z : MIN_Z)]
    if (innermost + planes[plane + 3] < 0) return true
  }
  return false
}
