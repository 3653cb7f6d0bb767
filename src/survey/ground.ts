import { isBlocking } from '../components/occluder'
import { IdList, lengthFor, resized } from '../spatial/arrays'
import { BOUNDS_SIZE } from '../spatial/bounds'
import { ROW_SIZE } from '../spatial/region'
import type { LevelWatcher } from '../world/occluder-index'
import type { State } from '../world/state'
import type { Budget } from './budget'
import { Carrier } from './carrier'
import { mapBounds } from './rows'

/** Updates. What has not changed for this long is at rest. Physics may step more slowly than the game draws. */
export const RESTS_AFTER = 8

const EVERYWHERE = Float64Array.of(-Infinity, -Infinity, -Infinity, Infinity, Infinity, Infinity)
const changed = new Float64Array(BOUNDS_SIZE)

/**
 * The carrier of all that stands still. A shape that changes twice in a short time is on the move, and is left out until
 * it rests, so that a crowd or a swinging door makes nothing stale. One change alone, such as a new wall, counts at once.
 */
export class Ground extends Carrier {
  /** The shapes that have changed lately. */
  readonly lately = new IdList()
  /** By slot: the update of its last change, or 0 if it is not listed, and whether it is on the move. */
  private changedAt = new Int32Array(0)
  private moving = new Uint8Array(0)
  private next = 1

  readonly watcher: LevelWatcher = {
    noteChange: (slot, bounds, at) => this.noteShape(slot, bounds, at),
    noteRole: (bounds, at) => this.noteBounds(bounds, at),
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

  includes(slot: number): boolean {
    return !this.isOnTheMove(slot) && this.isLevel(slot)
  }

  /** Whether an occluder can be a wall or a floor. A target's own is a character. */
  isLevel(slot: number): boolean {
    const eid = this.occluders.eids[slot]
    return isBlocking(this.occluders.modeOf(eid)) && !this.state.targetSlots.has(eid)
  }

  isOnTheMove(slot: number): boolean {
    return this.moving[slot] === 1
  }

  hasChangedLately(slot: number): boolean {
    return this.changedAt[slot] > 0
  }

  override beginUpdate(now: number): void {
    const { lately, changedAt, moving } = this
    const { tree } = this.occluders
    let kept = 0
    for (let i = 0; i < lately.count; i++) {
      const slot = lately.ids[i]
      if (now - changedAt[slot] < RESTS_AFTER) {
        lately.ids[kept++] = slot
        continue
      }
      if (moving[slot] && tree.has(slot)) this.noteBounds(tree.bounds, tree.itemSlots[slot] * BOUNDS_SIZE)
      changedAt[slot] = moving[slot] = 0
    }
    lately.count = kept
    this.next = now + 1
    super.beginUpdate(now)
  }

  private noteShape(slot: number, bounds: Float32Array, at: number): void {
    if (this.state.targetSlots.has(this.occluders.eids[slot])) return
    if (slot >= this.moving.length) {
      this.moving = resized(this.moving, lengthFor(slot, this.moving.length))
      this.changedAt = resized(this.changedAt, this.moving.length)
    }
    if (!this.moving[slot]) this.noteBounds(bounds, at)
    if (this.changedAt[slot] === 0) this.lately.push(slot)
    else if (this.changedAt[slot] < this.next) this.moving[slot] = 1
    this.changedAt[slot] = this.next
  }

  private noteBounds(bounds: Float32Array, at: number): void {
    mapBounds(changed, 0, this.fromWorld, bounds, at)
    this.noteChange(changed)
  }
}
