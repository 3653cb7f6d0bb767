// The voxel tiles of one carrier at one size of cell. A tile is made when it is first asked for, and again when it is
// asked for after the level has changed within it.
import { TO_MAX } from '../spatial/bounds'
import type { CarrierSpace } from './carrier-space'
import { Placement } from './placement'
import { SIDE } from './slicer'
import { type VoxelTile, voxelise } from './voxel-tile'
import type { Work } from './work'

/** In cells. Tiles are taller than this, and overlap. So one tile holds a storey with a margin under and over it. */
export const TIER_HEIGHT = 16
/** In cells. With this offset, walls and floors at round coordinates pass through cells, and not between them. */
const CORNER = [0.37, 0.41, 7.75]

/** This many tiles keep their voxels. Many more keep a hash, which tells whether they have changed. */
const KEPT_TILES = 384
const KEPT_PLACES = 8192

/** The place of a tile, in tiles, and what is known of it. */
export class TilePlace {
  tile: VoxelTile | undefined
  hash = 0
  /** How often the level has changed in this tile: in total, and up to when `hash` was found. */
  changes = 1
  changesRead = 0

  constructor(
    readonly x: number,
    readonly y: number,
    readonly tier: number,
  ) {}
}

/** The key is a small integer, so that a `Map` does not allocate. */
const keyOf = (x: number, y: number) => (x & 0x7fff) | ((y & 0x7fff) << 15)

const range = new Float64Array(2 * TO_MAX)

export class VoxelGrid {
  /** From the carrier to the cells of tile 0, 0 in tier 0. */
  readonly placement: Placement
  /** Increases whenever a tile has been read, or may have changed. */
  version = 0
  private readonly places = new Map<number, TilePlace[]>()
  private readonly withTiles: TilePlace[] = []
  private readonly forgetIfInRange = (stack: TilePlace[] | undefined) => {
    for (let i = 0; stack && i < stack.length; i++) {
      const { x, y, tier } = stack[i]
      if (x < range[0] || x > range[TO_MAX] || y < range[1] || y > range[1 + TO_MAX]) continue
      if (tier > range[2 + TO_MAX]) continue
      stack[i].changes++
      this.version++
    }
  }

  /** `cell` is in world units. */
  constructor(
    readonly carrier: CarrierSpace,
    readonly cell: number,
  ) {
    this.placement = this.placementAt(0, 0, 0)
  }

  /** Returns a placement whose origin is the first corner of a tile. */
  placementAt(x: number, y: number, tier: number): Placement {
    const corner = [x * SIDE, y * SIDE, tier * TIER_HEIGHT].map((cells, axis) => cells + CORNER[axis])
    return new Placement(this.carrier, this.cell, corner)
  }

  /** Whether the tile at this position still has this hash, and the level has not changed in it since it was read. */
  isCurrent(x: number, y: number, tier: number, hash: number): boolean {
    const place = this.find(x, y, tier)
    return place !== undefined && place.changesRead === place.changes && place.hash === hash
  }

  /** The tile as it was last read, if it is still kept. */
  peek(x: number, y: number, tier: number): VoxelTile | undefined {
    return this.find(x, y, tier)?.tile
  }

  *read(x: number, y: number, tier: number): Work<VoxelTile> {
    const place = this.find(x, y, tier) ?? this.add(x, y, tier)
    if (place.tile && place.changesRead === place.changes) return place.tile
    const { changes } = place
    const tile = yield* voxelise(this.placementAt(x, y, tier))
    if (!place.tile && this.withTiles.push(place) > KEPT_TILES) this.withTiles.shift()!.tile = undefined
    if (tile.hash !== place.hash || !place.tile) place.tile = tile
    place.hash = tile.hash
    place.changesRead = changes
    this.version++
    return place.tile
  }

  /** Notes that the level has changed within bounds in the carrier's space. */
  forget(bounds: Float64Array): void {
    for (let i = 0; i < range.length; i++)
      range[i] = Math.floor((bounds[i] / this.cell - CORNER[i % TO_MAX]) / (i % TO_MAX < 2 ? SIDE : TIER_HEIGHT))
    const touched = (range[TO_MAX] - range[0] + 1) * (range[1 + TO_MAX] - range[1] + 1)
    if (touched > this.places.size) return this.places.forEach(this.forgetIfInRange)
    for (let y = range[1]; y <= range[1 + TO_MAX]; y++)
      for (let x = range[0]; x <= range[TO_MAX]; x++) this.forgetIfInRange(this.places.get(keyOf(x, y)))
  }

  private find(x: number, y: number, tier: number): TilePlace | undefined {
    const stack = this.places.get(keyOf(x, y))
    for (let i = 0; stack && i < stack.length; i++)
      if (stack[i].x === x && stack[i].y === y && stack[i].tier === tier) return stack[i]
    return undefined
  }

  private add(x: number, y: number, tier: number): TilePlace {
    const { places } = this
    const place = new TilePlace(x, y, tier)
    places.set(keyOf(x, y), [...(places.get(keyOf(x, y)) ?? []), place])
    if (places.size > KEPT_PLACES) places.delete(places.keys().next().value!)
    return place
  }
}
