import { readFeet } from '../components/target-table'
import { MAP_SIZE, mapPoint } from '../survey/rows'
import { Job } from '../survey/work'
import type { State } from '../world/state'
import type { Plan } from './plan'
import { PERSON } from './proportions'
import { findRoomsNear, NO_ROOMS } from './rooms-near'
import { TargetStorey } from './target-storey'

const point = new Float64Array(3)
const map = new Float64Array(MAP_SIZE)

/** Writes where a target's feet are in a plan's cells. */
export const locate = (out: Float64Array, { site }: Plan, { targets }: State, slot: number) =>
  mapPoint(out, site.placement.readMap(map), readFeet(point, targets, slot))

/** Whether feet that are in a plan's cells are on its storey, or on the stairs that lead from it. */
export const isOnStorey = (place: Float64Array, { site, level, base }: Plan) => {
  const cell = site.cellUnder(place)
  return cell >= 0 && place[2] > level - PERSON && place[2] < base[cell] + PERSON
}

export interface Task {
  /** The tile that the plan's site grows from, and the storey's level. */
  readonly x: number
  readonly y: number
  readonly level: number
  /** Whether the plan replaces a stale one. */
  readonly isRenewal: boolean
}

/** The plan and the rooms that one target is in. All cameras share it. */
export class TargetRooms {
  readonly storey = new TargetStorey()
  plan: Plan | undefined
  /** The previous plan, whose cut may still be on screen. */
  formerPlan: Plan | undefined
  /** The rooms' numbers in the plan. This is a new list whenever they or the plan change. */
  rooms = NO_ROOMS
  /** The feet, in the plan's cells. */
  readonly place = new Float64Array(3)
  /** Whether the target is waiting for a plan. It keeps the last plan until then. */
  isWaiting = false
  /** The time on the world's clock when that wait began. */
  waitingSince = NaN
  readonly job = new Job()
  /** Set while the job makes a plan. */
  task: Task | undefined
  updatedAt = 0
  private cell = -1

  /** Whether more updates may change its rooms although nothing moves. */
  get isBusy(): boolean {
    return this.isWaiting || this.job.isBusy || this.storey.way !== 0
  }

  take(plan: Plan | undefined): void {
    if (plan === this.plan) return
    this.formerPlan = this.plan ?? this.formerPlan
    this.plan = plan
    this.rooms = NO_ROOMS
    this.cell = -1
  }

  findRooms(state: State, slot: number): void {
    const { plan, place } = this
    if (!plan) return
    locate(place, plan, state, slot)
    const cell = plan.site.cellUnder(place)
    if (cell === this.cell || cell < 0 || (this.isWaiting && !isOnStorey(place, plan))) return
    this.cell = cell
    this.rooms = findRoomsNear(plan, cell, this.rooms)
  }

  stopWork(): void {
    this.job.stop()
    this.task = undefined
  }
}
