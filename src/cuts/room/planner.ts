// Keeps each target's visit up to date, and makes the plans that they need. A world has one planner.
import { readFeet } from '../../components/target-table'
import { TO_MAX } from '../../spatial/bounds'
import type { Carrier } from '../../survey/carrier'
import { CELL_PER_BODY_HEIGHT, type Grid } from '../../survey/grid'
import { mapPoint } from '../../survey/rows'
import { type Survey, surveyOf } from '../../survey/survey'
import { TILE_SIDE } from '../../survey/tile'
import type { State } from '../../world/state'
import { BODY, HIGHEST_ROOF } from './measures'
import { findBuilding } from './plan/building'
import { findStorey, type Storey } from './plan/find-storey'
import { Plan } from './plan/plan'
import { Site, SITE_SIDE } from './plan/site'
import { WALL } from './plan/spaces'
import { NO_ROOMS, Visit } from './visit'
import { type Work, Worker } from './work'

/** A body that shrinks by less than the first factor keeps its grid, so crouching changes no room. Others share it within that factor too. */
const BODY_LEEWAY = 1.9
const GRID_LEEWAY = 1.2
/** With no room, a change to the level matters at once only this near. */
const NEARBY = 6 * BODY
/** Floors this close in height are one storey. Feet this near to their floor are on it. */
const SAME_FLOOR = 0.1 * BODY
const ON_FLOOR = 0.25 * BODY
/** Of a room's height: what stands lower than this, such as a dais, is no storey of its own. */
const HIGHEST_DAIS = 0.4
/** A plan is sought again only after a stride or a step up. */
const STRIDE = 0.5 * BODY
const STEP_UP = 0.07 * BODY
// From the middle of a site.
/** A target further off needs another site. One that is nearer than the second shares that of an earlier target. */
const FARTHEST_TARGET = 104
const FARTHEST_GUEST = 72
/** A site is moved toward its building only if that takes more than the first, and keeps its room within the second. */
const LEAST_MOVE = 24
const FARTHEST_ROOM = 32
/** Kept for a target that comes back. */
const SPARE_PLANS = 3

const point = new Float64Array(3)
const around = new Float64Array(2 * TO_MAX)
const middle = new Float64Array(2)

const clamp = (value: number, centre: number, most: number) => Math.max(centre - most, Math.min(centre + most, value))

const offMiddle = ({ site }: Plan, feet: Float64Array) =>
  Math.max(Math.abs(feet[0] - site.left - SITE_SIDE / 2), Math.abs(feet[1] - site.bottom - SITE_SIDE / 2))

export class Planner {
  private readonly survey: Survey
  private readonly visits = new Map<number, Visit>()
  /** Those that the current update has asked for so far. */
  private readonly current: Visit[] = []
  private currentCount = 0
  /** The newest last. */
  private plans: Plan[] = []
  private readonly worker = new Worker()
  private served: Visit | undefined
  private now = 0

  constructor(private readonly state: State) {
    this.survey = surveyOf(state)
  }

  /** Call it in every update, also one with no visits, since it hears of each change to the level only once. */
  begin(): void {
    const { plans, visits, survey } = this
    if (this.now === survey.now) return
    if (this.now < survey.now - 1) for (const plan of plans) plan.isStale = true
    if (visits.size > this.currentCount)
      for (const [eid, visit] of visits) if (visit.updatedAt < this.now) visits.delete(eid)
    this.now = survey.now
    this.currentCount = 0
    for (let i = 0; i < plans.length; i++) plans[i].watch()
    if (this.served && this.served.updatedAt < this.now - 1) this.worker.stop()
  }

  visitOf(slot: number): Visit {
    const eid = this.state.targets.eid[slot]
    let visit = this.visits.get(eid)
    if (!visit) this.visits.set(eid, (visit = new Visit()))
    if (visit.updatedAt === this.now) return visit
    visit.updatedAt = this.now
    this.locate(visit, slot)
    // Each piece of work that ends in time may show that another is needed.
    for (visit.isWaiting = true; visit.isWaiting;) {
      if (this.served === visit && !this.worker.run()) break
      visit.isWaiting = !this.settle(visit, slot)
      if (this.served !== visit) break
    }
    // The old plan serves while a new one is made.
    if (visit.isWaiting && visit.plan?.site.grid === visit.grid && offMiddle(visit.plan, visit.feet) < FARTHEST_TARGET)
      visit.judge(this.state, slot, visit.plan)
    return (this.current[this.currentCount++] = visit)
  }

  private locate(visit: Visit, slot: number): void {
    const { targets } = this.state
    const { carrier, hasSetOff } = this.survey.riderOf(slot)
    const grid = this.chooseGrid(visit, carrier, targets.bodyHeight[slot])
    mapPoint(visit.feet, carrier.fromWorld, readFeet(point, targets, slot))
    for (let axis = 0; axis < 3; axis++) visit.feet[axis] /= grid.cell
    if (hasSetOff) visit.plan?.setOffOn(carrier)
    if (targets.teleported[slot]) visit.take(undefined)
    const isElsewhere = grid !== visit.grid || targets.teleported[slot] === 1
    if (isElsewhere && this.served === visit) this.worker.stop()
    visit.grid = grid
    const hasChanged = carrier.hasChangedIn(findSurroundings(visit))
    if (isElsewhere || (hasChanged && visit.rooms === NO_ROOMS)) visit.soughtAt.fill(NaN)
    visit.isOutdated ||= hasChanged
  }

  private chooseGrid(visit: Visit, carrier: Carrier, bodyHeight: number): Grid {
    if (!(bodyHeight <= visit.bodyHeight && bodyHeight * BODY_LEEWAY > visit.bodyHeight)) visit.bodyHeight = bodyHeight
    const cell = CELL_PER_BODY_HEIGHT * visit.bodyHeight
    for (let i = 0; i < this.currentCount; i++) {
      const { grid } = this.current[i]
      if (grid.carrier === carrier && Math.max(grid.cell / cell, cell / grid.cell) < BODY_LEEWAY) return grid
    }
    return carrier.gridOf(cell, GRID_LEEWAY)
  }

  /** Returns whether the visit is up to date. If not, it starts the work that is needed, once the worker is free. */
  private settle(visit: Visit, slot: number): boolean {
    const { feet, soughtAt, grid } = visit
    const isGuest = this.joinEarlier(visit)
    const { plan, rooms } = visit
    const hasClimbed = !(Math.abs(feet[2] - soughtAt[2]) < STEP_UP)
    const hasMoved = hasClimbed || (feet[0] - soughtAt[0]) ** 2 + (feet[1] - soughtAt[1]) ** 2 > STRIDE ** 2
    const height = plan ? feet[2] - plan.site.floor : NaN
    const isOnFloor =
      height > -ON_FLOOR && height < Math.max(ON_FLOOR, rooms.length > 0 ? HIGHEST_DAIS * rooms[0].top : 0)
    const isSpent = plan !== undefined && (plan.site.grid !== grid || offMiddle(plan, feet) > FARTHEST_TARGET)

    if (isSpent || (hasMoved && (!isOnFloor || (plan?.isStale && rooms === NO_ROOMS)))) {
      if (this.worker.isBusy) return false
      soughtAt.set(feet)
      if (rooms.length > 0 || visit.isEnclosed(this.state, slot)) return this.start(visit, this.seekPlan(visit))
      visit.take(undefined)
    }
    if (!visit.plan) return true
    if (!visit.judge(this.state, slot, visit.plan)) return this.start(visit, this.study(visit.plan, visit.lacks))
    const shouldMove = findMiddle(visit, visit.plan) && !isGuest
    // A change elsewhere in the site waits until the target goes to another room.
    visit.isOutdated =
      visit.plan.isStale && (visit.isOutdated || (visit.rooms !== rooms && rooms[0]?.plan === visit.plan))
    return shouldMove || visit.isOutdated ? this.start(visit, this.redraw(visit, visit.plan)) : true
  }

  private start(visit: Visit, work: Work): false {
    if (this.worker.isBusy) return false
    this.served = visit
    this.worker.start(work, visit.grid)
    return false
  }

  /** Targets that are near each other must share a plan, or one's lids would cover the other's room. */
  private joinEarlier(visit: Visit): boolean {
    for (let i = 0; i < this.currentCount && visit.plan; i++) {
      const { plan } = this.current[i]
      if (!plan || plan.site.grid !== visit.grid || Math.abs(plan.site.floor - visit.plan.site.floor) > SAME_FLOOR)
        continue
      if (offMiddle(plan, visit.feet) > FARTHEST_GUEST || (plan.isStale && plan !== visit.plan)) continue
      visit.take(plan)
      return true
    }
    return false
  }

  private *seekPlan(visit: Visit): Work {
    const { grid, plan: former } = visit
    const feet = visit.feet.slice()
    const storey = yield* findStorey(grid, [...feet], former?.site.grid === grid ? former.site.floor : undefined)
    if (!storey) return visit.take(undefined)
    const serves = (plan: Plan | undefined, farthest: number) =>
      plan?.site.grid === grid &&
      !plan.isStale &&
      Math.abs(plan.site.floor - storey.floor) < SAME_FLOOR &&
      offMiddle(plan, feet) < farthest
    const known = serves(former, FARTHEST_TARGET)
      ? former
      : this.plans.find((plan) => plan.spaces && serves(plan, FARTHEST_GUEST))
    visit.take(known ?? (yield* this.drawPlan(visit, feet[0], feet[1], storey)))
  }

  private *redraw(visit: Visit, former: Plan): Work {
    const { left, bottom, floor, isClockwise } = former.site
    visit.isOutdated = false
    if (!findMiddle(visit, former)) middle.set([left + SITE_SIDE / 2, bottom + SITE_SIDE / 2])
    const plan = yield* this.drawPlan(visit, middle[0], middle[1], {
      floor,
      isClockwise,
      wallHeight: former.wallHeight,
    })
    for (const other of this.visits.values())
      if (other.plan === former && (other === visit || former.isStale)) other.take(plan)
  }

  private *drawPlan({ grid }: Visit, x: number, y: number, { floor, isClockwise, wallHeight }: Storey): Work<Plan> {
    const cornerFor = (centre: number) => Math.round(centre / TILE_SIDE) * TILE_SIDE - SITE_SIDE / 2
    const plan = new Plan(new Site(grid, cornerFor(x), cornerFor(y), floor, isClockwise), wallHeight)
    const inUse = [...this.visits.values()].map((visit) => visit.plan)
    const spare = this.plans.filter((kept) => !inUse.includes(kept) && !kept.isStale && kept.spaces).slice(-SPARE_PLANS)
    this.plans = [...this.plans.filter((kept) => inUse.includes(kept) || spare.includes(kept)), plan]
    yield* plan.draw()
    return plan
  }

  private *study(plan: Plan, node: number): Work {
    const number = plan.spaces.numbers[node]
    if (!plan.site.knows(node)) yield* plan.site.read(node)
    const room = number === WALL ? null : yield* plan.roomOf(number)
    if (room?.hasRoof) room.building ??= yield* findBuilding(plan, room)
  }
}

/** The bounds, in its carrier's space, within which a change to the level may change what a target sees cut. */
function findSurroundings({ rooms, feet, grid }: Visit): Float64Array {
  for (let axis = 0; axis < 3; axis++) {
    around[axis] = feet[axis] - (axis < 2 ? NEARBY : BODY)
    around[axis + TO_MAX] = feet[axis] + (axis < 2 ? NEARBY : HIGHEST_ROOF)
  }
  for (let i = 0; i < rooms.length; i++) {
    const { plan, building, number } = rooms[i]
    const box = building?.box ?? plan.spaces.list[number].box
    for (let axis = 0; axis < 2; axis++) {
      const corner = axis === 0 ? plan.site.left : plan.site.bottom
      around[axis] = Math.min(around[axis], corner + box[axis] - BODY)
      around[axis + TO_MAX] = Math.max(around[axis + TO_MAX], corner + box[axis + 2] + BODY)
    }
  }
  for (let i = 0; i < around.length; i++) around[i] *= grid.cell
  return around
}

/** Whether the site cuts off the target's building, and should move. If so, `middle` is where to. */
function findMiddle({ rooms, feet }: Visit, plan: Plan): boolean {
  const building = rooms === NO_ROOMS ? undefined : rooms[0].building
  if (!building?.isCutOff || rooms[0].plan !== plan) return false
  const { box } = plan.spaces.list[rooms[0].number]
  for (let axis = 0; axis < 2; axis++) {
    const corner = axis === 0 ? plan.site.left : plan.site.bottom
    const byRoom = clamp(
      (building.box[axis] + building.box[axis + 2]) / 2,
      (box[axis] + box[axis + 2]) / 2,
      FARTHEST_ROOM,
    )
    middle[axis] = clamp(corner + byRoom, feet[axis], FARTHEST_TARGET - LEAST_MOVE)
  }
  return offMiddle(plan, middle) > LEAST_MOVE
}

const planners = new WeakMap<State, Planner>()

export function plannerOf(state: State): Planner {
  if (!planners.has(state)) planners.set(state, new Planner(state))
  return planners.get(state)!
}
