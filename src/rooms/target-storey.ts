// Follows which storey a target is on, and whether the place needs a plan.
import { readFeet } from '../components/target-table'
import { TO_MAX } from '../spatial/bounds'
import { LAYER } from '../survey/layers'
import { ANY_BLOCKING, MISSED, Probes, RING, RING_EAST, RING_NORTH } from '../survey/probes'
import { MAP_SIZE, mapPoint } from '../survey/rows'
import { TIER_HEIGHT, type VoxelGrid } from '../survey/voxel-grid'
import type { State } from '../world/state'
import { StoreyFinder } from './storey-finder'
import { NEARBY, PERSON, STEP, TOP, YARD } from './proportions'
import { tierOf } from './site'

/** In cells. The storey is sought again after a move of this length, or of a layer up or down. */
const STRIDE = 2
/** In updates. A climb ends after this long at one height. */
const PAUSE = 20
/** With no cover near, a place needs a plan only if this many of eight horizontal rays hit a wall. */
const LEAST_WALLS = 6
/** In heights of a person: how far rays look for cover and for walls. */
const FARTHEST = (3 * YARD) / PERSON

const probes = new Probes()
const finder = new StoreyFinder()
const point = new Float64Array(3)
const map = new Float64Array(MAP_SIZE)
const surroundings = new Float64Array(2 * TO_MAX)

export class TargetStorey {
  grid!: VoxelGrid
  /** In the grid's cells. */
  readonly feet = new Float64Array(3)
  /** The storey's height in the grid, or NaN in the open and where there is no floor. See `StoreyFinder`. */
  level = NaN
  tolerance = 0
  /** The tier that is searched for the floor, and whether its tiles are still unread. */
  tier = 0
  lacksTiles = false
  /** Whether there is something straight over the target's head. */
  isCovered = false
  private isWorthPlan = false
  /** Where the feet were at the last search, and the grid's version then. */
  private readonly soughtAt = new Float64Array(3)
  private version = 0
  /** 1 while the target climbs, −1 while it descends, and otherwise 0. */
  way = 0
  private updatesLevel = 0
  private lastHeight = 0

  /** If `isIndoors` is true, the rays that look for cover and walls are skipped. */
  update(state: State, slot: number, grid: VoxelGrid, isIndoors: boolean): void {
    const { feet, soughtAt } = this
    const isNewGrid = grid !== this.grid
    if (isNewGrid) this.level = NaN
    this.grid = grid
    mapPoint(feet, grid.placement.readMap(map), readFeet(point, state.targets, slot))
    const stride = (feet[0] - soughtAt[0]) ** 2 + (feet[1] - soughtAt[1]) ** 2
    const hasMoved = this.followClimb(isNewGrid) || stride > STRIDE ** 2
    const hasChanged = !isIndoors && grid.carrier.hasChangedIn(this.findSurroundings())
    if (hasMoved || hasChanged) {
      soughtAt.set(feet)
      this.isWorthPlan = isIndoors ? (this.isCovered = true) : this.lookAround(state, slot)
    }
    if (!this.isWorthPlan) this.level = NaN
    this.lacksTiles &&= this.isWorthPlan
    if (!this.isWorthPlan || !(hasMoved || hasChanged || this.lacksTiles || this.version !== grid.version)) return
    this.version = grid.version
    this.findLevel(hasChanged)
  }

  /** Returns whether the target has gone up or down by a layer, or has just stopped doing so. */
  private followClimb(isNewGrid: boolean): boolean {
    const rise = this.feet[2] - this.lastHeight
    if (!isNewGrid && Math.abs(rise) <= LAYER)
      return this.way !== 0 && ++this.updatesLevel > PAUSE && (this.way = 0) === 0
    this.way = isNewGrid || Math.abs(rise) > STEP ? 0 : Math.sign(rise)
    this.lastHeight = this.feet[2]
    this.updatesLevel = 0
    return true
  }

  private findLevel(hasChanged: boolean): void {
    const { feet } = this
    // Beyond these heights, the old storey's tiles may not hold the floor at the feet and the air over it.
    if (!(feet[2] > this.level - TIER_HEIGHT / 2 && feet[2] < this.level + 1.5 * TIER_HEIGHT)) this.level = NaN
    this.tier = tierOf(Number.isNaN(this.level) ? feet[2] : this.level)
    // With no plan, nothing else would read the tiles that have changed.
    this.lacksTiles = !finder.find(this.grid, feet, this.tier) || (hasChanged && Number.isNaN(finder.level))
    if (this.lacksTiles || Number.isNaN(finder.level)) return
    // A jump over a wardrobe does not lead to another storey.
    if (finder.isInAir && finder.level > this.level) return
    // A plan takes time, so on stairs the next landing's plan is made early, and the steps between get none.
    const landing = this.way > 0 ? finder.highestLanding : finder.lowestLanding
    const climbed = finder.isInAir ? 0 : this.way * (feet[2] - this.level)
    const isLandingAhead = climbed > STEP && this.way * (landing - feet[2]) > -LAYER
    const isBetweenLandings = this.way !== 0 && finder.tolerance !== LAYER && Math.abs(feet[2] - this.level) < TOP
    if (!isLandingAhead && (isBetweenLandings || (climbed < 0 && Math.abs(landing - this.level) < LAYER))) return
    this.level = isLandingAhead ? landing : finder.level
    this.tolerance = isLandingAhead ? LAYER : finder.tolerance
  }

  /** Whether there is cover near the target, or walls around it. Rays find that far more cheaply than a plan. */
  private lookAround(state: State, slot: number): boolean {
    const { place } = probes
    const height = PERSON * this.grid.cell
    probes.start(state, slot)
    for (let i = 0; i <= RING; i++) {
      place[0] = i < RING ? RING_EAST[i] * NEARBY * this.grid.cell : 0
      place[1] = i < RING ? RING_NORTH[i] * NEARBY * this.grid.cell : 0
      place[2] = height / 2
      place[3] = FARTHEST * height
      probes.add(state.compass)
    }
    probes.cast(state, slot, state.compass.up, 1, ANY_BLOCKING)
    this.isCovered = probes.slots[RING] !== MISSED
    for (let i = 0; i <= RING; i++) if (probes.slots[i] !== MISSED) return true
    let walls = 0
    for (let way = 0; way < RING; way++) walls += +(probes.castFromHead(state, slot, way, height, FARTHEST) !== MISSED)
    return walls >= LEAST_WALLS
  }

  /** The bounds that the rays can reach, in the carrier's space. */
  private findSurroundings(): Float64Array {
    for (let axis = 0; axis < 3; axis++) {
      surroundings[axis] = (this.feet[axis] - FARTHEST * PERSON) * this.grid.cell
      surroundings[axis + TO_MAX] = (this.feet[axis] + FARTHEST * PERSON) * this.grid.cell
    }
    return surroundings
  }
}
