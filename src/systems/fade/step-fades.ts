import { type Clock, ROUNDING } from '../../world/clock'

interface Fades {
  readonly count: number
  readonly wanted: Uint8Array
  readonly open: Float64Array
  readonly delayLeft: Float64Array
}

interface Paces {
  readonly fadeDuration: Float64Array
  readonly closeDelay: Float64Array
}

/** Runs each row's `open` linearly to 1 while it is wanted, and after a delay back to 0. */
export function stepFades({ count, wanted, open, delayLeft }: Fades, paces: Paces, { dt }: Clock): void {
  const { fadeDuration, closeDelay } = paces
  for (let row = 0; row < count; row++) {
    if (wanted[row]) {
      const amount = fadeDuration[row] > 0 ? open[row] + dt / fadeDuration[row] : 1
      open[row] = amount > 1 - ROUNDING ? 1 : amount
      delayLeft[row] = closeDelay[row]
    } else if (open[row] > 0) {
      // The part of a step that outlasts the delay counts, which makes the result the same at any frame rate.
      const closing = dt - Math.min(delayLeft[row], closeDelay[row])
      delayLeft[row] = Math.max(0, -closing)
      if (closing < -ROUNDING * closeDelay[row]) continue
      const amount = fadeDuration[row] > 0 ? open[row] - Math.max(0, closing) / fadeDuration[row] : 0
      open[row] = amount < ROUNDING ? 0 : amount
    }
  }
}
