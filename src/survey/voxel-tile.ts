// The surfaces of the level in a square of columns, as voxels. Heights are in cells over the tile's bottom.
import { isBlocking, OccluderMode } from '../components/occluder'
import { mix } from '../spatial/hash'
import { LAYER, LAYER_COUNT, layerAt, setLayers, WORDS } from './layers'
import type { Placement } from './placement'
import { COLUMNS, slices, triangle } from './slicer'
import { eachTriangle } from './triangle-walk'
import { each, type Work } from './work'

/** A surface is a floor or a ceiling if its unit normal's vertical part is above this. That is a slope of 53°. */
const LEAST_FLAT = 0.6

export class VoxelTile {
  /** By column, as layers: what blocks sight, and the flat surfaces of it that face up and that face down. */
  readonly solid = new Int32Array(COLUMNS * WORDS)
  readonly up = new Int32Array(COLUMNS * WORDS)
  readonly down = new Int32Array(COLUMNS * WORDS)
  /** The solid layers together with those of `'passive'` occluders. */
  readonly all = new Int32Array(COLUMNS * WORDS)
  /** By column: the highest point that blocks sight, however high, and the highest of foliage. */
  readonly peaks = new Float32Array(COLUMNS)
  readonly leafPeaks = new Float32Array(COLUMNS)
  readonly peakFacesUp = new Uint8Array(COLUMNS)
  /** By layer: the exact height of the largest level triangle in it, or 0. */
  readonly levels = new Float32Array(LAYER_COUNT)
  /** The highest of all peaks, and the highest of the foliage peaks. */
  highest = 0
  highestLeaf = 0
  /** Two tiles at one position with the same hash are interchangeable. */
  hash = 0
}

/** The tile is the first square of columns in the placement's lattice. */
export function* voxelise(placement: Placement): Work<VoxelTile> {
  const { occluders } = placement.carrier
  const tile = new VoxelTile()
  const levelAreas = new Float32Array(LAYER_COUNT)
  let mode = 0
  const isWanted = (slot: number) => {
    mode = occluders.modeOf(occluders.eids[slot])
    return true
  }
  yield* eachTriangle({ placement, left: 0, bottom: 0, low: 0, high: Infinity, isCoarse: true }, isWanted, () => {
    if (isBlocking(mode)) drawSolid(tile, levelAreas)
    else if (mode === OccluderMode.foliage) drawFoliage(tile)
    else drawLayers(tile.all)
  })
  yield* each(COLUMNS, (column) => sumUp(tile, column), 4 * WORDS)
  return tile
}

function drawLayers(bits: Int32Array): void {
  const { count, columns, lows, highs } = slices
  for (let i = 0; i < count; i++) if (highs[i] >= 0) setLayers(bits, columns[i], layerAt(lows[i]), layerAt(highs[i]))
}

function drawFoliage({ leafPeaks }: VoxelTile): void {
  const { count, columns, highs } = slices
  for (let i = 0; i < count; i++) leafPeaks[columns[i]] = Math.max(leafPeaks[columns[i]], highs[i])
}

function drawSolid(tile: VoxelTile, levelAreas: Float32Array): void {
  const { count, columns, lows, highs } = slices
  const bX = triangle[3] - triangle[0]
  const bY = triangle[4] - triangle[1]
  const bZ = triangle[5] - triangle[2]
  const cX = triangle[6] - triangle[0]
  const cY = triangle[7] - triangle[1]
  const cZ = triangle[8] - triangle[2]
  const upward = bX * cY - bY * cX
  const area = Math.sqrt((bY * cZ - bZ * cY) ** 2 + (bZ * cX - bX * cZ) ** 2 + upward * upward)
  const rise = Math.abs(bZ) + Math.abs(cZ)

  const { solid, peaks, peakFacesUp } = tile
  const flat = Math.abs(upward) <= LEAST_FLAT * area ? undefined : upward > 0 ? tile.up : tile.down
  for (let i = 0; i < count; i++) {
    if (highs[i] < 0) continue
    const column = columns[i]
    const first = layerAt(lows[i])
    const last = layerAt(highs[i])
    setLayers(solid, column, first, last)
    if (flat) setLayers(flat, column, first, last)
    if (highs[i] <= peaks[column]) continue
    peaks[column] = highs[i]
    peakFacesUp[column] = upward > 0 ? 1 : 0
  }
  const layer = layerAt(triangle[2])
  // Of a thin slab's two faces, the upper one is the floor.
  const claim = upward > 0 ? area : area / COLUMNS
  if (rise < LAYER / 100 && claim > levelAreas[layer]) {
    levelAreas[layer] = claim
    tile.levels[layer] = triangle[2]
  }
  // A wall that moves within its voxels moves its cap, so it must change the hash. The sum does not depend on order.
  if (rise > LAYER) tile.hash = (tile.hash + mix(0, (256 * (triangle[0] + 3 * triangle[4] + 7 * triangle[8])) | 0)) | 0
}

function sumUp(tile: VoxelTile, column: number): void {
  const { solid, all, peaks, leafPeaks } = tile
  let hash = mix(tile.hash, peaks[column] + 64 * leafPeaks[column])
  for (let at = column * WORDS; at < (column + 1) * WORDS; at++)
    hash = mix(mix(hash, solid[at]), (all[at] |= solid[at]))
  tile.hash = hash
  if (leafPeaks[column] > tile.highestLeaf) tile.highestLeaf = leafPeaks[column]
  tile.highest = Math.max(tile.highest, peaks[column], leafPeaks[column])
}
