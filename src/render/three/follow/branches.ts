// A copy of the part of the scene graph that matters: all that is under an occluder root, and the path from the top to
// each root. Each frame compares the copy with the scene. An object that is not where its branch says is misplaced, and is
// settled afterwards: its part of the copy is brought in line with the scene, at a cost that depends on that part alone.
//
// A root that leaves the scene loses its branches, so that the game can drop it. It is picked up again if it comes back.
import type { Object3D } from 'three'
import type { Drawable } from '../objects'
import type { ThreeOccluderTraits } from '../types'
import { isWithin, onceMoved } from './ancestry'
import { Branch, type BranchContext } from './branch'
import type { FollowedObject } from './followed-object'
import { ChangeScanner } from './change-scanner'
import { updateMatrixWithAncestors } from './pose'
import type { Roots } from './roots'
import { isDrawable } from './shape'

export interface Followers {
  start(object: Drawable): FollowedObject
  stop(followed: FollowedObject): void
}

export class Branches implements BranchContext {
  readonly scanner = new ChangeScanner()
  readonly misplaced = new Set<Object3D>()
  readonly onGraphChange: BranchContext['onGraphChange'] = ({ target, child }) => this.misplaced.add(child ?? target)
  private readonly branches = new WeakMap<object, Branch>()
  /** The branches with no parent: the scene's, and those of roots that have yet to be put in it. */
  private readonly tops = new Set<Branch>()
  private readonly waiting = new WeakSet<Object3D>()

  constructor(
    readonly scene: Object3D,
    private readonly roots: Roots,
    private readonly followers: Followers,
  ) {}

  has(object: Object3D): boolean {
    return this.branches.has(object)
  }

  /** Whether the object's children are occluders. */
  covers(object: Object3D | null): boolean {
    return this.branchOf(object)?.traits !== undefined
  }

  /** `isForced`: the static objects are read too. */
  follow(isForced: boolean): void {
    if (isForced) for (const top of this.tops) top.visit(false, true)
    this.scanner.scan()
    for (const object of this.misplaced) {
      this.misplaced.delete(object)
      this.settle(object)
    }
  }

  /** Reads a root and all under it, whether it is in the scene or not. */
  read(root: Object3D): void {
    const top = this.findHighestMisplaced(root)
    if (this.hasLeft(top)) this.drop(top)
    this.attach(this.findHighestMisplaced(root))
  }

  /** Lets go of an object and all under it. */
  drop(object: Object3D): void {
    const branch = this.branches.get(object)
    if (!branch) return
    const { parent } = branch
    this.cut(branch)
    this.prune(parent)
  }

  clear(): void {
    this.tops.forEach((top) => this.cut(top, false))
    this.misplaced.clear()
  }

  private settle(object: Object3D): void {
    const top = this.findHighestMisplaced(object)
    if (this.hasLeft(top)) this.drop(top)
    const isCopied = this.has(top) || this.covers(top.parent)
    if (isCopied || (this.roots.has(top) && isWithin(top, this.scene))) return this.attach(top)
    // It is under a root that waits outside the scene, or under none.
    this.drop(object)
    if (this.roots.has(object)) this.wait(object)
  }

  private hasLeft(object: Object3D): boolean {
    return (this.branches.get(object)?.isInScene ?? false) && !isWithin(object, this.scene)
  }

  /** Settling the highest first means that everything above is as the copy says. */
  private findHighestMisplaced(object: Object3D): Object3D {
    let highest = object
    for (let each = object.parent; each; each = each.parent) {
      const branch = this.branches.get(each)
      const isMisplaced = branch
        ? (branch.parent?.object ?? null) !== each.parent
        : this.roots.traitsOf(each, this.branchOf(each.parent)?.traits) !== undefined
      if (isMisplaced) highest = each
    }
    return highest
  }

  /** Copies an object and all under it, joins the copy to the branches above, and reads it. */
  private attach(object: Object3D): void {
    const formerParent = this.branches.get(object)?.parent
    let branch = this.copy(object, this.branchOf(object.parent)?.traits)
    if (branch) {
      // Each ancestor that has no branch yet gets one.
      while (branch.object.parent && !this.has(branch.object.parent))
        branch = this.join(branch, this.create(branch.object.parent))!
      this.join(branch, this.branchOf(branch.object.parent))
      if (branch.object.parent) updateMatrixWithAncestors(branch.object.parent)
      branch.visit(true, true)
    }
    this.prune(formerParent)
  }

  private copy(object: Object3D, inherited: ThreeOccluderTraits | undefined): Branch | undefined {
    this.misplaced.delete(object)
    const traits = this.roots.traitsOf(object, inherited)
    let branch = this.branches.get(object) ?? (traits && this.create(object))
    for (const child of branch?.children ?? []) if (child.object.parent !== object) this.detach(child)
    for (const child of object.children) {
      const copied = this.copy(child, traits)
      if (!copied) continue
      const former = copied.parent
      this.join(copied, (branch ??= this.create(object)))
      // The former parent may no longer lead to any root, and is then dropped when it is settled.
      if (former && former !== branch && !former.traits) this.misplaced.add(former.object)
    }
    if (!branch) return undefined
    if (!traits && !branch.children?.size) return void this.cut(branch)
    this.cover(branch, traits)
    return branch
  }

  private create(object: Object3D): Branch {
    const branch = new Branch(this, object)
    this.branches.set(object, branch)
    return branch
  }

  private join(branch: Branch, parent: Branch | undefined): Branch | undefined {
    branch.setParent(parent)
    if (parent) this.tops.delete(branch)
    else this.tops.add(branch)
    return parent
  }

  /** For a branch whose object has gone elsewhere. It keeps its scenery until it is settled. */
  private detach(branch: Branch): void {
    this.join(branch, undefined)
    this.misplaced.add(branch.object)
  }

  private cover(branch: Branch, traits: ThreeOccluderTraits | undefined): void {
    const { object, followed } = branch
    if (traits && isDrawable(object)) branch.followed ??= this.followers.start(object)
    else branch.followed = undefined
    if (followed && !branch.followed) this.followers.stop(followed)
    branch.setTraits(traits, this.roots.has(object))
  }

  /** `mayReturn`: false when the adapter is disposed of, so that no root is waited for. */
  private cut(branch: Branch, mayReturn = true): void {
    const { object } = branch
    for (const child of branch.children ?? []) {
      if (mayReturn && child.object.parent !== object) this.detach(child)
      else this.cut(child, mayReturn)
    }
    this.cover(branch, undefined)
    branch.setWatched(false)
    branch.setParent(undefined)
    this.tops.delete(branch)
    this.branches.delete(object)
    if (mayReturn && this.roots.has(object)) this.wait(object)
  }

  /** Removes the part of a path that no longer leads to a root. */
  private prune(branch: Branch | undefined): void {
    if (branch && !branch.traits && !branch.children?.size && this.branches.get(branch.object) === branch)
      this.drop(branch.object)
  }

  private wait(root: Object3D): void {
    const { waiting, misplaced } = this
    if (waiting.has(root)) return
    waiting.add(root)
    onceMoved(root, () => {
      waiting.delete(root)
      misplaced.add(root)
    })
  }

  private branchOf(object: Object3D | null): Branch | undefined {
    return object ? this.branches.get(object) : undefined
  }
}
