// What the cutaways that one camera shows take away and hide. `room-shader.ts` is its twin.
import { CUT_INTO, CUT_THROUGH, type ScreenRule, UNTOUCHED } from '../../mask/cutter'
import { FOLIAGE_MARK } from '../../mask/layout'
import type { EyeBounds } from '../../spatial/eye-bounds'
import type { Lens } from '../../spatial/lens'
import { ROW_SIZE } from '../../spatial/region'
import { MAP_SIZE, mapDirection, mapPoint } from '../../survey/rows'
import type { Cutaway } from './cutaway/cutaway'
import {
  AIR,
  BUILDING,
  CELL_TEXELS,
  HEAD_LEVEL,
  LID,
  LIMIT_PLACE,
  LOWERED,
  NO_LIMIT,
  OFF_SURFACE,
  OPEN,
  WALL_BAND,
  WALL_MARGIN,
} from './cutaway/texels'
import { WAIST } from './measures'

/** In steps of the lattice. An orthographic camera's lines of sight start this far back. */
export const ORTHOGRAPHIC_REACH = 4096

/** In the space of a cutaway's lattice: a point, the way from the eye to it, and a place that is looked up. */
const point = new Float64Array(3)
const ray = new Float64Array(3)
const place = new Float64Array(3)
/** What was found there, and the sum of the cuts. Fractions that were returned would be garbage. */
const FIELDS = [AIR, LOWERED, LID, BUILDING, OPEN]
const [IN_AIR, IN_LOWERED, IN_LID, IN_BUILDING, IN_OPEN, LIMIT] = [0, 1, 2, 3, 4, 5]
const fields = new Float64Array(LIMIT + 1)
const sum = new Float64Array(1)
const corners = new Int32Array(4)
const row = new Float64Array(3)
const half = new Float64Array(3)

/** A cutaway as it is shown in one update. */
export class Shown {
  /** From eye-relative space to its lattice, with the floor at height 0. */
  readonly rows = new Float64Array(MAP_SIZE)
  weight = 0
  /** Heights in that space. */
  readonly stub: number
  readonly waist: number
  readonly top: number

  /** `layers` and `strength` are those of its targets, and `tone` is the colour of its caps. */
  constructor(
    readonly cutaway: Cutaway,
    readonly layers: number,
    readonly strength: number,
    readonly tone: readonly number[],
  ) {
    const { stub, top, lattice } = cutaway.opening
    this.stub = stub / lattice.step
    this.waist = WAIST / lattice.step
    this.top = top / lattice.step
  }

  /** Both must have followed the same lens. */
  looksLike(other: Shown): boolean {
    const isSame = (a: ArrayLike<number>, b: ArrayLike<number>) => {
      let i = 0
      while (i < a.length && a[i] === b[i]) i++
      return i === a.length && i === b.length
    }
    const settingsOf = ({ stub, top, layers, strength, tone, rows }: Shown) => [
      stub,
      top,
      layers,
      strength,
      ...tone,
      ...rows,
    ]
    return isSame(settingsOf(this), settingsOf(other)) && isSame(this.cutaway.texels, other.cutaway.texels)
  }

  follow({ eye }: Lens): void {
    const { rows } = this
    const { plan, lattice } = this.cutaway.opening
    const { grid, left, bottom, floor } = plan.site
    mapPoint(point, plan.carrier.fromWorld, eye)
    for (let i = 0; i < MAP_SIZE; i++) rows[i] = plan.carrier.fromWorld[i] / (grid.cell * lattice.step)
    rows[3] = (point[0] / grid.cell - left - lattice.left) / lattice.step
    rows[ROW_SIZE + 3] = (point[1] / grid.cell - bottom - lattice.bottom) / lattice.step
    rows[2 * ROW_SIZE + 3] = (point[2] / grid.cell - floor) / lattice.step
  }

  /** Adds its weight of what it cuts at `point` to `sum`. */
  addCut(isFoliage: boolean): void {
    const height = (place[2] = point[2])
    if (height <= this.stub) return
    this.lookUp()
    if (fields[IN_BUILDING] > 0) {
      const isLowered = fields[IN_LOWERED] > 0
      const isOffWall = fields[IN_AIR] >= (isLowered ? WALL_MARGIN : WALL_BAND)
      // With no roof, only what is over the room goes from the top up. A crown goes whole, or a ring of it would be left.
      const isOverTop = height > this.top && (fields[IN_OPEN] > 0 || this.cutaway.opening.hasRoof)
      const isCrown = isFoliage && height > HEAD_LEVEL * this.waist
      if (isOverTop || isCrown || (isOffWall ? height > fields[LIMIT] : isLowered)) return void (sum[0] += this.weight)
      if (height <= this.top) return
    }
    // Anything else goes only if it hides an open room.
    if (ray[2] >= 0) return
    place[2] = 0
    this.lookUp()
    const overFloor = fields[IN_OPEN]
    place[2] = Math.min(height, HEAD_LEVEL * this.waist)
    this.lookUp()
    sum[0] += this.weight * Math.min(1, 1 + Math.max(overFloor, fields[IN_OPEN]) / OPEN.range)
  }

  /** Whether `point` is under a lid, or in a room that has one. It moves the point. */
  coversPoint(): boolean {
    place[2] = this.stub
    if (point[2] < this.stub && point[2] - ray[2] > this.stub) {
      this.lookUp()
      if (fields[IN_LID] > 0) return true
    }
    if (point[2] <= -OFF_SURFACE || point[2] > this.top) return false
    const back = OFF_SURFACE / Math.sqrt(ray[0] ** 2 + ray[1] ** 2 + ray[2] ** 2)
    for (let axis = 0; axis < 3; axis++) place[axis] = point[axis] -= back * ray[axis]
    this.lookUp()
    return fields[IN_LID] > 0
  }

  /** Fills `fields` for where the line of sight has the height of `place`. Off the lattice, that is outside everything. */
  private lookUp(): void {
    const { texels, opening } = this.cutaway
    const { columns, rows } = opening.lattice
    const back = place[2] === point[2] ? 0 : (point[2] - place[2]) / ray[2]
    const x = point[0] - back * ray[0]
    const y = point[1] - back * ray[1]
    const isOn = x >= 0 && y >= 0 && x < columns - 1 && y < rows - 1
    const at = ((y | 0) * (columns - 1) + (x | 0)) * CELL_TEXELS * 4
    const right = x - Math.floor(x)
    const up = y - Math.floor(y)
    for (let corner = 0; corner < 4; corner++) corners[corner] = isOn ? texels[at + corner] : 0
    for (let i = 0; i < FIELDS.length; i++) {
      const { firstBit, levels, range } = FIELDS[i]
      const most = levels - 1
      const low = ((corners[0] >> firstBit) & most) * (1 - right) + ((corners[1] >> firstBit) & most) * right
      const high = ((corners[2] >> firstBit) & most) * (1 - right) + ((corners[3] >> firstBit) & most) * right
      fields[i] = ((2 * (low + (high - low) * up)) / most - 1) * range
    }
    const limit = isOn ? (texels[at + 4 + Math.round(right) + 2 * Math.round(up)] / LIMIT_PLACE) | 0 : NO_LIMIT
    fields[LIMIT] = limit === NO_LIMIT ? Infinity : this.waist + ((this.top - this.waist) * limit) / NO_LIMIT
  }
}

/** Whether bounds of `half` round `point` are in the storeys or the roof of a building that goes whole. They need no cap. */
function isOverTop({ cutaway, top }: Shown): boolean {
  const { lattice, isWhole } = cutaway.opening
  const isWithin =
    Math.abs(2 * point[0] - lattice.columns) < lattice.columns && Math.abs(2 * point[1] - lattice.rows) < lattice.rows
  return isWhole && isWithin && point[2] - half[2] > top && half[0] + half[1] < lattice.columns + lattice.rows
}

export class RoomRule implements ScreenRule {
  readonly shown: Shown[] = []

  constructor(private readonly lens: Lens) {}

  /** While one cutaway dissolves into another their weights add up to 1, so what both cut stays cut. */
  strengthAt(fromEye: Float64Array, layers: number): number {
    sum[0] = 0
    for (let i = 0; i < this.shown.length; i++) {
      const shown = this.shown[i]
      if (shown.layers & layers) this.enter(shown, fromEye).addCut(layers >= FOLIAGE_MARK)
    }
    return Math.min(1, sum[0] * ALL_OF_IT)
  }

  covers(fromEye: Float64Array): boolean {
    let share = 0
    for (let i = 0; i < this.shown.length; i++)
      if (this.enter(this.shown[i], fromEye).coversPoint()) share += this.shown[i].weight
    return share > 0.5
  }

  reachOf(bounds: EyeBounds, layers: number): number {
    let reach = UNTOUCHED
    for (let i = 0; i < this.shown.length && reach !== CUT_INTO; i++) {
      const shown = this.enter(this.shown[i], bounds.middle)
      for (let axis = 0; axis < 3; axis++) {
        for (let j = 0; j < 3; j++) row[j] = shown.rows[axis * ROW_SIZE + j]
        half[axis] = bounds.spread(row)
      }
      if (!this.mayReach(shown)) continue
      const isCut = point[2] + half[2] > shown.stub && (shown.layers & layers) !== 0
      reach = isCut && !isOverTop(shown) ? CUT_INTO : CUT_THROUGH
    }
    return reach
  }

  /** Whether bounds of `half` round `point` lie over the lattice, or on a line of sight that passes through the storey there. */
  private mayReach({ cutaway, top }: Shown): boolean {
    const { columns, rows } = cutaway.opening.lattice
    const spread = +this.lens.isPerspective
    const isOver =
      Math.abs(point[0] - columns / 2) < half[0] + columns / 2 && Math.abs(point[1] - rows / 2) < half[1] + rows / 2
    // The lines of sight are known to descend only if the steepest and the flattest both do.
    if (isOver || ray[2] + spread * half[2] >= 0) return true
    for (let axis = 0; axis < 2; axis++) {
      let low = point[axis] - half[axis]
      let high = point[axis] + half[axis]
      for (let corner = 0; corner < 8 && (high < 0 || low > (axis === 0 ? columns : rows)); corner++) {
        const across = corner & 1 ? half[axis] : -half[axis]
        const up = corner & 2 ? half[2] : -half[2]
        const drop = point[2] + up - (corner & 4 ? top : 0)
        const at = point[axis] + across - (drop * (ray[axis] + spread * across)) / (ray[2] + spread * up)
        low = Math.min(low, at)
        high = Math.max(high, at)
      }
      if (high < 0 || low > (axis === 0 ? columns : rows)) return false
    }
    return true
  }

  private enter(shown: Shown, fromEye: Float64Array): Shown {
    const { isPerspective, backward } = this.lens
    mapPoint(point, shown.rows, fromEye)
    mapDirection(ray, shown.rows, isPerspective ? fromEye : backward)
    const scale = isPerspective ? 1 : -ORTHOGRAPHIC_REACH / Math.sqrt(ray[0] ** 2 + ray[1] ** 2 + ray[2] ** 2)
    for (let axis = 0; axis < 3; axis++) ray[axis] *= scale
    return shown
  }
}

/** Two weights that should add up to 1 can fall a hair short of it. */
export const ALL_OF_IT = 1.00001
