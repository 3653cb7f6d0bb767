let now = 1

/** Starts a new look at the scene. Whatever was read before may have changed. */
export function startLook(): void {
  now++
}

export const currentLook = () => now

/** What is known of something that many objects may share. It is read once in each look, however many ask. */
export abstract class Reading {
  private readAt = 0
  private changedAt = 0

  hasChangedSince(look: number): boolean {
    this.catchUp()
    return this.changedAt > look
  }

  catchUp(): this {
    if (this.readAt === now) return this
    this.readAt = now
    if (this.read()) this.changedAt = now
    return this
  }

  /** Returns whether anything changed. */
  protected abstract read(): boolean
}
