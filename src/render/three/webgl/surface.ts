import { DataTexture, FloatType, RGFormat } from 'three'
import type { Masked } from '../shading'

export const INSTANCE_TEXTURE_WIDTH = 256

/** What the shader must know of one object: the layers on which holes cut it, and the opacity that a fade leaves. */
export class Surface {
  layers = 0
  opacity = 1
  /** The same two for each instance, if the instances differ. */
  perInstance: DataTexture | null = null
  /** Objects whose needs are equal can share a material: their layers, or this object if it fades or has many. */
  need: number | Surface = 0

  constructor(readonly masked: Masked) {}

  read(): void {
    const { masked } = this
    this.layers = masked.layers
    this.opacity = masked.opacityOf(0)
    if (masked.varies) this.writeInstances()
    else this.dispose()
    this.need = masked.fades || masked.varies ? this : masked.layers
  }

  dispose(): void {
    this.perInstance?.dispose()
    this.perInstance = null
  }

  private writeInstances(): void {
    const { masked } = this
    const rows = Math.ceil(masked.instanceCount / INSTANCE_TEXTURE_WIDTH)
    if (this.perInstance?.image.height !== rows) this.dispose()
    const texture = (this.perInstance ??= new DataTexture(
      new Float32Array(INSTANCE_TEXTURE_WIDTH * rows * 2),
      INSTANCE_TEXTURE_WIDTH,
      rows,
      RGFormat,
      FloatType,
    ))
    const data = texture.image.data as Float32Array
    for (let instance = 0; instance < masked.instanceCount; instance++) {
      const [layers, opacity] = [masked.layersOf(instance), Math.fround(masked.opacityOf(instance))]
      if (data[instance * 2] === layers && data[instance * 2 + 1] === opacity && texture.version > 0) continue
      data.set([layers, opacity], instance * 2)
      texture.needsUpdate = true
    }
  }
}
