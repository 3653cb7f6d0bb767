// For each node of a tile: the first surface under the level of the eye, and the first over it. The triangles are drawn
// onto the nodes, as a GPU would draw them from above. The result holds for as long as the level stays as it is and the
// eye passes none of those surfaces, so a walk only ever has to do the tiles that come into sight.
import { type SeenGoal, TILE_SIDE, TILES } from './seen-space'
import { GRID_SIDE } from './seen-volume'
import type { Region } from '../../spatial/region'
import { TRIANGLE_SIZE } from '../../spatial/triangles'
import type { State } from '../../world/state'
import { listBlockers } from './blockers'

// In body heights.
/** How far from the eye surfaces count. */
export const DEEPEST_GROUND = 4.2
const HIGHEST_CEILING = 1.2
/** They are sought this much further, and the eye may then move as far. */
const SPARE = 0.4
/** A node this near to a surface is on it, so that none falls through the gap between two planks. */
const WIDEST_GAP = 0.015
/** A surface overhead that is at least this wide lowers all the nodes round it, or a lintel could hang between them. */
const NARROWEST_LINTEL = 0.065
/** As the cosine of its slope. */
const STEEPEST_LINTEL = 0.5

export const isTileKnown = ({ lowestEyes, highestEyes, eye }: SeenGoal, tile: number) =>
  eye[2] >= lowestEyes[tile] && eye[2] < highestEyes[tile]

/** Sets a region's sides round a tile, and as much of its neighbours as bears on its nodes. */
export function encloseTile({ low, high }: Region, tile: number): void {
  low[0] = (tile % TILES) * TILE_SIDE - 1
  low[1] = Math.floor(tile / TILES) * TILE_SIDE - 1
  high[0] = low[0] + TILE_SIDE + 1
  high[1] = low[1] + TILE_SIDE + 1
}

export function findColumns(region: Region, state: State, goal: SeenGoal, tile: number): void {
  const { eye, bodyHeight, grounds, undergrounds, ceilings } = goal
  const { shapes } = state.occluders
  const left = (tile % TILES) * TILE_SIDE
  const near = ((tile / TILES) | 0) * TILE_SIDE
  for (let row = near; row < near + TILE_SIDE; row++) {
    for (let at = row * GRID_SIDE + left, end = at + TILE_SIDE; at < end; at++) {
      grounds[at] = undergrounds[at] = -Infinity
      ceilings[at] = Infinity
    }
  }
  encloseTile(region, tile)
  region.low[2] = eye[2] - (DEEPEST_GROUND + SPARE) * bodyHeight
  region.high[2] = eye[2] + (HIGHEST_CEILING + SPARE) * bodyHeight
  listBlockers(region, state, goal)
  for (let i = 0; i < region.shapes.count; i++) {
    region.enter(shapes, region.shapes.ids[i])
    region.listTriangles(shapes, region.shapes.ids[i])
    for (let at = 0; at < region.triangleCount * TRIANGLE_SIZE; at += TRIANGLE_SIZE)
      drawTriangle(goal, region.corners, at, left, near)
  }

  let lowest = eye[2] - SPARE * bodyHeight
  let highest = eye[2] + SPARE * bodyHeight
  for (let row = near; row < near + TILE_SIDE; row++) {
    for (let at = row * GRID_SIDE + left, end = at + TILE_SIDE; at < end; at++) {
      if (grounds[at] > lowest) lowest = grounds[at]
      if (ceilings[at] < highest) highest = ceilings[at]
    }
  }
  goal.lowestEyes[tile] = lowest
  goal.highestEyes[tile] = highest
}

function drawTriangle(goal: SeenGoal, corners: Float64Array, at: number, left: number, near: number): void {
  const { grounds, undergrounds, ceilings, bodyHeight } = goal
  const eyeLevel = goal.eye[2]
  const x = corners[at]
  const y = corners[at + 1]
  const z = corners[at + 2]
  const bX = corners[at + 3] - x
  const bY = corners[at + 4] - y
  const bZ = corners[at + 5] - z
  const cX = corners[at + 6] - x
  const cY = corners[at + 7] - y
  const cZ = corners[at + 8] - z
  // Twice the area seen from above, and the slopes.
  const area = bX * cY - bY * cX
  const perX = (bZ * cY - cZ * bY) / area
  const perY = (cZ * bX - bZ * cX) / area
  const squaredSlope = perX * perX + perY * perY
  if (!(squaredSlope < 400)) return

  const lowest = z + Math.min(0, bZ, cZ)
  const highest = z + Math.max(0, bZ, cZ)
  // How far each edge's test moves for a node that is one cell away in both directions.
  const reachB = Math.abs(bX) + Math.abs(bY)
  const reachC = Math.abs(cX) + Math.abs(cY)
  const reachA = Math.abs(cX - bX) + Math.abs(cY - bY)
  const isLintel =
    highest > eyeLevel &&
    1 + squaredSlope < 1 / STEEPEST_LINTEL ** 2 &&
    Math.abs(area) > NARROWEST_LINTEL * bodyHeight * Math.max(reachA, reachB, reachC)
  const gap = WIDEST_GAP * bodyHeight
  const margin = isLintel ? 1 : gap
  const sign = area > 0 ? 1 : -1

  const first = Math.max(left, Math.ceil(x + Math.min(0, bX, cX) - margin)) | 0
  const last = Math.min(left + TILE_SIDE - 1, Math.floor(x + Math.max(0, bX, cX) + margin)) | 0
  const far = Math.min(near + TILE_SIDE - 1, Math.floor(y + Math.max(0, bY, cY) + margin)) | 0
  for (let row = Math.max(near, Math.ceil(y + Math.min(0, bY, cY) - margin)) | 0; row <= far; row++) {
    for (let column = first, node = row * GRID_SIDE + first; column <= last; column++, node++) {
      const sideB = sign * (bX * (row - y) - bY * (column - x))
      const sideC = sign * (cY * (column - x) - cX * (row - y))
      const outside = Math.max(-sideB / reachB, -sideC / reachC, (sideB + sideC - sign * area) / reachA)
      if (outside > margin) continue
      const level = z + perX * (column - x) + perY * (row - y)
      const onIt = Math.max(lowest, Math.min(highest, level))
      const underIt = Math.max(lowest, Math.min(highest, level - Math.abs(perX) - Math.abs(perY)))
      if (isLintel && underIt > eyeLevel) ceilings[node] = Math.min(ceilings[node], underIt)
      if (outside > gap) continue
      if (onIt > eyeLevel) {
        ceilings[node] = Math.min(ceilings[node], onIt)
        continue
      }
      // Two triangles of one surface may both hold a node.
      if (Math.abs(onIt - grounds[node]) > 2 * gap)
        undergrounds[node] = Math.max(undergrounds[node], Math.min(grounds[node], onIt))
      grounds[node] = Math.max(grounds[node], onIt)
    }
  }
}
