import { type Object3D, REVISION } from 'three'
import { removeBySwap } from '../../../spatial/arrays'
import type { ThreeOccluderTraits } from '../types'
import type { FollowedObject } from './followed-object'
import { createPose, hasOwnPlacing, readOwnPose, readPose } from './pose'

/** Older releases may not tell an object of a new child, so there even the still ones are asked in each frame. */
const TELLS_OF_CHILDREN = parseInt(REVISION) >= 170
const UNLISTED = -1
const UNKNOWN = -1

export interface BranchContext {
  readonly scene: Object3D
  /** Objects that may have another parent than their branches say, or have none yet. */
  readonly strays: Set<Object3D>
  readonly onStray: (event: { target: Object3D; child?: Object3D }) => void
  has(object: Object3D): boolean
}

/** The adapter's record of one object in the scene graph: one under an occluder root, or one on the way to such a root. */
export class Branch {
  parent: Branch | undefined
  children: Set<Branch> | undefined
  /** None for an object that only leads to a root. */
  traits: ThreeOccluderTraits | undefined
  followed: FollowedObject | undefined
  isInScene = false
  private isShown = false
  private isDynamic = true
  /** Whether each frame must come here for this object's own sake. */
  private isDue = true
  /** The children that each frame must go to, and this one's place among its parent's. */
  private visited: Branch[] | undefined
  private visitedAt = UNLISTED
  private readonly pose = createPose()
  private readonly placesItself: boolean
  private childCount = 0
  private lastChild: Object3D | undefined

  constructor(
    private readonly context: BranchContext,
    readonly object: Object3D,
  ) {
    this.placesItself = hasOwnPlacing(object)
  }

  /** A still object is not looked at, so it must tell of its own changes. Hiding a still root's group is noticed too. */
  setTraits(traits: ThreeOccluderTraits | undefined, isRoot: boolean): void {
    const { object } = this
    const isDynamic = traits?.dynamic ?? true
    if (isDynamic !== this.isDynamic) {
      const change = isDynamic ? 'removeEventListener' : 'addEventListener'
      object[change]('removed', this.context.onStray)
      object[change]('childadded', this.context.onStray)
    }
    this.traits = traits
    this.isDynamic = isDynamic
    this.isDue = isDynamic || !TELLS_OF_CHILDREN || (isRoot && (object.children.length > 0 || !this.followed))
    this.noteChildren()
    this.relist()
  }

  setParent(parent: Branch | undefined): void {
    const former = this.parent
    if (parent === former) return
    this.unlist()
    former?.children!.delete(this)
    // Another may have taken its place in the middle of the list.
    if (former) former.childCount = UNKNOWN
    former?.relist()
    this.parent = parent
    if (parent) (parent.children ??= new Set()).add(this)
    this.relist()
  }

  /**
   * Follows what has changed here and further down. A still branch is read only when `isForced`, or when something
   * above it has moved, or has been hidden or shown.
   */
  visit(hasParentMoved: boolean, isForced: boolean): void {
    const { object, parent, context } = this
    // Until it is settled in its new place, its parent's matrix says nothing of it.
    if (object.parent !== (parent ? parent.object : null)) return void context.strays.add(object)
    if (this.traits && this.hasOtherChildren()) this.findNewChildren()

    const isShown = object.visible && (object === context.scene || (parent !== undefined && parent.isShown))
    const isSwitched = isShown !== this.isShown
    const isRead = this.isDynamic || hasParentMoved || isForced
    const hasMoved = isRead && this.readPose(hasParentMoved)
    this.isShown = isShown
    if (isForced) this.isInScene = object === context.scene || (parent?.isInScene ?? false)
    if (isForced && this.followed) this.followed.isStale = true
    if (isRead || isSwitched) this.followed?.follow(this.traits!, isShown, hasMoved)

    const { children, visited } = this
    if (!children) return
    if ((hasMoved || isSwitched || isForced) && children.size > (visited?.length ?? 0))
      for (const child of children) child.visit(hasMoved, isForced)
    else if (visited) for (let i = 0; i < visited.length; i++) visited[i].visit(hasMoved, isForced)
  }

  private readPose(hasParentMoved: boolean): boolean {
    const { pose, object } = this
    return this.placesItself ? readOwnPose(pose, object, hasParentMoved) : readPose(pose, object, hasParentMoved)
  }

  /** A child that leaves is noticed by its own branch. One that comes changes the count, or is the last. */
  private hasOtherChildren(): boolean {
    const { children } = this.object
    const count = children.length
    return count !== this.childCount || (count > 0 && children[count - 1] !== this.lastChild)
  }

  private findNewChildren(): void {
    const { context } = this
    // A still object's listener has been told already.
    if (this.isDynamic || !TELLS_OF_CHILDREN)
      for (const child of this.object.children) if (!context.has(child)) context.strays.add(child)
    this.noteChildren()
  }

  private noteChildren(): void {
    this.childCount = this.object.children.length
    this.lastChild = this.object.children.at(-1)
  }

  /** Keeps a way open from the top to every branch that is due. */
  private relist(): void {
    const { parent } = this
    const isVisited = this.isDue || Boolean(this.visited?.length)
    if (!parent || isVisited === (this.visitedAt !== UNLISTED)) return
    if (isVisited) this.visitedAt = (parent.visited ??= []).push(this) - 1
    else this.unlist()
    parent.relist()
  }

  private unlist(): void {
    if (this.visitedAt === UNLISTED) return
    const siblings = this.parent!.visited!
    siblings.at(-1)!.visitedAt = this.visitedAt
    removeBySwap(siblings, this.visitedAt)
    this.visitedAt = UNLISTED
  }
}
