/** Steps an update. One step takes about 40 ns. */
const WORK_AN_UPDATE = 60_000
/** The steps that jobs may take in an update: as a rule, and when their work would otherwise be late. */
const USUAL_PACE = 36_000
const FASTEST_PACE = 80_000

/** In steps: one test of bounds, one triangle that is fetched and looked at, each column that it meets, one call for a cell, and one value that it reads. */
export const TEST_WORK = 5
export const TRIANGLE_WORK = 8
export const SLICE_WORK = 0.4
export const CALL_WORK = 0.15
export const READ_WORK = 0.06

/** The work that one update may still do. It is counted, and never timed, so that results repeat. */
export class Budget {
  left = WORK_AN_UPDATE
  isEndless = false
  /** The urgency of all jobs that ran in the update before, and of those that have run in this one. */
  private expected = 0
  private claimed = 0
  private lastClaimant: object | undefined
  private pace = USUAL_PACE
  /** The steps that jobs are expected to take yet, and the updates that they have for them. */
  private owed = 0
  private updatesLeft = 0

  refill(): void {
    this.left = this.isEndless ? Number.MAX_SAFE_INTEGER : WORK_AN_UPDATE
    this.expected = this.claimed
    this.claimed = 0
    this.lastClaimant = undefined
    const needed = Math.ceil(this.owed / Math.max(1, this.updatesLeft))
    this.pace = Math.max(USUAL_PACE, Math.min(FASTEST_PACE, needed))
    if (this.updatesLeft > 0) this.updatesLeft--
    else this.owed = 0
  }

  /** Speeds the jobs up, if at the usual pace so many steps would take more than so many updates. */
  hurry(steps: number, updates: number): void {
    this.owed = Math.max(this.owed, steps)
    this.updatesLeft = Math.max(updates, Math.ceil(this.owed / FASTEST_PACE))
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

  /** Returns whether that has used it up. A piece of work is never split, so the last one may overdraw it. */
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
