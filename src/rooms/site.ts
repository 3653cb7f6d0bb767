// A site is the rectangle of voxel tiles that one storey is studied in. Heights are in cells over the tiles' bottom.
import { firstFrom, hasLayer, LAYER_COUNT, LAYERS_A_CELL, lastUpTo } from '../survey/layers'
import type { Placement } from '../survey/placement'
import { COLUMNS, SIDE } from '../survey/slicer'
import { TIER_HEIGHT, type VoxelGrid } from '../survey/voxel-grid'
import type { VoxelTile } from '../survey/voxel-tile'
import { each, type Work } from '../survey/work'
import { type Box, Lattice, listPlaces } from './lattice'
import { HEADROOM, WALL_HEIGHT } from './proportions'

/** The most tiles in a site, and along one side. A square site is 25 person heights wide. */
const MOST_TILES = 121
const LONGEST_SIDE = 17
/** A site ends where this many rows of tiles hold nothing tall, so that it includes the buildings that may hide a room. */
const CLEAR_TILES = 2

/** Where the level continues, a target this near to the edge needs another site. At the second distance that is urgent. */
const LEAST_TILES_AHEAD = 3.75
const URGENT_TILES_AHEAD = 3.35

export const NO_FLOOR = -1

/** The tier of tiles for a height in the grid. The tiles then reach at least one tier below that height. */
export const tierOf = (height: number) => Math.floor(height / TIER_HEIGHT) - 1

/** The first surface from a layer down, if it is a floor. Either face counts, because models may have wrong winding. */
export function floorUnder({ solid, up, down }: VoxelTile, column: number, from: number): number {
  const layer = lastUpTo(solid, column, from)
  if (layer < 0 || !(hasLayer(up, column, layer) || hasLayer(down, column, layer))) return NO_FLOOR
  const ceiling = firstFrom(solid, column, layer + 1)
  return ceiling === LAYER_COUNT || ceiling - layer >= HEADROOM * LAYERS_A_CELL ? layer : NO_FLOOR
}

/** Whether a place, in the cells of a site with the box `site`, is within some tiles. */
export function isInTiles(tiles: Box, site: Box, x: number, y: number): boolean {
  const column = site[0] + Math.floor(x / SIDE)
  const row = site[1] + Math.floor(y / SIDE)
  return column >= tiles[0] && row >= tiles[1] && column <= tiles[2] && row <= tiles[3]
}

export class Site extends Lattice {
  readonly placement: Placement
  /** By cell: the number of its tile, and its column there. */
  private readonly tileNumbers = this.newMask()
  private readonly tileColumns = this.newMask()
  readonly peaks = this.newField()
  readonly leafPeaks = this.newField()

  /** What `isCurrent` found, and for which version of the grid. */
  private wasCurrent = false
  private checkedAt = -1

  /**
   * `origin`, the tile that the site grew from, and `box` are in tiles, and `tiles` go row by row. `isCutOff` says for
   * each side of the box whether the level continues there.
   */
  constructor(
    readonly grid: VoxelGrid,
    readonly origin: readonly [number, number],
    readonly box: Box,
    readonly tier: number,
    private readonly tiles: readonly VoxelTile[],
    readonly isCutOff: readonly boolean[],
  ) {
    super((box[2] - box[0] + 1) * SIDE, (box[3] - box[1] + 1) * SIDE)
    this.placement = grid.placementAt(box[0], box[1], tier)
  }

  get hasFoliage(): boolean {
    return this.tiles.some(({ highestLeaf }) => highestLeaf > 0)
  }

  tileOf(cell: number): VoxelTile {
    return this.tiles[this.tileNumbers[cell]]
  }

  /** The cell's column in its tile. */
  columnIn(cell: number): number {
    return this.tileColumns[cell]
  }

  /** Whether the level is unchanged since the site was read. */
  isCurrent(): boolean {
    const { grid, box, tier, tiles } = this
    if (this.checkedAt === grid.version) return this.wasCurrent
    this.checkedAt = grid.version
    this.wasCurrent = true
    for (let y = box[1], i = 0; y <= box[3]; y++)
      for (let x = box[0]; x <= box[2]; x++) this.wasCurrent &&= grid.isCurrent(x, y, tier, tiles[i++].hash)
    return this.wasCurrent
  }

  /**
   * Whether the site holds all that matters around a point, given in the grid's cells. That is always so in its
   * origin, because a new site from there would be the same.
   */
  surrounds(point: Float64Array): boolean {
    for (let side = 0; side < 4; side++) {
      const fromOrigin = Math.abs(this.box[side] - this.origin[side & 1])
      if (this.tilesTo(side, point) < (this.isCutOff[side] ? Math.min(LEAST_TILES_AHEAD, fromOrigin) : 1)) return false
    }
    return true
  }

  /** Whether a point is in the site, and near to an edge where the level continues. */
  isNearEnd(point: Float64Array): boolean {
    let isNear = false
    for (let side = 0; side < 4; side++) {
      if (this.tilesTo(side, point) < 0) return false
      isNear ||= this.isCutOff[side] && this.tilesTo(side, point) < URGENT_TILES_AHEAD
    }
    return isNear
  }

  private tilesTo(side: number, point: Float64Array): number {
    return side < 2 ? point[side] / SIDE - this.box[side] : this.box[side] + 1 - point[side - 2] / SIDE
  }

  hasSameTiles(other: Site): boolean {
    return `${this.box}` === `${other.box}` && this.tiles.every(({ hash }, i) => hash === other.tiles[i].hash)
  }

  /** Call it before any cell is read. */
  index(): Work {
    const { tiles, columns, tileNumbers, tileColumns, peaks, leafPeaks } = this
    const across = columns / SIDE
    const indexTile = (i: number) => {
      const tile = tiles[i]
      const first = (Math.floor(i / across) * columns + (i % across)) * SIDE
      for (let y = 0, column = 0; y < SIDE; y++) {
        for (let cell = first + y * columns, end = cell + SIDE; cell < end; cell++, column++) {
          tileNumbers[cell] = i
          tileColumns[cell] = column
          peaks[cell] = tile.peaks[column]
          leafPeaks[cell] = tile.leafPeaks[column]
        }
      }
    }
    return each(tiles.length, indexTile, 4 * COLUMNS)
  }
}

/** Grows a site from one tile, to all sides in turn. `level` is the storey's height in the grid. */
export function* findSite(grid: VoxelGrid, x: number, y: number, level: number): Work<Site> {
  const tier = tierOf(level)
  const box: Box = [x - CLEAR_TILES, y - CLEAR_TILES, x + CLEAR_TILES, y + CLEAR_TILES]
  const read = new Map<number, VoxelTile>()
  const keyOf = (column: number, row: number) => (row - y) * 4 * LONGEST_SIDE + column - x
  const tilesIn = (part: Box) => listPlaces(part).map(([column, row]) => read.get(keyOf(column, row))!)
  const isTallAt = (side: number, depth: number) => {
    const strip: Box = [...box]
    strip[side ^ 2] = box[side] + (side < 2 ? depth - 1 : 1 - depth)
    return tilesIn(strip).some(({ highest }) => highest + tier * TIER_HEIGHT > level + WALL_HEIGHT)
  }

  for (let hasGrown = true; hasGrown;) {
    for (const [column, row] of listPlaces(box))
      if (!read.has(keyOf(column, row))) read.set(keyOf(column, row), yield* grid.read(column, row, tier))
    hasGrown = false
    for (const side of [0, 1, 2, 3].filter((side) => isTallAt(side, CLEAR_TILES))) {
      const [length, width] = [side, side ^ 1].map((of) => box[of | 2] - box[of & 1] + 1)
      if (length === LONGEST_SIDE || (length + 1) * width > MOST_TILES) continue
      box[side] += side < 2 ? -1 : 1
      hasGrown = true
    }
  }
  const isCutOff = box.map((_, side) => isTallAt(side, 1))
  return new Site(grid, [x, y], box, tier, tilesIn(box), isCutOff)
}
