import { MaskLook } from './look.js'
import { OcclusionWorld } from './state.js'
type MaskUniforms = Record<string, Float32Array>
interface TextureData<Texels> {
  readonly width: number
  readonly height: number
  readonly data: Texels
}
interface MaskSource {
  readonly uniforms: MaskUniforms
  readonly holes: TextureData<Float32Array>
  readonly noise: TextureData<Uint8Array>
  readonly eye: Float64Array
  readonly viewProjection: Float32Array
  update(camera: number, viewport?: ArrayLike<number>): number
  setOptions(look: MaskLook): void
}
declare function createMaskSource(world: OcclusionWorld, options?: MaskLook): MaskSource
export { createMaskSource }
export type { MaskSource, MaskUniforms, TextureData }
