import { DataTexture, FloatType, RGFormat } from 'three'
import type { Masked } from '../shading'

export const INSTANCE_TEXTURE_WIDTH = 256

/** For each object that `varies`, a texel for each instance: the layers on which holes cut it, and its opacity. */
export class InstanceTextures {
  private readonly entries = new Map<Masked, { texture: DataTexture; writtenAt: number }>()
  private fadeSteps = 0
  private wasFading = false

  /** Call it once a frame. The frame in which the last fade ends still changes an opacity. */
  update(isAnyFading: boolean): void {
    if (isAnyFading || this.wasFading) this.fadeSteps++
    this.wasFading = isAnyFading
  }

  /** Written only when it is asked for, so an object that is not drawn costs nothing. */
  of(masked: Masked): DataTexture {
    let entry = this.entries.get(masked)
    if (!entry) this.entries.set(masked, (entry = { texture: createTexture(masked), writtenAt: -1 }))
    if (entry.writtenAt < 0 || (masked.fades && entry.writtenAt !== this.fadeSteps)) write(entry.texture, masked)
    entry.writtenAt = this.fadeSteps
    return entry.texture
  }

  change(masked: Masked): void {
    const entry = this.entries.get(masked)
    if (masked.varies && entry?.texture.image.height === rowsFor(masked)) entry.writtenAt = -1
    else this.remove(masked)
  }

  remove(masked: Masked): void {
    this.entries.get(masked)?.texture.dispose()
    this.entries.delete(masked)
  }
}

const rowsFor = (masked: Masked) => Math.max(1, Math.ceil(masked.instanceCount / INSTANCE_TEXTURE_WIDTH))

function createTexture(masked: Masked): DataTexture {
  const data = new Float32Array(INSTANCE_TEXTURE_WIDTH * rowsFor(masked) * 2)
  return new DataTexture(data, INSTANCE_TEXTURE_WIDTH, rowsFor(masked), RGFormat, FloatType)
}

function write(texture: DataTexture, masked: Masked): void {
  const data = texture.image.data as Float32Array
  let hasChanged = texture.version === 0
  for (let instance = 0, at = 0; instance < masked.instanceCount; instance++, at += 2) {
    const layers = masked.layersOf(instance)
    const opacity = Math.fround(masked.opacityOf(instance))
    hasChanged ||= data[at] !== layers || data[at + 1] !== opacity
    data[at] = layers
    data[at + 1] = opacity
  }
  if (hasChanged) texture.needsUpdate = true
}
