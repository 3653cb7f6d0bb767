// The wrapper that brings the mask's one shader text into a node material, as WGSL or as GLSL. three names uniforms
// itself, so here the text's uniforms are plain variables, which `occlusionSetView` and `occlusionSetDraw` fill.
import { TEXTURE_WIDTH } from '../../../mask/hole-texture'
import { opacityShader } from '../../../cuts/shaders'
import { SURFACE_SHADER } from '../../../mask/surface-shader'
import { toWgsl } from '../../../mask/to-wgsl'
import { CAMERA_VECTORS } from '../common/camera-mask'
import { surfaceCode, type SurfaceStyle } from '../common/surface-code'

/** The `vec4` values that differ from camera to camera. `occlusionAtlas.x` is its first column in the atlas. */
export const VIEW_VECTORS = [...CAMERA_VECTORS, 'occlusionAtlas'] as const

export type MaskEntry = 'occlusionOfSurface' | 'occlusionOfCap'

const sharedCode = (style: SurfaceStyle) => /* glsl */ `
const bool occlusionIsBasic = false;
${VIEW_VECTORS.map((name) => `vec4 ${name} = vec4(0.0);`).join('\n')}
vec2 occlusionPlace = vec2(0.0);
float occlusionRimStyle = 0.0;
vec3 occlusionGlow = vec3(0.0);
vec4 occlusionOutput = vec4(0.0);

void occlusionSetView(${VIEW_VECTORS.map((_, i) => `vec4 vector${i}`).join(', ')}) {
${VIEW_VECTORS.map((name, i) => `  ${name} = vector${i};`).join('\n')}
}

// three counts from the top left on both back ends. Counting from the bottom gives the same dither as in WebGL.
void occlusionSetDraw(vec2 fromTopLeft, vec2 screenSize, float rimStyle, float exposure) {
  occlusionPlace = vec2(fromTopLeft.x, screenSize.y - fromTopLeft.y);
  occlusionViewport.y = screenSize.y - occlusionViewport.y - occlusionViewport.w;
  occlusionRimStyle = rimStyle;
  occlusionOutput.x = exposure;
}

vec2 occlusionPixel() {
  return occlusionPlace;
}

// three does that in a pass of its own.
vec3 occlusionToneMap(vec3 light) {
  return light;
}

vec4 occlusionTexel(float index) {
  float row = floor(index / ${TEXTURE_WIDTH}.0);
  return occlusionHoleTexel(vec2(index - row * ${TEXTURE_WIDTH}.0 + occlusionAtlas.x, row));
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
${opacityShader(style.cuts)}${SURFACE_SHADER}${surfaceCode(style)}
vec4 occlusionOfCap(vec3 color, vec3 point, vec3 local, vec3 inverseX, vec3 inverseY, vec3 inverseZ, vec3 low, vec3 high, float layers) {
  vec3 toEye = occlusionViewer.xyz - point * occlusionViewer.w;
  vec3 localToEye = vec3(dot(inverseX, toEye), dot(inverseY, toEye), dot(inverseZ, toEye));
  float alpha = occlusionAlpha(occlusionCapOpacity(point, toEye, local, localToEye, low, high, layers));
  return vec4(occlusionAddPaint(color), alpha);
}
`

/**
 * three may run more of a material after the mask, such as an `outputNode`, and in GLSL a derivative is undefined after a
 * discard. So the discard is put off until three's own `main` has returned. WGSL keeps derivatives valid by itself.
 */
const discardingLast = (glsl: string) => /* glsl */ `
bool occlusionIsGone = false;
${glsl.replaceAll('discard;', 'occlusionIsGone = true;')}
void occlusionInnerMain();
void main() {
  occlusionInnerMain();
  if (occlusionIsGone) discard;
}
#define main occlusionInnerMain
`

/** `holes` and `noise` are the names that three gave the two textures. */
export const maskInGlsl = (holes: string, noise: string, style: SurfaceStyle) => /* glsl */ `
vec4 occlusionHoleTexel(vec2 place) { return texelFetch(${holes}, ivec2(place), 0); }
vec4 occlusionNoiseTexel(vec2 place) { return texelFetch(${noise}, ivec2(place), 0); }
vec2 occlusionNoiseSize() { return vec2(textureSize(${noise}, 0)); }
${discardingLast(sharedCode(style))}`

export const maskInWgsl = (holes: string, noise: string, style: SurfaceStyle) => /* wgsl */ `
fn occlusionHoleTexel(place: vec2f) -> vec4f { return textureLoad(${holes}, vec2u(place), 0); }
fn occlusionNoiseTexel(place: vec2f) -> vec4f { return textureLoad(${noise}, vec2u(place), 0); }
fn occlusionNoiseSize() -> vec2f { return vec2f(textureDimensions(${noise})); }
${toWgsl(sharedCode(style))}`
