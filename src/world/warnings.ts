export type WarningHandler = (message: string) => void

/** Tells the user of each problem once, and again only if it went away in between. */
export class Warnings {
  private readonly standing = new Set<string>()
  private readonly waiting: string[] = []

  constructor(private readonly handler: WarningHandler) {}

  /** `subject` names what the problem is with, such as `target 7`. */
  raise(subject: string, problem: string): void {
    if (this.standing.has(subject)) return
    this.standing.add(subject)
    this.waiting.push(`bitecs-occlusion-mask: ${subject} ${problem}`)
  }

  settle(subject: string): void {
    this.standing.delete(subject)
  }

  /** Call it only when no work is half done, since the handler may throw or change the world. */
  deliver(): void {
    while (this.waiting.length > 0) this.handler(this.waiting.shift()!)
  }
}
