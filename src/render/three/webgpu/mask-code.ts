// The wrapper that brings the mask's one shader text into a node material, as WGSL or as GLSL. three names uniforms
// itself, so here the text's uniforms are plain variables, which `occlusionSetView` and `occlusionSetDraw` fill.
import { TEXTURE_WIDTH } from '../../../mask/hole-texture'
import { opacityShader } from '../../../cuts/shaders'
import { SURFACE_SHADER } from '../../../mask/surface-shader'
import { toWgsl } from '../../../mask/to-wgsl'
import { MASK_UNIFORMS } from '../../../mask/uniforms'

/** The `vec4` values that differ from camera to camera. `occlusionAtlas.x` is its first row in the atlas. */
export const VIEW_VECTORS = [...MASK_UNIFORMS, 'occlusionNearPlane', 'occlusionViewer', 'occlusionAtlas'] as const

const sharedCode = (hasSeenCut: boolean) => /* glsl */ `
const bool occlusionIsBasic = false;
const bool occlusionLacksSeen = ${!hasSeenCut};
const bool occlusionLacksGates = false;
${VIEW_VECTORS.map((name) => `vec4 ${name} = vec4(0.0);`).join('\n')}
vec2 occlusionPlace = vec2(0.0);
float occlusionRimStyle = 0.0;
vec3 occlusionGlow = vec3(0.0);

void occlusionSetView(${VIEW_VECTORS.map((_, i) => `vec4 vector${i}`).join(', ')}) {
${VIEW_VECTORS.map((name, i) => `  ${name} = vector${i};`).join('\n')}
}

// three counts from the top left on both back ends. Counting from the bottom gives the same dither as in WebGL.
void occlusionSetDraw(vec2 fromTopLeft, vec2 screenSize, float rimStyle) {
  occlusionPlace = vec2(fromTopLeft.x, screenSize.y - fromTopLeft.y);
  occlusionViewport.y = screenSize.y - occlusionViewport.y - occlusionViewport.w;
  occlusionRimStyle = rimStyle;
}

vec2 occlusionPixel() {
  return occlusionPlace;
}

vec4 occlusionTexel(float index) {
  float row = floor(index / ${TEXTURE_WIDTH}.0);
  return occlusionHoleTexel(vec2(index - row * ${TEXTURE_WIDTH}.0, row + occlusionAtlas.x));
}

float occlusionNoiseCorner(vec2 corner) {
  vec2 size = occlusionNoiseSize();
  return occlusionNoiseTexel(fract((corner + 0.5) / size) * size).r;
}

// Filtered by hand, since three leaves the sampler out for some textures, and the noise may be swapped at any time.
float occlusionNoiseAt(vec2 uv) {
  vec2 place = uv * occlusionNoiseSize() - 0.5;
  vec2 low = floor(place);
  vec2 left = vec2(occlusionNoiseCorner(low), occlusionNoiseCorner(low + vec2(0.0, 1.0)));
  vec2 right = vec2(occlusionNoiseCorner(low + vec2(1.0, 0.0)), occlusionNoiseCorner(low + 1.0));
  vec2 column = mix(left, right, place.x - low.x);
  return mix(column.x, column.y, place.y - low.y);
}
${opacityShader(hasSeenCut ? 3 : 1)}${SURFACE_SHADER}
// Each of these two may discard the fragment, and otherwise gives the glow and the alpha.
vec4 occlusionOfSurface(vec3 point, vec2 layersAndFade) {
  float alpha = occlusionAlpha(occlusionOpacities(point, point, layersAndFade.x).x * layersAndFade.y);
  return vec4(occlusionGlow, alpha);
}

vec4 occlusionOfCap(vec3 point, vec3 local, vec3 inverseX, vec3 inverseY, vec3 inverseZ, vec3 low, vec3 high, float layers) {
  vec3 toEye = occlusionViewer.xyz - point * occlusionViewer.w;
  vec3 localToEye = vec3(dot(inverseX, toEye), dot(inverseY, toEye), dot(inverseZ, toEye));
  return vec4(vec3(0.0), occlusionCapAlpha(point, toEye, local, localToEye, low, high, layers));
}
`

/** `holes` and `noise` are the names that three gave the two textures. */
export const maskInGlsl = (holes: string, noise: string, hasSeenCut: boolean) => /* glsl */ `
vec4 occlusionHoleTexel(vec2 place) { return texelFetch(${holes}, ivec2(place), 0); }
vec4 occlusionNoiseTexel(vec2 place) { return texelFetch(${noise}, ivec2(place), 0); }
vec2 occlusionNoiseSize() { return vec2(textureSize(${noise}, 0)); }
${sharedCode(hasSeenCut)}`

export const maskInWgsl = (holes: string, noise: string, hasSeenCut: boolean) => /* wgsl */ `
fn occlusionHoleTexel(place: vec2f) -> vec4f { return textureLoad(${holes}, vec2u(place), 0); }
fn occlusionNoiseTexel(place: vec2f) -> vec4f { return textureLoad(${noise}, vec2u(place), 0); }
fn occlusionNoiseSize() -> vec2f { return vec2f(textureDimensions(${noise})); }
${toWgsl(sharedCode(hasSeenCut))}`
