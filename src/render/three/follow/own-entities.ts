import { $internal, addComponent, addEntity, hasComponent, observe, onRemove, removeEntity } from 'bitecs'
import type { OcclusionWorld } from '../../../index'

/** Entities that the adapter made. bitecs reuses an id at once, so the adapter must hear when the game removes one. */
export class OwnEntities {
  private readonly tag = {}
  readonly stopWatching: () => void

  constructor(
    private readonly world: OcclusionWorld,
    onRemoved: (eid: number) => void = () => {},
  ) {
    this.stopWatching = observe(world, onRemove(this.tag), onRemoved)
  }

  /** `resetWorld` and `deleteWorld` tell no observer, so the id may be someone else's by now, or the world gone. */
  has(eid: number): boolean {
    return $internal in this.world && hasComponent(this.world, eid, this.tag)
  }

  add(): number {
    const eid = addEntity(this.world)
    addComponent(this.world, eid, this.tag)
    return eid
  }

  remove(eid: number): void {
    if (this.has(eid)) removeEntity(this.world, eid)
  }
}
