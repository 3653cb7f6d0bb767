/** Steps an update. One step is about one node of a grid in one pass. */
const WORK_AN_UPDATE = 60_000

/** In steps: one test of bounds, and one triangle that is fetched and looked at. */
export const TEST_WORK = 5
export const TRIANGLE_WORK = 8

/** The work that one update may still do. It is counted, and never timed, so that results repeat. */
export class Budget {
  left = WORK_AN_UPDATE

  refill(): void {
    this.left = WORK_AN_UPDATE
  }

  /** Whether a piece of work fits in what is left. One that is larger than a whole budget needs a whole one. */
  covers(steps: number): boolean {
    return this.left >= Math.min(steps, WORK_AN_UPDATE)
  }

  /** Returns whether that has used it up. A piece of work is never split, so the last one may overdraw it. */
  spend(steps: number): boolean {
    return (this.left -= steps) <= 0
  }
}
