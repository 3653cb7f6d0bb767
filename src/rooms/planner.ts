// Gives each target that asks for it a plan of its storey, and makes the plans that are missing. A world has one planner.
import { LAYER } from '../survey/layers'
import { COLUMNS, SIDE } from '../survey/slicer'
import { type Survey, surveyOf } from '../survey/survey'
import type { VoxelGrid } from '../survey/voxel-grid'
import type { Work } from '../survey/work'
import type { State } from '../world/state'
import { readTiles } from './storey-finder'
import { scaleOf } from './person'
import { makePlan, type Plan } from './plan'
import { PERSON, SAME_STOREY } from './proportions'
import { NO_ROOMS } from './rooms-near'
import { findSite, NO_FLOOR } from './site'
import { TargetRooms, type Task } from './target-rooms'
import type { TargetStorey } from './target-storey'

/** Plans that no target is in, kept for one that comes back. */
const SPARE_PLANS = 4
/** In tiles. A target waits for another's plan, if that is being made from this near. */
const SHARED_WITHIN = 2
/** The urgency of a job that only updates a plan. A job that a target waits for has 1. */
const RENEWAL_URGENCY = 0.25
/** The deadlines for reading the tiles, and for all the work. The second and the dissolve take under one second. */
const SECONDS_TO_READ = 0.25
const SECONDS_TO_OPEN = 0.62
/** The work that one update may finish for a target: its nearest tiles, a plan, and a renewal of that plan. */
const MOST_JOBS = 3
/** About what a plan takes once its tiles are read, and what each camera's cutaway does. */
const STEPS_A_TILE = 7000

export class Planner {
  private readonly survey: Survey
  private readonly targets = new Map<number, TargetRooms>()
  /** The targets that the current update has asked for so far. */
  private readonly asked: TargetRooms[] = []
  private askedCount = 0
  /** The newest plan is last. */
  private plans: Plan[] = []
  private now = 0

  constructor(private readonly state: State) {
    this.survey = surveyOf(state)
  }

  /** Call it in every update, before `roomsOf`. */
  begin(): void {
    const { targets, survey } = this
    if (this.now === survey.now) return
    if (targets.size > this.askedCount || this.now < survey.now - 1)
      for (const [eid, { updatedAt }] of targets) if (updatedAt < survey.now - 1) targets.delete(eid)
    this.now = survey.now
    this.askedCount = 0
  }

  roomsOf(slot: number): TargetRooms {
    const { state, survey } = this
    const eid = state.targets.eid[slot]
    let target = this.targets.get(eid)
    if (!target) this.targets.set(eid, (target = new TargetRooms()))
    if (target.updatedAt === this.now) return target
    target.updatedAt = this.now

    const { carrier, hasStartedMoving } = survey.supportOf(slot)
    const grid = carrier.voxelsOf(scaleOf(state))
    if (hasStartedMoving) this.carryPlans(target, grid)
    if (grid !== target.storey.grid || state.targets.teleported[slot]) target.stopWork()
    // Each piece of work that ends in time may show that another is needed.
    for (let ended = 0; ; ended++) {
      const isIndoors = target.rooms !== NO_ROOMS && !target.isWaiting && !state.targets.teleported[slot]
      target.storey.update(state, slot, grid, isIndoors)
      this.choosePlan(target)
      if (!target.job.isBusy || !carrier.isKnown || ended === MOST_JOBS) break
      target.job.run(survey.budget)
      if (target.job.isBusy) break
    }
    target.findRooms(state, slot)
    // A target that runs must get its next plan before it reaches the place where its cut fades out.
    if (target.isWaiting && target.plan?.site.isNearEnd(target.storey.feet)) survey.budget.speedUp(0, 0)
    return (this.asked[this.askedCount++] = target)
  }

  /** A vehicle's space starts as the ground's, so what was found while it stood still can stay on screen. */
  private carryPlans({ plan, formerPlan }: TargetRooms, { carrier }: VoxelGrid): void {
    for (const placement of [plan?.site.placement, formerPlan?.site.placement]) {
      if (!placement || placement.carrier === carrier) continue
      placement.transferTo(this.survey.ground)
      placement.carrier = carrier
    }
  }

  private choosePlan(target: TargetRooms): void {
    const { storey, job } = target
    const hasLevel = !Number.isNaN(storey.level)
    const plan = hasLevel ? this.findPlan(target) : undefined
    const wasWaiting = target.isWaiting
    target.isWaiting = !plan && (hasLevel || storey.lacksTiles)
    if (target.isWaiting && !wasWaiting) {
      target.waitingSince = this.state.clock.time
      this.survey.budget.speedUp(0, SECONDS_TO_READ)
    }
    if (!target.isWaiting) target.take(plan)
    if (!target.isWaiting && target.task && !(plan && target.task.isRenewal)) target.stopWork()
    if (job.isBusy) return
    target.task = undefined
    if (storey.lacksTiles) job.start(readTiles(storey.grid, storey.feet, storey.tier))
    else if (target.isWaiting) this.start(target, Math.floor(storey.feet[0] / SIDE), Math.floor(storey.feet[1] / SIDE))
    else if (plan && !plan.site.isCurrent()) this.start(target, plan.site.origin[0], plan.site.origin[1], plan)
  }

  /** Targets that are near each other share a plan, and so one cut. */
  private findPlan({ storey, plan }: TargetRooms): Plan | undefined {
    for (let i = 0; i < this.askedCount; i++) if (this.serves(this.asked[i].plan, storey)) return this.asked[i].plan
    if (this.serves(plan, storey)) return plan
    for (let i = this.plans.length - 1; i >= 0; i--) if (this.serves(this.plans[i], storey)) return this.plans[i]
    return undefined
  }

  private serves(plan: Plan | undefined, { grid, level, tolerance, feet }: TargetStorey): boolean {
    if (plan?.site.grid !== grid || plan.site.placement.carrier !== grid.carrier) return false
    const offLevel = Math.abs(plan.levelInGrid - level)
    if (!(offLevel <= tolerance) || !plan.site.surrounds(feet) || !this.plans.includes(plan)) return false
    // A plan from another height lacks this floor if no steps lead here, as after a teleport into a shut house.
    return offLevel <= LAYER || hasFloorNear(plan, feet)
  }

  private start(target: TargetRooms, x: number, y: number, stale?: Plan): void {
    const { grid, tolerance } = target.storey
    // On a slope the level is only near to the target's, and must not shift with a change elsewhere.
    const level = stale && tolerance === SAME_STOREY ? stale.levelInGrid : target.storey.level
    for (const { task, job, storey } of this.targets.values()) {
      if (!task || !job.isBusy || storey.grid !== grid || Math.abs(task.level - level) > tolerance) continue
      if (Math.max(Math.abs(task.x - x), Math.abs(task.y - y)) <= SHARED_WITHIN) return
    }
    target.task = { x, y, level, isRenewal: stale !== undefined }
    target.job.start(this.addPlan(grid, target.task, target.waitingSince, stale), stale ? RENEWAL_URGENCY : 1)
  }

  private *addPlan(grid: VoxelGrid, { x, y, level }: Task, waitingSince: number, stale?: Plan): Work {
    const site = yield* findSite(grid, x, y, level)
    if (stale?.levelInGrid === level && site.hasSameTiles(stale.site)) return
    const { views, clock } = this.state
    const steps = (site.count / COLUMNS) * STEPS_A_TILE * (1 + views.length)
    if (!stale) this.survey.budget.speedUp(steps, waitingSince + SECONDS_TO_OPEN - clock.time)
    const plan = yield* makePlan(site, level)
    const others = this.plans.filter((other) => other !== stale)
    const inUse = [...this.targets.values()].map((target) => target.plan)
    const spare = others.filter((other) => !inUse.includes(other)).slice(-SPARE_PLANS)
    this.plans = [...others.filter((other) => inUse.includes(other) || spare.includes(other)), plan]
  }
}

/** Whether a plan has a floor within a few steps of a point in its grid's cells. */
function hasFloorNear({ site, floors }: Plan, point: Float64Array): boolean {
  const left = (Math.floor(point[0]) | 0) - site.box[0] * SIDE - PERSON
  const bottom = (Math.floor(point[1]) | 0) - site.box[1] * SIDE - PERSON
  for (let y = bottom; y <= bottom + 2 * PERSON; y++) {
    for (let x = left; x <= left + 2 * PERSON; x++) {
      const cell = site.cellAt(x, y)
      if (cell >= 0 && floors[cell] !== NO_FLOOR) return true
    }
  }
  return false
}

const planners = new WeakMap<State, Planner>()

export function plannerOf(state: State): Planner {
  if (!planners.has(state)) planners.set(state, new Planner(state))
  return planners.get(state)!
}
