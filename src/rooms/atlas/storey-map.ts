// A map keeps only which room each cell of a plan is in, because plans are too large to keep for a whole level.
import { mix } from '../../spatial/hash'
import { firstFrom, hasLayer, heightOf, LAYER, LAYER_COUNT, layerAt } from '../../survey/layers'
import { COLUMNS } from '../../survey/slicer'
import type { VoxelGrid } from '../../survey/voxel-grid'
import { finish } from '../../survey/work'
import { type Box, Lattice, listPlaces } from '../lattice'
import { makePlan, type Plan } from '../plan'
import { HEADROOM, STUB, TOP } from '../proportions'
import { findSite, isInTiles } from '../site'
import { TileWatch } from './tile-watch'

/** One room as one map sees it. Places are in the map's cells, and have the height of the floor there. */
export interface MappedRoom {
  readonly map: StoreyMap
  readonly number: number
  readonly box: Box
  readonly area: number
  readonly neighbours: readonly number[]
  /** Whether the map holds the whole room. */
  readonly isWhole: boolean
  /** A place well inside the room, and the best such place within the map's own block, if the room reaches into it. */
  readonly middle: readonly number[]
  readonly middleInBlock: readonly number[] | undefined
  /** 0 until the id has been asked for. */
  id: number
}

export class StoreyMap {
  readonly lattice: Lattice
  readonly site: Pick<Plan['site'], 'placement' | 'box' | 'tier'>
  /** These are copied from the plan. */
  readonly numbers: Uint16Array
  readonly bounds: Uint8Array
  readonly level: number
  readonly band: number
  readonly lowCeiling: number
  /** By number. Room 0 is the outdoors. */
  readonly rooms: readonly MappedRoom[]
  /** The first is for the rooms, and the second for their neighbours, which also change when a door opens or closes. */
  readonly walls: TileWatch
  readonly doorways: TileWatch

  /** `block` is in tiles. */
  constructor(
    grid: VoxelGrid,
    readonly block: Box,
    readonly levelInGrid: number,
  ) {
    const site = finish(findSite(grid, (block[0] + block[2]) / 2, (block[1] + block[3]) / 2, levelInGrid))
    const plan = finish(makePlan(site, levelInGrid), grid.carrier.budget)
    this.lattice = new Lattice(site.columns, site.rows)
    this.site = { placement: site.placement, box: site.box, tier: site.tier }
    this.numbers = Uint16Array.from(plan.numbers)
    this.bounds = plan.bounds
    this.level = plan.level
    this.band = plan.band
    this.lowCeiling = plan.lowCeiling
    const watch = (hashColumn: typeof hashWall) =>
      new TileWatch(grid, listPlaces(site.box), site.tier, ({ solid }) => {
        let hash = 0
        for (let column = 0; column < COLUMNS; column++) hash = mix(hash, hashColumn(solid, column, this))
        return hash
      })
    this.walls = watch(hashWall)
    this.doorways = watch(hashDoorway)

    const inBlock = findMiddlesIn(plan, block)
    const placeOf = (cell: number) => {
      const floor = heightOf(plan.floors[cell])
      return [
        site.columnOf(cell) + 0.5,
        site.rowOf(cell) + 0.5,
        Math.abs(floor - plan.level) < LAYER ? plan.level : floor,
      ]
    }
    const edges = [0, 0, site.columns - 1, site.rows - 1]
    this.rooms = plan.rooms.map(({ box, area, neighbours, middle }, number) => ({
      ...{ map: this, number, box, area, id: 0 },
      neighbours: [...neighbours],
      isWhole: box.every((edge, side) => edge !== edges[side]),
      middle: placeOf(middle),
      middleInBlock: inBlock[number] === undefined ? undefined : placeOf(inBlock[number]),
    }))
  }
}

function findMiddlesIn({ site, numbers, freeRadius }: Plan, block: Box): number[] {
  const middles: number[] = []
  finish(
    site.each((cell, x, y) => {
      if (!isInTiles(block, site.box, x, y) || freeRadius[cell] === 0) return
      if (!(freeRadius[cell] <= freeRadius[middles[numbers[cell]]])) middles[numbers[cell]] = cell
    }),
  )
  return middles
}

/** Only the floor, the walls and the cover count, so loot, furniture and doors can change without a new plan. */
function hashWall(solid: Int32Array, column: number, { level, band, lowCeiling }: StoreyMap): number {
  const hasFloor = firstFrom(solid, column, layerAt(level) - 1) <= layerAt(level)
  const top = layerAt(level + Math.min(TOP, lowCeiling))
  const overhead = firstFrom(solid, column, layerAt(level + band))
  const cover = overhead === LAYER_COUNT ? 0 : Math.max(top, Math.min(overhead, layerAt(level + TOP) + 1))
  return +hasFloor + 2 * cover
}

function hashDoorway(solid: Int32Array, column: number, { level }: StoreyMap): number {
  const overhead = firstFrom(solid, column, layerAt(level + HEADROOM))
  return overhead > layerAt(level + TOP) ? 0 : +hasLayer(solid, column, layerAt(level + STUB)) + 2 * overhead
}
