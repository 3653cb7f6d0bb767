import type { OccluderComponent } from '../../../index'
import { removeBySwap } from '../../../spatial/arrays'

/** What an entity stands for. `instance` is an `instanceId` or a `batchId`, and 0 for anything else. */
export interface Source<Owner> {
  readonly owner: Owner
  readonly instance: number
  row: number
}

/**
 * The adapter's occluder entities. The game may write to their `mode` and `layers` directly, which tells nobody, so
 * they are also kept in rows that one quick loop can compare.
 */
export class Sources<Owner> {
  private readonly byEntity = new Map<number, Source<Owner>>()
  private readonly eids: number[] = []
  /** By row: the mode and the layers that were last seen, in one number. */
  private readonly masks: number[] = []

  constructor(private readonly store: OccluderComponent) {}

  get(eid: number): Source<Owner> | undefined {
    return this.byEntity.get(eid)
  }

  /** Call it once the entity has its fields. */
  add(eid: number, owner: Owner, instance: number): void {
    this.byEntity.set(eid, { owner, instance, row: this.eids.length })
    this.eids.push(eid)
    this.masks.push(pack(this.store.mode, this.store.layers, eid))
  }

  delete(eid: number): void {
    const source = this.byEntity.get(eid)
    if (!source) return
    this.byEntity.get(this.eids.at(-1)!)!.row = source.row
    this.byEntity.delete(eid)
    removeBySwap(this.eids, source.row)
    removeBySwap(this.masks, source.row)
  }

  /** Tells of the owner of each entity whose mode or layers have changed since the last call. */
  check(onChange: (owner: Owner) => void): void {
    const { eids, masks } = this
    const { mode, layers } = this.store
    for (let row = 0; row < eids.length; row++) {
      const mask = pack(mode, layers, eids[row])
      if (mask === masks[row]) continue
      masks[row] = mask
      onChange(this.byEntity.get(eids[row])!.owner)
    }
  }
}

const pack = (mode: Uint8Array, layers: Uint8Array, eid: number) => (mode[eid] << 8) | layers[eid]
