import { DataTexture, FloatType, RGBAFormat } from 'three'
import type { Renderer } from 'three/webgpu'
import { type HoleTexture, TEXEL_SIZE, TEXTURE_HEIGHT, TEXTURE_WIDTH } from '../../../mask/hole-texture'
import { uploadRows } from '../internals'

const ROW_SIZE = TEXTURE_WIDTH * TEXEL_SIZE

/**
 * The hole textures of all cameras, side by side, so that an `ArrayCamera` can draw all its views in a single pass. What
 * changes often is in the first rows of each, and only those are uploaded.
 */
export class HoleAtlas {
  readonly texture: DataTexture
  private staleRows = 0

  constructor(private readonly parts: readonly HoleTexture[]) {
    const width = TEXTURE_WIDTH * Math.max(1, parts.length)
    const texels = new Float32Array(width * TEXTURE_HEIGHT * TEXEL_SIZE)
    this.texture = new DataTexture(texels, width, TEXTURE_HEIGHT, RGBAFormat, FloatType)
    this.texture.needsUpdate = true
    parts.forEach(({ usedRows }, part) => this.copyRows(part, usedRows))
  }

  copyRows(part: number, rows: number): void {
    const { parts } = this
    const texels = this.texture.image.data as Float32Array
    for (let row = 0; row < rows; row++)
      texels.set(
        parts[part].data.subarray(row * ROW_SIZE, (row + 1) * ROW_SIZE),
        (row * parts.length + part) * ROW_SIZE,
      )
    this.staleRows = Math.max(this.staleRows, rows)
  }

  /** It also brings up to date a renderer that has missed some changes. */
  upload(renderer: Renderer): void {
    uploadRows(renderer, this.texture, this.staleRows)
    this.staleRows = 0
  }

  uploadChanges(renderer: Renderer): void {
    if (this.staleRows > 0) this.upload(renderer)
  }
}
