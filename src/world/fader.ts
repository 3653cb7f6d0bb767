import type { Clock } from './clock'

/** Durations are stored in single precision, so a run of steps can end this far short of its goal. */
export const ROUNDING = 1e-6

export interface Pace {
  readonly fadeDuration: number
  readonly closeDelay: number
}

/** A value that runs linearly to 1 while it is wanted, and after a delay back to 0. */
export class Fader {
  wanted = false
  amount = 0
  /** Seconds left until closing starts. */
  delayLeft = 0

  step({ fadeDuration, closeDelay }: Pace, { dt }: Clock): void {
    if (this.wanted) {
      const amount = fadeDuration > 0 ? this.amount + dt / fadeDuration : 1
      this.amount = amount > 1 - ROUNDING ? 1 : amount
      this.delayLeft = closeDelay
    } else if (this.amount > 0) {
      // The part of a step that outlasts the delay counts, which makes the result the same at any frame rate.
      const closing = dt - Math.min(this.delayLeft, closeDelay)
      this.delayLeft = Math.max(0, -closing)
      if (closing < -ROUNDING * closeDelay) return
      const amount = fadeDuration > 0 ? this.amount - Math.max(0, closing) / fadeDuration : 0
      this.amount = amount < ROUNDING ? 0 : amount
    }
  }
}
