import { addComponent, addEntity, hasComponent, observe, onRemove, removeEntity } from 'bitecs'
import type { OcclusionWorld } from '../../../index'

/** Stands where an entity has been removed. bitecs numbers entities from 1. */
export const NO_ENTITY = 0

/** The entities that one adapter made. bitecs reuses an id at once, so the adapter must hear of each removal. */
export class OwnEntities {
  private readonly tag = {}
  readonly stopWatching: () => void

  constructor(
    private readonly world: OcclusionWorld,
    onRemoved: (eid: number) => void,
  ) {
    this.stopWatching = observe(world, onRemove(this.tag), onRemoved)
  }

  add(): number {
    const eid = addEntity(this.world)
    addComponent(this.world, eid, this.tag)
    return eid
  }

  /** `resetWorld` tells no observer, so the id may be someone else's by now. */
  remove(eid: number): void {
    if (hasComponent(this.world, eid, this.tag)) removeEntity(this.world, eid)
  }
}
