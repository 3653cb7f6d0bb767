import type { Object3D } from 'three'
import { TELLS_OF_CHILDREN } from '../internals'
import type { ThreeOccluderTraits } from '../types'
import type { FollowedObject } from './followed-object'
import { type ChangeScanner, NO_ROW, type Watched } from './change-scanner'
import { hasOwnPlacing, updateOwnMatrix } from './pose'

const GRAPH_EVENTS = ['added', 'removed', 'childadded'] as const

export interface BranchContext {
  readonly scene: Object3D
  readonly scanner: ChangeScanner
  /** Objects that may have another parent than their branches say, or have none yet. */
  readonly misplaced: Set<Object3D>
  readonly onGraphChange: (event: { target: Object3D; child?: Object3D }) => void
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

  constructor(
    private readonly context: BranchContext,
    readonly object: Object3D,
  ) {
    this.placesItself = hasOwnPlacing(object)
    // The row is taken at once, so that parents mostly come before their children and a carried child is read only once.
    context.scanner.add(this)
  }

  /**
   * A static object, one with `dynamic: false`, has no row in the change scanner, so three's events must tell when it or a child
   * comes or goes. A static root that is a group keeps its row, so that hiding it is noticed.
   */
  setTraits(traits: ThreeOccluderTraits | undefined, isRoot: boolean): void {
    const { object } = this
    const isDynamic = traits?.dynamic ?? true
    if (isDynamic !== this.isDynamic) {
      const change = isDynamic ? 'removeEventListener' : 'addEventListener'
      for (const type of GRAPH_EVENTS) object[change](type, this.context.onGraphChange)
    }
    this.traits = traits
    this.isDynamic = isDynamic
    this.setWatched(isDynamic || !TELLS_OF_CHILDREN || (isRoot && (object.children.length > 0 || !this.followed)))
  }

  setWatched(isWatched: boolean): void {
    if (isWatched && this.row === NO_ROW) this.context.scanner.add(this)
    else if (!isWatched && this.row !== NO_ROW) this.context.scanner.remove(this)
  }

  setParent(parent: Branch | undefined): void {
    if (parent === this.parent) return
    this.parent?.loseChild(this)
    this.parent = parent
    if (parent) (parent.children ??= new Set()).add(this)
  }

  inspect(): void {
    this.visit(false, false)
  }

  /**
   * Follows what has changed here, and what that changes further down. A static branch is read only when `isForced`, or
   * when something above it has moved, or has been hidden or shown.
   */
  visit(hasParentMoved: boolean, isForced: boolean): void {
    const { object, parent, context, followed, children } = this
    // An object with a new parent is read later, once its branch has been moved there.
    if (object.parent !== (parent ? parent.object : null)) return void context.misplaced.add(object)
    if (this.row !== NO_ROW) this.readRow()

    const isShown = object.visible && (object === context.scene || (parent !== undefined && parent.isShown))
    const isSwitched = isShown !== this.isShown
    const hasMoved = this.readPose(hasParentMoved)
    this.isShown = isShown
    if (isForced) this.isInScene = object === context.scene || (parent?.isInScene ?? false)
    if (isForced && followed) followed.isStale = true
    const isPassedOn = hasMoved || isSwitched || isForced
    if (this.isDynamic || isPassedOn) followed?.follow(this.traits!, isShown, hasMoved)
    if (isPassedOn && children) for (const child of children) child.visit(hasMoved, isForced)
  }

  /** Brings the world matrix up to date, and returns whether the object has moved. */
  private readPose(hasParentMoved: boolean): boolean {
    const { object, row, isDynamic } = this
    const { scanner } = this.context
    if (this.placesItself) {
      if (isDynamic || hasParentMoved) object.updateMatrixWorld(true)
      return (isDynamic && scanner.readWorldMatrix(row)) || hasParentMoved
    }
    // The pose of a static object is noted but not acted on. Otherwise each scan would find its row different.
    const hasMoved = (row !== NO_ROW && scanner.readPose(row) && isDynamic) || hasParentMoved
    if (hasMoved) updateOwnMatrix(object)
    return hasMoved
  }

  /** Acts on all that differs from the row, apart from the pose, and brings the row up to date. */
  private readRow(): void {
    const { object, row, context, followed, isDynamic } = this
    const { scanner } = context
    if (this.traits && (isDynamic || !TELLS_OF_CHILDREN) && scanner.hasOtherChildren(row))
      for (const child of object.children) if (!context.has(child)) context.misplaced.add(child)
    if (followed && isDynamic && scanner.hasOtherGeometryOrMaterial(row)) followed.isStale = true
    scanner.note(row)
    // An object's own code may change its matrix at any time, so it is inspected in each frame.
    if (isDynamic && this.placesItself) scanner.forceInspection(row)
  }

  /** A new child may have taken its place in the middle of the list, which leaves the count and the last child the same. */
  private loseChild(child: Branch): void {
    this.children!.delete(child)
    if (this.row !== NO_ROW) this.context.scanner.forgetChildren(this.row)
  }
}
