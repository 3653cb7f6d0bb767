import { ACTORS_MODE } from '../components/occluder'
import { IdList, lengthFor, resized } from '../spatial/arrays'
import { BOUNDS_SIZE } from '../spatial/bounds'
import type { Mesh } from '../spatial/mesh'
import { ROW_SIZE } from '../spatial/region'
import type { LevelWatcher } from '../world/occluder-index'
import type { State } from '../world/state'
import type { Budget } from './budget'
import { Carrier } from './carrier'
import { mapBounds } from './rows'

/** A shape is at rest once it is unchanged for both of these times. Physics may step less often than the game draws. */
export const RESTS_AFTER = 8
const RESTS_AFTER_SECONDS = 0.11

/** The states of a shape. One that has changed lately is either still near the place where it was last read, or moving. */
const AT_REST = 0
const IN_PLACE = 1
const MOVING = 2

const EVERYWHERE = Float64Array.of(-Infinity, -Infinity, -Infinity, Infinity, Infinity, Infinity)
const exact = new Float32Array(BOUNDS_SIZE)
const changed = new Float64Array(BOUNDS_SIZE)

/**
 * The carrier of everything that stands still. A shape that keeps moving is left out until it rests, so that a crowd or
 * a swinging door invalidates nothing. A shape that only shakes is kept as it was. A single change, such as a new wall,
 * counts at once.
 */
export class Ground extends Carrier {
  /** The shapes that have changed lately. */
  readonly lately = new IdList()
  /** In world units. A shorter move is ignored until the shape comes to rest. */
  slack = 0
  /** By slot: its state, the update and the time of its last change, and the bounds and the mesh that were last reported. */
  private states = new Uint8Array(0)
  private changedAt = new Int32Array(0)
  private changeTimes = new Float64Array(0)
  private reported = new Float32Array(0)
  private readonly meshes: (Mesh | undefined)[] = []
  /** By slot: the update in which it was last at rest. */
  private restedAt = new Int32Array(0)

  readonly watcher: LevelWatcher = {
    noteChange: (slot, isMove) => this.noteShape(slot, isMove),
    noteRole: (slot) => this.report(slot, true),
    noteChangeEverywhere: () => this.noteChange(EVERYWHERE),
  }

  constructor(
    private readonly state: State,
    budget: Budget,
  ) {
    super(state.occluders, budget)
    const { east, north, up } = state.compass
    ;[east, north, up].forEach((axis, row) => this.fromWorld.set(axis, row * ROW_SIZE))
  }

  holds(slot: number): boolean {
    return !this.isMoving(slot) && this.isScenery(slot)
  }

  /** A target's own occluder is a character. */
  isScenery(slot: number): boolean {
    const eid = this.occluders.eids[slot]
    return this.occluders.modeOf(eid) !== ACTORS_MODE && !this.state.targetSlots.has(eid)
  }

  isMoving(slot: number): boolean {
    return this.states[slot] === MOVING
  }

  /** Whether a shape has changed in more than one of the last updates, however little. */
  keepsChanging(slot: number): boolean {
    return this.hasChangedLately(slot) && this.changedAt[slot] > this.restedAt[slot] + 1
  }

  hasChangedLately(slot: number): boolean {
    return this.states[slot] > AT_REST
  }

  override beginUpdate(now: number): void {
    const { lately, states } = this
    const { time } = this.state.clock
    let kept = 0
    for (let i = 0; i < lately.count; i++) {
      const slot = lately.ids[i]
      // The clock stands still in a paused game, and in one that only traces.
      const waited = time - this.changeTimes[slot]
      if (now - this.changedAt[slot] < RESTS_AFTER || (waited > 0 && waited < RESTS_AFTER_SECONDS)) {
        lately.ids[kept++] = slot
        continue
      }
      if (this.occluders.tree.has(slot) && this.keepsChanging(slot)) this.reportMove(slot)
      states[slot] = AT_REST
      this.meshes[slot] = undefined
    }
    lately.count = kept
    super.beginUpdate(now)
  }

  private noteShape(slot: number, isMove: boolean): void {
    if (this.state.targetSlots.has(this.occluders.eids[slot])) return
    if (slot >= this.states.length) this.growTo(slot)
    const { states } = this
    const mesh = this.occluders.shapes.meshOf(slot)
    if (states[slot] === AT_REST) {
      this.lately.push(slot)
      this.restedAt[slot] = this.now
    }
    this.changedAt[slot] = this.now + 1
    this.changeTimes[slot] = this.state.clock.time
    if (states[slot] === MOVING) return
    // A new mesh is a change but not a move, however often it comes, as in a chunk that is rebuilt.
    const keepsMoving = isMove && this.restedAt[slot] < this.now && mesh === this.meshes[slot]
    this.meshes[slot] = mesh
    if (keepsMoving && this.findShift(slot) <= this.slack) return
    this.reportMove(slot)
    states[slot] = keepsMoving ? MOVING : IN_PLACE
  }

  /** How far a shape's bounds are from those last reported. The tree's bounds are padded, so they cannot be used. */
  private findShift(slot: number): number {
    this.occluders.shapes.measure(exact, 0, slot)
    let shift = 0
    for (let i = 0; i < BOUNDS_SIZE; i++)
      shift = Math.max(shift, Math.abs(exact[i] - this.reported[slot * BOUNDS_SIZE + i]))
    return shift
  }

  private reportMove(slot: number): void {
    const blocksSight = this.blocksSight(slot)
    mapBounds(changed, 0, this.fromWorld, this.reported, slot * BOUNDS_SIZE)
    if (this.states[slot] === IN_PLACE) this.noteChange(changed, blocksSight)
    this.occluders.shapes.measure(this.reported, slot * BOUNDS_SIZE, slot)
    this.report(slot, blocksSight)
  }

  private report(slot: number, blocksSight: boolean): void {
    const { bounds, itemSlots } = this.occluders.tree
    mapBounds(changed, 0, this.fromWorld, bounds, itemSlots[slot] * BOUNDS_SIZE)
    this.noteChange(changed, blocksSight)
  }

  private growTo(slot: number): void {
    const length = lengthFor(slot, this.states.length)
    this.states = resized(this.states, length)
    this.changedAt = resized(this.changedAt, length)
    this.changeTimes = resized(this.changeTimes, length)
    this.restedAt = resized(this.restedAt, length)
    this.reported = resized(this.reported, length * BOUNDS_SIZE)
  }
}
