export { OCCLUSION_GLSL } from './cuts/glsl-chunk'
export { createMaskSource } from './render/mask-source'

export type { MaskLook, RaggedRim } from './mask/look'
export type { MaskUniforms } from './render/mask-data'
export type { MaskSource, TextureData } from './render/mask-source'
