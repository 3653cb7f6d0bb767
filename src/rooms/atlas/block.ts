// The atlas divides the level into blocks on a fixed lattice. Each has its own storeys and maps, so no answer depends
// on what was asked before. A block is as high as a tier, and takes that from the second word of its tiles' columns.
import { heightOf, LAYER, LAYER_COUNT, lastUpTo, WORDS } from '../../survey/layers'
import { COLUMNS, SIDE } from '../../survey/slicer'
import { TIER_HEIGHT, type VoxelGrid } from '../../survey/voxel-grid'
import type { VoxelTile } from '../../survey/voxel-tile'
import { finish } from '../../survey/work'
import { type Box, listPlaces } from '../lattice'
import { DROP, LANDING } from '../proportions'
import { floorUnder, NO_FLOOR } from '../site'
import { StoreyMap } from './storey-map'
import { TileWatch } from './tile-watch'

const BLOCK_TILES = 5
export const BLOCK_SIDE = BLOCK_TILES * SIDE
export const BLOCK_LAYERS = 32

export class Block {
  /** By cell: its solid layers, and the highest of all that its tile holds, counted from the block's first. */
  readonly layers = new Int32Array(BLOCK_SIDE * BLOCK_SIDE)
  readonly peaks = new Int8Array(BLOCK_SIDE * BLOCK_SIDE)
  /** The heights in the grid of the storeys in it and near it, from the lowest. */
  readonly levels: readonly number[]
  readonly watch: TileWatch
  private readonly box: Box

  /** The position is in blocks. A new block takes over the maps of the block that it replaces. */
  constructor(
    private readonly grid: VoxelGrid,
    readonly x: number,
    readonly y: number,
    readonly z: number,
    public maps: StoreyMap[] = [],
  ) {
    const tier = z - 1
    this.box = [x, y, x + 1, y + 1].map((edge, side) => edge * BLOCK_TILES - (side >> 1)) as Box
    const tiles = listPlaces(this.box).map((place) => finish(grid.read(...place, tier)))
    this.watch = new TileWatch(grid, listPlaces(this.box), tier, ({ hash }) => hash)
    tiles.forEach(({ solid }, i) => {
      const first = (Math.floor(i / BLOCK_TILES) * BLOCK_SIDE + (i % BLOCK_TILES)) * SIDE
      for (let column = 0; column < COLUMNS; column++) {
        const cell = first + ((column / SIDE) | 0) * BLOCK_SIDE + (column % SIDE)
        this.layers[cell] = solid[column * WORDS + 1]
        this.peaks[cell] = lastUpTo(solid, column, LAYER_COUNT - 1) - BLOCK_LAYERS
      }
    })
    this.levels = findLevels(tiles).map((level) => level + tier * TIER_HEIGHT)
    this.maps = maps.filter(({ levelInGrid }) => this.levels.includes(levelInGrid))
  }

  /** With `withDoorways`, the rooms' neighbours are up to date too. */
  mapOf(storey: number, withDoorways = false): StoreyMap {
    const { maps } = this
    let i = 0
    while (i < maps.length && maps[i].levelInGrid !== this.levels[storey]) i++
    if (!maps[i]?.walls.holds() || (withDoorways && !maps[i].doorways.holds()))
      maps[i] = new StoreyMap(this.grid, this.box, this.levels[storey])
    return maps[i]
  }
}

/** The layers with the most floor are storeys, unless a layer with more floor is within a table's height. */
function findLevels(tiles: readonly VoxelTile[]): number[] {
  const areas = new Int32Array(LAYER_COUNT)
  const exact = new Float32Array(LAYER_COUNT)
  for (const tile of tiles) {
    for (let column = 0; column < COLUMNS; column++) {
      for (let layer = LAYER_COUNT - 1; (layer = lastUpTo(tile.up, column, layer - 1)) >= 0;) {
        if (floorUnder(tile, column, layer) === NO_FLOOR) continue
        areas[layer]++
        exact[layer] ||= tile.levels[layer]
      }
    }
  }
  const chosen: number[] = []
  for (const layer of [...areas.keys()].sort((a, b) => areas[b] - areas[a]))
    if (areas[layer] >= LANDING && chosen.every((other) => Math.abs(other - layer) * LAYER > DROP)) chosen.push(layer)
  return chosen.sort((a, b) => a - b).map((layer) => exact[layer] || heightOf(layer))
}
