import type { Object3D } from 'three'
import type { WorldLink } from '../../world-link'
import { geometryIdOf } from '../internals'
import { type Drawable, isBatched, nameOf } from '../objects'
import type { Shading } from '../shading'
import type { ThreeOccluderTraits } from '../types'
import { Branches, type Followers } from './branches'
import { type FollowContext, FollowedObject } from './followed-object'
import { countInstances } from './instances'
import type { ObjectScenery, SceneryOwner } from './object-scenery'
import { startScan } from './reading'
import { ReadingWatch } from './reading-watch'
import { Roots } from './roots'
import { chooseMode, hasTriangles, isDrawable, shapeOf } from './shape'

/** Keeps scenery for everything that is drawn under an occluder root, and tells the shading what changes. */
export class Occluders implements FollowContext, Followers {
  readonly owners = new Map<number, SceneryOwner>()
  readonly watch = new ReadingWatch<FollowedObject>()
  seenLayers = ~0
  private readonly roots: Roots
  private readonly branches: Branches
  /** What the shading has yet to hear of, and whether each is new to it. */
  private readonly unreported = new Map<FollowedObject, boolean>()
  /** Each draw looks its object up here, which is quicker than through the branches in a large scene. */
  private readonly byObject = new Map<object, ObjectScenery>()
  private readonly stale: FollowedObject[] = []

  constructor(
    readonly link: WorldLink,
    scene: Object3D,
    private readonly shading: Shading,
    isTarget: (object: Object3D) => boolean,
    /** Hears of an object that is about to become an occluder. */
    private readonly onStart: (object: Object3D) => void,
  ) {
    this.roots = new Roots((object) => isTarget(object) || shading.owns(object))
    this.branches = new Branches(scene, this.roots, this)
  }

  sceneryOf(object: object): ObjectScenery | undefined {
    return this.byObject.get(object)
  }

  /** Throws before anything has changed. */
  add(caller: string, root: Object3D, traits: ThreeOccluderTraits): void {
    startScan()
    const drawn: [Drawable, ThreeOccluderTraits][] = []
    let newCount = 0
    this.roots.preview(root, traits, (object, ownTraits) => {
      if (!isDrawable(object)) return
      drawn.push([object, ownTraits])
      newCount += countInstances(object) - (this.sceneryOf(object)?.instanceCount ?? 0)
    })
    this.link.checkRoom(caller, 'occluders', newCount)
    for (const [object, ownTraits] of drawn) checkShape(caller, object, ownTraits)

    this.roots.add(root, traits)
    this.branches.read(root)
  }

  /** With `staysOut`, it is no occluder even under a root. That is the default for an object that is under a root now. */
  remove(top: Object3D, staysOut = this.branches.covers(top.parent)): void {
    this.roots.remove(top, staysOut)
    top.traverse((object) => this.branches.drop(object))
  }

  follow(seenLayers: number): void {
    const isForced = seenLayers !== this.seenLayers
    this.seenLayers = seenLayers
    startScan()
    this.watch.check(this.markStale)
    this.branches.follow(isForced)
    while (this.stale.length > 0) this.stale.pop()!.catchUp()
  }

  /** Tells the shading, which may give the objects other materials. */
  commit(): void {
    const { unreported, shading } = this
    if (unreported.size === 0) return shading.commit()
    for (const [{ scenery }, isNew] of unreported) shading[isNew ? 'add' : 'change'](scenery)
    shading.commit()
    for (const followed of unreported.keys()) followed.noteMaterials()
    unreported.clear()
  }

  dispose(): void {
    this.branches.clear()
  }

  noteChange(followed: FollowedObject): void {
    if (!this.unreported.has(followed)) this.unreported.set(followed, false)
  }

  start(object: Drawable): FollowedObject {
    this.onStart(object)
    const followed = new FollowedObject(this, object)
    this.unreported.set(followed, true)
    this.byObject.set(object, followed.scenery)
    return followed
  }

  stop(followed: FollowedObject): void {
    if (!this.unreported.get(followed)) this.shading.remove(followed.scenery)
    this.unreported.delete(followed)
    this.byObject.delete(followed.object)
    followed.release()
  }

  private readonly markStale = (followed: FollowedObject) => {
    if (!followed.isStale) this.stale.push(followed)
    followed.isStale = true
  }
}

/** The meshes that this builds are kept for the reading that comes next. */
function checkShape(caller: string, object: Drawable, traits: ThreeOccluderTraits): void {
  if (!hasTriangles(object) || chooseMode(object, traits) === 'passive') return
  const geometryIds = isBatched(object)
    ? Array.from({ length: countInstances(object) }, (_, instance) => geometryIdOf(object, instance))
    : [0]
  try {
    for (const id of new Set(geometryIds)) shapeOf(object, id, traits)
  } catch (error) {
    const message = `${caller}: in the object ${nameOf(object)}, the geometry is bad. ${(error as Error).message}`
    throw new Error(message, { cause: error })
  }
}
