// A snapshot of the game's world holds the adapter's targets too. Restored, they follow no object, and would keep a hole
// open where the hero once stood. So each followed target carries a mark in a saved field, and an entity that has the
// mark but is followed by no adapter is a restored copy, whose hole stays shut.
import { observe, onAdd, onRemove, query } from 'bitecs'
import type { TargetComponent } from '../../../index'
import type { WorldLink } from '../../world-link'

/** A value of `ownPosition`. To the systems it means the same as 1. */
export const PLACED_BY_ADAPTER = 2

/** Several adapters may share a world. The key is the component, which is new after `resetWorld`. */
const followedByStore = new WeakMap<TargetComponent, Set<number>>()

export class RestoredTargets {
  /** The targets that any adapter on this world follows. */
  readonly followed: Set<number>
  private readonly targets: Set<number>
  private readonly copies = new Set<number>()
  private readonly unsubscribers: (() => void)[]

  constructor(private readonly link: WorldLink) {
    const { world } = link
    const { OcclusionTarget } = world.occlusion
    this.followed = followedByStore.get(OcclusionTarget) ?? new Set()
    followedByStore.set(OcclusionTarget, this.followed)
    this.targets = new Set(query(world, [OcclusionTarget]))
    this.unsubscribers = [
      observe(world, onAdd(OcclusionTarget), (eid) => this.targets.add(eid)),
      observe(world, onRemove(OcclusionTarget), (eid) => this.targets.delete(eid) && this.copies.delete(eid)),
    ]
  }

  /** Call it before the followed targets are read. */
  closeHoles(): void {
    const { link, copies } = this
    const { ownPosition } = link.world.occlusion.OcclusionTarget
    for (const eid of this.targets) {
      if (ownPosition[eid] === PLACED_BY_ADAPTER && !this.followed.has(eid)) {
        copies.add(eid)
        link.setAway(eid, true)
      } else if (copies.delete(eid)) {
        link.setAway(eid, false)
      }
    }
  }

  dispose(): void {
    for (const unsubscribe of this.unsubscribers) unsubscribe()
  }
}
