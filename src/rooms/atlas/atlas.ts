// Finds the room that a place is in, anywhere on the ground, and does at once whatever work that takes.
import { LIMITS } from '../../input/limits'
import { heightOf, LAYER, LAYERS_A_CELL } from '../../survey/layers'
import { SIDE } from '../../survey/slicer'
import { TIER_HEIGHT, type VoxelGrid } from '../../survey/voxel-grid'
import { STEP, WALL_HEIGHT } from '../proportions'
import { OUTDOORS } from '../rooms'
import { Block, BLOCK_LAYERS, BLOCK_SIDE } from './block'
import type { MappedRoom } from './storey-map'

/** The floor under a place is sought through this many blocks. */
const DEEPEST = 5

/** The key is a small integer, so that a `Map` does not allocate. Blocks 1,024 apart share a key, and replace each other. */
const keyOf = (x: number, y: number, z: number) => (x & 1023) | ((y & 1023) << 10) | ((z & 1023) << 20)

export class Atlas {
  private readonly blocks = new Map<number, Block>()

  constructor(readonly grid: VoxelGrid) {}

  /** `place` is in the grid's cells. */
  locate(place: Float64Array, withDoorways: boolean): MappedRoom | undefined {
    const x = Math.floor(place[0] / BLOCK_SIDE) | 0
    const y = Math.floor(place[1] / BLOCK_SIDE) | 0
    const cell = ((place[1] - y * BLOCK_SIDE) | 0) * BLOCK_SIDE + ((place[0] - x * BLOCK_SIDE) | 0)
    // Feet may be a little sunk into their floor.
    const layer = (Math.floor(place[2] * LAYERS_A_CELL) + 1) | 0
    for (let z = Math.floor(layer / BLOCK_LAYERS) | 0, last = z - DEEPEST; z > last; z--) {
      const block = this.blockAt(x, y, z)
      const own = layer - z * BLOCK_LAYERS
      const under = own < BLOCK_LAYERS ? block.layers[cell] & ~(-2 << own) : block.layers[cell]
      if (under === 0) continue
      const surface = z * TIER_HEIGHT + heightOf(31 - Math.clz32(under))
      let storey = block.levels.length - 1
      while (storey > 0 && block.levels[storey] > surface + 2 * LAYER) storey--
      if (storey < 0 || block.levels[storey] > surface + 2 * STEP) return undefined
      // A surface that is higher than the walls, with nothing over it, is a roof.
      if (block.peaks[cell] <= own && surface > block.levels[storey] + WALL_HEIGHT) return undefined
      const { lattice, site, numbers, rooms } = block.mapOf(storey, withDoorways)
      const number =
        numbers[
          lattice.cellAt(
            (Math.floor(place[0]) | 0) - site.box[0] * SIDE,
            (Math.floor(place[1]) | 0) - site.box[1] * SIDE,
          )
        ]
      return number === OUTDOORS ? undefined : rooms[number]
    }
    return undefined
  }

  /** Coordinates are in blocks. */
  blockAt(x: number, y: number, z: number): Block {
    const { blocks } = this
    const key = keyOf(x, y, z)
    const known = blocks.get(key)
    const isHere = known !== undefined && known.x === x && known.y === y && known.z === z
    if (isHere && known.watch.holds()) return known
    const block = new Block(this.grid, x, y, z, isHere ? known.maps : [])
    if (blocks.set(key, block).size > 2 * LIMITS.preparedBlocks) blocks.delete(blocks.keys().next().value!)
    return block
  }
}
