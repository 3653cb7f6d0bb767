import {
  ACTORS_MODE,
  isAffine,
  isBlocking,
  isHollow,
  isPlaced,
  markPlaced,
  type OccluderComponent,
  OccluderMode,
  readTransform,
  writeTransform,
} from '../components/occluder'
import { IdList, lengthFor, resized } from '../spatial/arrays'
import type { Mesh } from '../spatial/mesh'
import { MOVED, Shapes, UNUSABLE } from '../spatial/shapes'
import { countFlatAxes, decompose, Transform } from '../spatial/transform'
import type { Tree } from '../spatial/tree'
import { removeItem } from '../spatial/tree-edit'
import { ColumnWatch } from './column-watch'
import { NO_ENTITY, NO_SLOT, Slots } from './slots'
import { TreeUpkeep } from './tree-upkeep'
import type { Warnings } from './warnings'

/** Writes the game's own world matrix of an entity: 16 numbers, column-major. */
export type TransformSource = (out: Float64Array, eid: number) => void

/** Hears of each occluder that has come, gone or moved, while it is in the tree. An actor's own is left out. */
export interface LevelWatcher {
  /** A move gives two calls: at the old place, and at the new. */
  noteChange(slot: number, isMove: boolean): void
  /** A shape has stayed where it is, and has begun or ceased to be a part of the level. */
  noteRole(slot: number): void
  noteChangeEverywhere(): void
}

/** Bits of `flags`. */
const LISTED = 1
const UNREAD = 2
const BROKEN = 4
const BLOCKING = 8
const AWAY = 16
/** `place` or `shift` has moved its shape already, ahead of the tree. */
const DISPLACED = 32
/** And nothing has changed since, so its fields need no reading. */
const SHAPED = 64
const HOLLOW = 128

/** How many static occluders each update looks at, in turn, for direct writes that nothing else would notice. */
const SWEPT_PER_UPDATE = 512

const transform = new Transform()
const matrix = new Float64Array(16)

/**
 * The occluders as rays and renderers see them: checked shapes in a tree, kept in step with the component.
 * Shapes and tree items go by slot, and `eids` leads back to the entity.
 */
export class OccluderIndex {
  readonly shapes = new Shapes()
  /** Goes up whenever something that blocks sight has come, gone or moved. */
  changes = 0
  watcher: LevelWatcher | undefined
  /** By entity, as `setOccluder` gave them. */
  readonly meshes = new Map<number, Mesh>()
  /** The entities with the `Actor` component, whether they are occluders or not. */
  readonly actors = new Set<number>()
  private readonly slots = new Slots()
  private flags = new Uint8Array(0)
  /** To be read at the next update: new, changed, dynamic and broken occluders. */
  private readonly listed = new IdList()
  private hasUnread = false
  private readonly upkeep = new TreeUpkeep(this.shapes, (slot, isMove) => this.logChange(slot, isMove))
  private nextSwept = 0
  private readonly modeWatch = new ColumnWatch((eid) => this.noteTraitWrite(eid))
  private readonly layersWatch = new ColumnWatch((eid) => this.noteTraitWrite(eid))

  constructor(
    private readonly store: OccluderComponent,
    private readonly warnings: Warnings,
    private readonly source: TransformSource | undefined,
  ) {}

  get tree(): Tree {
    return this.upkeep.tree
  }

  get eids(): Int32Array {
    return this.slots.eids
  }

  get count(): number {
    return this.slots.count
  }

  slotOf(eid: number): number {
    return this.slots.find(eid)
  }

  has(eid: number): boolean {
    return this.slots.find(eid) !== NO_SLOT
  }

  /** The mode by which an occluder takes part: its own, or `ACTORS_MODE`. */
  modeOf(eid: number): number {
    return this.actors.size > 0 && this.actors.has(eid) ? ACTORS_MODE : this.store.mode[eid]
  }

  add(eid: number): void {
    const slot = this.slots.add(eid)
    this.modeWatch.watch(eid)
    this.layersWatch.watch(eid)
    if (slot >= this.flags.length) this.flags = resized(this.flags, this.eids.length)
    this.list(slot)
  }

  remove(eid: number): void {
    const slot = this.slots.find(eid)
    if (slot < this.shapes.kinds.length) {
      this.leaveTree(slot)
      this.shapes.forget(slot)
    }
    this.meshes.delete(eid)
    this.mend(slot)
    this.flags[slot] &= LISTED
    this.slots.remove(eid)
  }

  /** Notes that an entity's fields have changed, if it is an occluder. */
  touch(eid: number): void {
    const slot = this.slots.find(eid)
    if (slot !== NO_SLOT) this.list(slot)
  }

  /**
   * Does for a matrix and a mesh what `setOccluder` does, without its checks and garbage, and ends `setAway`.
   * Returns false, and changes nothing, if the matrix is not finite, not affine, or flat on two axes.
   */
  place(eid: number, matrix: Float64Array, mesh: Mesh): boolean {
    const slot = this.slots.find(eid)
    if (slot === NO_SLOT) return true
    let sum = 0
    for (let i = 0; i < matrix.length; i++) sum += matrix[i]
    if (!Number.isFinite(sum) || !isAffine(matrix) || countFlatAxes(decompose(transform, matrix).scale) > 1)
      return false
    const { store, shapes, flags } = this
    writeTransform(store, eid, transform)
    if (this.source) markPlaced(store, eid)
    if (slot >= shapes.kinds.length) this.makeRoom()
    const isUpToDate = !(flags[slot] & (LISTED | BROKEN)) && shapes.meshOf(slot) === mesh
    if (!isUpToDate) this.meshes.set(eid, mesh)
    store.hasMesh[eid] = 1
    flags[slot] &= ~AWAY
    this.list(slot)
    if (isUpToDate) flags[slot] |= shapes.place(slot, transform, mesh) === UNUSABLE ? DISPLACED : DISPLACED | SHAPED
    return true
  }

  /** A quicker `place`, for an occluder with a mesh that keeps its turn and its size. Returns false if it cannot serve. */
  shift(eid: number, position: Float64Array): boolean {
    const { store, shapes, flags } = this
    const slot = this.slots.find(eid)
    const mesh = slot !== NO_SLOT && !(flags[slot] & (LISTED | BROKEN | AWAY)) && shapes.meshOf(slot)
    if (!mesh) return false
    this.list(slot)
    flags[slot] |= DISPLACED
    if (!shapes.shift(slot, mesh, position)) return false
    store.x[eid] = position[0]
    store.y[eid] = position[1]
    store.z[eid] = position[2]
    flags[slot] |= SHAPED
    return true
  }

  /** No ray meets an occluder that is away, and no frame lists it. It keeps its fields, and its mesh stays in use. */
  setAway(eid: number, isAway: boolean): void {
    const slot = this.slots.find(eid)
    if (slot === NO_SLOT) return
    this.flags[slot] = isAway ? this.flags[slot] | AWAY : this.flags[slot] & ~AWAY
    this.list(slot)
  }

  /** Tells the watcher that an entity, if it is an occluder, has begun or ceased to be a part of the level. */
  noteRole(eid: number): void {
    const { tree } = this
    const slot = this.slots.find(eid)
    if (slot === NO_SLOT || slot >= this.shapes.kinds.length || !tree.has(slot)) return
    this.changes++
    this.watcher?.noteRole(slot)
  }

  touchAll(): void {
    for (let slot = 0; slot < this.slots.end; slot++) if (this.eids[slot] !== NO_ENTITY) this.list(slot)
  }

  /** Reads all that is listed. Once a frame. */
  update(): void {
    const { listed, store } = this
    this.modeWatch.compare(store.mode)
    this.layersWatch.compare(store.layers)
    this.sweep()
    let kept = 0
    for (let i = 0; i < listed.count; i++) {
      const slot = listed.ids[i]
      const eid = this.eids[slot]
      if (eid !== NO_ENTITY) this.read(slot)
      if (eid !== NO_ENTITY && (store.dynamic[eid] || this.flags[slot] & BROKEN)) listed.ids[kept++] = slot
      else this.flags[slot] &= ~LISTED
    }
    listed.count = kept
    this.updateTree()
  }

  /** Lets a query between updates see what `setOccluder` changed. Those stay listed, for direct writes yet to come. */
  catchUp(): void {
    if (!this.hasUnread) return
    const { listed } = this
    for (let i = 0; i < listed.count; i++) if (this.flags[listed.ids[i]] & UNREAD) this.read(listed.ids[i])
    this.updateTree()
  }

  private list(slot: number): void {
    if (!(this.flags[slot] & LISTED)) this.listed.push(slot)
    this.flags[slot] = (this.flags[slot] & ~SHAPED) | LISTED | UNREAD
    this.hasUnread = true
  }

  /** Rays read `mode` and `layers` as they go. What is kept from one update to the next has to be told. */
  private noteTraitWrite(eid: number): void {
    this.touch(eid)
    if (this.has(eid)) this.changes++
  }

  /** Finds a bad `fadeOpacity` to warn of, and a `dynamic` that was turned on. */
  private sweep(): void {
    const { eids, end } = this.slots
    const { flags } = this
    const { dynamic, mode, fadeOpacity } = this.store
    let slot = this.nextSwept
    for (let left = Math.min(end, SWEPT_PER_UPDATE); left > 0; left--, slot++) {
      if (slot >= end) slot = 0
      const eid = eids[slot]
      if (eid === NO_ENTITY || flags[slot] & AWAY) continue
      if (dynamic[eid] || hasBadTrait(mode, fadeOpacity, eid)) this.list(slot)
    }
    this.nextSwept = slot
  }

  private read(slot: number): void {
    const { tree, shapes, flags, upkeep } = this
    const eid = this.eids[slot]
    if (slot >= shapes.kinds.length) this.makeRoom()
    const before = flags[slot]
    flags[slot] &= ~(UNREAD | DISPLACED | SHAPED)
    if (flags[slot] & AWAY) {
      if (tree.has(slot)) upkeep.leavers.push(slot)
      return this.mend(slot)
    }
    const outcome = before & SHAPED ? MOVED : this.readShape(slot)
    if (typeof outcome === 'string') return this.sitOut(slot, outcome)

    this.mend(slot)
    const mode = this.modeOf(eid)
    const role = isBlocking(mode) ? BLOCKING : isHollow(mode) ? HOLLOW : 0
    if (role !== (flags[slot] & (BLOCKING | HOLLOW))) this.noteRole(eid)
    flags[slot] = (flags[slot] & ~(BLOCKING | HOLLOW)) | role
    if (!tree.has(slot)) upkeep.arrivals.push(slot)
    else if (outcome === MOVED || before & DISPLACED) upkeep.movers.push(slot)
  }

  /** Returns what `Shapes.place` does, or what is wrong. */
  private readShape(slot: number): number | string {
    const { store } = this
    const eid = this.eids[slot]
    const mesh = store.hasMesh[eid] ? this.meshes.get(eid) : undefined
    if (store.hasMesh[eid] && !mesh) return 'has hasMesh set, but setOccluder gave it no mesh'
    if (hasBadTrait(store.mode, store.fadeOpacity, eid)) return 'has a mode or fadeOpacity that is NaN or out of range'
    const outcome = this.readPlacement(eid) ?? this.shapes.place(slot, transform, mesh)
    return outcome === UNUSABLE ? 'has a position, rotation or scale that is not finite, or is singular' : outcome
  }

  /** Fills `transform` from the fields or from the game, and returns what is wrong with the latter, if anything. */
  private readPlacement(eid: number): string | undefined {
    const { store, source } = this
    if (!source || isPlaced(store, eid)) {
      if (source) markPlaced(store, eid)
      readTransform(transform, store, eid)
      return undefined
    }
    try {
      source(matrix.fill(NaN), eid)
    } catch (error) {
      return `made the world's transform option throw (${error})`
    }
    if (!isAffine(matrix)) return "gets no affine matrix of 16 numbers from the world's transform option"
    decompose(transform, matrix)
    return undefined
  }

  private makeRoom(): void {
    const capacity = lengthFor(this.slots.end - 1, this.shapes.kinds.length)
    this.shapes.resize(capacity)
    this.tree.reserveItems(capacity)
  }

  /** Of the place that it has in the tree. */
  private logChange(slot: number, isMove = false): void {
    if (this.flags[slot] & BLOCKING) this.changes++
    if (this.flags[slot] & (BLOCKING | HOLLOW)) this.watcher?.noteChange(slot, isMove)
  }

  private leaveTree(slot: number): void {
    if (!this.tree.has(slot)) return
    this.logChange(slot)
    removeItem(this.tree, slot)
  }

  private sitOut(slot: number, problem: string): void {
    this.leaveTree(slot)
    if (this.flags[slot] & BROKEN) return
    this.flags[slot] |= BROKEN
    this.warnings.raise(`occluder ${this.eids[slot]}`, `${problem}. It is left out until that changes.`)
  }

  private mend(slot: number): void {
    if (this.flags[slot] & BROKEN) this.warnings.settle(`occluder ${this.eids[slot]}`)
    this.flags[slot] &= ~BROKEN
  }

  private updateTree(): void {
    this.hasUnread = false
    const { tree } = this
    if (this.upkeep.apply()) {
      this.changes++
      this.watcher?.noteChangeEverywhere()
    }
    if (this.tree !== tree) this.listed.trim()
  }
}

const hasBadTrait = (mode: Uint8Array, fadeOpacity: Float32Array, eid: number) =>
  !(mode[eid] <= OccluderMode.foliage && fadeOpacity[eid] >= 0 && fadeOpacity[eid] <= 1)
