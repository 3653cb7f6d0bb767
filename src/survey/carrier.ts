// A carrier is a rigid part of the level: the static world, or a lift or a ship while it moves. It has its own space,
// in world units, whose x, y and z started as east, north and up. Data that is stored in that space moves with it.
import { isBlocking } from '../components/occluder'
import { resized } from '../spatial/arrays'
import { BOUNDS_SIZE, TO_MAX } from '../spatial/bounds'
import type { Region } from '../spatial/region'
import type { OccluderIndex } from '../world/occluder-index'
import type { Budget } from './budget'
import type { CarrierSpace } from './carrier-space'
import { Grid } from './grid'
import { MAP_SIZE } from './rows'
import { VoxelGrid } from './voxel-grid'

/** In updates. A grid that has not been asked for in this long is dropped. */
const UNUSED_FOR = 600

export abstract class Carrier implements CarrierSpace {
  readonly fromWorld = new Float64Array(MAP_SIZE)
  isKnown = true
  private readonly grids: Grid[] = []
  private voxels: VoxelGrid | undefined
  protected now = 0
  /** The changed bounds, in the carrier's space: first those of the current update, then those for the next. */
  private changes = new Float64Array(16 * BOUNDS_SIZE)
  private currentEnd = 0
  private changesEnd = 0

  constructor(
    readonly occluders: OccluderIndex,
    readonly budget: Budget,
  ) {}

  abstract holds(slot: number): boolean

  includes(slot: number): boolean {
    return this.holds(slot) && this.blocksSight(slot)
  }

  blocksSight(slot: number): boolean {
    return isBlocking(this.occluders.modeOf(this.occluders.eids[slot]))
  }

  listShapes(region: Region): void {
    const { shapes } = region
    region.listShapes(this.occluders.tree)
    let kept = 0
    for (let i = 0; i < shapes.count; i++) if (this.includes(shapes.ids[i])) shapes.ids[kept++] = shapes.ids[i]
    shapes.count = kept
  }

  /** Call it in each update, or the grid is dropped. An existing grid is reused if its cell is within `leeway` times. */
  gridOf(cell: number, leeway = 1.0001): Grid {
    const { grids } = this
    let i = 0
    while (i < grids.length && Math.max(grids[i].cell / cell, cell / grids[i].cell) > leeway) i++
    grids[i] ??= new Grid(this, cell, this.budget)
    grids[i].usedAt = this.now
    return grids[i]
  }

  /** Only the voxel grid that was last asked for is kept. */
  voxelsOf({ cell }: { readonly cell: number }): VoxelGrid {
    // With `?.`, the engine would allocate both numbers to compare them.
    this.voxels ??= new VoxelGrid(this, cell)
    return this.voxels.cell === cell ? this.voxels : (this.voxels = new VoxelGrid(this, cell))
  }

  hasChangedIn(bounds: Float64Array): boolean {
    const { changes } = this
    for (let at = 0; at < this.currentEnd; at += BOUNDS_SIZE) {
      let axis = 0
      while (axis < 3 && changes[at + axis] <= bounds[axis + TO_MAX] && changes[at + axis + TO_MAX] >= bounds[axis])
        axis++
      if (axis === 3) return true
    }
    return false
  }

  /** Drops all survey data within bounds in the carrier's space. */
  noteChange(bounds: Float64Array, blocksSight = true): void {
    this.voxels?.forget(bounds)
    if (!blocksSight) return
    if (this.changesEnd === this.changes.length) this.changes = resized(this.changes, 2 * this.changesEnd)
    for (let i = 0; i < BOUNDS_SIZE; i++) this.changes[this.changesEnd++] = bounds[i]
    for (let i = 0; i < this.grids.length; i++) {
      if (bounds[0] === -Infinity) this.grids[i].forgetAll()
      else this.grids[i].forget(bounds, 0)
    }
  }

  /** Makes the changes that were noted since the last call the current ones. */
  beginUpdate(now: number): void {
    const { grids } = this
    this.now = now
    this.changes.copyWithin(0, this.currentEnd, this.changesEnd)
    this.currentEnd = this.changesEnd -= this.currentEnd
    for (let i = grids.length - 1; i >= 0; i--) if (now - grids[i].usedAt > UNUSED_FOR) grids.splice(i, 1)
  }
}
