// Which targets open rooms for one camera, and what they ask for.
import { Cut, KEEP_HEIGHT_UNSET, Trigger } from '../../components/target'
import { readFeet } from '../../components/target-table'
import { LIMITS } from '../../input/limits'
import { mapPoint } from '../../survey/rows'
import type { State } from '../../world/state'
import type { View } from '../../world/view'
import type { Wish } from './cutaway/opening'
import type { Plan } from './plan/plan'
import type { Room } from './plan/room'
import { SITE } from './plan/site'
import { plannerOf } from './planner'
import { NO_ROOMS, type Visit } from './visit'

const TOO_MANY = `are more than ${LIMITS.roomsPerCamera}. The further ones get a round hole.`
/** In viewports from the middle of the screen. A target's room may be in view when the target is not. */
const FARTHEST_OFF_SCREEN = 1.5

const point = new Float64Array(3)
const place = new Float64Array(3)

/** One target's part, as of the last update. */
export class Guest {
  slot = 0
  eid = 0
  visit!: Visit
  plan: Plan | undefined
  rooms = NO_ROOMS
  /** Its settings: whether it has lids, its `keepHeight` as it is stored, its layers and its `minOpacity`. */
  readonly settings = new Float64Array(4)
}

export interface Request extends Wish {
  readonly eids: readonly number[]
  readonly layers: number
  readonly strength: number
}

export class Guests {
  readonly list = Array.from({ length: LIMITS.roomsPerCamera }, () => new Guest())
  count = 0
  /** Whether they ask for something else than `listRequests` last gave. */
  hasChanged = false
  private readonly subject: string

  constructor(
    private readonly state: State,
    private readonly view: View,
  ) {
    this.subject = view.subjectOf("the targets with cut 'room' or 'storey'")
  }

  update(): void {
    const { targets, warnings } = this.state
    const { holes } = this.view
    const planner = plannerOf(this.state)
    const formerCount = this.count
    let isCrowded = false
    planner.begin()
    this.count = 0
    // Those in view come first, and of those the plain targets.
    for (let pass = 0; pass < 3; pass++) {
      for (let slot = 0; slot < holes.count; slot++) {
        if (!this.asksForRoom(slot) || pass !== (holes.inView[slot] ? targets.isActor[slot] : 2)) continue
        isCrowded ||= this.count === LIMITS.roomsPerCamera && pass < 2
        if (this.count === LIMITS.roomsPerCamera) continue
        const guest = this.list[this.count++]
        guest.slot = slot
        guest.visit = planner.visitOf(slot)
      }
    }
    if (isCrowded) warnings.raise(this.subject, TOO_MANY)
    else warnings.settle(this.subject)
    for (let i = 0; i < Math.max(formerCount, this.count); i++) this.read(this.list[i], i < this.count)
  }

  isWaiting(): boolean {
    for (let i = 0; i < this.count; i++) if (this.list[i].visit.isWaiting) return true
    return false
  }

  guestIn(slot: number): Guest | undefined {
    for (let i = 0; i < this.count; i++)
      if (this.list[i].slot === slot && this.list[i].rooms !== NO_ROOMS) return this.list[i]
    return undefined
  }

  /** One for each building, and one for the rooms with no roof on each plan. `cells` is what all may take together. */
  listRequests(cells: number): Request[] {
    this.hasChanged = false
    const stays = this.list.flatMap((guest) => guest.rooms.map((room) => ({ guest, room })))
    const isBeside = (a: (typeof stays)[0], b: typeof a) =>
      a.guest.plan === b.guest.plan && a.room.building === b.room.building
    const firsts = stays.filter((stay) => stays.find((other) => isBeside(stay, other)) === stay)
    const roomsOf = (some: typeof stays) =>
      [...new Set(some.map(({ room }) => room))].sort((a, b) => a.number - b.number)
    return firsts.map((first) => {
      const plan = first.guest.plan!
      const group = stays.filter((other) => isBeside(first, other))
      const settings = group.map(({ guest }) => guest.settings)
      const keepHeights = settings.map(([, keepHeight]) => keepHeight).filter((kept) => kept !== KEEP_HEIGHT_UNSET)
      return {
        plan,
        rooms: roomsOf(group),
        allOpen: roomsOf(stays.filter(({ guest }) => guest.plan === plan)),
        hasLids: settings.every(([hasLids]) => hasLids),
        keepHeight: keepHeights.length > 0 ? Math.min(...keepHeights) / plan.site.grid.cell : undefined,
        mostCells: Math.floor(cells / firsts.length),
        eids: group.map(({ guest }) => guest.eid),
        layers: settings.reduce((all, [, , layers]) => all | layers, 0),
        strength: 1 - Math.min(...settings.map(([, , , minOpacity]) => minOpacity)),
      }
    })
  }

  private asksForRoom(slot: number): boolean {
    const { cut, trigger, usable, away } = this.state.targets
    const { x, y, inView, fullRadius } = this.view.holes
    if ((cut[slot] !== Cut.room && cut[slot] !== Cut.storey) || trigger[slot] === Trigger.never) return false
    const isNear =
      fullRadius[slot] > 0 && Math.max(Math.abs(x[slot] - 0.5), Math.abs(y[slot] - 0.5)) < FARTHEST_OFF_SCREEN
    return usable[slot] === 1 && !away[slot] && (isNear || inView[slot] === 1)
  }

  private read(guest: Guest, isPresent: boolean): void {
    const { targets, components } = this.state
    const { slot, visit, settings } = guest
    const rooms = isPresent && visit.rooms !== NO_ROOMS && !this.mustGiveWay(guest) ? visit.rooms : NO_ROOMS
    this.hasChanged ||= rooms !== guest.rooms || (rooms !== NO_ROOMS && guest.eid !== targets.eid[slot])
    guest.rooms = rooms
    guest.plan = rooms === NO_ROOMS ? undefined : rooms[0].plan
    if (rooms === NO_ROOMS) return
    guest.eid = targets.eid[slot]
    for (let i = 0; i < settings.length; i++) {
      const was = settings[i]
      if (i === 0) settings[i] = +(targets.cut[slot] === Cut.room)
      else if (i === 1) settings[i] = components.OcclusionTarget.keepHeight[guest.eid]
      else settings[i] = i === 2 ? targets.layers[slot] : targets.minOpacity[slot]
      this.hasChanged ||= settings[i] !== was
    }
  }

  /** Of two storeys of one building the lower is shown, but an actor never takes the floor from a plain target. */
  private mustGiveWay({ slot, visit }: Guest): boolean {
    const { targets } = this.state
    for (let other = 0; targets.isActor[slot] && other < targets.count; other++)
      if (
        !targets.isActor[other] &&
        targets.usable[other] &&
        !targets.away[other] &&
        this.isOver(visit.rooms[0], other)
      )
        return true
    for (let i = 0; i < this.count; i++) {
      const lower = this.list[i]
      if (lower.slot === slot || lower.visit.rooms === NO_ROOMS || lower.visit.plan === visit.plan) continue
      if (
        targets.isActor[lower.slot] <= targets.isActor[slot] &&
        this.isOver(lower.visit.rooms[0], slot, visit.rooms[0].plan)
      )
        return true
    }
    return false
  }

  /** Whether a target is in a room's building, and over that room's storey: its feet, or with a plan that plan's floor. */
  private isOver({ plan, building, top }: Room, slot: number, own?: Plan): boolean {
    const { grid, left, bottom, floor } = plan.site
    mapPoint(place, plan.carrier.fromWorld, readFeet(point, this.state.targets, slot))
    const level = own?.carrier === plan.carrier ? own.site.floor * own.site.grid.cell : place[2]
    const node = SITE.nodeNear(place[0] / grid.cell - left, place[1] / grid.cell - bottom)
    return level / grid.cell > floor + top && building !== undefined && building.nodes[node] > 0
  }
}
