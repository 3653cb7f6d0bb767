// Wraps the text of `opacity-shader.ts` for WGSL.
import { TEXTURE_WIDTH } from '../mask/hole-texture'
import { toWgsl } from '../mask/to-wgsl'
import { MASK_UNIFORMS } from '../mask/uniforms'
import { ALL_SHADERS } from './all-shaders'
import { joinShaders } from './shaders'

const UNIFORM = new RegExp(`\\b(${MASK_UNIFORMS.join('|')})\\b`, 'g')

/**
 * The mask for a WGSL fragment shader. Every name in it starts with `occlusion` or `Occlusion`. Declare these beside
 * it, in a group and at bindings of your choice:
 *
 *     var<uniform> occlusion: OcclusionUniforms;
 *     var occlusionHoles: texture_2d<f32>;
 *     var occlusionNoise: texture_2d<f32>;
 *     var occlusionNoiseSampler: sampler;
 */
export const OCCLUSION_WGSL: string = /* wgsl */ `
struct OcclusionUniforms {
${MASK_UNIFORMS.map((name) => `  ${name}: vec4f,`).join('\n')}
}

var<private> occlusionPosition: vec2f;

// WebGPU's y runs down, so it is mirrored within the viewport.
fn occlusionPixel() -> vec2f {
  let viewport = occlusion.occlusionViewport;
  return vec2f(occlusionPosition.x, 2.0 * viewport.y + viewport.w - occlusionPosition.y);
}

const occlusionIsBasic = false;

// Light to add to the surface. occlusionOpacity sets it.
var<private> occlusionGlow: vec3f;

fn occlusionTexel(index: f32) -> vec4f {
  return textureLoad(occlusionHoles, vec2u(u32(index) % ${TEXTURE_WIDTH}u, u32(index) / ${TEXTURE_WIDTH}u), 0);
}

fn occlusionNoiseAt(uv: vec2f) -> f32 {
  return textureSampleLevel(occlusionNoise, occlusionNoiseSampler, uv, 0.0).r;
}
${toWgsl(joinShaders(ALL_SHADERS)).replace(UNIFORM, 'occlusion.$1')}
// What is left of the surface at this fragment: 0 cut away, 1 whole. position is the fragment's @builtin(position).
fn occlusionOpacity(position: vec4f, eyeRelativePosition: vec3f, layers: f32) -> f32 {
  occlusionPosition = position.xy;
  return occlusionOpacities(eyeRelativePosition, eyeRelativePosition, layers).x;
}

fn occlusionDiscard(position: vec4f, opacity: f32) {
  occlusionPosition = position.xy;
  if (opacity < occlusionThreshold()) { discard; }
}
`
