import type { Object3D } from 'three'
import type { WorldLink } from '../../world-link'
import { geometryIdOf } from '../internals'
import { type Drawable, isBatched, nameOf } from '../objects'
import type { Shading } from '../shading'
import type { ThreeOccluderTraits } from '../types'
import { Branches, type Followers } from './branches'
import { type FollowContext, FollowedObject } from './followed-object'
import { countInstances } from './instances'
import type { ObjectEntities } from './object-entities'
import { OwnEntities } from './own-entities'
import { startScan } from './reading'
import { ReadingWatch } from './reading-watch'
import { Roots } from './roots'
import { chooseMode, hasTriangles, isDrawable, shapeOf } from './shape'
import { Sources } from './sources'

/** Keeps an entity for everything that is drawn under an occluder root, and tells the shading what changes. */
export class Occluders implements FollowContext, Followers {
  readonly sources: Sources<ObjectEntities>
  readonly watch = new ReadingWatch<FollowedObject>()
  readonly own: OwnEntities
  seenLayers = ~0
  private readonly roots: Roots
  private readonly branches: Branches
  /** What the shading has yet to hear of, and whether each is new to it. */
  private readonly untold = new Map<FollowedObject, boolean>()
  /** The branches know the same, but each draw asks, and the way through them is slow in a large scene. */
  private readonly byObject = new Map<object, ObjectEntities>()
  private readonly stale: FollowedObject[] = []

  constructor(
    readonly link: WorldLink,
    scene: Object3D,
    private readonly shading: Shading,
    isTarget: (object: Object3D) => boolean,
    /** Hears of an object that is about to become an occluder. */
    private readonly onStart: (object: Object3D) => void,
  ) {
    this.sources = new Sources(link.world.occlusion.Occluder)
    this.own = new OwnEntities(link.world, (eid) => this.forget(eid))
    this.roots = new Roots((object) => isTarget(object) || shading.owns(object))
    this.branches = new Branches(scene, this.roots, this)
  }

  entitiesOf(object: object): ObjectEntities | undefined {
    return this.byObject.get(object)
  }

  /** Throws before anything has changed. */
  add(caller: string, root: Object3D, traits: ThreeOccluderTraits): void {
    startScan()
    const known: ObjectEntities[] = []
    const drawn: [Drawable, ThreeOccluderTraits][] = []
    let newCount = 0
    this.roots.preview(root, traits, (object, ownTraits) => {
      if (!isDrawable(object)) return
      const entities = this.entitiesOf(object)
      if (entities) known.push(entities)
      drawn.push([object, ownTraits])
      newCount += countInstances(object) - (entities?.occluderCount ?? 0)
    })
    this.link.checkRoom(caller, 'occluders', newCount)
    for (const [object, ownTraits] of drawn) checkShape(caller, object, ownTraits)

    for (const entities of known) entities.revive()
    this.roots.add(root, traits)
    this.branches.read(root)
  }

  /** `staysOut`: it does not become an occluder again by being under a root. By default, if it is under one now. */
  remove(top: Object3D, staysOut = this.branches.covers(top.parent)): void {
    this.roots.remove(top, staysOut)
    top.traverse((object) => this.branches.drop(object))
  }

  follow(seenLayers: number): void {
    const isForced = seenLayers !== this.seenLayers
    this.seenLayers = seenLayers
    startScan()
    this.watch.check(this.markStale)
    this.sources.check(this.markMaskStale)
    this.branches.follow(isForced)
    while (this.stale.length > 0) this.stale.pop()!.catchUp()
  }

  /** Tells the shading, which may give the objects other materials. */
  commit(): void {
    const { untold, shading } = this
    if (untold.size === 0) return shading.commit()
    untold.forEach((isNew, { entities }) => (isNew ? shading.add(entities) : shading.change(entities)))
    shading.commit()
    for (const followed of untold.keys()) followed.noteMaterials()
    untold.clear()
  }

  dispose(): void {
    this.branches.clear()
    this.own.stopWatching()
  }

  noteChange(followed: FollowedObject): void {
    if (!this.untold.has(followed)) this.untold.set(followed, false)
  }

  start(object: Drawable): FollowedObject {
    this.onStart(object)
    const followed = new FollowedObject(this, object)
    this.untold.set(followed, true)
    this.byObject.set(object, followed.entities)
    return followed
  }

  stop(followed: FollowedObject): void {
    if (!this.untold.get(followed)) this.shading.remove(followed.entities)
    this.untold.delete(followed)
    this.byObject.delete(followed.object)
    followed.release()
  }

  private forget(eid: number): void {
    const source = this.sources.get(eid)
    this.sources.delete(eid)
    if (!source) return
    source.owner.forget(source.instance)
    this.markMaskStale(source.owner)
  }

  private readonly markStale = (followed: FollowedObject) => {
    if (!followed.isStale) this.stale.push(followed)
    followed.isStale = true
  }

  private readonly markMaskStale = (entities: ObjectEntities) => {
    entities.isMaskStale = true
    this.markStale(this.branches.followedOf(entities.object)!)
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
