import { M as MaskLook } from './chunks/look.js'
export { R as RaggedRim } from './chunks/look.js'
import { OcclusionWorld } from './index.js'
declare const OCCLUSION_GLSL: string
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
export { MaskLook, OCCLUSION_GLSL, createMaskSource }
export type { MaskSource, MaskUniforms, TextureData }
