import type { VoxelGrid } from '../../survey/voxel-grid'
import type { VoxelTile } from '../../survey/voxel-tile'
import { finish } from '../../survey/work'
import type { Place } from '../lattice'

/** Tells whether something that was found from some tiles is still valid, without keeping the tiles. */
export class TileWatch {
  /** For each tile: its own hash, and the hash of the parts that matter. */
  private readonly hashes: number[] = []
  private readonly digests: number[] = []
  private checkedAt: number

  constructor(
    private readonly grid: VoxelGrid,
    private readonly places: readonly Place[],
    private readonly tier: number,
    private readonly digest: (tile: VoxelTile) => number,
  ) {
    for (let i = 0; i < places.length; i++) this.digests[i] = this.read(i)
    this.checkedAt = grid.version
  }

  /** Reads the tiles that have changed. Once this has returned false, it must not be called again. */
  holds(): boolean {
    const { grid, places } = this
    if (this.checkedAt === grid.version) return true
    for (let i = 0; i < places.length; i++)
      if (!grid.isCurrent(places[i][0], places[i][1], this.tier, this.hashes[i]) && this.read(i) !== this.digests[i])
        return false
    this.checkedAt = grid.version
    return true
  }

  private read(index: number): number {
    const tile = finish(this.grid.read(...this.places[index], this.tier))
    this.hashes[index] = tile.hash
    return this.digest(tile)
  }
}
