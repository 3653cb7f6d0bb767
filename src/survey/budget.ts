/** Steps per update. One step takes about 40 ns. */
const WORK_AN_UPDATE = 60_000
/** The steps that jobs may take in an update: normally, and when their work would otherwise be late. */
const USUAL_PACE = 27_000
const FASTEST_PACE = 80_000

/**
 * The cost in steps of a bounds test, of fetching a triangle, of each column that it touches, of a call for one cell,
 * and of reading one value.
 */
export const TEST_WORK = 5
export const TRIANGLE_WORK = 8
export const SLICE_WORK = 0.4
export const CALL_WORK = 0.15
export const READ_WORK = 0.06

/** The work that one update may still do. It is counted, and never timed, so that results repeat. */
export class Budget {
  left = WORK_AN_UPDATE
  isEndless = false
  /** See `keepCompiled`. */
  readonly callbacks = new Map<string, object>()
  /** The summed urgency of the jobs that ran in the previous update, and of those that have run in this one. */
  private expected = 0
  private claimed = 0
  private lastClaimant: object | undefined
  private pace = USUAL_PACE
  /** The steps that jobs are still expected to need, and the seconds left for them. */
  private owed = 0
  private secondsLeft = 0
  private hasDeadline = false

  /** `clock.dt` is the time that the update stands for. */
  refill(clock: { dt: number }): void {
    this.left = this.isEndless ? Number.MAX_SAFE_INTEGER : WORK_AN_UPDATE
    this.expected = this.claimed
    this.claimed = 0
    this.lastClaimant = undefined
    this.hasDeadline &&= this.expected > 0
    if (!this.hasDeadline) this.owed = 0
    const needed = this.secondsLeft > clock.dt ? Math.ceil((this.owed * clock.dt) / this.secondsLeft) : FASTEST_PACE
    this.pace = this.hasDeadline ? Math.max(USUAL_PACE, Math.min(FASTEST_PACE, needed)) : USUAL_PACE
    this.secondsLeft -= clock.dt
  }

  /** Speeds the jobs up if, at the usual pace, `steps` and what they already owe would take more than `seconds`. That lasts until no job is left. */
  speedUp(steps: number, seconds: number): void {
    this.hasDeadline = true
    this.owed += steps
    this.secondsLeft = seconds
  }

  spendOnJob(steps: number): void {
    this.owed -= Math.min(this.owed, Math.ceil(steps))
    this.spend(Math.ceil((steps * WORK_AN_UPDATE) / this.pace))
  }

  withoutLimit(work: () => void): void {
    this.isEndless = true
    try {
      work()
    } finally {
      this.isEndless = false
    }
  }

  /** Whether a piece of work fits in what is left. One that is larger than a whole budget needs a whole one. */
  covers(steps: number): boolean {
    return this.left >= Math.min(steps, WORK_AN_UPDATE)
  }

  /** Returns whether the budget is now used up. A piece of work is never split, so the last one may exceed it. */
  spend(steps: number): boolean {
    return (this.left -= steps) <= 0
  }

  /** Returns the steps that a job must leave for those that are expected after it. */
  claim(claimant: object, urgency: number): number {
    if (claimant !== this.lastClaimant) this.claimed += urgency
    this.lastClaimant = claimant
    const later = Math.max(0, this.expected - this.claimed)
    return Math.max(0, Math.floor((this.left * later) / (later + urgency)))
  }
}
