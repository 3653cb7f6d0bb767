import { HoleField, type Mask, SEEN_NUMBER } from './layout'
import { SeenField, type SeenVolume } from './seen-volume'

// The texture is a run of RGBA texels in four parts:
//   tiles  one link for each tile of the screen, with a radius of 0 where there is no hole
//   holes  five texels each: the wall plane's left half; keepBelow, minOpacity, layers and marks, softness; the two
//          ceilings; the right half; the tilted ground. A seen volume's header takes the place of all but the second.
//   seen   the cells of each seen volume
//   links  the further links of the tiles that more than one hole touches
// A link is a hole's x, y and radius in viewport widths, then its number plus 256 times the next link's place, or 0.
// So a fragment reads only the holes near it, and one texel tells whether it is inside.
export const TEXTURE_WIDTH = 256
export const TEXTURE_HEIGHT = 256
export const HOLE_TEXELS = 5
/** Added to a hole's layers, whose eight bits lie below it. Without it, the last two texels need not be read. */
export const BENT_MARK = 256
/** The same for a hole that has a seen volume. */
export const SEEN_MARK = 512
export const LINK_STEP = 256
export const TEXEL_SIZE = 4
const [LINK_X, LINK_Y, LINK_RADIUS, LINK_NUMBERS] = [0, 1, 2, 3]

/** Along the viewport's longer side. More makes shorter chains for the GPU and more work for the CPU. */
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
  /** Whether every hole cuts every layer. */
  cutsAllLayers = true
  /** How many of the holes have a seen volume, and how many a gate. */
  seenCount = 0
  gateCount = 0
  private usedTexels = 0
  private seenTexels = 0

  fill(mask: Mask): void {
    this.usedRows = this.rows = 0
    this.cutsAllLayers = true
    this.countSeenTexels(mask)
    if (mask.packed.count === 0) return
    // Many large holes overflow the texture. Larger tiles then cost little, since the holes are larger still.
    let tiles = MOST_TILES
    while (!this.linkHoles(mask, tiles)) tiles /= 2
    this.writeHoles(mask)
    this.usedRows = Math.ceil(this.usedTexels / TEXTURE_WIDTH)
  }

  /** Whether a hole may lie in a rectangle of the viewport: left, top, right, bottom, from 0 to 1. */
  touches(rectangle: Float64Array): boolean {
    const { columns, rows } = this
    const lastColumn = Math.min(columns - 1, Math.floor(rectangle[2] * columns))
    const lastRow = Math.min(rows - 1, Math.floor(rectangle[3] * rows))
    for (let row = Math.max(0, Math.floor(rectangle[1] * rows)); row <= lastRow; row++) {
      for (let column = Math.max(0, Math.floor(rectangle[0] * columns)); column <= lastColumn; column++) {
        if (this.data[(row * columns + column) * TEXEL_SIZE + LINK_RADIUS] > 0) return true
      }
    }
    return false
  }

  private firstTexelOf(hole: number): number {
    return this.columns * this.rows + hole * HOLE_TEXELS
  }

  private countSeenTexels({ packed, seenVolumes }: Mask): void {
    this.seenTexels = this.seenCount = 0
    for (let at = SEEN_NUMBER; at < packed.count * packed.stride; at += packed.stride) {
      if (packed.data[at] === 0) continue
      this.seenTexels += seenVolumes[packed.data[at] - 1].cellCount
      this.seenCount++
    }
    this.gateCount = packed.count - this.seenCount
  }

  /** `hole` is where its five texels start in `data`. */
  private writeSeenVolume({ header, corners, cellCount }: SeenVolume, hole: number, firstTexel: number): void {
    const { data } = this
    for (let i = 0; i < header.length; i++)
      data[hole + i + (i < TEXEL_SIZE ? 0 : TEXEL_SIZE)] = i === SeenField.firstTexel ? firstTexel : header[i]
    for (let i = 0, to = firstTexel * TEXEL_SIZE; i < cellCount * TEXEL_SIZE; i++) data[to + i] = corners[i]
    data[hole + TEXEL_SIZE + 2] += SEEN_MARK
  }

  private writeHoles({ packed, seenVolumes }: Mask): void {
    const { data } = this
    let seenTexel = this.firstTexelOf(packed.count)
    for (let hole = 0; hole < packed.count; hole++) {
      const from = hole * packed.stride
      const plane = this.firstTexelOf(hole) * TEXEL_SIZE
      const limits = plane + TEXEL_SIZE
      const ceilings = limits + TEXEL_SIZE
      for (let i = 0; i < TEXEL_SIZE; i++) {
        data[plane + i] = packed.data[from + HoleField.leftX + i]
        data[ceilings + TEXEL_SIZE + i] = packed.data[from + HoleField.rightX + i]
        data[ceilings + 2 * TEXEL_SIZE + i] = packed.data[from + HoleField.groundX + i]
        data[ceilings + i] = packed.data[from + HoleField.ceiling + i]
      }
      data[limits] = packed.data[from + HoleField.keepBelow]
      data[limits + 1] = packed.data[from + HoleField.minOpacity]
      data[limits + 2] = packed.data[from + HoleField.layers] + BENT_MARK * packed.data[from + HoleField.isBent]
      if (packed.data[from + HoleField.layers] !== 0xff) this.cutsAllLayers = false
      data[limits + 3] = packed.data[from + HoleField.softness]
      if (!packed.data[from + SEEN_NUMBER]) continue
      const volume = seenVolumes[packed.data[from + SEEN_NUMBER] - 1]
      this.writeSeenVolume(volume, plane, seenTexel)
      seenTexel += volume.cellCount
    }
  }

  /** Adds each hole to the tiles that its circle touches. Returns false if they do not fit. */
  private linkHoles({ packed, aspect }: Mask, tiles: number): boolean {
    const { data } = this
    const columns = (this.columns = Math.ceil(tiles * Math.min(1, 1 / aspect)))
    const rows = (this.rows = Math.ceil(tiles * Math.min(1, aspect)))
    const tileHeight = aspect / rows
    data.fill(0, 0, columns * rows * TEXEL_SIZE)
    this.usedTexels = this.firstTexelOf(packed.count) + this.seenTexels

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
          const at = (row * columns + column) * TEXEL_SIZE
          if (this.usedTexels === TEXTURE_WIDTH * TEXTURE_HEIGHT) return false
          // The tile's former first link moves to the end of the texture.
          const next = data[at + LINK_RADIUS] > 0 ? this.usedTexels++ : 0
          for (let i = 0; next > 0 && i < TEXEL_SIZE; i++) data[next * TEXEL_SIZE + i] = data[at + i]
          data[at + LINK_X] = x
          data[at + LINK_Y] = y
          data[at + LINK_RADIUS] = radius
          data[at + LINK_NUMBERS] = hole + next * LINK_STEP
        }
      }
    }
    return true
  }
}
