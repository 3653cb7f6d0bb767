// What both renderers do to a fragment once its own shader has run, as text in the subset that GLSL and WGSL share. It
// follows the mask's text, and needs `CAMERA_VECTORS`, `vec4 occlusionOutput` and `vec3 occlusionToneMap(vec3 light)`.
import { type Blending, NoBlending, NormalBlending } from 'three'
import { cutsPaint } from '../../../cuts/shaders'
import { PAINT_LIGHT_SHADER } from '../../../mask/paint-light'
import { CAP_LEAST_LIGHT } from './cap-tone'

/**
 * What a material draws. An `'overlay'` is added to the picture or multiplies it, as a flame or a stain does. A `'hull'`
 * is an outline that is drawn as an object's back faces, pushed outward. `'data'` is depths, normals and the like.
 */
export type Role = 'color' | 'overlay' | 'hull' | 'data'

export function chooseRole(isPass: boolean, isBackSide: boolean, blending: Blending): Role {
  if (isPass) return isBackSide ? 'hull' : 'data'
  return blending === NormalBlending || blending === NoBlending ? 'color' : 'overlay'
}

export interface SurfaceStyle {
  readonly role: Role
  readonly isPremultiplied: boolean
  /** The cuts that the shader holds, as bits. */
  readonly cuts: number
}

/** In viewport widths. A hull may reach into the space that a hole spares, so it is judged this much nearer the eye. */
const HULL_DEPTH = 0.02

// The glow and the paint are given in the colours of the screen. A render target holds linear light instead, which is
// multiplied by the exposure later. occlusionOutput.x is that exposure, or 0 if the target holds the screen's colours.
// occlusionOutput.y is 1 if three encodes the fog's colour as sRGB for this target.
const SCREEN_COLORS = /* glsl */ `
vec3 occlusionEncode(vec3 light) {
  return mix(light * 12.92, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(vec3(0.0031308), light));
}

vec3 occlusionDecode(vec3 color) {
  return mix(color / 12.92, pow((color + 0.055) / 1.055, vec3(2.4)), step(vec3(0.04045), color));
}

vec3 occlusionFromScreen(vec3 color) {
  if (occlusionOutput.x == 0.0) { return color; }
  return occlusionDecode(color) / occlusionOutput.x;
}

// The glow stops at white, as on a canvas, so that it never makes a surface bloom.
vec3 occlusionAddGlow(vec3 color) {
  if (occlusionGlow.r + occlusionGlow.g + occlusionGlow.b == 0.0) { return color; }
  vec3 shown = color;
  if (occlusionOutput.x > 0.0) { shown = occlusionEncode(max(color * occlusionOutput.x, vec3(0.0))); }
  return occlusionFromScreen(min(shown + occlusionGlow, max(shown, vec3(1.0))));
}
`

// A cap with a tone of its own is lit as the level is. One with the game's `capColor` has exactly that on the screen.
// three's fog goes by the depth along the camera's axis.
const PAINT = /* glsl */ `${PAINT_LIGHT_SHADER}
float occlusionPaintDepth = 0.0;

vec3 occlusionAddPaint(vec3 lit) {
  vec3 color = lit * mix(occlusionDimming(), 1.0 - occlusionDarkness, sign(occlusionOutput.x));
  if (occlusionPaint.a == 0.0) { return color; }
  vec3 paint = occlusionFromScreen(occlusionPaint.rgb);
  if (occlusionCapColor.a == 0.0) {
    paint = occlusionToneMap(occlusionDecode(occlusionPaint.rgb) * max(occlusionPaintLight(), vec3(${CAP_LEAST_LIGHT})));
    paint = mix(paint, occlusionEncode(paint), occlusionOutput.y);
  }
  float depth = abs(dot(occlusionPaintPoint, normalize(occlusionNearPlane.xyz)));
  occlusionPaintDepth = depth;
  float fog = 1.0 - exp(-occlusionFog.z * depth * depth);
  if (occlusionFog.y > occlusionFog.x) { fog = smoothstep(occlusionFog.x, occlusionFog.y, depth); }
  vec3 fogColor = mix(occlusionFogColor.rgb, occlusionEncode(occlusionFogColor.rgb), occlusionOutput.y);
  return mix(color, mix(paint, fogColor, fog), occlusionPaint.a);
}
`

/**
 * It defines `occlusionOfSurface`, which may discard the fragment, and otherwise gives its colour and the share of its
 * alpha that is left. It also defines `occlusionAddPaint`, for the caps, and `occlusionLightLeft`: the share of the
 * fragment's own light that paint and shade leave.
 */
export function surfaceCode({ role, isPremultiplied, cuts }: SurfaceStyle): string {
  const glowing = 'occlusionAddGlow(own)'
  const shown = { color: `occlusionAddPaint(${glowing})`, overlay: glowing, hull: 'own', data: 'own' }[role]
  // Paint and shade cannot be mixed into an overlay or an outline, so they hide it.
  const isHidden = role === 'overlay' || role === 'hull'
  return /* glsl */ `${SCREEN_COLORS}
${cutsPaint(cuts) ? PAINT : 'vec3 occlusionAddPaint(vec3 color) { return color; }'}
float occlusionLightLeft() { return (1.0 - occlusionPaint.a) * (1.0 - occlusionDarkness); }
vec4 occlusionOfSurface(vec4 color, vec3 point, vec2 layersAndFade) {
  vec3 judged = point${role === 'hull' ? ` + (occlusionViewer.xyz - point * occlusionViewer.w) * ${HULL_DEPTH}` : ''};
  float opacity = occlusionOpacities(judged, judged, layersAndFade.x).x * layersAndFade.y;
  float weight = ${isPremultiplied ? 'max(color.a, 0.001)' : '1.0'};
  vec3 own = color.rgb / weight;
  return vec4(${shown} * weight, occlusionAlpha(opacity${isHidden ? ' * occlusionLightLeft()' : ''}));
}
`
}
