export type WarningHandler = (message: string) => void

/** Tells the user of each problem once, and again only if it went away in between. */
export class Warnings {
  private readonly standing = new Set<string>()

  constructor(private readonly handler: WarningHandler) {}

  /** `subject` names what the problem is with, such as `target 7`. */
  raise(subject: string, problem: string): void {
    if (this.standing.has(subject)) return
    this.standing.add(subject)
    this.handler(`bitecs-occlusion-mask: ${subject} ${problem}`)
  }

  settle(subject: string): void {
    this.standing.delete(subject)
  }
}
