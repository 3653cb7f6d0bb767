// Finds where the level's triangles pass through the surface, as short lines in the lattice of nodes.
import { isBlocking } from '../../components/occluder'
import type { CellMask } from '../../rooms/lattice'
import type { Site } from '../../rooms/site'
import { resized } from '../../spatial/arrays'
import { firstFrom, LAYER_COUNT, layerAt } from '../../survey/layers'
import { clipToColumn, COLUMNS, polygon, SIDE, slices } from '../../survey/slicer'
import { eachTriangle } from '../../survey/triangle-walk'
import { each, type Work } from '../../survey/work'
import type { NodeLattice } from './nodes'
import type { Surface } from './surface'

/** A segment is the x and y of its start and of its end. The solid is on its right. */
export const SEGMENT_SIZE = 4

/** In nodes. Segments end on the sides of cells, where there are nodes. With this shift, none passes exactly through one. */
const OFF_NODES = 1e-3

export class Segments {
  points = new Float32Array(1024 * SEGMENT_SIZE)
  count = 0
  /** By the slot of an occluder: how many segments it has. */
  readonly counts = new Map<number, number>()
}

const gaps = new Float64Array(polygon.length / 3)

/** Glass and other `'passive'` occluders are left out, because they are seldom closed solids. */
export function* findSegments(site: Site, nodes: NodeLattice, surface: Surface, cut: CellMask): Work<Segments> {
  const { placement } = site
  const { occluders } = placement.carrier
  const { lows, highs } = surface
  const { crop } = nodes
  const segments = new Segments()
  const isWanted = (slot: number) => isBlocking(occluders.modeOf(occluders.eids[slot]))
  const spans = new Float32Array(2 * COLUMNS)

  for (let bottom = crop[1]; bottom <= crop[3]; bottom += SIDE) {
    for (let left = crop[0]; left <= crop[2]; left += SIDE) {
      const square = { placement, left, bottom, low: Infinity, high: -Infinity, isCoarse: false, spans }
      const cellOf = (column: number) => (bottom + ((column / SIDE) | 0)) * site.columns + left + (column % SIDE)
      yield* each(
        COLUMNS,
        (column) => {
          const cell = cellOf(column)
          spans[2 * column] = Infinity
          if (left + (column % SIDE) > crop[2] || cell >= (crop[3] + 1) * site.columns || !cut[cell]) return
          const layer = firstFrom(site.tileOf(cell).solid, site.columnIn(cell), layerAt(lows[cell]))
          if (layer === LAYER_COUNT || layer > layerAt(highs[cell])) return
          spans[2 * column] = lows[cell]
          spans[2 * column + 1] = highs[cell]
          square.low = Math.min(square.low, lows[cell])
          square.high = Math.max(square.high, highs[cell])
        },
        6,
      )
      if (square.low > square.high) continue
      yield* eachTriangle(square, isWanted, (slot) => {
        const before = segments.count
        for (let i = 0; i < slices.count; i++) {
          const column = slices.columns[i]
          if (slices.highs[i] > spans[2 * column] && slices.lows[i] <= spans[2 * column + 1])
            addSegment(segments, surface, cellOf(column), column, left - crop[0], bottom - crop[1])
        }
        if (segments.count > before)
          segments.counts.set(slot, (segments.counts.get(slot) ?? 0) + segments.count - before)
      })
    }
  }
  return segments
}

/** Adds the current triangle's segment in one column. `left` and `bottom` place the column's square in the crop. */
function addSegment(segments: Segments, surface: Surface, cell: number, column: number, left: number, bottom: number) {
  const { heights } = surface
  const x = column % SIDE
  const y = (column / SIDE) | 0
  const corners = clipToColumn(x, y)
  const near = surface.firstCornerOf(cell)
  const far = near + surface.corners.columns
  for (let i = 0; i < corners; i++) {
    const across = polygon[3 * i] - x
    const front = heights[near] + across * (heights[near + 1] - heights[near])
    const back = heights[far] + across * (heights[far + 1] - heights[far])
    gaps[i] = polygon[3 * i + 2] - front - (polygon[3 * i + 1] - y) * (back - front)
  }
  const at = segments.count * SEGMENT_SIZE
  if (at === segments.points.length) segments.points = resized(segments.points, 2 * at)
  const { points } = segments
  let isCrossed = false
  for (let to = 0, from = corners - 1; to < corners; from = to++) {
    if (gaps[from] > 0 === gaps[to] > 0) continue
    const share = gaps[from] / (gaps[from] - gaps[to])
    const end = gaps[to] > 0 ? at : at + 2
    points[end] = 2 * (left + polygon[3 * from] + share * (polygon[3 * to] - polygon[3 * from])) - OFF_NODES
    points[end + 1] =
      2 * (bottom + polygon[3 * from + 1] + share * (polygon[3 * to + 1] - polygon[3 * from + 1])) - OFF_NODES
    isCrossed = true
  }
  if (isCrossed && (points[at] !== points[at + 2] || points[at + 1] !== points[at + 3])) segments.count++
}
