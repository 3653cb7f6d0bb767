import {
  ACTORS_MODE,
  cutLayersOf,
  isAffine,
  isBlocking,
  isHollow,
  isPlaced,
  markPlaced,
  type OccluderComponent,
  OccluderMode,
  type OccluderTraits,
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
import { isScenery, rowOf, Scenery } from './scenery'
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
/** Nothing has changed since that move, so its fields need no reading. */
const SHAPED = 64
const HOLLOW = 128

/** How many static occluders each update looks at, in turn, for direct writes that nothing else would notice. */
const SWEPT_PER_UPDATE = 512

const transform = new Transform()
const matrix = new Float64Array(16)

/**
 * The occluders as rays and renderers see them: checked shapes in a tree, kept in step with the component.
 * Shapes and tree items go by slot, and `eids` leads back to the id: that of an entity, or of a piece of scenery.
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
  private readonly scenery = new Scenery()
  private flags = new Uint8Array(0)
  /** To be read at the next update: new, changed, dynamic and broken occluders. */
  private readonly listed = new IdList()
  private hasUnread = false
  private readonly upkeep = new TreeUpkeep(this.shapes, (slot, isMove) => this.logChange(slot, isMove))
  private nextSwept = 0
  private readonly modeWatch = new ColumnWatch((eid) => this.noteTraitWrite(eid))
  private readonly layersWatch = new ColumnWatch((eid) => this.noteTraitWrite(eid))

  constructor(
    private readonly component: OccluderComponent,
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

  /** What holds an occluder's fields, at `rowOf(eid)`. */
  storeOf(eid: number): OccluderComponent {
    return isScenery(eid) ? this.scenery.store : this.component
  }

  /** The mode by which an occluder takes part: its own, or `ACTORS_MODE`. */
  modeOf(eid: number): number {
    if (isScenery(eid)) return this.scenery.store.mode[rowOf(eid)]
    return this.actors.size > 0 && this.actors.has(eid) ? ACTORS_MODE : this.component.mode[eid]
  }

  layersOf(eid: number): number {
    return this.storeOf(eid).layers[rowOf(eid)]
  }

  groupOf(eid: number): number {
    return this.storeOf(eid).group[rowOf(eid)]
  }

  /** The layers on which holes cut an occluder: none for a mode that they do not cut. */
  cutLayersOf(eid: number): number {
    return cutLayersOf(this.modeOf(eid), this.layersOf(eid))
  }

  add(eid: number): void {
    this.modeWatch.watch(eid)
    this.layersWatch.watch(eid)
    this.addSlot(eid)
  }

  /** Returns its id. It is away until it is placed. */
  addScenery(traits: OccluderTraits): number {
    const id = this.scenery.take(traits)
    this.addSlot(id)
    this.setAway(id, true)
    return id
  }

  setSceneryTraits(id: number, traits: OccluderTraits): void {
    this.scenery.setTraits(id, traits)
    this.noteTraitWrite(id)
  }

  remove(eid: number): void {
    const slot = this.slots.find(eid)
    if (slot < this.shapes.kinds.length) {
      this.leaveTree(slot)
      this.shapes.forget(slot)
    }
    this.meshes.delete(eid)
    this.clearProblem(slot)
    this.flags[slot] &= LISTED
    this.slots.remove(eid)
    if (isScenery(eid)) this.scenery.release(eid)
  }

  /** Notes that an entity's fields have changed, if it is an occluder. */
  touch(eid: number): void {
    const slot = this.slots.find(eid)
    if (slot !== NO_SLOT) this.list(slot)
  }

  /**
   * Gives a piece of scenery a matrix and a mesh, and ends `setAway`.
   * Returns false, and changes nothing, if the matrix is not finite, not affine, or flat on two axes.
   */
  place(id: number, matrix: Float64Array, mesh: Mesh): boolean {
    const slot = this.slots.find(id)
    let sum = 0
    for (let i = 0; i < matrix.length; i++) sum += matrix[i]
    if (!Number.isFinite(sum) || !isAffine(matrix) || countFlatAxes(decompose(transform, matrix).scale) > 1)
      return false
    const { shapes, flags } = this
    const { store } = this.scenery
    writeTransform(store, rowOf(id), transform)
    if (slot >= shapes.kinds.length) this.makeRoom()
    const isUpToDate = !(flags[slot] & (LISTED | BROKEN)) && shapes.meshOf(slot) === mesh
    if (!isUpToDate) this.meshes.set(id, mesh)
    store.hasMesh[rowOf(id)] = 1
    flags[slot] &= ~AWAY
    this.list(slot)
    if (isUpToDate) flags[slot] |= shapes.place(slot, transform, mesh) === UNUSABLE ? DISPLACED : DISPLACED | SHAPED
    return true
  }

  /** A quicker `place`, for scenery that keeps its rotation and its size. Returns false if `place` is needed. */
  shift(id: number, position: Float64Array): boolean {
    const { shapes, flags } = this
    const { store } = this.scenery
    const slot = this.slots.find(id)
    const mesh = !(flags[slot] & (LISTED | BROKEN | AWAY)) && shapes.meshOf(slot)
    if (!mesh) return false
    this.list(slot)
    flags[slot] |= DISPLACED
    if (!shapes.shift(slot, mesh, position)) return false
    store.x[rowOf(id)] = position[0]
    store.y[rowOf(id)] = position[1]
    store.z[rowOf(id)] = position[2]
    flags[slot] |= SHAPED
    return true
  }

  /** No ray meets scenery that is away, and no frame lists it. It keeps its fields, and its mesh stays in use. */
  setAway(id: number, isAway: boolean): void {
    const slot = this.slots.find(id)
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
    const { listed, component } = this
    this.modeWatch.compare(component.mode)
    this.layersWatch.compare(component.layers)
    this.sweep()
    let kept = 0
    for (let i = 0; i < listed.count; i++) {
      const slot = listed.ids[i]
      const eid = this.eids[slot]
      if (eid !== NO_ENTITY) this.read(slot)
      const isDynamic = !isScenery(eid) && component.dynamic[eid]
      if (eid !== NO_ENTITY && (isDynamic || this.flags[slot] & BROKEN)) listed.ids[kept++] = slot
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

  private addSlot(eid: number): void {
    const slot = this.slots.add(eid)
    if (slot >= this.flags.length) this.flags = resized(this.flags, this.eids.length)
    this.list(slot)
  }

  private list(slot: number): void {
    if (!(this.flags[slot] & LISTED)) this.listed.push(slot)
    this.flags[slot] = (this.flags[slot] & ~SHAPED) | LISTED | UNREAD
    this.hasUnread = true
  }

  /** Rays read `mode` and `layers` directly. Results that are kept between updates must be marked as out of date. */
  private noteTraitWrite(eid: number): void {
    this.touch(eid)
    if (this.has(eid)) this.changes++
  }

  /** Finds a bad `fadeOpacity` to warn of, and a `dynamic` that was turned on. */
  private sweep(): void {
    const { eids, end } = this.slots
    const { dynamic, mode, fadeOpacity } = this.component
    let slot = this.nextSwept
    for (let left = Math.min(end, SWEPT_PER_UPDATE); left > 0; left--, slot++) {
      if (slot >= end) slot = 0
      const eid = eids[slot]
      if (eid === NO_ENTITY || isScenery(eid)) continue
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
      return this.clearProblem(slot)
    }
    const outcome = before & SHAPED ? MOVED : this.readShape(slot)
    if (typeof outcome === 'string') return this.leaveOut(slot, outcome)

    this.clearProblem(slot)
    const mode = this.modeOf(eid)
    const role = isBlocking(mode) ? BLOCKING : isHollow(mode) ? HOLLOW : 0
    if (role !== (flags[slot] & (BLOCKING | HOLLOW))) this.noteRole(eid)
    flags[slot] = (flags[slot] & ~(BLOCKING | HOLLOW)) | role
    if (!tree.has(slot)) upkeep.arrivals.push(slot)
    else if (outcome === MOVED || before & DISPLACED) upkeep.movers.push(slot)
  }

  /** Returns what `Shapes.place` does, or what is wrong. */
  private readShape(slot: number): number | string {
    const eid = this.eids[slot]
    const store = this.storeOf(eid)
    const row = rowOf(eid)
    const mesh = store.hasMesh[row] ? this.meshes.get(eid) : undefined
    if (store.hasMesh[row] && !mesh) return 'has hasMesh set, but setOccluder gave it no mesh'
    if (hasBadTrait(store.mode, store.fadeOpacity, row)) return 'has a mode or fadeOpacity that is NaN or out of range'
    const outcome = this.readPlacement(eid) ?? this.shapes.place(slot, transform, mesh)
    return outcome === UNUSABLE ? 'has a position, rotation or scale that is not finite, or is singular' : outcome
  }

  /** Fills `transform` from the fields or from the game, and returns what is wrong with the latter, if anything. */
  private readPlacement(eid: number): string | undefined {
    const store = this.storeOf(eid)
    const source = isScenery(eid) ? undefined : this.source
    if (!source || isPlaced(store, eid)) {
      if (source) markPlaced(store, eid)
      readTransform(transform, store, rowOf(eid))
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

  /** Reports a change at the place that the shape has in the tree. */
  private logChange(slot: number, isMove = false): void {
    if (this.flags[slot] & BLOCKING) this.changes++
    if (this.flags[slot] & (BLOCKING | HOLLOW)) this.watcher?.noteChange(slot, isMove)
  }

  private leaveTree(slot: number): void {
    if (!this.tree.has(slot)) return
    this.logChange(slot)
    removeItem(this.tree, slot)
  }

  private leaveOut(slot: number, problem: string): void {
    this.leaveTree(slot)
    if (this.flags[slot] & BROKEN) return
    this.flags[slot] |= BROKEN
    this.warnings.raise(`occluder ${this.eids[slot]}`, `${problem}. It is left out until that changes.`)
  }

  private clearProblem(slot: number): void {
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
