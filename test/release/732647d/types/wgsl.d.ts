export { MaskSource, MaskUniforms, TextureData, createMaskSource } from './types/mask-source.js'
export { MaskLook, RaggedRim } from './types/look.js'
import './types/state.js'

/**
 * The mask for a WGSL fragment shader. Every name in it starts with `occlusion` or `Occlusion`. Declare these beside
 * it, in a group and at bindings of your choice:
 *
 *     var<uniform> occlusion: OcclusionUniforms;
 *     var occlusionHoles: texture_2d<f32>;
 *     var occlusionNoise: texture_2d<f32>;
 *     var occlusionNoiseSampler: sampler;
 */
declare const OCCLUSION_WGSL: string

export { OCCLUSION_WGSL }
