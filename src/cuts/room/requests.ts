// Which targets open rooms for one camera, and what each of them asks for.
import { Cut, KEEP_HEIGHT_UNSET, Trigger } from '../../components/target'
import { LIMITS } from '../../input/limits'
import { hasRoomCut } from '../../rooms/person'
import type { Plan } from '../../rooms/plan'
import { plannerOf } from '../../rooms/planner'
import { HEADROOM, SAME_STOREY } from '../../rooms/proportions'
import { NO_ROOMS } from '../../rooms/rooms-near'
import { OUTDOORS } from '../../rooms/rooms'
import { locate, type TargetRooms } from '../../rooms/target-rooms'
import type { State } from '../../world/state'
import type { View } from '../../world/view'

const TOO_MANY = `are more than ${LIMITS.roomsPerCamera}. Those furthest from the middle of the screen get a round hole.`
/** In viewports from the middle of the screen. A target's room may be in view when the target is not. */
const FARTHEST_OFF_SCREEN = 1.5
/** In viewports. A target replaces another only if it is this much nearer to the middle. */
const LEAD = 0.05
/** More than any distance on screen. Players in view come first, then actors in view, and then the rest. */
const RANK_STEP = 100

const place = new Float64Array(3)
const chosen = new Int32Array(LIMITS.roomsPerCamera)
const ranks = new Float64Array(LIMITS.roomsPerCamera)

/** What one target asks for, as of the last update. */
export class RoomRequest {
  slot = 0
  eid = 0
  target!: TargetRooms
  /** There are no rooms and no plan while the target is outdoors, or gives way to a target on a lower storey. */
  plan: Plan | undefined
  rooms = NO_ROOMS
  /** In world units, or NaN if it is not set. */
  keepHeight = NaN
  layers = 0
  minOpacity = 0
  hasShade = true
}

export class RoomRequests {
  /** In the order of the targets' slots. */
  readonly list = Array.from({ length: LIMITS.roomsPerCamera }, () => new RoomRequest())
  count = 0
  /** Whether any request has changed since this was last cleared. */
  hasChanged = false
  private readonly subject: string

  constructor(
    private readonly state: State,
    private readonly view: View,
  ) {
    this.subject = view.subjectOf("the targets with cut 'room' or 'storey'")
  }

  update(): void {
    const planner = plannerOf(this.state)
    const formerCount = this.count
    this.count = this.choose()
    planner.begin()
    for (let i = 0; i < this.count; i++) {
      this.list[i].slot = chosen[i]
      this.list[i].target = planner.roomsOf(chosen[i])
    }
    for (let i = 0; i < Math.max(formerCount, this.count); i++) this.read(this.list[i], i < this.count)
  }

  of(slot: number): RoomRequest | undefined {
    for (let i = 0; i < this.count; i++) if (this.list[i].eid === this.state.targets.eid[slot]) return this.list[i]
    return undefined
  }

  isWaiting(): boolean {
    for (let i = 0; i < this.count; i++) if (this.list[i].target.isBusy) return true
    return false
  }

  /** Fills `chosen`, and returns how many there are. */
  private choose(): number {
    const { targets, warnings } = this.state
    const { holes, aspect } = this.view
    let count = 0
    let inView = 0
    for (let slot = 0; slot < holes.count; slot++) {
      if (!this.asksForRoom(slot)) continue
      inView += holes.inView[slot]
      const offMiddle = Math.sqrt((holes.x[slot] - 0.5) ** 2 + ((holes.y[slot] - 0.5) * aspect) ** 2)
      const rank = RANK_STEP * (holes.inView[slot] ? targets.isActor[slot] : 2) + offMiddle - (this.of(slot) ? LEAD : 0)
      if (count === chosen.length) {
        let worst = 0
        for (let i = 1; i < count; i++) if (ranks[i] >= ranks[worst]) worst = i
        if (rank >= ranks[worst]) continue
        chosen.copyWithin(worst, worst + 1)
        ranks.copyWithin(worst, worst + 1)
        count--
      }
      chosen[count] = slot
      ranks[count++] = rank
    }
    if (inView > chosen.length) warnings.raise(this.subject, TOO_MANY)
    else warnings.settle(this.subject)
    return count
  }

  private asksForRoom(slot: number): boolean {
    const { trigger, usable, away } = this.state.targets
    const { x, y, inView, fullRadius } = this.view.holes
    if (!hasRoomCut(this.state, slot) || trigger[slot] === Trigger.never) return false
    const isNear =
      fullRadius[slot] > 0 && Math.max(Math.abs(x[slot] - 0.5), Math.abs(y[slot] - 0.5)) < FARTHEST_OFF_SCREEN
    return usable[slot] === 1 && !away[slot] && (isNear || inView[slot] === 1)
  }

  private read(request: RoomRequest, isPresent: boolean): void {
    const { targets, components } = this.state
    const { slot, target } = request
    const rooms = isPresent && target.rooms !== NO_ROOMS && !this.mustGiveWay(request) ? target.rooms : NO_ROOMS
    const eid = isPresent ? targets.eid[slot] : 0
    this.hasChanged ||= rooms !== request.rooms || (rooms !== NO_ROOMS && eid !== request.eid)
    request.eid = eid
    request.rooms = rooms
    request.plan = rooms === NO_ROOMS ? undefined : target.plan
    if (rooms === NO_ROOMS) return
    const stored = components.OcclusionTarget.keepHeight[eid]
    const keepHeight = stored === KEEP_HEIGHT_UNSET ? NaN : stored
    this.hasChanged ||=
      !Object.is(keepHeight, request.keepHeight) ||
      targets.layers[slot] !== request.layers ||
      targets.minOpacity[slot] !== request.minOpacity
    request.keepHeight = keepHeight
    request.layers = targets.layers[slot]
    request.minOpacity = targets.minOpacity[slot]
    request.hasShade = targets.cut[slot] === Cut.room
  }

  /** The lower of two storeys of one building is shown, but an actor never removes the floor under a player. */
  private mustGiveWay({ slot, target }: RoomRequest): boolean {
    const { targets } = this.state
    for (let other = 0; targets.isActor[slot] && other < targets.count; other++)
      if (!targets.isActor[other] && targets.usable[other] && !targets.away[other] && this.isOver(other, target))
        return true
    for (let i = 0; i < this.count; i++) {
      const lower = this.list[i]
      if (lower.target.rooms === NO_ROOMS || lower.target.plan === target.plan) continue
      if (targets.isActor[lower.slot] <= targets.isActor[slot] && this.isOver(slot, lower.target, target)) return true
    }
    return false
  }

  /** Whether a target is over the storey of another. If `own` is given, its storey's height is used instead of its feet. */
  private isOver(slot: number, lower: TargetRooms, own?: TargetRooms): boolean {
    const plan = lower.plan!
    const cell = plan.site.cellUnder(locate(place, plan, this.state, slot))
    if (cell < 0 || plan.numbers[cell] === OUTDOORS) return false
    const overOwnFloor = own ? own.place[2] - own.plan!.level : 0
    return place[2] - overOwnFloor > plan.base[cell] + HEADROOM + SAME_STOREY
  }
}
