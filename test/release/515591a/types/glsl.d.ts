export { MaskSource, MaskUniforms, TextureData, createMaskSource } from './types/mask-source.js'
export { MaskLook, RaggedRim } from './types/look.js'
import './types/state.js'
declare const OCCLUSION_GLSL: string
export { OCCLUSION_GLSL }
