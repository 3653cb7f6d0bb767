import { resized } from '../spatial/arrays'
import type { TexelBlock } from './cutter'

/** A small block that is rewritten in each update, and counts as changed only if it then differs. */
export class HeaderBlock implements TexelBlock {
  texels: Float32Array
  count = 0
  version = 0

  constructor(usualTexels: number) {
    this.texels = new Float32Array(usualTexels * 4)
  }

  clear(): void {
    this.count = 0
  }

  append(values: Float32Array): void {
    const end = this.count * 4 + values.length
    if (end > this.texels.length) this.texels = resized(this.texels, 2 * end)
    const { texels } = this
    for (let i = 0, to = this.count * 4; i < values.length; i++, to++) {
      if (texels[to] !== values[i]) this.version++
      texels[to] = values[i]
    }
    this.count += values.length / 4
  }
}
