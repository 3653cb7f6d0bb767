// The opacity rule. `opacity.ts` is its twin, and a browser test holds the two together.
import { LIMITS } from '../input/limits'
import { TEXTURE_HEIGHT, TEXTURE_WIDTH } from './hole-texture'

/**
 * The mask for a fragment shader, valid in GLSL ES 1.00 and 3.00. Every name in it starts with `occlusion`.
 * It sets the default float precision to `highp`.
 */
export const OCCLUSION_GLSL: string = /* glsl */ `
precision highp float;

uniform highp sampler2D occlusionHoles;
uniform sampler2D occlusionNoise;
uniform vec4 occlusionViewport; // x, y, width, height in pixels of the render target
uniform vec4 occlusionTiles;    // columns, rows (0 with no hole open), viewport height over width
uniform vec4 occlusionUp;
uniform vec4 occlusionSphere;   // radius, softness, nearest, farthest
uniform vec4 occlusionRagged;   // strength, repeats a viewport width, pan
uniform vec4 occlusionGlowColor;
uniform vec4 occlusionDither;   // 1 for noise and 0 for ordered, this frame's shift

// Light to add to the surface. occlusionOpacity sets it.
vec3 occlusionGlow = vec3(0.0);

vec4 occlusionSample(highp sampler2D source, vec2 uv) {
#if __VERSION__ >= 300
  return texture(source, uv);
#else
  return texture2D(source, uv);
#endif
}

vec4 occlusionTexel(float index) {
  float row = (index + 0.5) / ${TEXTURE_WIDTH}.0;
  return occlusionSample(occlusionHoles, vec2(fract(row), (floor(row) + 0.5) / ${TEXTURE_HEIGHT}.0));
}

// A ragged rim moves within the soft band, so the core stays clear and the hole stays inside its radius.
float occlusionRamp(float d, float radius, float softness, float noise) {
  if (d >= radius) return 1.0;
  float core = radius * (1.0 - softness);
  if (d <= core) return 0.0;
  float strength = occlusionRagged.x;
  return clamp(((d - core) / (radius - core) - noise * strength) / max(1.0 - strength, 0.001), 0.0, 1.0);
}

float occlusionGate(vec3 point, vec4 plane, float keepBelow, vec4 ceilings) {
  float height = dot(point, occlusionUp.xyz);
  if (height <= keepBelow) return 0.0;
  if (dot(point, plane.xyz) > plane.w) return 1.0;
  return max(step(ceilings.x, height) * ceilings.y, step(ceilings.z, height) * ceilings.w);
}

float occlusionSphereOpacity(vec3 point, float noise) {
  float d = length(point);
  if (d < occlusionSphere.z || d > occlusionSphere.w) return 1.0;
  return occlusionRamp(d, occlusionSphere.x, occlusionSphere.y, noise);
}

// GLSL ES 1.00 has no bitwise and.
bool occlusionSharesLayer(float a, float b) {
  const vec4 low = vec4(0.5, 0.25, 0.125, 0.0625);
  const vec4 high = low * 0.0625;
  return dot(step(0.5, fract(a * low)), step(0.5, fract(b * low))) +
    dot(step(0.5, fract(a * high)), step(0.5, fract(b * high))) > 0.0;
}

// The opacities of two points on this fragment's line of sight. A cap needs both, and they share the search for holes.
vec2 occlusionOpacities(vec3 point, vec3 other, float layers) {
  vec2 opacity = vec2(1.0);
  occlusionGlow = vec3(0.0);
  // An interpolated layer number can fall a hair short of whole.
  layers = floor(layers + 0.5);
  if (layers == 0.0) return opacity;

  vec2 screen = (gl_FragCoord.xy - occlusionViewport.xy) / occlusionViewport.zw;
  screen.y = 1.0 - screen.y;
  vec2 widths = vec2(screen.x, screen.y * occlusionTiles.z);
  float noise = 0.0;
  if (occlusionRagged.x > 0.0) noise = occlusionSample(occlusionNoise, widths * occlusionRagged.y - occlusionRagged.zw).r;
  if (occlusionSphere.x > 0.0) opacity = vec2(occlusionSphereOpacity(point, noise), occlusionSphereOpacity(other, noise));
  float edge = opacity.x;

  if (occlusionTiles.y > 0.0) {
    vec2 tile = clamp(floor(screen * occlusionTiles.xy), vec2(0.0), occlusionTiles.xy - 1.0);
    vec2 list = occlusionTexel(tile.y * occlusionTiles.x + tile.x).xy;
    for (int i = 0; i < ${LIMITS.holesPerCamera}; i++) {
      if (float(i) >= list.y) break;
      vec4 circle = occlusionTexel(list.x + float(i));
      float d = distance(widths, circle.xy);
      if (d < circle.z) {
        float hole = circle.w;
        vec4 limits = occlusionTexel(hole + 1.0);
        if (occlusionSharesLayer(limits.z, layers)) {
          vec4 plane = occlusionTexel(hole);
          vec4 ceilings = occlusionTexel(hole + 2.0);
          float rim = occlusionRamp(d, circle.z, limits.w, noise);
          vec2 gates = vec2(occlusionGate(point, plane, limits.x, ceilings), occlusionGate(other, plane, limits.x, ceilings));
          opacity = min(opacity, 1.0 - (1.0 - limits.y) * (1.0 - rim) * gates);
          edge = min(edge, 1.0 - (1.0 - rim) * gates.x);
        }
      }
    }
  }
  occlusionGlow = occlusionGlowColor.rgb * 4.0 * edge * (1.0 - edge);
  return opacity;
}

// What is left of the surface at this fragment: 0 cut away, 1 whole.
float occlusionOpacity(vec3 eyeRelativePosition, float layers) {
  return occlusionOpacities(eyeRelativePosition, eyeRelativePosition, layers).x;
}

float occlusionBayer(vec2 pixel) {
  pixel = floor(pixel);
  return fract(pixel.x * 0.5 + pixel.y * pixel.y * 0.75);
}

// A pixel is dropped when its opacity is below this. It is never 0 or 1, and is the same for every surface.
float occlusionThreshold() {
  vec2 pixel = mod(gl_FragCoord.xy, 8.0);
  float ordered = occlusionBayer(pixel) + occlusionBayer(pixel * 0.5) * 0.25 + occlusionBayer(pixel * 0.25) * 0.0625;
  // Interleaved gradient noise (Jimenez, 2014).
  float noise = fract(52.9829189 * fract(dot(floor(gl_FragCoord.xy), vec2(0.06711056, 0.00583715))));
  return (floor(fract(mix(ordered, noise, occlusionDither.x) + occlusionDither.y) * 64.0) + 0.5) / 64.0;
}

void occlusionDiscard(float opacity) {
  if (opacity < occlusionThreshold()) discard;
}
`
