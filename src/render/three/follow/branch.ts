import type { Object3D } from 'three'
import { TELLS_OF_CHILDREN } from '../internals'
import type { ThreeOccluderTraits } from '../types'
import type { FollowedObject } from './followed-object'
import { type Lookout, NO_ROW, type Watched } from './lookout'
import { hasOwnPlacing, updateOwnMatrix } from './pose'

const GRAPH_EVENTS = ['added', 'removed', 'childadded'] as const
const UNKNOWN = -1

export interface BranchContext {
  readonly scene: Object3D
  readonly lookout: Lookout
  /** Objects that may have another parent than their branches say, or have none yet. */
  readonly strays: Set<Object3D>
  readonly onStray: (event: { target: Object3D; child?: Object3D }) => void
  has(object: Object3D): boolean
}

/** The adapter's record of one object in the scene graph: one under an occluder root, or one on the way to such a root. */
export class Branch implements Watched {
  row = NO_ROW
  parent: Branch | undefined = undefined
  children: Set<Branch> | undefined = undefined
  /** None for an object that only leads to a root. */
  traits: ThreeOccluderTraits | undefined = undefined
  followed: FollowedObject | undefined = undefined
  isInScene = false
  private isShown = false
  private isDynamic = true
  private readonly placesItself: boolean
  private childCount = 0
  private lastChild: Object3D | undefined = undefined

  constructor(
    private readonly context: BranchContext,
    readonly object: Object3D,
  ) {
    this.placesItself = hasOwnPlacing(object)
    // Now, so that parents mostly come before their children, and a child that moves with its parent is read once.
    context.lookout.add(this)
  }

  /** A still object is not looked at, so it must tell of its own changes. Hiding a still root's group is noticed too. */
  setTraits(traits: ThreeOccluderTraits | undefined, isRoot: boolean): void {
    const { object } = this
    const isDynamic = traits?.dynamic ?? true
    if (isDynamic !== this.isDynamic) {
      const change = isDynamic ? 'removeEventListener' : 'addEventListener'
      for (const type of GRAPH_EVENTS) object[change](type, this.context.onStray)
    }
    this.traits = traits
    this.isDynamic = isDynamic
    this.setWatched(isDynamic || !TELLS_OF_CHILDREN || (isRoot && (object.children.length > 0 || !this.followed)))
    this.noteChildren()
  }

  setWatched(isWatched: boolean): void {
    if (isWatched && this.row === NO_ROW) this.context.lookout.add(this)
    else if (!isWatched && this.row !== NO_ROW) this.context.lookout.remove(this)
  }

  setParent(parent: Branch | undefined): void {
    if (parent === this.parent) return
    this.parent?.loseChild(this)
    this.parent = parent
    if (parent) (parent.children ??= new Set()).add(this)
  }

  look(): void {
    this.visit(false, false)
  }

  /**
   * Follows what has changed here, and what that changes further down. A still branch is read only when `isForced`, or
   * when something above it has moved, or has been hidden or shown.
   */
  visit(hasParentMoved: boolean, isForced: boolean): void {
    const { object, parent, context, followed, children } = this
    // Until it is settled in its new place, its parent's matrix says nothing of it.
    if (object.parent !== (parent ? parent.object : null)) return void context.strays.add(object)
    if (this.traits && this.hasOtherChildren()) this.findNewChildren()

    const isShown = object.visible && (object === context.scene || (parent !== undefined && parent.isShown))
    const isSwitched = isShown !== this.isShown
    const hasMoved = this.readPose(hasParentMoved)
    this.isShown = isShown
    if (isForced) this.isInScene = object === context.scene || (parent?.isInScene ?? false)
    if (isForced && followed) followed.isStale = true
    const isPassedOn = hasMoved || isSwitched || isForced
    if (this.isDynamic || isPassedOn) followed?.follow(this.traits!, isShown, hasMoved)
    if (this.row !== NO_ROW) this.noteRow()
    if (isPassedOn && children) for (const child of children) child.visit(hasMoved, isForced)
  }

  /** Brings the world matrix up to date, and returns whether the object has moved. */
  private readPose(hasParentMoved: boolean): boolean {
    const { object, row, isDynamic } = this
    const { lookout } = this.context
    if (this.placesItself) {
      if (isDynamic || hasParentMoved) object.updateMatrixWorld(true)
      return (isDynamic && lookout.readWorldMatrix(row)) || hasParentMoved
    }
    // A still object's pose is noted too, or its row would differ for ever.
    const hasMoved = (row !== NO_ROW && lookout.readPose(row) && isDynamic) || hasParentMoved
    if (hasMoved) updateOwnMatrix(object)
    return hasMoved
  }

  /** A row cannot tell of instances, of what is in an array of materials, or of what an object's own code does. */
  private noteRow(): void {
    const { object, row } = this
    const { lookout } = this.context
    lookout.note(row)
    if (this.isDynamic && (this.placesItself || hasInstances(object) || Array.isArray((object as Mesh).material)))
      lookout.doubt(row)
  }

  /** Another may have taken its place in the middle of the list. */
  private loseChild(child: Branch): void {
    this.children!.delete(child)
    this.childCount = UNKNOWN
    if (this.row !== NO_ROW) this.context.lookout.doubt(this.row)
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
}
