// A tile is a block of a grid, and lists for each of its nodes the floors and ceilings that pass over or under that
// node. The level's triangles are drawn onto the nodes, as a GPU would draw them from above. Lengths are in cells.
import { TO_MAX } from '../spatial/bounds'
import { Region, ROW_SIZE } from '../spatial/region'
import { TRIANGLE_SIZE } from '../spatial/triangles'

/** Nodes along each side, and cells from bottom to top. */
export const TILE_SIDE = 8
export const TILE_HEIGHT = 16
const TILE_NODES = TILE_SIDE * TILE_SIDE

/** The kinds of surface. The first two lie at the node. `BESIDE` is a broad surface's lowest height within one cell. */
export const FACES_UP = 0
export const FACES_DOWN = 1
export const BESIDE = 2

/** A node this near to a surface is on it, so that none falls through the gap between two planks. */
export const WIDEST_GAP = 0.107
/** A surface that is at least this wide is noted beside the nodes around it, or a lintel could hang between them unseen. */
const NARROWEST_LINTEL = 0.464
/** As squared rise over run. The first is the steepest lintel, and anything steeper than the second is a wall. */
const STEEPEST_LINTEL = 3
const STEEPEST_SURFACE = 400
/** Surfaces of one kind that lie closer than this are one, as where two triangles share an edge. */
const SAME_HEIGHT = 0.01
/** Per node. Where there are more, as in a treetop, the closest surfaces are merged. */
const MOST_SURFACES = 48

export class Tile {
  /** A node's surfaces, in no order, run from its entry here to that of the next node. Nodes go row by row. */
  readonly starts: Uint16Array
  /** Over the tile's bottom. */
  readonly heights: Float32Array
  readonly kinds: Uint8Array

  /** The position is in tiles from the carrier's origin. The tile copies what has been drawn since `startTile`. */
  constructor(
    readonly x: number,
    readonly y: number,
    readonly z: number,
  ) {
    let total = 0
    for (let node = 0; node < TILE_NODES; node++) total += counts[node]
    this.starts = total > 0 ? new Uint16Array(TILE_NODES + 1) : NO_STARTS
    this.heights = total > 0 ? new Float32Array(total) : heights
    this.kinds = total > 0 ? new Uint8Array(total) : kinds
    for (let node = 0, to = 0; total > 0 && node < TILE_NODES; this.starts[++node] = to) {
      for (let at = node * MOST_SURFACES, end = at + counts[node]; at < end; at++, to++) {
        this.heights[to] = heights[at]
        this.kinds[to] = kinds[at]
      }
    }
  }

  isAt(x: number, y: number, z: number): boolean {
    return this.x === x && this.y === y && this.z === z
  }
}

const NO_STARTS = new Uint16Array(TILE_NODES + 1)
const counts = new Uint8Array(TILE_NODES)
const heights = new Float32Array(TILE_NODES * MOST_SURFACES)
const kinds = new Uint8Array(TILE_NODES * MOST_SURFACES)
/** By node: how close two surfaces must lie to be one. */
const tolerances = new Float32Array(TILE_NODES)
/** The height for `note`. Passing it as an argument would allocate. */
const noted = new Float64Array(1)

export function startTile(): void {
  counts.fill(0)
  tolerances.fill(SAME_HEIGHT)
}

/** A tile's region. It skips what is too narrow to be a lintel and lies between nodes, which is most of a dense mesh. */
export class TileRegion extends Region {
  override touches(bounds: Float32Array, at: number, rows: Float64Array): boolean {
    for (let axis = 2; axis >= 0; axis--) {
      let middle = rows[axis * ROW_SIZE + 3]
      let half = 0
      for (let i = 0; i < 3; i++) {
        middle += (rows[axis * ROW_SIZE + i] * (bounds[at + i + TO_MAX] + bounds[at + i])) / 2
        half += (Math.abs(rows[axis * ROW_SIZE + i]) * (bounds[at + i + TO_MAX] - bounds[at + i])) / 2
      }
      if (middle + half < this.low[axis] || middle - half > this.high[axis]) return false
      const isNarrow = axis < 2 && half < NARROWEST_LINTEL / 2
      if (isNarrow && Math.abs(middle - Math.round(middle)) > half + WIDEST_GAP) return false
    }
    return true
  }
}

/** Draws the triangle at `at`, which is in the tile's own space. Returns how many nodes it looked at. */
export function drawTriangle(corners: Float64Array, at: number, isMirrored: boolean): number {
  const x = corners[at]
  const y = corners[at + 1]
  const z = corners[at + 2]
  const bX = corners[at + 3] - x
  const bY = corners[at + 4] - y
  const bZ = corners[at + 5] - z
  const cX = corners[at + 6] - x
  const cY = corners[at + 7] - y
  const cZ = corners[at + TRIANGLE_SIZE - 1] - z
  // Twice the area seen from above, and the slopes.
  const area = bX * cY - bY * cX
  const perX = (bZ * cY - cZ * bY) / area
  const perY = (cZ * bX - bZ * cX) / area
  const squaredSlope = perX * perX + perY * perY
  const lowest = z + Math.min(0, bZ, cZ)
  const highest = z + Math.max(0, bZ, cZ)
  if (!(squaredSlope < STEEPEST_SURFACE) || highest < 0 || lowest >= TILE_HEIGHT) return 0

  // How far each edge's test moves for a node that is one cell away in both directions.
  const reachB = Math.abs(bX) + Math.abs(bY)
  const reachC = Math.abs(cX) + Math.abs(cY)
  const reachA = Math.abs(cX - bX) + Math.abs(cY - bY)
  const isBroad = squaredSlope < STEEPEST_LINTEL && Math.abs(area) > NARROWEST_LINTEL * Math.max(reachA, reachB, reachC)
  const margin = isBroad ? 1 : WIDEST_GAP
  const sign = area > 0 ? 1 : -1
  const facing = area > 0 !== isMirrored ? FACES_UP : FACES_DOWN

  const first = Math.max(0, Math.ceil(x + Math.min(0, bX, cX) - margin)) | 0
  const last = Math.min(TILE_SIDE - 1, Math.floor(x + Math.max(0, bX, cX) + margin)) | 0
  const far = Math.min(TILE_SIDE - 1, Math.floor(y + Math.max(0, bY, cY) + margin)) | 0
  let looked = 0
  for (let row = Math.max(0, Math.ceil(y + Math.min(0, bY, cY) - margin)) | 0; row <= far; row++) {
    for (let column = first, node = row * TILE_SIDE + first; column <= last; column++, node++, looked++) {
      const sideB = sign * (bX * (row - y) - bY * (column - x))
      const sideC = sign * (cY * (column - x) - cX * (row - y))
      const outside = Math.max(-sideB / reachB, -sideC / reachC, (sideB + sideC - sign * area) / reachA)
      if (outside > margin) continue
      const level = z + perX * (column - x) + perY * (row - y)
      noted[0] = Math.max(lowest, Math.min(highest, level))
      if (outside <= WIDEST_GAP) note(node, facing)
      noted[0] = Math.max(lowest, Math.min(highest, level - Math.abs(perX) - Math.abs(perY)))
      if (isBroad) note(node, BESIDE)
    }
  }
  return looked
}

function note(node: number, kind: number): void {
  const height = noted[0]
  if (height < 0 || height >= TILE_HEIGHT) return
  const end = node * MOST_SURFACES + counts[node]
  for (let at = node * MOST_SURFACES; at < end; at++)
    if (kinds[at] === kind && Math.abs(heights[at] - height) < tolerances[node]) return
  heights[end] = height
  kinds[end] = kind
  counts[node]++
  while (counts[node] === MOST_SURFACES) thinOut(node)
}

/** Merges a node's surfaces with twice the tolerance. The first of each cluster is kept. */
function thinOut(node: number): void {
  const first = node * MOST_SURFACES
  let end = first
  tolerances[node] *= 2
  for (let at = first; at < first + MOST_SURFACES; at++) {
    let same = first
    while (same < end && (kinds[same] !== kinds[at] || Math.abs(heights[same] - heights[at]) >= tolerances[node]))
      same++
    if (same < end) continue
    heights[end] = heights[at]
    kinds[end++] = kinds[at]
  }
  counts[node] = end - first
}
