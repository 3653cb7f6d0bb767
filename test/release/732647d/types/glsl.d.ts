export { MaskSource, MaskUniforms, TextureData, createMaskSource } from './types/mask-source.js'
export { MaskLook, RaggedRim } from './types/look.js'
import './types/state.js'

/**
 * The mask for a fragment shader, valid in GLSL ES 1.00 and 3.00. Every name in it starts with `occlusion`.
 * It sets the default float precision to `highp`.
 */
declare const OCCLUSION_GLSL: string

export { OCCLUSION_GLSL }
