import { HoleField, type Mask } from './layout'

// The texture is a run of RGBA texels in three parts:
//   tiles  one texel for each tile of the screen: where its list starts, and its length
//   holes  three texels each: the wall plane; keepBelow, minOpacity, layers, softness; the two ceilings
//   lists  one texel for each hole in each tile: x, y and radius in viewport widths, and where the hole's texels start
// So a fragment reads only the holes near it, and one texel tells whether it is inside.
export const TEXTURE_WIDTH = 256
export const TEXTURE_HEIGHT = 128
const HOLE_TEXELS = 3
export const TEXEL_SIZE = 4

/** Along the viewport's longer side. More makes shorter lists for the GPU and more work for the CPU. */
const MOST_TILES = 40
/** In viewport widths. The GPU's rounding must not put a pixel of a hole in a tile that does not list it. */
const TILE_MARGIN = 1e-5

/** One camera's holes, sorted into screen tiles, as the texels of a float texture. */
export class HoleTexture {
  readonly data = new Float32Array(TEXTURE_WIDTH * TEXTURE_HEIGHT * TEXEL_SIZE)
  /** The rows from the first that hold anything. */
  usedRows = 0
  columns = 0
  /** 0 with no hole open. */
  rows = 0
  private readonly listLengths = new Int32Array(MOST_TILES * MOST_TILES)
  private readonly listEnds = new Int32Array(MOST_TILES * MOST_TILES)

  fill(mask: Mask): void {
    this.usedRows = this.rows = 0
    if (mask.packed.count === 0) return

    // Many large holes overflow the lists. Larger tiles then cost little, since the holes are larger still.
    let texels = Infinity
    for (let tiles = MOST_TILES; texels > TEXTURE_WIDTH * TEXTURE_HEIGHT; tiles /= 2) {
      this.columns = Math.ceil(tiles * Math.min(1, 1 / mask.aspect))
      this.rows = Math.ceil(tiles * Math.min(1, mask.aspect))
      this.listLengths.fill(0)
      this.visitTiles(mask, false)
      texels = this.writeTiles(mask.packed.count)
    }
    this.writeHoles(mask)
    this.visitTiles(mask, true)
    this.usedRows = Math.ceil(texels / TEXTURE_WIDTH)
  }

  /** Whether a hole may lie in a rectangle of the viewport: left, top, right, bottom, from 0 to 1. */
  touches(rectangle: Float64Array): boolean {
    const { columns, rows } = this
    const lastColumn = Math.min(columns - 1, Math.floor(rectangle[2] * columns))
    const lastRow = Math.min(rows - 1, Math.floor(rectangle[3] * rows))
    for (let row = Math.max(0, Math.floor(rectangle[1] * rows)); row <= lastRow; row++) {
      for (let column = Math.max(0, Math.floor(rectangle[0] * columns)); column <= lastColumn; column++) {
        if (this.listLengths[row * columns + column] > 0) return true
      }
    }
    return false
  }

  private firstTexelOf(hole: number): number {
    return this.columns * this.rows + hole * HOLE_TEXELS
  }

  private writeHoles({ packed }: Mask): void {
    const { data } = this
    for (let hole = 0; hole < packed.count; hole++) {
      const from = hole * packed.stride
      const plane = this.firstTexelOf(hole) * TEXEL_SIZE
      const limits = plane + TEXEL_SIZE
      const ceilings = limits + TEXEL_SIZE
      for (let i = 0; i < TEXEL_SIZE; i++) {
        data[plane + i] = packed.data[from + HoleField.normalX + i]
        data[ceilings + i] = packed.data[from + HoleField.ceiling + i]
      }
      data[limits] = packed.data[from + HoleField.keepBelow]
      data[limits + 1] = packed.data[from + HoleField.minOpacity]
      data[limits + 2] = packed.data[from + HoleField.layers]
      data[limits + 3] = packed.data[from + HoleField.softness]
    }
  }

  /** Returns how many texels the whole texture needs. */
  private writeTiles(holeCount: number): number {
    const tileCount = this.columns * this.rows
    let next = this.firstTexelOf(holeCount)
    for (let tile = 0; tile < tileCount; tile++) {
      const at = tile * TEXEL_SIZE
      this.data[at] = this.listEnds[tile] = next
      this.data[at + 1] = this.listLengths[tile]
      next += this.listLengths[tile]
    }
    return next
  }

  /** Goes through the tiles that each hole's circle touches: once to count, and once to write the lists. */
  private visitTiles({ packed, aspect }: Mask, writing: boolean): void {
    const { data, columns, rows } = this
    const tileHeight = aspect / rows
    for (let hole = 0; hole < packed.count; hole++) {
      const x = packed.data[hole * packed.stride + HoleField.x]
      const y = packed.data[hole * packed.stride + HoleField.y] * aspect
      const radius = packed.data[hole * packed.stride + HoleField.radius]
      const reach = radius + TILE_MARGIN
      const lastRow = Math.min(rows - 1, Math.floor((y + reach) / tileHeight))
      for (let row = Math.max(0, Math.floor((y - reach) / tileHeight)); row <= lastRow; row++) {
        const gap = Math.max(0, row * tileHeight - y, y - (row + 1) * tileHeight)
        const halfChord = Math.sqrt(Math.max(0, reach * reach - gap * gap))
        const lastColumn = Math.min(columns - 1, Math.floor((x + halfChord) * columns))
        for (let column = Math.max(0, Math.floor((x - halfChord) * columns)); column <= lastColumn; column++) {
          const tile = row * columns + column
          if (!writing) {
            this.listLengths[tile]++
            continue
          }
          const at = this.listEnds[tile]++ * TEXEL_SIZE
          data[at] = x
          data[at + 1] = y
          data[at + 2] = radius
          data[at + 3] = this.firstTexelOf(hole)
        }
      }
    }
  }
}
