import { check, checkFields } from '../input/check'
import { FUNCTION } from '../input/rules'
import { TEXTURE_HEIGHT, TEXTURE_WIDTH } from '../mask/hole-texture'
import { changeLook, createLook, MASK_LOOK_RULES, type MaskLook } from '../mask/look'
import { createNoise, NOISE_SIZE } from '../mask/noise'
import type { OcclusionWorld } from '../world/state'
import { Frame } from './frame'
import { type MaskUniforms, VIEWPORT } from './mask-data'

/** RGBA texels, row by row. */
export interface TextureData<Texels> {
  readonly width: number
  readonly height: number
  readonly data: Texels
}

/** All that `OCCLUSION_GLSL` or `OCCLUSION_WGSL` reads, as plain arrays that `update` rewrites in place. */
export interface MaskSource {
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

export function createMaskSource(world: OcclusionWorld, options: MaskLook = {}): MaskSource {
  const frame = new Frame('createMaskSource', world)
  checkFields('createMaskSource', 'options', options, MASK_LOOK_RULES)
  const look = createLook(options)
  const { mask } = frame
  const eye = new Float64Array(3)
  const viewProjection = new Float32Array(16)
  return {
    uniforms: mask.uniforms,
    holes: { width: TEXTURE_WIDTH, height: TEXTURE_HEIGHT, data: mask.texture.data },
    noise: { width: NOISE_SIZE, height: NOISE_SIZE, data: createNoise() },
    eye,
    viewProjection,
    update(camera, viewport) {
      if (viewport !== undefined) check('update', 'viewport', viewport, VIEWPORT)
      mask.texture.isChanged.fill(0)
      const hasChanged = frame.readCamera('update', camera, look)
      mask.uniforms.occlusionViewport.set(viewport ?? frame.viewport)
      eye.set(frame.lens.eye)
      viewProjection.set(frame.lens.toGivenClip)
      return hasChanged ? mask.texture.changedRows : 0
    },
    forEachChange(upload) {
      check('forEachChange', 'upload', upload, FUNCTION)
      mask.texture.forEachChange(upload)
    },
    setOptions(changes) {
      checkFields('setOptions', 'options', changes, MASK_LOOK_RULES)
      changeLook<MaskLook>(look, changes)
    },
  }
}
