import { describe } from '../input/check'
import type { Warnings } from './warnings'

/** Durations are stored in single precision, so a run of steps can end this far short of its goal. */
export const ROUNDING = 1e-6

/** Seconds. A throttled background tab steps by 1, and a 500 Hz display by 2 ms. */
const IMPLAUSIBLE_STEP = 1.5
/** A paused tab gives one long step. This many in a row are a wrong unit. */
const IMPLAUSIBLE_RUN = 5

export class Clock {
  /** Seconds that the current update stands for. */
  dt = 0
  /** Seconds since the first update. */
  time = 0
  frame = 0
  private longSteps = 0

  constructor(private readonly warnings: Warnings) {}

  advance(dt: number): void {
    this.frame++
    if (!(Number.isFinite(dt) && dt >= 0)) {
      this.dt = 0
      return this.warnings.raise(
        'dt',
        `is ${describe(dt)}, but must be seconds, 0 or more. Fades stand still until it is.`,
      )
    }
    this.warnings.settle('dt')
    this.dt = dt
    this.time += dt
    this.longSteps = dt > IMPLAUSIBLE_STEP ? this.longSteps + 1 : 0
    // A step of 0, as in a pause, is the same in any unit.
    if (dt > 0 && this.longSteps === 0) this.warnings.settle('the time step')
    if (this.longSteps === IMPLAUSIBLE_RUN) {
      this.warnings.raise(
        'the time step',
        `dt is ${dt} frame after frame, which looks like milliseconds. Pass seconds.`,
      )
    }
  }
}
