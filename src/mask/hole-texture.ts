import type { TexelBlock } from './cutter'
import { HOLE_CUTTER, HoleField, type Mask } from './layout'

// The texture is a run of RGBA texels in four parts:
//   tiles   one link for each tile of the screen, with a radius of 0 where there is no hole
//   holes   six texels each: the wall plane's left half; keepBelow, minOpacity, layers and marks, softness; the two
//           ceilings; the right half; the tilted ground; and one that is the cut's own
//   links   the further links of the tiles that more than one hole touches
//   blocks  what the cutters keep. These are large and seldom change, so they come last and are seldom uploaded.
// A link is a hole's x, y and radius in viewport widths, then its number plus 256 times the next link's place, or 0.
// So a fragment reads only the holes near it, and one texel tells whether it is inside.
export const TEXTURE_WIDTH = 256
export const TEXTURE_HEIGHT = 256
export const OWN_TEXEL = 5
export const HOLE_TEXELS = 6
/** Added to a hole's eight layer bits if its gate is folded or tilted. Otherwise two texels need not be read. */
export const BENT_MARK = 256
/** Multiplied by the number of the hole's cutter, and added to the layers too. */
export const CUTTER_MARK = 512
/** The most texels for the blocks of all cutters together. The rest is enough for 256 holes. */
export const BLOCK_TEXELS = 240 * TEXTURE_WIDTH
export const LINK_STEP = 256
export const TEXEL_SIZE = 4
const [LINK_X, LINK_Y, LINK_RADIUS, LINK_NUMBERS] = [0, 1, 2, 3]

/** Along the viewport's longer side. More tiles give shorter lists for the GPU, and more work for the CPU. */
const MOST_TILES = 40
/** Where large holes overlap, more tiles per radius would add many links to upload, and hardly shorten the lists. */
const MOST_TILES_A_RADIUS = 8
/** In viewport widths. The GPU's rounding must not put a pixel of a hole in a tile that does not list it. */
const TILE_MARGIN = 1e-5

/** In texels. The blocks start at a multiple of this and seldom move back, so that changing links do not move them. */
const BLOCK_STEP = 2 * TEXTURE_WIDTH

/** The first three parts are put together here, and then compared with what the texture holds. */
const draft = new Float32Array(TEXTURE_WIDTH * TEXTURE_HEIGHT * TEXEL_SIZE)

/** One camera's holes, sorted into screen tiles, as the texels of a float texture. */
export class HoleTexture {
  readonly data = new Float32Array(TEXTURE_WIDTH * TEXTURE_HEIGHT * TEXEL_SIZE)
  /** The number of rows in use, counted from the first. */
  usedRows = 0
  /** For a single upload: how many rows, from the first, cover the holes and all that the last `fill` changed. */
  changedRows = 0
  /** By row: 1 if it has changed since this was last cleared. */
  readonly isChanged = new Uint8Array(TEXTURE_HEIGHT)
  columns = 0
  /** 0 while no hole is open. */
  rows = 0
  /** Whether every hole cuts every layer. */
  cutsAllLayers = true
  /** Where the blocks of the cutter with a screen rule start, or −1 if it has none. */
  screenTexel = -1
  private usedTexels = 0
  private blockTexels = 0
  private blockStart = 0
  /** The blocks that are in `data`, and for each its first texel and its version. */
  private readonly held: TexelBlock[] = []
  private readonly heldFrom: number[] = []
  private readonly heldVersions: number[] = []
  private readonly firstTexels: number[] = []

  /** Whether it holds the cutters' blocks as they are now. */
  holdsBlocksOf({ cutters }: Mask): boolean {
    let count = 0
    for (let cut = 0; cut < cutters.length; cut++) {
      const blocks = cutters[cut]?.blocks
      for (let i = 0; blocks && i < blocks.length; i++, count++)
        if (this.held[count] !== blocks[i] || this.heldVersions[count] !== blocks[i].version) return false
    }
    return count === this.held.length
  }

  fill(mask: Mask): void {
    this.usedTexels = this.rows = 0
    this.cutsAllLayers = true
    this.blockTexels = countBlockTexels(mask)
    // Many large holes overflow the texture. Larger tiles then cost little, since the holes are larger still.
    for (let tiles = chooseTiles(mask); mask.packed.count > 0 && !this.linkHoles(mask, tiles);) tiles /= 2
    const drafted = this.usedTexels
    this.changedRows = Math.ceil(drafted / TEXTURE_WIDTH)
    this.writeBlocks(mask)
    this.writeHoles(mask)
    this.write(draft, drafted, 0)
    this.usedRows = Math.ceil(this.usedTexels / TEXTURE_WIDTH)
  }

  /** Calls back with each run of rows that `isChanged` marks. */
  forEachChange(upload: (firstRow: number, rows: number) => void): void {
    const { isChanged } = this
    for (let first = isChanged.indexOf(1), end = first; first >= 0; end = first = isChanged.indexOf(1, end)) {
      while (isChanged[end]) end++
      upload(first, end - first)
    }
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

  /** Copies `count` texels to a place in `data`, and notes the rows that differ. */
  private write(texels: Float32Array, count: number, firstTexel: number): void {
    const { data, isChanged } = this
    for (let from = 0, to = firstTexel * TEXEL_SIZE; from < count * TEXEL_SIZE; from++, to++) {
      if (data[to] === texels[from]) continue
      const row = (to / (TEXTURE_WIDTH * TEXEL_SIZE)) | 0
      data[to] = texels[from]
      isChanged[row] = 1
      if (row >= this.changedRows) this.changedRows = row + 1
    }
  }

  private writeBlocks({ cutters }: Mask): void {
    const { held, heldFrom, heldVersions } = this
    const start = Math.ceil(this.usedTexels / BLOCK_STEP) * BLOCK_STEP
    if (start > this.blockStart || start < 0.7 * this.blockStart) this.blockStart = start
    let count = 0
    let texel = Math.min(this.blockStart, TEXTURE_WIDTH * TEXTURE_HEIGHT - this.blockTexels)
    this.screenTexel = -1
    for (let cut = 0; cut < cutters.length; cut++) {
      const blocks = cutters[cut]?.blocks
      this.firstTexels[cut] = texel
      for (let i = 0; blocks && i < blocks.length; texel += blocks[i++].count, count++) {
        const block = blocks[i]
        if (cutters[cut]!.onScreen) this.screenTexel = this.firstTexels[cut]
        this.usedTexels = texel + block.count
        if (held[count] === block && heldFrom[count] === texel && heldVersions[count] === block.version) continue
        this.write(block.texels, block.count, texel)
        held[count] = block
        heldFrom[count] = texel
        heldVersions[count] = block.version
      }
    }
    while (held.length > count) held.pop()
  }

  private writeHoles({ packed, cutters }: Mask): void {
    const data = draft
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
      const cut = packed.data[from + HOLE_CUTTER]
      data[limits + 2] += CUTTER_MARK * cut
      cutters[cut]?.inHole?.writeTexel?.(data, plane + OWN_TEXEL * TEXEL_SIZE, from, this.firstTexels[cut])
    }
  }

  /** Adds each hole to the tiles that its circle touches. Returns false if they do not fit. */
  private linkHoles({ packed, aspect }: Mask, tiles: number): boolean {
    const data = draft
    const columns = (this.columns = Math.ceil(tiles * Math.min(1, 1 / aspect)))
    const rows = (this.rows = Math.ceil(tiles * Math.min(1, aspect)))
    const tileHeight = aspect / rows
    this.usedTexels = this.firstTexelOf(packed.count)
    data.fill(0, 0, this.usedTexels * TEXEL_SIZE)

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
          if (this.usedTexels + this.blockTexels >= TEXTURE_WIDTH * TEXTURE_HEIGHT) return false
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

function chooseTiles({ packed: { count, stride, data } }: Mask): number {
  let smallest = count > 1 ? 1 : 0
  for (let at = 0; at < count * stride; at += stride) smallest = Math.min(smallest, data[at + HoleField.radius])
  let tiles = MOST_TILES
  while (tiles * smallest > MOST_TILES_A_RADIUS) tiles /= 2
  return tiles
}

/** Counts the texels in the blocks of the cutters before `end`. */
export function countBlockTexels({ cutters }: Mask, end = cutters.length): number {
  let count = 0
  for (let cut = 0; cut < end; cut++) {
    const blocks = cutters[cut]?.blocks
    for (let i = 0; blocks && i < blocks.length; i++) count += blocks[i].count
  }
  return count
}
