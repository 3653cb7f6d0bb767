// Decides what one camera's cutaways remove and shade. `room-shader.ts` has the same rule for the GPU.
import { CUT_AWAY, type ScreenRule, type Shade, UNTOUCHED } from '../../mask/cutter'
import { TEXEL_SIZE } from '../../mask/hole-texture'
import { FOLIAGE_MARK } from '../../mask/layout'
import { groundIn } from '../../rooms/floors'
import { FADE_WIDTH, STEP } from '../../rooms/proportions'
import type { EyeBounds } from '../../spatial/eye-bounds'
import type { Lens } from '../../spatial/lens'
import { ROW_SIZE } from '../../spatial/region'
import { heightOf, LAYER, layerAt } from '../../survey/layers'
import { invertMap, MAP_SIZE, mapDirection, mapPoint } from '../../survey/rows'
import { findReachOf } from './reach'
import type { ShownCutaway } from './shown'
import {
  CUTS_LEAVES,
  DETAIL_PLACE,
  HEIGHT_PLACE,
  HEIGHT_STEPS,
  IS_CUT,
  LIMIT_STEPS,
  LOWEST_HEIGHT,
  NODE_PLACE,
  OFF_SURFACE,
  ROOM_PLACE,
} from './texels'

/** In cells. An orthographic camera's lines of sight start this far back. */
export const ORTHOGRAPHIC_REACH = 4096
/** Two weights that should add up to 1 can be slightly less, so their sum is multiplied by this. */
export const ROUND_UP = 1.00001

/** In cells: how far a backdrop lies under the floor, which then hides most of it, and how far it passes the edges. */
const BACKDROP_DEPTH = 4
const BACKDROP_MARGIN = 16

/** In a cutaway's cells: a point, and the vector from the eye to it. */
const point = new Float64Array(3)
const ray = new Float64Array(3)
const toEye = new Float64Array(MAP_SIZE)
/** Where the point is within its cell, and other results. Returning floating-point numbers would allocate. */
const found = { across: 0.5, up: 0.5, height: 0.5, reach: 0.5 }

/** The offset of the texel of the point's cell. Outside the lattice, the nearest cell is used. */
function findCell({ columnCount, rowCount }: ShownCutaway): number {
  const x = Math.max(0, Math.min(columnCount - 0.01, point[0]))
  const y = Math.max(0, Math.min(rowCount - 0.01, point[1]))
  found.across = x - (x | 0)
  found.up = y - (y | 0)
  return ((y | 0) * columnCount + (x | 0)) * TEXEL_SIZE
}

/** Finds the height of the cut in that cell: its limit, or else the surface. */
function findHeight({ cutaway: { texels } }: ShownCutaway, at: number): void {
  const limit = (texels[at + 3] / DETAIL_PLACE) | 0
  const near = texels[at] | 0
  const far = texels[at + 1] | 0
  const front = (near % HEIGHT_PLACE) * (1 - found.across) + ((near / HEIGHT_PLACE) | 0) * found.across
  const back = (far % HEIGHT_PLACE) * (1 - found.across) + ((far / HEIGHT_PLACE) | 0) * found.across
  found.height =
    LOWEST_HEIGHT + (limit > 0 ? (limit - 1) / LIMIT_STEPS : (front + (back - front) * found.up) / HEIGHT_STEPS)
}

/** Finds the cut's strength at the point. It fades outside the range, unless the line of sight leads into the range. */
function findReach({ range, top }: ShownCutaway): void {
  let least = Infinity
  for (let i = 0; i < 2; i++) {
    const back = (i * (point[2] - top)) / Math.min(ray[2], -1e-6)
    const x = point[0] - back * ray[0]
    const y = point[1] - back * ray[1]
    const squared = Math.max(0, range[0] - x, x - range[2]) ** 2 + Math.max(0, range[1] - y, y - range[3]) ** 2
    least = Math.min(least, squared)
  }
  found.reach = Math.max(0, 1 - Math.sqrt(least) / FADE_WIDTH)
}

/** The number of the room that the point is in, or 0. */
function findRoom(shown: ShownCutaway): number {
  const { texels } = shown.cutaway
  const at = findCell(shown)
  const detail = (shown.columnCount * shown.rowCount + ((texels[at + 3] | 0) % DETAIL_PLACE)) * TEXEL_SIZE
  let side = 0
  for (let y = 0; y < 3; y++) {
    for (let x = 0, steps = texels[detail + y] | 0; x < 3; x++, steps = (steps / NODE_PLACE) | 0) {
      const weight = Math.max(0, 1 - Math.abs(2 * found.across - x)) * Math.max(0, 1 - Math.abs(2 * found.up - y))
      side += weight * ((steps % NODE_PLACE) - (NODE_PLACE - 1) / 2)
    }
  }
  const rooms = texels[detail + 3] | 0
  return side < 0 ? rooms % ROOM_PLACE : (rooms / ROOM_PLACE) | 0
}

const Ground = Object.freeze({ under: 0, on: 1, justOver: 2, over: 3 })

/** Where the point is, compared with the ground of its cell. */
function compareWithGround({ cutaway: { plan, crop, stubLevel } }: ShownCutaway): number {
  const cell = plan.site.cellAt(point[0] + crop[0], point[1] + crop[1])
  if (cell < 0) return Ground.over
  const ground = groundIn(plan.site, plan, plan.level, cell)
  const height = point[2] + stubLevel
  if (height < heightOf(ground - 2)) return Ground.under
  if (height > heightOf(ground + 2)) return Ground.over
  return ground === layerAt(plan.level) && height > plan.level + LAYER / 4 ? Ground.justOver : Ground.on
}

export class RoomRule implements ScreenRule {
  readonly shown: ShownCutaway[] = []

  constructor(private readonly lens: Lens) {}

  /** While one cutaway dissolves into another their weights add up to 1, so what both cut stays cut. */
  strengthAt(fromEye: Float64Array, layers: number): number {
    let sum = 0
    for (let i = 0; i < this.shown.length; i++) {
      const shown = this.shown[i]
      if (!(shown.layers & layers)) continue
      this.enter(shown, fromEye)
      const at = findCell(shown)
      const flags = shown.cutaway.texels[at + 2] / DETAIL_PLACE
      findHeight(shown, at)
      const isCut =
        (layers >= FOLIAGE_MARK && flags & CUTS_LEAVES && point[2] > 0) || (flags & IS_CUT && point[2] > found.height)
      if (!isCut) continue
      findReach(shown)
      sum += shown.weight * found.reach
    }
    return Math.min(1, sum * ROUND_UP)
  }

  /** The shade is the mean over the cutaways that expose the point, so a room is dark from the start of a dissolve. */
  findShade(out: Shade, fromEye: Float64Array, isSurface: boolean): void {
    let darkness = 0
    let hidden = 0
    let weights = 0
    for (let i = 0; i < this.shown.length; i++) {
      const shown = this.shown[i]
      const height = this.enter(shown, fromEye)[2]
      findHeight(shown, findCell(shown))
      if (height > (isSurface ? found.height : Math.max(found.height, shown.top)) || shown.weight === 0) continue
      const place = compareWithGround(shown)
      if (place === Ground.under && !isSurface) continue
      out.isFloor ||= place <= Ground.on
      if (place === Ground.justOver) out.floorRadius = STEP * shown.cutaway.plan.site.placement.cell
      const off = OFF_SURFACE / Math.sqrt(ray[0] ** 2 + ray[1] ** 2 + ray[2] ** 2)
      const back = isSurface ? Math.max(off, (height - shown.level) / Math.min(ray[2], -1e-6)) : 0
      for (let axis = 0; axis < 2; axis++) point[axis] -= back * ray[axis]
      const room = findRoom(shown)
      if (room === 0) continue
      weights += shown.weight
      darkness += shown.weight * shown.darkness[room * TEXEL_SIZE]
      if (shown.darkness[room * TEXEL_SIZE + 1] > 0) hidden += shown.weight
    }
    out.darkness = weights > 0 ? Math.min(1, darkness / weights) : 0
    out.isHidden = hidden > weights / 2
    out.exposure = Math.min(1, weights * ROUND_UP)
  }

  reachOf(bounds: EyeBounds, layers: number): number {
    let reach = UNTOUCHED
    for (let i = 0; i < this.shown.length && reach !== CUT_AWAY; i++) {
      this.enter(this.shown[i], bounds.middle)
      reach = Math.max(reach, findReachOf(this.shown[i], bounds, layers, point, ray, this.lens.isPerspective))
    }
    return reach
  }

  placeBackdrop(part: number, axes: Float32Array, origin: Float64Array): boolean {
    if (part >= this.shown.length) return false
    const { rows, columnCount, rowCount, level, cutaway } = this.shown[part]
    const bottom = level - BACKDROP_DEPTH
    invertMap(toEye, rows)
    point[0] = columnCount / 2
    point[1] = rowCount / 2
    point[2] = (bottom + cutaway.highest) / 2
    ray[0] = columnCount + 2 * BACKDROP_MARGIN
    ray[1] = rowCount + 2 * BACKDROP_MARGIN
    ray[2] = cutaway.highest - bottom
    mapPoint(origin, toEye, point)
    for (let axis = 0; axis < 3; axis++) {
      origin[axis] += this.lens.eye[axis]
      for (let side = 0; side < 3; side++) axes[3 * side + axis] = toEye[axis * ROW_SIZE + side] * ray[side]
    }
    return true
  }

  private enter(shown: ShownCutaway, fromEye: Float64Array): Float64Array {
    const { isPerspective, backward } = this.lens
    mapDirection(ray, shown.rows, isPerspective ? fromEye : backward)
    const scale = isPerspective ? 1 : -ORTHOGRAPHIC_REACH / Math.sqrt(ray[0] ** 2 + ray[1] ** 2 + ray[2] ** 2)
    for (let axis = 0; axis < 3; axis++) ray[axis] *= scale
    return mapPoint(point, shown.rows, fromEye)
  }
}
