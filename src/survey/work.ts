// Some work takes more than one update may spend. It is written as a generator, which yields the steps of the budget
// that it has just used, and continues in a later update when none are left.
import { type Budget, CALL_WORK, READ_WORK } from './budget'

export type Work<Result = void> = Generator<number, Result, void>

/** A yield passes through every nested generator, so small pieces of work are batched up to this many steps. */
export const STEPS_AT_ONCE = 1000

/** The budget of the world whose work is running. */
let running: Budget | undefined

/**
 * Keeps the latest function of each loop alive, with the objects that it uses. Otherwise a full garbage collection
 * makes V8 discard their optimised code, and the next room's frames are five times slower. This holds 5 to 12 MB.
 */
export function keepCompiled(callback: (...args: never[]) => unknown, owner: object = callback): void {
  running?.callbacks.set(`${callback}`, owner)
}

/** Calls `visit` with each number below `count`. `reads` and `calls` estimate the cost of one visit. */
export function* each(count: number, visit: (index: number) => void, reads = 1, calls = 1): Work {
  keepCompiled(visit)
  const steps = reads * READ_WORK + calls * CALL_WORK
  const atOnce = Math.ceil(STEPS_AT_ONCE / steps)
  for (let first = 0; first < count; first += atOnce) {
    const end = Math.min(count, first + atOnce)
    visitAll(first, end, visit)
    yield (end - first) * steps
  }
}

function visitAll(first: number, end: number, visit: (index: number) => void): void {
  for (let index = first; index < end; index++) visit(index)
}

/** Calls `step` until it returns false, for a search whose length is not known. The counts are as for `each`. */
export function* repeat(step: () => boolean, reads: number, calls: number): Work {
  keepCompiled(step)
  const steps = reads * READ_WORK + calls * CALL_WORK
  const atOnce = Math.ceil(STEPS_AT_ONCE / steps)
  for (let done = atOnce; done === atOnce;) {
    done = stepUpTo(atOnce, step)
    yield done * steps
  }
}

function stepUpTo(most: number, step: () => boolean): number {
  let done = 0
  while (done < most && step()) done++
  return done
}

/** Does all of some work now, whatever it costs. Nothing is spent from `budget`, which only keeps the work's callbacks. */
export function finish<Result>(work: Work<Result>, budget?: Budget): Result {
  running = budget
  let step = work.next()
  while (!step.done) step = work.next()
  running = undefined
  return step.value
}

/** Holds one piece of work at a time. */
export class Job {
  private work: Work | undefined
  private urgency = 1

  get isBusy(): boolean {
    return this.work !== undefined
  }

  /** Jobs share the budget in proportion to their urgency. */
  start(work: Work, urgency = 1): void {
    this.work = work
    this.urgency = urgency
  }

  stop(): void {
    this.work = undefined
  }

  /** Works while its share of the budget lasts. */
  run(budget: Budget): void {
    if (!this.work) return
    const leftForOthers = budget.claim(this, this.urgency)
    running = budget
    while (this.work && budget.left > leftForOthers) {
      const step = this.work.next()
      if (step.done) this.work = undefined
      else budget.spendOnJob(step.value)
    }
    running = undefined
  }
}
