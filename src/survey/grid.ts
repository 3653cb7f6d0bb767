// The tiles of one carrier at one size of cell. Grid space is the carrier's, counted in cells, with a node at each whole
// x and y. A tile is made when it is first asked for, and kept until the level changes within it.
import { TO_MAX } from '../spatial/bounds'
import { type Region, ROW_SIZE } from '../spatial/region'
import { IS_MIRRORED } from '../spatial/shapes'
import { TRIANGLE_SIZE } from '../spatial/triangles'
import { type Budget, TEST_WORK, TRIANGLE_WORK } from './budget'
import type { CarrierSpace } from './carrier-space'
import { drawTriangle, startTile, Tile, TILE_HEIGHT, TILE_SIDE, TileRegion } from './tile'

/** In body heights: the cell that every cut starts from, so that they share a grid. */
export const CELL_PER_BODY_HEIGHT = 0.14

/** The most recently used tiles are kept: at least this many, and at most twice as many. */
const KEPT_TILES = 4096

/** In steps of the budget. */
const TILE_WORK = 100

/** The key is a small integer, so that a `Map` does not allocate. Tiles 1,024 apart share a key and replace each other. */
const keyOf = (x: number, y: number, z: number) => (x & 1023) | ((y & 1023) << 10) | ((z & 1023) << 20)

const tileRegion = new TileRegion()
const first = new Float64Array(3)
const last = new Float64Array(3)

export class Grid {
  /** The survey's update in which it was last asked for. */
  usedAt = 0
  /** When `recent` is full it becomes `older`, from which a tile comes back if it is asked for again. */
  private recent = new Map<number, Tile>()
  private older = new Map<number, Tile>()
  private readonly dropIfWithin = (tile: Tile | undefined, key: number) => {
    if (!tile || !isWithin(tile.x, 0) || !isWithin(tile.y, 1) || !isWithin(tile.z, 2)) return
    if (!this.recent.delete(key)) this.older.delete(key)
  }

  /** `cell` is in world units. */
  constructor(
    readonly carrier: CarrierSpace,
    readonly cell: number,
    readonly budget: Budget,
  ) {}

  /** Coordinates are in tiles. Returns `undefined` if the tile has to wait for another update. */
  tileAt(x: number, y: number, z: number): Tile | undefined {
    const key = keyOf(x, y, z)
    let tile = this.recent.get(key)
    if (tile?.isAt(x, y, z)) return tile
    tile = this.older.get(key)
    if (!tile?.isAt(x, y, z)) tile = this.canWork() ? this.makeTile(x, y, z) : undefined
    if (!tile) return undefined
    this.older.delete(key)
    if (this.recent.set(key, tile).size === KEPT_TILES) [this.older, this.recent] = [this.recent, new Map()]
    return tile
  }

  canWork(): boolean {
    return this.budget.left > 0 && this.carrier.isKnown
  }

  /** Puts a region in grid space, with its origin at a place there. */
  place({ fromWorld }: Region, x: number, y: number, z: number): void {
    for (let i = 0; i < fromWorld.length; i++) fromWorld[i] = this.carrier.fromWorld[i] / this.cell
    fromWorld[3] -= x
    fromWorld[ROW_SIZE + 3] -= y
    fromWorld[2 * ROW_SIZE + 3] -= z
  }

  /** Drops the tiles that are affected by bounds in the carrier's space. */
  forget(bounds: ArrayLike<number>, at: number): void {
    const { recent, older } = this
    let touched = 1
    for (let axis = 0; axis < 3; axis++) {
      const size = axis < 2 ? TILE_SIDE : TILE_HEIGHT
      const margin = axis < 2 ? 1 : 0.01
      first[axis] = Math.floor((bounds[at + axis] / this.cell - margin) / size)
      last[axis] = Math.floor((bounds[at + axis + TO_MAX] / this.cell + margin) / size)
      touched *= last[axis] - first[axis] + 1
    }
    if (touched > recent.size + older.size) {
      recent.forEach(this.dropIfWithin)
      return older.forEach(this.dropIfWithin)
    }
    for (let z = first[2]; z <= last[2]; z++) {
      for (let y = first[1]; y <= last[1]; y++) {
        for (let x = first[0]; x <= last[0]; x++) {
          const key = keyOf(x, y, z)
          this.dropIfWithin(recent.get(key) ?? older.get(key), key)
        }
      }
    }
  }

  forgetAll(): void {
    this.recent.clear()
    this.older.clear()
  }

  private makeTile(x: number, y: number, z: number): Tile {
    const region = tileRegion
    const { shapes } = this.carrier.occluders
    this.place(region, x * TILE_SIDE, y * TILE_SIDE, z * TILE_HEIGHT)
    region.low[0] = region.low[1] = -1
    region.high[0] = region.high[1] = TILE_SIDE
    region.high[2] = TILE_HEIGHT
    region.tests = 0
    this.carrier.listShapes(region)
    startTile()
    let work = TILE_WORK
    for (let i = 0; i < region.shapes.count; i++) {
      const slot = region.shapes.ids[i]
      const isMirrored = (shapes.kinds[slot] & IS_MIRRORED) !== 0
      region.enter(shapes, slot)
      region.listTriangles(shapes, slot)
      for (let at = 0; at < region.triangleCount * TRIANGLE_SIZE; at += TRIANGLE_SIZE)
        work += TRIANGLE_WORK + (drawTriangle(region.corners, at, isMirrored) >> 1)
    }
    this.budget.spend(work + TEST_WORK * region.tests)
    return new Tile(x, y, z)
  }
}

const isWithin = (place: number, axis: number) => place >= first[axis] && place <= last[axis]
