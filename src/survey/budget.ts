/** Steps an update. One step takes about 40 ns. */
const WORK_AN_UPDATE = 60_000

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

  refill(): void {
    this.left = this.isEndless ? Number.MAX_SAFE_INTEGER : WORK_AN_UPDATE
    this.expected = this.claimed
    this.claimed = 0
    this.lastClaimant = undefined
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
