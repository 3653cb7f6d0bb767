import { type OccluderComponent, OccluderMode } from '../components/occluder'
import { addRow, createTable, removeRow } from '../components/table'
import type { TargetTable } from '../components/target-table'

/** A row for each group that is fading, and for each fading occluder that has no group. */
const LAYOUT = {
  /** 0 for an occluder by itself. */
  group: Int32Array,
  eid: Int32Array,
  // Written by `OcclusionTraceSystem`.
  wanted: Uint8Array,
  fadeDuration: Float64Array,
  closeDelay: Float64Array,
  // Written by `RadiusFadeSystem`.
  open: Float64Array,
  delayLeft: Float64Array,
}

/** The whole-object fades that are under way. An occluder with none is whole. */
export class ObjectFades {
  readonly table = createTable(LAYOUT)
  private readonly byGroup = new Map<number, number>()
  private readonly byEntity = new Map<number, number>()

  constructor(private readonly store: OccluderComponent) {}

  isAnyRunning(): boolean {
    return this.table.count > 0
  }

  clearRequests(): void {
    for (let row = 0; row < this.table.count; row++) this.table.wanted[row] = 0
  }

  /** Of several targets behind one occluder, the quickest sets the pace and the most patient the delay. */
  request(eid: number, targets: TargetTable, slot: number): void {
    const row = this.find(eid) ?? this.start(eid)
    const { wanted, fadeDuration, closeDelay } = this.table
    fadeDuration[row] = Math.min(wanted[row] ? fadeDuration[row] : Infinity, targets.fadeDuration[slot])
    closeDelay[row] = Math.max(wanted[row] ? closeDelay[row] : 0, targets.closeDelay[slot])
    wanted[row] = 1
  }

  dropFinished(): void {
    const { table } = this
    for (let row = table.count - 1; row >= 0; row--) {
      if (table.wanted[row] || table.open[row] > 0) continue
      if (table.group[row] === 0) this.byEntity.delete(table.eid[row])
      else this.byGroup.delete(table.group[row])
      removeRow(table, row)
      if (row < table.count) this.enter(row)
    }
  }

  /** Keeps a removed occluder's fade from passing to the next entity with its id. */
  forget(eid: number): void {
    const row = this.byEntity.get(eid)
    if (row !== undefined) this.table.wanted[row] = this.table.open[row] = 0
  }

  /** 0 whole, 1 fully faded. */
  amountOf(eid: number): number {
    const row = this.store.mode[eid] === OccluderMode.fade ? this.find(eid) : undefined
    return row === undefined ? 0 : this.table.open[row]
  }

  opacityOf(eid: number): number {
    const amount = this.amountOf(eid)
    const kept = this.store.fadeOpacity[eid]
    return amount > 0 && kept >= 0 && kept < 1 ? 1 - amount * (1 - kept) : 1
  }

  private find(eid: number): number | undefined {
    const group = this.store.group[eid]
    return group === 0 ? this.byEntity.get(eid) : this.byGroup.get(group)
  }

  private start(eid: number): number {
    const row = addRow(this.table)
    this.table.group[row] = this.store.group[eid]
    this.table.eid[row] = eid
    this.enter(row)
    return row
  }

  private enter(row: number): void {
    const { group, eid } = this.table
    if (group[row] === 0) this.byEntity.set(eid[row], row)
    else this.byGroup.set(group[row], row)
  }
}
