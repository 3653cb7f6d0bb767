/** Sets of numbers that can be joined. Each set goes by one of its members, its root. */
export class Groups {
  private readonly parents: number[] = []

  get count(): number {
    return this.parents.length
  }

  /** Returns the new member, which is a set of its own. */
  add(): number {
    return this.parents.push(this.parents.length) - 1
  }

  rootOf(member: number): number {
    const { parents } = this
    while (parents[member] !== member) member = parents[member] = parents[parents[member]]
    return member
  }

  /** The earlier root stays one, and is returned. */
  join(a: number, b: number): number {
    const rootA = this.rootOf(a)
    const rootB = this.rootOf(b)
    return (this.parents[Math.max(rootA, rootB)] = Math.min(rootA, rootB))
  }
}
