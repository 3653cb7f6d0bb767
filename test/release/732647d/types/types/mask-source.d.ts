import { MaskLook } from './look.js'
import { OcclusionWorld } from './state.js'

/** The `vec4` uniforms that `OCCLUSION_GLSL` declares. Upload them as they are: their meaning is private. */
type MaskUniforms = Record<string, Float32Array>

/** RGBA texels, row by row. */
interface TextureData<Texels> {
  readonly width: number
  readonly height: number
  readonly data: Texels
}
/** All that `OCCLUSION_GLSL` or `OCCLUSION_WGSL` reads, as plain arrays that `update` rewrites in place. */
interface MaskSource {
  /** By name. Each is a `vec4`. Their order is that of the WGSL struct `OcclusionUniforms`. */
  readonly uniforms: MaskUniforms
  /** For the sampler `occlusionHoles`: 32-bit floats, with nearest filtering. */
  readonly holes: TextureData<Float32Array>
  /** For the sampler `occlusionNoise`, or bind one of your own: bytes, with linear filtering and repeat. */
  readonly noise: TextureData<Uint8Array>
  /** The camera's position. Subtract it from world positions, in double precision where the world is large. */
  readonly eye: Float64Array
  /** From eye-relative positions to clip space, with the depth range that the camera was given. */
  readonly viewProjection: Float32Array
  /**
   * Call it after the systems, before drawing for a camera. It returns how many rows of `holes`, from the first, need
   * uploading: 0 if none changed. `viewport` is x, y, width, height in the render target's pixels, by default the camera's.
   */
  update(camera: number, viewport?: ArrayLike<number>): number
  /**
   * Calls `upload` for each run of rows of `holes` that the last `update` really changed. With `cut: 'seen'` or with
   * several rooms, those are far fewer than `update` returns.
   */
  forEachChange(upload: (firstRow: number, rows: number) => void): void
  setOptions(look: MaskLook): void
}
declare function createMaskSource(world: OcclusionWorld, options?: MaskLook): MaskSource

export { createMaskSource }
export type { MaskSource, MaskUniforms, TextureData }
