// The opacity rule. `opacity.ts` is its twin, and a browser test holds the two together.
import { LIMITS } from '../input/limits'
import { HOLE_TEXELS, LINK_STEP, TEXTURE_HEIGHT, TEXTURE_WIDTH } from './hole-texture'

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
  return textureLod(source, uv, 0.0);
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
  float ramp = 1.0 - (radius - d) / max(radius * softness, 1e-20);
#ifndef OCCLUSION_BASIC
  ramp = (ramp - noise * occlusionRagged.x) / max(1.0 - occlusionRagged.x, 0.001);
#endif
  return d < radius ? clamp(ramp, 0.0, 1.0) : 1.0;
}

float occlusionSphereOpacity(vec3 point, float noise) {
  float d = length(point);
  bool isInRange = d >= occlusionSphere.z && d <= occlusionSphere.w;
  return isInRange ? occlusionRamp(d, occlusionSphere.x, occlusionSphere.y, noise) : 1.0;
}

// GLSL ES 1.00 has no bitwise and.
bool occlusionSharesLayer(float a, float b) {
#ifdef OCCLUSION_BASIC
  return true;
#else
  const vec4 low = vec4(0.5, 0.25, 0.125, 0.0625);
  const vec4 high = low * 0.0625;
  return dot(step(0.5, fract(a * low)), step(0.5, fract(b * low))) +
    dot(step(0.5, fract(a * high)), step(0.5, fract(b * high))) > 0.0;
#endif
}

// How strongly the hole at this texel may cut each of two points: 0 not at all, 1 fully.
vec2 occlusionGates(float hole, float keepBelow, vec3 point, vec3 other) {
  vec4 plane = occlusionTexel(hole);
  vec2 heights = vec2(dot(point, occlusionUp.xyz), dot(other, occlusionUp.xyz));
  vec2 above = step(keepBelow, heights);
  vec2 gates = step(plane.w, vec2(dot(point, plane.xyz), dot(other, plane.xyz)));
  if (dot(above, 1.0 - gates) > 0.0) {
    vec4 ceilings = occlusionTexel(hole + 2.0);
    gates = max(gates, max(step(ceilings.x, heights) * ceilings.y, step(ceilings.z, heights) * ceilings.w));
  }
  return gates * above;
}

// The opacities of two points on this fragment's line of sight. A cap needs both, and they share the search for holes.
vec2 occlusionOpacities(vec3 point, vec3 other, float layers) {
  // An interpolated layer number can fall a hair short of whole.
  layers = floor(layers + 0.5);
  vec2 screen = (gl_FragCoord.xy - occlusionViewport.xy) / occlusionViewport.zw;
  screen.y = 1.0 - screen.y;
  vec2 widths = vec2(screen.x, screen.y * occlusionTiles.z);
  vec2 opacity = vec2(1.0);
  float noise = 0.0;
#ifndef OCCLUSION_BASIC
  if (occlusionRagged.x > 0.0) noise = occlusionSample(occlusionNoise, widths * occlusionRagged.y - occlusionRagged.zw).r;
  if (occlusionSphere.x > 0.0 && layers > 0.0) {
    opacity = vec2(occlusionSphereOpacity(point, noise), occlusionSphereOpacity(other, noise));
  }
#endif
  float edge = opacity.x;

  if (occlusionTiles.y > 0.0 && layers > 0.0) {
    vec2 tile = clamp(floor(screen * occlusionTiles.xy), vec2(0.0), occlusionTiles.xy - 1.0);
    float next = tile.y * occlusionTiles.x + tile.x;
    for (int i = 0; i < ${LIMITS.holesPerCamera}; i++) {
      vec4 link = occlusionTexel(next); // x, y, radius, and the numbers of the hole and of the next link
      next = floor(link.w / ${LINK_STEP}.0);
      float d = distance(widths, link.xy);
      if (d < link.z) {
        float hole = occlusionTiles.x * occlusionTiles.y + (link.w - next * ${LINK_STEP}.0) * ${HOLE_TEXELS}.0;
        vec4 limits = occlusionTexel(hole + 1.0); // keepBelow, minOpacity, layers, softness
        if (occlusionSharesLayer(limits.z, layers)) {
          vec2 cut = occlusionGates(hole, limits.x, point, other) * (1.0 - occlusionRamp(d, link.z, limits.w, noise));
          opacity = min(opacity, 1.0 - (1.0 - limits.y) * cut);
          edge = min(edge, 1.0 - cut.x);
        }
      }
      if (next == 0.0 || opacity == vec2(0.0)) break;
    }
  }
#ifndef OCCLUSION_BASIC
  occlusionGlow = occlusionGlowColor.rgb * 4.0 * edge * (1.0 - edge);
#endif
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
  float level = occlusionBayer(pixel) + occlusionBayer(pixel * 0.5) * 0.25 + occlusionBayer(pixel * 0.25) * 0.0625;
#ifndef OCCLUSION_BASIC
  // Interleaved gradient noise (Jimenez, 2014).
  float noise = fract(52.9829189 * fract(dot(floor(gl_FragCoord.xy), vec2(0.06711056, 0.00583715))));
  level = floor(fract(mix(level, noise, occlusionDither.x) + occlusionDither.y) * 64.0) / 64.0;
#endif
  return level + 0.5 / 64.0;
}

void occlusionDiscard(float opacity) {
  if (opacity < occlusionThreshold()) discard;
}
`

/**
 * Put before the mask, it leaves out the sphere, the layer test and every look but the default. A GPU skips those
 * anyway, but a software rasteriser runs both sides of each branch.
 */
export const BASIC_ONLY = '#define OCCLUSION_BASIC\n'
