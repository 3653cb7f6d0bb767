import { OccluderMode } from '../components/occluder'
import { addRow, createTable, removeRow } from '../components/table'
import type { TargetTable } from '../components/target-table'
import { measureSpan } from '../spatial/shape-span'
import type { Clock } from './clock'
import type { OccluderIndex } from './occluder-index'
import { rowOf } from './scenery'

const span = new Float64Array(2)

/** A row for each occluder that fades because it is in the way, and one for each group that fades with it. */
const LAYOUT = {
  /** 0 for an occluder by itself. */
  group: Int32Array,
  eid: Int32Array,
  // Written by `OcclusionTraceSystem`.
  wanted: Uint8Array,
  fadeDuration: Float64Array,
  closeDelay: Float64Array,
  /** For a group: whether a target stands on it, on which member, and the level up to which its members are floor. */
  isStoodOn: Uint8Array,
  underfoot: Int32Array,
  floorLevel: Float64Array,
  // Written by `RadiusFadeSystem`.
  /** From 0 to 1: how far the group's floor is spared. */
  spared: Float64Array,
  open: Float64Array,
  delayLeft: Float64Array,
}

/** The whole-object fades that are under way. An occluder with none is whole. */
export class ObjectFades {
  readonly table = createTable(LAYOUT)
  private readonly byGroup = new Map<number, number>()
  private readonly byEntity = new Map<number, number>()

  constructor(
    private readonly occluders: OccluderIndex,
    private readonly up: Float64Array,
  ) {}

  isAnyRunning(): boolean {
    return this.table.count > 0
  }

  isAnyGroupRunning(): boolean {
    return this.byGroup.size > 0
  }

  clearRequests(): void {
    const { count, wanted, isStoodOn } = this.table
    for (let row = 0; row < count; row++) wanted[row] = isStoodOn[row] = 0
  }

  request(eid: number, targets: TargetTable, slot: number): void {
    const group = this.occluders.groupOf(eid)
    this.want(this.byEntity.get(eid) ?? this.start(eid, 0), targets, slot)
    if (group !== 0) this.want(this.byGroup.get(group) ?? this.start(eid, group), targets, slot)
  }

  /** A target stands on this occluder. It stays, and so does all of its group that is no higher than the stub. */
  standOn(eid: number, footing: { level: number }, { keepHeight }: TargetTable, slot: number): void {
    const row = this.byGroup.get(this.occluders.groupOf(eid))
    if (row === undefined) return
    const { isStoodOn, underfoot, floorLevel } = this.table
    const level = footing.level + keepHeight[slot]
    if (isStoodOn[row] && level <= floorLevel[row]) return
    isStoodOn[row] = 1
    underfoot[row] = eid
    floorLevel[row] = level
  }

  /** A floor is spared twice as fast as its group fades, so one that was stood on from the start never flickers. */
  easeFloors({ dt }: Clock): void {
    const { count, spared, isStoodOn, fadeDuration } = this.table
    for (let row = 0; row < count; row++) {
      const step = fadeDuration[row] > 0 ? (dt / fadeDuration[row]) * (isStoodOn[row] ? 2 : 1) : 1
      spared[row] = Math.max(0, Math.min(1, spared[row] + (isStoodOn[row] ? step : -step)))
    }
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

  /** All the numbers that the fades' opacities depend on, for telling whether any has changed. */
  listProgress(): number[] {
    const { count, open, spared } = this.table
    return [...open.subarray(0, count), ...spared.subarray(0, count)]
  }

  /** 0 whole, 1 fully faded. */
  amountOf(eid: number): number {
    if (this.occluders.modeOf(eid) !== OccluderMode.fade) return 0
    const { open, spared } = this.table
    const own = this.byEntity.get(eid)
    const shared = this.byGroup.get(this.occluders.groupOf(eid))
    const ownAmount = own === undefined ? 0 : open[own]
    if (shared === undefined) return ownAmount
    return Math.max(ownAmount, open[shared] - (spared[shared] > 0 && this.isFloor(eid, shared) ? spared[shared] : 0))
  }

  opacityOf(eid: number): number {
    const amount = this.amountOf(eid)
    const kept = this.occluders.storeOf(eid).fadeOpacity[rowOf(eid)]
    return amount > 0 && kept >= 0 && kept < 1 ? 1 - amount * (1 - kept) : 1
  }

  private isFloor(eid: number, row: number): boolean {
    const { occluders, up, table } = this
    const top = measureSpan(span, occluders.shapes, occluders.slotOf(eid), up)[1]
    return eid === table.underfoot[row] || top <= table.floorLevel[row]
  }

  /** Of several targets behind one occluder, the shortest `fadeDuration` and the longest `closeDelay` count. */
  private want(row: number, targets: TargetTable, slot: number): void {
    const { wanted, fadeDuration, closeDelay } = this.table
    fadeDuration[row] = Math.min(wanted[row] ? fadeDuration[row] : Infinity, targets.fadeDuration[slot])
    closeDelay[row] = Math.max(wanted[row] ? closeDelay[row] : 0, targets.closeDelay[slot])
    wanted[row] = 1
  }

  private start(eid: number, group: number): number {
    const row = addRow(this.table)
    this.table.group[row] = group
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
