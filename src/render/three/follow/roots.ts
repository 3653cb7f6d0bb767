import type { Object3D } from 'three'
import type { ThreeOccluderTraits } from '../types'

interface Root {
  given: ThreeOccluderTraits
  /** `given` on top of `inherited`. It is kept, so that traits that have not changed stay the same object. */
  merged?: ThreeOccluderTraits
  inherited?: ThreeOccluderTraits
}

/** What the game has said of its objects: which are occluder roots, and which are left out. It keeps none of them alive. */
export class Roots {
  private readonly roots = new WeakMap<Object3D, Root>()
  private readonly leftOut = new WeakSet<Object3D>()

  /** `isExcluded`: neither this object nor its children can be occluders, whatever is said of its parents. */
  constructor(private readonly isExcluded: (object: Object3D) => boolean) {}

  has(object: Object3D): boolean {
    return this.roots.has(object)
  }

  /** The last call wins, so the traits also replace those of the roots further down. */
  add(root: Object3D, traits: ThreeOccluderTraits): void {
    const given = Object.fromEntries(Object.entries(traits).filter(([, value]) => value !== undefined))
    if (!this.isExcluded(root) && !this.has(root)) this.roots.set(root, { given: {} })
    this.walk(root, (object) => {
      this.leftOut.delete(object)
      const before = this.roots.get(object)
      if (before && Object.keys(given).length > 0) this.roots.set(object, { given: { ...before.given, ...given } })
    })
  }

  /** With `staysOut`, the tree is left out even though it is under a root. */
  remove(top: Object3D, staysOut: boolean): void {
    top.traverse((object) => this.roots.delete(object))
    if (staysOut) this.leftOut.add(top)
  }

  /** The traits of an object whose parent has `inherited`, or none if it is under no root. */
  traitsOf(object: Object3D, inherited: ThreeOccluderTraits | undefined): ThreeOccluderTraits | undefined {
    if (this.isExcluded(object) || this.leftOut.has(object)) return undefined
    const root = this.roots.get(object)
    if (!root) return inherited
    if (!root.merged || root.inherited !== inherited) root.merged = { ...inherited, ...root.given }
    root.inherited = inherited
    return root.merged
  }

  /** Tells of each object that `add` would cover, with the traits that it would have, and changes nothing. */
  preview(root: Object3D, traits: ThreeOccluderTraits, meet: (object: Object3D, traits: ThreeOccluderTraits) => void) {
    const above = (object: Object3D | null): ThreeOccluderTraits | undefined =>
      object ? this.traitsOf(object, above(object.parent)) : undefined
    const found = new Map([[root.parent, above(root.parent)]])
    this.walk(root, (object) => {
      const before = { ...found.get(object.parent), ...this.roots.get(object)?.given }
      const after = { ...before, mode: traits.mode ?? before.mode, group: traits.group ?? before.group }
      if (object.children.length > 0) found.set(object, after)
      meet(object, after)
    })
  }

  private walk(object: Object3D, meet: (object: Object3D) => void): void {
    if (this.isExcluded(object)) return
    meet(object)
    for (const child of object.children) this.walk(child, meet)
  }
}
