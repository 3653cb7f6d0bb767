import { type OccluderComponent, OccluderMode, readTransform } from '../components/occluder'
import { IdList, resized } from '../spatial/arrays'
import { BOUNDS_SIZE } from '../spatial/bounds'
import type { Mesh } from '../spatial/mesh'
import { MOVED, Shapes, UNUSABLE } from '../spatial/shapes'
import { Transform } from '../spatial/transform'
import { Tree } from '../spatial/tree'
import { buildTree } from '../spatial/tree-build'
import { insertItem, moveItem, removeItem } from '../spatial/tree-edit'
import type { Warnings } from './warnings'

/** Bits of `flags`. */
const PRESENT = 1
const LISTED = 2
const UNREAD = 4
const BROKEN = 8

/** Fewer new occluders than this are always inserted one by one. */
const SMALLEST_REBUILD = 32
const PACKED_RANGE = 64

const transform = new Transform()
const bounds = new Float32Array(BOUNDS_SIZE)

/** The occluders as rays and renderers see them: placed shapes in a tree, kept in step with the component. */
export class Scene {
  readonly shapes = new Shapes()
  readonly tree: Tree
  count = 0
  private flags = new Uint8Array(0)
  private readonly meshes = new Map<number, Mesh>()
  /** To be read at the next update: new, changed, dynamic and broken occluders. */
  private readonly listed = new IdList()
  private hasUnread = false
  private readonly arrivals = new IdList()

  constructor(
    private readonly store: OccluderComponent,
    private readonly warnings: Warnings,
  ) {
    this.tree = new Tree(store.x.length)
    this.fitStore()
  }

  has(eid: number): boolean {
    return (this.flags[eid] & PRESENT) !== 0
  }

  add(eid: number): void {
    if (eid >= this.flags.length) this.fitStore()
    this.flags[eid] |= PRESENT
    this.count++
    this.touch(eid)
  }

  remove(eid: number): void {
    if (this.tree.has(eid)) removeItem(this.tree, eid)
    this.shapes.forget(eid)
    this.meshes.delete(eid)
    this.mend(eid)
    this.flags[eid] &= LISTED
    this.count--
  }

  setMesh(eid: number, mesh: Mesh | null): void {
    if (mesh) this.meshes.set(eid, mesh)
    else this.meshes.delete(eid)
  }

  /** Notes that an occluder's fields have changed. */
  touch(eid: number): void {
    if (!(this.flags[eid] & LISTED)) this.listed.push(eid)
    this.flags[eid] |= LISTED | UNREAD
    this.hasUnread = true
  }

  /** Reads all that is listed. Once a frame. */
  update(): void {
    const { listed, flags, store } = this
    let kept = 0
    for (let i = 0; i < listed.count; i++) {
      const eid = listed.ids[i]
      if (flags[eid] & PRESENT) this.read(eid)
      if (flags[eid] & PRESENT && (store.dynamic[eid] || flags[eid] & BROKEN)) listed.ids[kept++] = eid
      else flags[eid] &= ~LISTED
    }
    listed.count = kept
    this.admitArrivals()
  }

  /** Lets a query between updates see what `setOccluder` changed. Those stay listed, for direct writes yet to come. */
  catchUp(): void {
    if (!this.hasUnread) return
    const { ids, count } = this.listed
    for (let i = 0; i < count; i++) if (this.flags[ids[i]] & UNREAD) this.read(ids[i])
    this.admitArrivals()
  }

  private fitStore(): void {
    const capacity = this.store.x.length
    this.flags = resized(this.flags, capacity)
    this.shapes.resize(capacity)
    this.tree.reserveItems(capacity)
  }

  private read(eid: number): void {
    const { store, tree, shapes } = this
    this.flags[eid] &= ~UNREAD
    const mesh = store.hasMesh[eid] ? this.meshes.get(eid) : undefined
    if (store.hasMesh[eid] && !mesh) return this.sitOut(eid, 'has hasMesh set, but setOccluder gave it no mesh')
    if (!(store.mode[eid] <= OccluderMode.solid && store.fadeOpacity[eid] >= 0 && store.fadeOpacity[eid] <= 1)) {
      return this.sitOut(eid, 'has a mode or fadeOpacity that is NaN or out of range')
    }
    readTransform(transform, store, eid)
    const outcome = shapes.place(eid, transform, mesh)
    if (outcome === UNUSABLE)
      return this.sitOut(eid, 'has a position, rotation or scale that is not finite, or is singular')

    this.mend(eid)
    if (!tree.has(eid)) {
      this.arrivals.push(eid)
    } else if (outcome === MOVED) {
      shapes.measure(bounds, 0, eid)
      moveItem(tree, eid, bounds)
    }
  }

  private sitOut(eid: number, problem: string): void {
    if (this.tree.has(eid)) removeItem(this.tree, eid)
    if (this.flags[eid] & BROKEN) return
    this.flags[eid] |= BROKEN
    this.warnings.raise(`occluder ${eid}`, `${problem}. It is left out until that changes.`)
  }

  private mend(eid: number): void {
    if (this.flags[eid] & BROKEN) this.warnings.settle(`occluder ${eid}`)
    this.flags[eid] &= ~BROKEN
  }

  /** A load that at least doubles the level is quicker, and gives a better tree, built afresh. */
  private admitArrivals(): void {
    const { arrivals, tree } = this
    this.hasUnread = false
    if (arrivals.count >= Math.max(SMALLEST_REBUILD, tree.itemCount)) return this.rebuild()
    for (let i = 0; i < arrivals.count; i++) {
      this.shapes.measure(bounds, 0, arrivals.ids[i])
      insertItem(tree, arrivals.ids[i], bounds)
    }
    arrivals.count = 0
  }

  private rebuild(): void {
    const { arrivals, tree, listed } = this
    for (let eid = 0; eid < this.flags.length; eid++) if (tree.has(eid)) arrivals.push(eid)
    const allBounds = new Float32Array(arrivals.count * BOUNDS_SIZE)
    for (let i = 0; i < arrivals.count; i++) this.shapes.measure(allBounds, i * BOUNDS_SIZE, arrivals.ids[i])
    buildTree(tree, arrivals.ids.subarray(0, arrivals.count), allBounds, PACKED_RANGE)
    arrivals.count = 0
    arrivals.trim()
    listed.trim()
  }
}
