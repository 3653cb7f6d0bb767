// A visit is what one target is in: its storey's plan, and the rooms that it opens. All cameras share it.
import type { Grid } from '../../survey/grid'
import { ANY_BLOCKING, MISSED, Probes, RING, RING_EAST, RING_NORTH } from '../../survey/probes'
import { ROW_SIZE } from '../../spatial/region'
import type { State } from '../../world/state'
import { BODY, HEAD, HIGHEST_ROOF, KNEE } from './measures'
import type { Plan } from './plan/plan'
import { isSolid, type Room } from './plan/room'
import { SITE, SITE_SIDE } from './plan/site'
import { WALL } from './plan/spaces'

/** A room this near is open too, if nothing is in between: the other side of a doorway. It shuts only further off. */
const NEXT_DOOR = 0.4 * BODY
const LINGERING = 0.2 * BODY
/** Under a slope of the roof, a target is outside its room's outline by up to this much. */
const UNDER_EAVES = 0.8 * BODY
/** Without a roof, a place is worth a plan only if this many level rays of eight meet a wall. */
const LEAST_WALLS = 6

const probes = new Probes()
const direction = new Float64Array(3)
/** The spaces near a target, and for each its nearest node. */
const nearSpaces: number[] = []
const nearNodes: number[] = []
const found: Room[] = []

export class Visit {
  /** The feet in the space of `grid`. */
  readonly feet = new Float64Array(3)
  grid!: Grid
  /** In world units: the height that its rooms are measured by, which is its own when it does not crouch. */
  bodyHeight = NaN
  plan: Plan | undefined
  /** Replaced whenever it changes. */
  rooms: readonly Room[] = NO_ROOMS
  /** Where the feet were when a plan was last sought. NaN asks for one now. */
  readonly soughtAt = new Float64Array(3).fill(NaN)
  /** The node of the site at which the rooms were last judged, or −1. */
  judgedAt = -1
  /** What `judge` lacked: a node of the site to read, or else a space to study. */
  lacks = -1
  /** Whether the level has changed round it since its plan was begun. */
  isOutdated = false
  isWaiting = false
  updatedAt = 0

  take(plan: Plan | undefined): void {
    if (plan !== this.plan) this.judgedAt = -1
    this.plan = plan
    if (!plan) this.rooms = NO_ROOMS
  }

  /** Whether it has a roof or walls round it, which is far cheaper to find than a plan. */
  isEnclosed(state: State, slot: number): boolean {
    let walls = 0
    for (let i = 0; i < RING; i++)
      walls += +this.isBlocked(state, slot, HEAD, RING_EAST[i], RING_NORTH[i], 0, SITE_SIDE / 2)
    return walls >= LEAST_WALLS || this.isBlocked(state, slot, HEAD, 0, 0, 1, HIGHEST_ROOF)
  }

  /** Finds the rooms that it is in. Returns false if the plan has first to be studied at the node that `lacks` names. */
  judge(state: State, slot: number, plan: Plan): boolean {
    const { site, spaces } = plan
    const node = SITE.nodeNear(this.feet[0] - site.left, this.feet[1] - site.bottom)
    if (node === this.judgedAt) return true
    this.lacks = node
    if (!site.knows(node)) return false
    const own = spaces.numbers[node]
    const isUnderEaves = !plan.rooms.get(own) && site.hanging[node] < plan.wallHeight
    const isOutdoors = !plan.rooms.get(own) && !isUnderEaves && own !== WALL && !isSolid(spaces.list[own])
    const reach = isUnderEaves ? UNDER_EAVES : NEXT_DOOR
    const nearCount = listNear(spaces.numbers, node, Math.ceil(reach + LINGERING))

    let count = 0
    for (let i = 0; i < nearCount; i++) {
      const room = plan.rooms.get(nearSpaces[i])
      this.lacks = nearNodes[i]
      if (room === undefined || (room?.hasRoof && !room.building)) return false
      if (!room) continue
      const x = (nearNodes[i] % SITE_SIDE) + site.left - this.feet[0]
      const y = Math.floor(nearNodes[i] / SITE_SIDE) + site.bottom - this.feet[1]
      const distance = Math.sqrt(x * x + y * y)
      const most = this.rooms.includes(room) ? reach + LINGERING : isOutdoors ? 0 : reach
      if (
        room.number === own ||
        (distance < most && !this.isBlocked(state, slot, KNEE, x / distance, y / distance, 0, distance))
      )
        found[count++] = room
    }
    this.judgedAt = node
    // In the thick of a wall or under a low beam, with furniture all round, it is still where it was.
    const isLost =
      count === 0 && !isOutdoors && this.rooms[0]?.plan === plan && nearSpaces.includes(this.rooms[0].number)
    let isSame = count === this.rooms.length
    for (let i = 0; i < count; i++) isSame &&= this.rooms.includes(found[i])
    if (!isSame && !isLost) this.rooms = count > 0 ? found.slice(0, count) : NO_ROOMS
    return true
  }

  /** Casts a ray from a height over the feet, in a direction of the grid's space. */
  private isBlocked(
    state: State,
    slot: number,
    height: number,
    x: number,
    y: number,
    z: number,
    length: number,
  ): boolean {
    const { cell, carrier } = this.grid
    const { fromWorld } = carrier
    for (let axis = 0; axis < 3; axis++)
      direction[axis] = x * fromWorld[axis] + y * fromWorld[ROW_SIZE + axis] + z * fromWorld[2 * ROW_SIZE + axis]
    probes.start(state, slot)
    probes.place[2] = height * cell
    probes.place[3] = length * cell
    probes.add(state.compass)
    probes.cast(state, slot, direction, 1, ANY_BLOCKING)
    return probes.slots[0] !== MISSED
  }
}

export const NO_ROOMS: readonly Room[] = []

/** Fills `nearSpaces` and `nearNodes` from rings of growing size, so the node's own space comes first. Returns how many. */
function listNear(numbers: Uint16Array, node: number, radius: number): number {
  let count = 0
  nearSpaces.fill(WALL)
  for (let i = 0; i < NEAR_STEPS.length && NEAR_STEPS[i].distance <= radius; i++) {
    const other = node + NEAR_STEPS[i].step
    if (numbers[other] === WALL || nearSpaces.includes(numbers[other])) continue
    nearSpaces[count] = numbers[other]
    nearNodes[count++] = other
  }
  return count
}

const FARTHEST = Math.ceil(UNDER_EAVES + LINGERING)
const NEAR_STEPS = Array.from({ length: (2 * FARTHEST + 1) ** 2 }, (_, i) => {
  const x = (i % (2 * FARTHEST + 1)) - FARTHEST
  const y = Math.floor(i / (2 * FARTHEST + 1)) - FARTHEST
  return { step: y * SITE_SIDE + x, distance: Math.hypot(x, y) }
}).sort((a, b) => a.distance - b.distance)
