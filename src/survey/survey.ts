// The survey samples the level's floors and ceilings on grids, in tiles. A world has one survey, which all targets,
// cameras and cuts share. It is created when a cut first asks for it, so a game that uses no such cut pays nothing.
import { pointsAlong } from '../spatial/compass'
import { Region } from '../spatial/region'
import type { State } from '../world/state'
import { Budget } from './budget'
import type { Carrier } from './carrier'
import { CELL_PER_BODY_HEIGHT } from './grid'
import { Ground } from './ground'
import { ANY_BLOCKING, MISSED, Probes, RING } from './probes'
import { MAP_SIZE } from './rows'
import { Vehicle } from './vehicle'

// In body heights.
/** The floor is sought from this far over the feet to this far under them, so that a jumping target keeps its vehicle. */
const OVER_FEET = 0.3
const UNDER_FEET = 1.5
/** A part of a vehicle may shift by this much, to allow for rounding. */
const SLACK = 0.005
/** The greatest distance at which a wall or a ceiling counts as part of the target's room. */
const SURROUNDINGS = 8

const probes = new Probes()
const region = new Region()

/** What one target stands on. */
export class Support {
  /**
   * When the floor under the target starts to move, this becomes a vehicle whose space at first equals the ground's.
   * `hasStartedMoving` is then true for one update. After any other change, the new space is unrelated to the former.
   */
  carrier: Carrier
  hasStartedMoving = false
  floor = MISSED
  /** How the floor lay in the ground's space at the last update. */
  readonly floorPlacement = new Float64Array(MAP_SIZE)
  updatedAt = 0

  constructor(ground: Ground) {
    this.carrier = ground
  }
}

export class Survey {
  readonly budget = new Budget()
  readonly ground: Ground
  /** Counts the updates. */
  now = 0
  private readonly vehicles: Vehicle[] = []
  private readonly supports = new Map<number, Support>()
  private supportsUpdated = 0

  constructor(private readonly state: State) {
    this.ground = new Ground(state, this.budget)
    state.occluders.watcher = this.ground.watcher
    this.update()
  }

  /** Call it once an update, when the occluders have been read. */
  update(): void {
    const { vehicles, supports } = this
    if (supports.size > this.supportsUpdated) this.dropIdleSupports()
    this.supportsUpdated = 0
    this.budget.refill(this.state.clock)
    this.ground.beginUpdate(++this.now)
    for (let i = vehicles.length - 1; i >= 0; i--)
      if (vehicles[i].usedAt < this.now - 1 || !vehicles[i].follow(this.now)) vehicles.splice(i, 1)
  }

  /** Whether later updates will change the survey although nothing moves. A stopped shape joins the ground after a delay. */
  isSettling(): boolean {
    return this.ground.lately.count > 0
  }

  /** Call it in each update, or the support is dropped. */
  supportOf(target: number): Support {
    const eid = this.state.targets.eid[target]
    let support = this.supports.get(eid)
    if (!support) this.supports.set(eid, (support = new Support(this.ground)))
    if (support.updatedAt !== this.now) this.updateSupport(support, target)
    return support
  }

  private dropIdleSupports(): void {
    for (const [eid, support] of this.supports) if (support.updatedAt !== this.now) this.supports.delete(eid)
  }

  private updateSupport(support: Support, target: number): void {
    const { ground, vehicles } = this
    const floor = this.findFloor(target)
    ground.slack = CELL_PER_BODY_HEIGHT * this.state.targets.bodyHeight[target]
    const ridden =
      support.carrier instanceof Vehicle && vehicles.includes(support.carrier) ? support.carrier : undefined
    let vehicle = ridden && (floor === MISSED || ridden.mayInclude(floor)) ? ridden : undefined
    for (let i = 0; i < vehicles.length; i++) if (!vehicle && vehicles[i].includes(floor)) vehicle = vehicles[i]

    let hasMoved = false
    if (floor !== MISSED) {
      region.fromWorld.set(ground.fromWorld)
      region.enter(ground.occluders.shapes, floor)
      for (let i = 0; i < MAP_SIZE; i++) hasMoved ||= region.fromShape[i] !== support.floorPlacement[i]
    }
    const former = support.carrier
    // A floor that the target has just stepped onto may already be moving.
    const isNew = floor !== support.floor
    if (isNew) support.floorPlacement.set(region.fromShape)
    const startsMoving = !vehicle && (isNew ? ground.keepsChanging(floor) : hasMoved) && this.doSurroundingsMove(target)
    if (startsMoving) vehicle = this.launch(floor, support.floorPlacement, target)
    support.floor = floor
    support.floorPlacement.set(region.fromShape)
    if (vehicle) vehicle.usedAt = this.now
    support.carrier = vehicle ?? ground
    support.hasStartedMoving = startsMoving && vehicle !== undefined && former === ground
    support.updatedAt = this.now
    this.supportsUpdated++
  }

  /** Targets whose floors start to move in the same update probably share a vehicle. If not, they separate later. */
  private launch(floor: number, placement: Float64Array, target: number): Vehicle | undefined {
    const justLaunched = this.vehicles.find((vehicle) => !vehicle.isKnown)
    if (justLaunched) return justLaunched
    const vehicle = new Vehicle(
      this.ground,
      this.budget,
      floor,
      placement,
      SLACK * this.state.targets.bodyHeight[target],
    )
    if (!vehicle.follow(this.now)) return undefined
    this.vehicles.push(vehicle)
    return vehicle
  }

  /** Whether the walls and ceiling around a target move too. If not, it only stands on a crate or a platform. */
  private doSurroundingsMove(target: number): boolean {
    let balance = 0
    for (let way = 0; way <= RING; way++) {
      const slot = probes.castFromHead(this.state, target, way, this.state.targets.bodyHeight[target], SURROUNDINGS)
      if (slot !== MISSED) balance += this.ground.hasChangedLately(slot) ? 1 : -1
    }
    return balance >= 0
  }

  private findFloor(target: number): number {
    const { state } = this
    const { place } = probes
    const height = state.targets.bodyHeight[target]
    probes.start(state, target)
    place[0] = place[1] = 0
    place[2] = OVER_FEET * height
    place[3] = (OVER_FEET + UNDER_FEET) * height
    probes.add(state.compass)
    probes.cast(state, target, state.compass.up, -1, ANY_BLOCKING)
    // A character that overlaps the target is hit from the inside, and is not a floor.
    return pointsAlong(probes.hits.normals, state.compass.up) ? probes.slots[0] : MISSED
  }
}

export const surveyOf = (state: State) => (state.survey ??= new Survey(state)) as Survey
