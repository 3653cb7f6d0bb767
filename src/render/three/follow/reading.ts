// A reading is the adapter's copy of something that an object points to: a material, a geometry, an array of materials or
// a set of instances. Many objects may share one, so it is compared with its source once in each scan of the scene.
let scan = 1

/** Starts a new scan of the scene. Whatever was read before may have changed. */
export function startScan(): void {
  scan++
}

export const currentScan = () => scan

export abstract class Reading {
  private readAt = 0
  private changedAt = 0

  hasChangedSince(earlierScan: number): boolean {
    this.catchUp()
    return this.changedAt > earlierScan
  }

  catchUp(): this {
    if (this.readAt === scan) return this
    this.readAt = scan
    if (this.read()) this.changedAt = scan
    return this
  }

  /** Brings the copy up to date, and returns whether anything changed. */
  protected abstract read(): boolean
}
