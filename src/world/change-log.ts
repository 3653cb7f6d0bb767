import { BOUNDS_SIZE, copyBounds } from '../spatial/bounds'

/** A power of two. A reader that falls further behind than this takes everything to have changed. */
export const LOG_LENGTH = 1024

/** The latest places where the level changed, for what keeps results from one update to the next. */
export class ChangeLog {
  /** How many changes there have ever been. A reader keeps the total that it last saw. */
  total = 0
  /** Change number `n` is entry `n % LOG_LENGTH`. */
  readonly bounds = new Float32Array(LOG_LENGTH * BOUNDS_SIZE)
  readonly eids = new Int32Array(LOG_LENGTH)

  add(eid: number, bounds: Float32Array, at: number): void {
    const entry = this.total++ % LOG_LENGTH
    this.eids[entry] = eid
    copyBounds(this.bounds, entry * BOUNDS_SIZE, bounds, at)
  }

  addEverywhere(): void {
    this.total += LOG_LENGTH + 1
  }
}
