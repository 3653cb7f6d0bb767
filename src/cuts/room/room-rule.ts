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
  type Field,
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
const place = new Float64Array(2)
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

  /** From 0 to 1, for `point`. */
  cutAtPoint(isFoliage: boolean): number {
    const height = point[2]
    if (height <= this.stub) return 0
    this.lookAtHeight(height)
    if (this.read(BUILDING) > 0) {
      // With no roof, only what is over the room goes from the top up. A crown goes whole, or a ring of it would be left.
      const isOverRoom = this.read(OPEN) > 0
      if (height > this.top && (isOverRoom || this.cutaway.opening.hasRoof)) return 1
      if (isFoliage && height > HEAD_LEVEL * this.waist) return 1
      const isLowered = this.read(LOWERED) > 0
      const air = this.read(AIR)
      if (isLowered && air < WALL_MARGIN) return 1
      if (air >= (isLowered ? WALL_MARGIN : WALL_BAND) && height > this.readLimit()) return 1
      if (height <= this.top) return 0
    }
    // Anything else goes only if it hides an open room.
    if (ray[2] >= 0) return 0
    this.lookAtHeight(0)
    const overFloor = this.read(OPEN)
    this.lookAtHeight(Math.min(height, HEAD_LEVEL * this.waist))
    return Math.min(1, 1 + Math.max(overFloor, this.read(OPEN)) / OPEN.range)
  }

  coversPoint(): boolean {
    if (point[2] < this.stub) this.lookAtHeight(this.stub)
    if (point[2] < this.stub && point[2] - ray[2] > this.stub && this.read(LID) > 0) return true
    const back = OFF_SURFACE / Math.sqrt(ray[0] ** 2 + ray[1] ** 2 + ray[2] ** 2)
    place[0] = point[0] - back * ray[0]
    place[1] = point[1] - back * ray[1]
    return point[2] > -OFF_SURFACE && point[2] <= this.top && this.read(LID) > 0
  }

  /** Sets `place` to where the line of sight has a height. */
  private lookAtHeight(height: number): void {
    const back = height === point[2] ? 0 : (point[2] - height) / ray[2]
    place[0] = point[0] - back * ray[0]
    place[1] = point[1] - back * ray[1]
  }

  /** Where the texels of the cell at `place` start, or −1. */
  private findCell(): number {
    const { columns, rows } = this.cutaway.opening.lattice
    if (!(place[0] >= 0 && place[1] >= 0 && place[0] < columns - 1 && place[1] < rows - 1)) return -1
    return ((place[1] | 0) * (columns - 1) + (place[0] | 0)) * CELL_TEXELS * 4
  }

  private read(field: Field): number {
    const at = this.findCell()
    let sum = 0
    for (let corner = 0; corner < 4 && at >= 0; corner++) {
      const weight = Math.abs((place[0] % 1) - (~corner & 1)) * Math.abs((place[1] % 1) - (~corner & 2) / 2)
      sum += weight * ((this.cutaway.texels[at + corner] / field.place) & (field.levels - 1))
    }
    return ((2 * sum) / (field.levels - 1) - 1) * field.range
  }

  private readLimit(): number {
    const quarter = Math.round(place[0] % 1) + 2 * Math.round(place[1] % 1)
    const level = Math.floor(this.cutaway.texels[this.findCell() + 4 + quarter] / LIMIT_PLACE)
    return level === NO_LIMIT ? Infinity : this.waist + ((this.top - this.waist) * level) / NO_LIMIT
  }
}

export class RoomRule implements ScreenRule {
  readonly shown: Shown[] = []

  constructor(private readonly lens: Lens) {}

  /** While one cutaway dissolves into another their weights add up to 1, so what both cut stays cut. */
  strengthAt(fromEye: Float64Array, layers: number): number {
    let strength = 0
    for (let i = 0; i < this.shown.length; i++) {
      const shown = this.shown[i]
      if (shown.layers & layers)
        strength += shown.weight * this.enter(shown, fromEye).cutAtPoint(layers >= FOLIAGE_MARK)
    }
    return Math.min(1, strength * ALL_OF_IT)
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
      reach = isCut ? CUT_INTO : CUT_THROUGH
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
