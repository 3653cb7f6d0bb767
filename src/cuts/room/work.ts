// Finding a room takes more than one update may spend. So each stage is a generator, which yields the steps of the
// survey's budget that it has just used, and goes on in a later update when none are left.
import type { Grid } from '../../survey/grid'
import type { Tile } from '../../survey/tile'

export type Work<Result = void> = Generator<number, Result, void>

/** A yield passes through every generator that is under way, so small pieces of work are gathered up to about this. */
export const STEPS_AT_ONCE = 2000

/** Calls `doRow` for each row. `steps` is the cost of one. */
export function* eachRow(rows: number, steps: number, doRow: (row: number) => void): Work {
  const atOnce = Math.ceil(STEPS_AT_ONCE / steps)
  for (let first = 0; first < rows; first += atOnce) {
    const end = Math.min(rows, first + atOnce)
    for (let row = first; row < end; row++) doRow(row)
    yield (end - first) * steps
  }
}

export function* waitForTile(grid: Grid, x: number, y: number, z: number): Work<Tile> {
  for (;;) {
    const tile = grid.tileAt(x, y, z)
    if (tile) return tile
    yield 0
  }
}

/** Holds one piece of work at a time. */
export class Worker {
  private work: Work | undefined
  private grid: Grid | undefined

  get isBusy(): boolean {
    return this.work !== undefined
  }

  start(work: Work, grid: Grid): void {
    this.work = work
    this.grid = grid
  }

  stop(): void {
    this.work = undefined
  }

  /** Works while the budget lasts. Returns whether it is free. */
  run(): boolean {
    while (this.work && this.grid!.canWork()) {
      const step = this.work.next()
      if (step.done) this.work = undefined
      else this.grid!.budget.spend(step.value)
    }
    return !this.work
  }
}
