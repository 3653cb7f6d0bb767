// Wraps the text of `opacity-shader.ts` for GLSL.
import { TEXTURE_HEIGHT, TEXTURE_WIDTH } from '../mask/hole-texture'
import { MASK_UNIFORMS } from '../mask/uniforms'
import { opacityShader } from './shaders'

/**
 * The double spaces hide this statement from Babylon.js. If Babylon finds it, it omits its own, and its code above the
 * mask then has no precision.
 */
const HIGH_PRECISION = 'precision  highp  float;'

/** GLSL ES 1.00 allows only loops with constant bounds, so each loop's first line is given in both forms. */
const withConstantBounds = (rule: string) =>
  rule.replace(/^( *for .*)occlusionBound(\(.*)$/gm, '#if __VERSION__ >= 300\n$&\n#else\n$1$2\n#endif')

export const wrapInGlsl = (rule: string) => /* glsl */ `
${HIGH_PRECISION}

uniform highp sampler2D occlusionHoles;
uniform highp sampler2D occlusionNoise;
${MASK_UNIFORMS.map((name) => `uniform vec4 ${name};`).join('\n')}

// In GLSL ES 1.00 gl_FragCoord is mediump, and so is any sum made from it directly.
vec2 occlusionPixel() {
  highp vec4 exact = gl_FragCoord;
  return exact.xy;
}

#ifdef OCCLUSION_BASIC
const bool occlusionIsBasic = true;
#else
const bool occlusionIsBasic = false;
#endif

// Light to add to the surface. occlusionOpacity sets it.
vec3 occlusionGlow = vec3(0.0);

vec4 occlusionSample(highp sampler2D source, vec2 uv) {
#if __VERSION__ >= 300
  return textureLod(source, uv, 0.0);
#else
  return texture2D(source, uv);
#endif
}

vec4 occlusionTexel(float index) {
  float row = (index + 0.5) / ${TEXTURE_WIDTH}.0;
  return occlusionSample(occlusionHoles, vec2(fract(row), (floor(row) + 0.5) / ${TEXTURE_HEIGHT}.0));
}

float occlusionNoiseAt(vec2 uv) {
  return occlusionSample(occlusionNoise, uv).r;
}
${withConstantBounds(rule)}
// What is left of the surface at this fragment: 0 cut away, 1 whole.
float occlusionOpacity(vec3 eyeRelativePosition, float layers) {
  return occlusionOpacities(eyeRelativePosition, eyeRelativePosition, layers).x;
}

void occlusionDiscard(float opacity) {
  if (opacity < occlusionThreshold()) discard;
}
`

/**
 * The mask with only a set of cuts in it. A GPU skips an unused part anyway, but still has to compile it, and a software
 * rasteriser runs both sides of each branch.
 */
export const maskGlsl = (cuts: number) => wrapInGlsl(opacityShader(cuts))

/** Put this before the mask to leave out the sphere, the layer test and every look except the default. */
export const BASIC_ONLY = '#define OCCLUSION_BASIC\n'
