import { DataTexture, FloatType, RGBAFormat } from 'three'
import { type HoleTexture, TEXEL_SIZE, TEXTURE_WIDTH } from '../../../mask/hole-texture'

const ROW_SIZE = TEXTURE_WIDTH * TEXEL_SIZE
const LEAST_ROWS = 8

function createTexture(rows: number): DataTexture {
  const texture = new DataTexture(new Float32Array(rows * ROW_SIZE), TEXTURE_WIDTH, rows, RGBAFormat, FloatType)
  texture.needsUpdate = true
  return texture
}

/** One camera's share of the atlas. */
export interface AtlasPart {
  readonly holes: HoleTexture
  firstRow: number
}

/**
 * The used rows of every camera's hole texture, one after another. One texture lets an `ArrayCamera` draw all its views
 * in a single pass. `WebGPURenderer` uploads a texture whole, so this one is only about as tall as what it holds.
 */
export class HoleAtlas {
  private readonly byHeight = new Map<number, DataTexture>()
  texture = this.textureOf(LEAST_ROWS)

  fill(parts: readonly AtlasPart[]): void {
    let rows = 0
    for (const part of parts) {
      part.firstRow = rows
      rows += part.holes.usedRows
    }
    this.texture = this.textureOf(Math.max(LEAST_ROWS, 2 ** Math.ceil(Math.log2(rows))))
    const texels = this.texture.image.data as Float32Array
    for (const { holes, firstRow } of parts)
      texels.set(holes.data.subarray(0, holes.usedRows * ROW_SIZE), firstRow * ROW_SIZE)
    this.texture.needsUpdate = true
  }

  dispose(): void {
    for (const texture of this.byHeight.values()) texture.dispose()
  }

  private textureOf(rows: number): DataTexture {
    if (!this.byHeight.has(rows)) this.byHeight.set(rows, createTexture(rows))
    return this.byHeight.get(rows)!
  }
}
