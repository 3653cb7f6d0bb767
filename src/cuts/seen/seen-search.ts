// Finds the space that a target sees: the open air that it looks over, from the ground to a little above its head. Seen
// from above, that is an outline around its eye. Under and over each node within it lie the ground and the ceiling. The
// survey's budget may spread that over several updates, so a draft is built while the former goal stays in use.
import { readFeet, type TargetTable } from '../../components/target-table'
import { BOUNDS_SIZE, TO_MAX } from '../../spatial/bounds'
import { ROW_SIZE } from '../../spatial/region'
import type { Carrier } from '../../survey/carrier'
import { CELL_PER_BODY_HEIGHT, type Grid } from '../../survey/grid'
import { mapPoint } from '../../survey/rows'
import type { Survey } from '../../survey/survey'
import { TILE_SIDE } from '../../survey/tile'
import type { Clock } from '../../world/clock'
import type { State } from '../../world/state'
import type { View } from '../../world/view'
import { findHeights } from './find-heights'
import { beginOutline, findOutline, isOutlined } from './find-outline'
import { DEEPEST_GROUND, EYE_HEIGHT, HIGHEST_CEILING, LEVEL_STEP } from './proportions'
import { readColumns } from './read-columns'
import { SeenGoal, GoalScratch } from './seen-goal'
import { GRID_SIDE } from './seen-volume'

/** In cells: as far as the grid reaches from anywhere in its middle tile. */
export const LONGEST_RANGE = GRID_SIDE / 2 - TILE_SIDE / 2 - 3
/** Each size step makes the cells this much larger. */
export const SIZE_STEP_FACTOR = Math.SQRT2
/** A grid is reused if its cell is within half a size step, so that bodies of all heights share a few grids. */
const CELL_LEEWAY = Math.sqrt(SIZE_STEP_FACTOR)
/** In cells, and in seconds. A moving target gets a new goal after either, and easing covers the frames between. */
const NOTED_MOVE = 1.5
const NOTED_TIME = 0.09
/** In cells. A lift carries the space up with it, and must not push its top through a ceiling that stands still. */
const NOTED_RISE = 0.15
/** In cells. Heights are single precision, so they count from a level near the target. */
const FARTHEST_ZERO = 1000
/** In cells. A smaller change in the eye's height does not change which surfaces are over and under it. */
const SAME_LEVEL = 1e-3
/** In steps of the budget, for each node around the outline. */
const HEIGHT_WORK = 4

const feet = new Float64Array(3)
const bounds = new Float64Array(BOUNDS_SIZE)
let goalsFinished = 0

const apart = (a: Float64Array, b: Float64Array) =>
  Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) + Math.abs(a[2] - b[2])

export class SeenSearch {
  /** The target's entity, and how many times its cells have grown to fit a large hole. */
  owner = 0
  sizeStep = 0
  /** The survey's update in which a camera last asked for it. */
  askedAt = -1
  /** Increases whenever the target has jumped so far that the former result is useless. */
  restarts = 0
  /** Whether `goal` belongs to this place and this carrier. */
  isReady = false
  goal: SeenGoal
  carrier: Carrier
  /** The carrier whose space, in the previous update, was where the space of `carrier` is now. */
  formerCarrier: Carrier
  // In world units and in seconds, as the cameras last requested.
  range = 0.5
  fadeDuration = 0.5
  /** How far the carrier has lifted the target since the update before, since the last draft was begun, and in all. */
  rise = 0.5
  private draftedRise = 0.5
  private lift = 0.5
  private bodyHeight = 0.5
  private hasFloor = 0
  /** In the carrier's space: the ground under the feet now, in the update before, and when the last draft was begun. */
  private readonly place = new Float64Array(3)
  private readonly formerPlace = new Float64Array(3)
  private readonly draftedPlace = new Float64Array(3)
  private draftedAt = 0.5
  private zeroLevel = 0.5
  private readLevel = 0.5
  private draft: SeenGoal
  /** Set while the draft is unfinished. */
  private grid: Grid | undefined
  private isOutdated = true

  constructor(private readonly survey: Survey) {
    const scratch = new GoalScratch()
    this.carrier = this.formerCarrier = survey.ground
    this.goal = new SeenGoal(survey.ground, scratch)
    this.draft = new SeenGoal(survey.ground, scratch)
  }

  /** The draft or the goal, whichever has the newer outline. */
  get outlined(): SeenGoal {
    return this.grid && isOutlined(this.draft) ? this.draft : this.goal
  }

  restart(): void {
    this.restarts++
    this.dropGoal()
  }

  /** Records where the target stands. Call it once in each update. */
  follow({ targets, compass }: State, { holes }: View, slot: number): void {
    const { survey, place, formerPlace } = this
    const { carrier, hasStartedMoving } = survey.supportOf(slot)
    const isSameSpace = carrier === this.carrier || (hasStartedMoving && this.carrier === survey.ground)
    if (carrier !== this.carrier) this.dropGoal()
    this.carrier = carrier
    this.formerCarrier = hasStartedMoving ? survey.ground : carrier
    readFeet(feet, targets, slot)
    for (let axis = 0; axis < 3; axis++) feet[axis] += compass.up[axis] * (holes.groundGoal[slot] - targets.level[slot])
    formerPlace.set(place)
    mapPoint(place, carrier.fromWorld, feet)
    const lift = holes.groundGoal[slot] - place[2]
    this.rise = isSameSpace && carrier !== survey.ground ? lift - this.lift : 0
    this.draftedRise += this.rise
    this.lift = lift
    // A fast vehicle moves its riders a long way in each update, and that is not a teleport.
    const isElsewhere = targets.teleported[slot] || !holes.hasGate[slot]
    if (isElsewhere && (!isSameSpace || apart(place, formerPlace) > targets.bodyHeight[slot])) this.restart()
    this.readBody(targets, slot, holes.hasFloor[slot])
    this.askedAt = survey.now
    this.range = 0
  }

  /** Whether the goal lags behind the target or the level. */
  isBusy(): boolean {
    return this.isOutdated || this.grid !== undefined || apart(this.place, this.draftedPlace) > 1e-6 * this.bodyHeight
  }

  /** Does as much as is due, and as the budget allows. */
  work(clock: Clock): void {
    const { survey, carrier } = this
    const grid = carrier.gridOf(CELL_PER_BODY_HEIGHT * this.bodyHeight * SIZE_STEP_FACTOR ** this.sizeStep, CELL_LEEWAY)
    this.isOutdated ||= this.hasLevelChanged()
    if (!this.grid && grid.canWork() && this.isDue(grid, clock)) this.beginDraft(grid, clock)
    if (!this.grid || !findOutline(survey, this.draft)) return
    const { draft } = this
    const around = carrier === survey.ground ? undefined : survey.ground.gridOf(draft.cell, CELL_LEEWAY)
    if (!readColumns(draft, this.grid, around)) return
    // Easing and packing a new goal follow in the same update, so this last piece must not exceed the budget.
    if (!survey.budget.covers(HEIGHT_WORK * draft.used.area())) return
    findHeights(draft)
    survey.budget.spend(HEIGHT_WORK * draft.used.area())
    draft.number = ++goalsFinished
    this.draft = this.goal
    this.goal = draft
    this.grid = undefined
    this.isReady = true
  }

  private dropGoal(): void {
    this.isReady = false
    this.isOutdated = true
    this.grid = undefined
    this.zeroLevel = NaN
  }

  private readBody({ bodyHeight, fadeDuration }: TargetTable, slot: number, hasFloor: number): void {
    if (bodyHeight[slot] !== this.bodyHeight) this.zeroLevel = NaN
    this.isOutdated ||= bodyHeight[slot] !== this.bodyHeight || hasFloor !== this.hasFloor
    this.bodyHeight = bodyHeight[slot]
    this.hasFloor = hasFloor
    this.fadeDuration = fadeDuration[slot]
  }

  private hasLevelChanged(): boolean {
    const { draftedPlace, bodyHeight } = this
    const reach = (GRID_SIDE / 2 + TILE_SIDE) * (this.grid ?? this.goal).cell
    for (let axis = 0; axis < 3; axis++) {
      bounds[axis] = draftedPlace[axis] - (axis < 2 ? reach : (DEEPEST_GROUND - EYE_HEIGHT) * bodyHeight)
      bounds[axis + TO_MAX] = draftedPlace[axis] + (axis < 2 ? reach : (EYE_HEIGHT + HIGHEST_CEILING) * bodyHeight)
    }
    return this.carrier.hasChangedIn(bounds)
  }

  private isDue({ cell }: Grid, { time }: Clock): boolean {
    if (this.isOutdated || Math.abs(Math.min(LONGEST_RANGE, this.range / cell) - this.goal.range) > NOTED_MOVE)
      return true
    const isLongAgo = time - this.draftedAt > NOTED_TIME
    const moved = apart(this.place, this.draftedPlace) / cell
    // Seen from a vehicle, the rest of the level is always moving.
    if (this.carrier !== this.survey.ground)
      return isLongAgo || moved > NOTED_MOVE || Math.abs(this.draftedRise) > NOTED_RISE * cell
    return moved > (isLongAgo || apart(this.place, this.formerPlace) === 0 ? 1e-6 : NOTED_MOVE)
  }

  /** Whether the floors and ceilings that were read for the goal hold for the draft too. */
  private hasSameColumns(): boolean {
    const { draft, goal } = this
    const isSameLevel = Math.abs(draft.eye[2] - this.readLevel) < SAME_LEVEL
    if (!isSameLevel) this.readLevel = draft.eye[2]
    return isSameLevel && !this.isOutdated && this.carrier === this.survey.ground && draft.liesOn(goal)
  }

  private beginDraft(grid: Grid, { time }: Clock): void {
    const { draft, place, bodyHeight } = this
    const { fromCarrier, eye } = draft
    const { cell } = grid
    if (!(Math.abs(place[2] - this.zeroLevel) < FARTHEST_ZERO * cell))
      this.zeroLevel = LEVEL_STEP * bodyHeight * Math.round(place[2] / (LEVEL_STEP * bodyHeight))
    for (let axis = 0, row = 0; axis < 3; axis++, row += ROW_SIZE) {
      const corner = TILE_SIDE * Math.round((place[axis] / cell - GRID_SIDE / 2) / TILE_SIDE)
      fromCarrier[row + axis] = 1 / cell
      fromCarrier[row + 3] = axis < 2 ? -corner : -this.zeroLevel / cell
    }
    draft.carrier = this.carrier
    draft.cell = cell
    draft.bodyHeight = bodyHeight / cell
    draft.range = Math.min(LONGEST_RANGE, this.range / cell)
    draft.hasFloor = this.hasFloor
    mapPoint(eye, fromCarrier, place)[2] += EYE_HEIGHT * draft.bodyHeight
    if (!this.hasSameColumns()) draft.scratch.isRead.fill(0)
    beginOutline(draft)
    this.draftedPlace.set(place)
    this.draftedAt = time
    this.draftedRise = 0
    this.grid = grid
    this.isOutdated = false
  }
}
