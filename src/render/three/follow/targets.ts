import { entityExists, observe, onRemove, removeComponent } from 'bitecs'
import type { Object3D } from 'three'
import { setTarget } from '../../../index'
import { refuse } from '../../../input/check'
import type { WorldLink } from '../../world-link'
import type { ThreeTargetFields } from '../types'
import { RestoredTargets, PLACED_BY_ADAPTER } from './restored-targets'
import { OwnEntities } from './own-entities'
import { updateMatrixWithAncestors } from './pose'

/**
 * Bits of a presence. A target is away while it lacks a bit that it once had. So a collider that was never visible still
 * gets a hole.
 */
const IN_SCENE = 1
const VISIBLE = 2
const PARENTS_VISIBLE = 4

interface Target {
  readonly object: Object3D
  readonly eid: number
  offset: number[]
  fullestPresence: number
}

/** Keeps each target's entity where its object is. */
export class Targets {
  private readonly targets = new Map<Object3D, Target>()
  private readonly byEntity = new Map<number, Target>()
  private readonly own: OwnEntities
  private readonly restored: RestoredTargets
  /** Entities of the adapter's whose component the game has taken off. */
  private readonly withoutComponent: number[] = []
  private readonly stopWatching: () => void

  /** `isTaken`: the adapter uses this entity for something else. */
  constructor(
    private readonly link: WorldLink,
    private readonly scene: Object3D,
    private readonly isTaken: (eid: number) => boolean,
  ) {
    this.own = new OwnEntities(link.world)
    this.restored = new RestoredTargets(link)
    this.stopWatching = observe(link.world, onRemove(link.world.occlusion.OcclusionTarget), (eid) => this.forget(eid))
  }

  get count(): number {
    return this.targets.size
  }

  has(object: Object3D): boolean {
    return this.targets.has(object)
  }

  all(): Iterable<{ readonly object: Object3D; readonly eid: number }> {
    return this.targets.values()
  }

  /** Throws before anything has changed. */
  add(caller: string, object: Object3D, given: ThreeTargetFields): number {
    const { link } = this
    const before = this.targets.get(object)
    const { offset = before?.offset ?? [0, 0, 0], entity = before?.eid, ...fields } = given
    const isNew = entity === undefined || entity !== before?.eid
    if (isNew && entity !== undefined) this.checkEntity(caller, entity)
    link.checkFields(caller, 'targets', fields, entity)
    if (!before && (entity === undefined || !link.has('targets', entity))) link.checkRoom(caller, 'targets', 1)

    if (isNew) this.remove(object)
    const eid = entity ?? this.own.add()
    setTarget(link.world, eid, fields)
    const target = isNew ? { object, eid, offset: [], fullestPresence: 0 } : before!
    target.offset = Array.from(offset)
    this.targets.set(object, target)
    this.byEntity.set(eid, target)
    this.restored.followed.add(eid)
    this.followOne(target)
    return eid
  }

  setOffset(object: Object3D, offset: number[]): void {
    const target = this.targets.get(object)!
    target.offset = offset
    this.followOne(target)
  }

  /** The game's own entity lives on, but is a target no longer. */
  remove(object: Object3D): void {
    const { link } = this
    const eid = this.targets.get(object)?.eid
    if (eid === undefined) return
    this.unlist(eid)
    if (this.own.has(eid)) this.own.remove(eid)
    else if (link.isAttached())
      removeComponent(link.world, eid, link.world.occlusion.OcclusionTarget, link.world.occlusion.Actor)
  }

  follow(): void {
    this.removeLeftOvers()
    this.restored.closeHoles()
    for (const target of this.targets.values()) this.followOne(target)
  }

  dispose(): void {
    this.removeLeftOvers()
    for (const object of this.targets.keys()) this.remove(object)
    this.stopWatching()
    this.own.stopWatching()
    this.restored.dispose()
  }

  private checkEntity(caller: string, eid: number): void {
    if (!entityExists(this.link.world, eid))
      refuse(caller, 'entity', eid, "an entity that exists in the adapter's world")
    if (this.restored.followed.has(eid) || this.isTaken(eid))
      refuse(caller, 'entity', eid, 'an entity that stands for no other object')
  }

  /** It writes to the fields directly, so that a NaN gets the systems' warning instead of an error in mid-frame. */
  private followOne(target: Target): void {
    const { object, eid, offset } = target
    const { x, y, z, ownPosition } = this.link.world.occlusion.OcclusionTarget
    updateMatrixWithAncestors(object)
    const { elements } = object.matrixWorld
    x[eid] = elements[12] + offset[0]
    y[eid] = elements[13] + offset[1]
    z[eid] = elements[14] + offset[2]
    ownPosition[eid] = PLACED_BY_ADAPTER

    const presence = this.findPresence(object)
    target.fullestPresence |= presence
    this.link.setAway(eid, presence !== target.fullestPresence)
  }

  private findPresence(object: Object3D): number {
    let presence = PARENTS_VISIBLE | (object.visible ? VISIBLE : 0)
    for (let parent = object.parent; parent; parent = parent.parent) {
      if (!parent.visible) presence &= ~PARENTS_VISIBLE
      if (parent === this.scene) return presence | IN_SCENE
    }
    return presence
  }

  /** The game has removed the entity or its component. An observer cannot tell which, and must remove nothing itself. */
  private forget(eid: number): void {
    if (this.byEntity.has(eid)) this.withoutComponent.push(eid)
    this.unlist(eid)
  }

  private removeLeftOvers(): void {
    while (this.withoutComponent.length > 0) {
      const eid = this.withoutComponent.pop()!
      if (!this.byEntity.has(eid)) this.own.remove(eid)
    }
  }

  private unlist(eid: number): void {
    const target = this.byEntity.get(eid)
    if (!target) return
    this.targets.delete(target.object)
    this.byEntity.delete(eid)
    this.restored.followed.delete(eid)
  }
}
