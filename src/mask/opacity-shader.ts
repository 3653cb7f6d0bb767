// The opacity rule as shader text. `opacity.ts` is its twin, and a browser test holds the two together.
//
// The text is GLSL ES 1.00 and 3.00 as it stands, and `to-wgsl.ts` renames it into WGSL. So it keeps to what the three
// languages share:
// - Functions and constants only, with the types float, int, bool, vec2, vec3 and vec4. No overloads, `out` parameters,
//   arrays, structs or preprocessor lines.
// - One variable a declaration, always with a value. Parameters are never assigned to, and nor is `v.xy`, though `v.x` is.
// - Braces after every `if`, `else` and `for`. No `?:`. Brackets wherever `&&` meets `||`.
// - Loops have constant bounds. One whose counter enters a sum counts in floats, since an int is `mediump` on a phone.
// - `min`, `max`, `clamp`, `step` and `smoothstep` take arguments of one type: `step(vec2(edge), v)`. Only scalars are
//   compared. There is no `mod`, and `atan` takes two arguments.
// - No name that WGSL reserves, such as `target`, `from`, `of`, `set`, `filter`, `ref`, `pass`, `final` or `shared`.
//
// Besides the uniforms of `uniforms.ts`, each language's wrapper gives it:
//   vec2 occlusionPixel()              this fragment's centre, in pixels, with y running up
//   vec4 occlusionTexel(float index)   a texel of the hole texture, counted row by row
//   float occlusionNoiseAt(vec2 uv)
//   vec3 occlusionGlow                 a variable, for the light to add to the surface
//   bool occlusionIsBasic              a constant: see `BASIC_ONLY`
//   bool occlusionLacksSeen, occlusionLacksGates   two more: see `WITHOUT_SEEN` and `WITHOUT_GATES`
import { LIMITS } from '../input/limits'
import { BENT_MARK, HOLE_TEXELS, LINK_STEP, SEEN_MARK } from './hole-texture'
import { SEEN_SHADER } from './seen-shader'

/** The light along the edge of what `cut: 'seen'` takes away. A `glow` takes its place. */
const CUT_LINE_COLOR = 'vec3(0.42, 0.37, 0.27)'

export const OPACITY_SHADER = /* glsl */ `
// A ragged rim moves within the soft band, so the core stays clear and the hole stays inside its radius.
float occlusionRamp(float d, float radius, float softness, float noise) {
  if (d >= radius) { return 1.0; }
  float ramp = 1.0 - (radius - d) / max(radius * softness, 1e-20);
  if (!occlusionIsBasic) { ramp = (ramp - noise * occlusionRagged.x) / max(1.0 - occlusionRagged.x, 0.001); }
  return clamp(ramp, 0.0, 1.0);
}

float occlusionSphereOpacity(vec3 point, float noise) {
  float d = length(point);
  if (d < occlusionSphere.z || d > occlusionSphere.w) { return 1.0; }
  return occlusionRamp(d, occlusionSphere.x, occlusionSphere.y, noise);
}

// The four lowest bits of a whole number, since GLSL ES 1.00 has no bitwise and.
vec4 occlusionBits(float number) {
  return step(vec4(0.5), fract(number * vec4(0.5, 0.25, 0.125, 0.0625)));
}

bool occlusionSharesLayer(float a, float b) {
  return dot(occlusionBits(a), occlusionBits(b)) + dot(occlusionBits(a / 16.0), occlusionBits(b / 16.0)) > 0.0;
}

// For each of two points, 1 if it is on the side that the plane faces.
vec2 occlusionBeyond(vec4 plane, vec3 point, vec3 other) {
  return step(plane.ww, vec2(dot(point, plane.xyz), dot(other, plane.xyz)));
}

// How strongly the hole at this texel may cut each of two points: 0 not at all, 1 fully.
vec2 occlusionGates(float hole, vec4 limits, vec3 point, vec3 other) {
  vec2 heights = vec2(dot(point, occlusionUp.xyz), dot(other, occlusionUp.xyz));
  vec2 above = step(limits.xx, heights);
  vec2 gates = occlusionBeyond(occlusionTexel(hole), point, other);
  if (limits.z >= ${BENT_MARK}.0) {
    gates *= occlusionBeyond(occlusionTexel(hole + 3.0), point, other);
    above *= occlusionBeyond(occlusionTexel(hole + 4.0), point, other);
  }
  if (dot(above, 1.0 - gates) > 0.0) {
    vec4 ceilings = occlusionTexel(hole + 2.0);
    gates = max(gates, max(step(ceilings.xx, heights) * ceilings.y, step(ceilings.zz, heights) * ceilings.w));
  }
  return gates * above;
}

${SEEN_SHADER}
// The opacities of two points on this fragment's line of sight. A cap needs both, and they share the search for holes.
vec2 occlusionOpacities(vec3 point, vec3 other, float roughLayers) {
  // An interpolated layer number can fall a hair short of whole.
  float layers = floor(roughLayers + 0.5);
  vec2 screen = (occlusionPixel() - occlusionViewport.xy) / occlusionViewport.zw;
  screen.y = 1.0 - screen.y;
  vec2 widths = vec2(screen.x, screen.y * occlusionTiles.z);
  vec2 opacity = vec2(1.0);
  float noise = 0.0;
  if (!occlusionIsBasic) {
    if (occlusionRagged.x > 0.0) { noise = occlusionNoiseAt(widths * occlusionRagged.y - occlusionRagged.zw); }
    if (occlusionSphere.x > 0.0 && layers > 0.0) {
      opacity = vec2(occlusionSphereOpacity(point, noise), occlusionSphereOpacity(other, noise));
    }
  }
  float edge = opacity.x;
  float cutLine = 0.0;

  if (occlusionTiles.y > 0.0 && layers > 0.0) {
    vec2 tile = clamp(floor(screen * occlusionTiles.xy), vec2(0.0), occlusionTiles.xy - 1.0);
    float next = tile.y * occlusionTiles.x + tile.x;
    for (int i = 0; i < ${LIMITS.holesPerCamera}; i++) {
      // x, y, radius, and the numbers of the hole and of the next link
      vec4 link = occlusionTexel(next);
      next = floor(link.w / ${LINK_STEP}.0);
      float d = distance(widths, link.xy);
      if (d < link.z) {
        float hole = occlusionTiles.x * occlusionTiles.y + (link.w - next * ${LINK_STEP}.0) * ${HOLE_TEXELS}.0;
        // keepBelow, minOpacity, layers, softness
        vec4 limits = occlusionTexel(hole + 1.0);
        if (occlusionIsBasic || occlusionSharesLayer(limits.z, layers)) {
          float inCircle = 1.0 - occlusionRamp(d, link.z, limits.w, noise);
          vec2 cut = vec2(0.0);
          if (occlusionLacksSeen || (!occlusionLacksGates && limits.z < ${SEEN_MARK}.0)) {
            cut = occlusionGates(hole, limits, point, other) * inCircle;
          } else {
            vec3 seen = occlusionSeenCut(hole, point, other) * inCircle;
            cut = seen.xy;
            cutLine = max(cutLine, seen.z);
          }
          opacity = min(opacity, 1.0 - (1.0 - limits.y) * cut);
          edge = min(edge, 1.0 - cut.x);
        }
      }
      if (next == 0.0 || max(opacity.x, opacity.y) == 0.0) { break; }
    }
  }
  if (!occlusionLacksSeen) { occlusionGlow = ${CUT_LINE_COLOR} * cutLine * occlusionGlowColor.a; }
  if (!occlusionIsBasic) { occlusionGlow += occlusionGlowColor.rgb * 4.0 * edge * (1.0 - edge); }
  return opacity;
}

float occlusionBayer(vec2 pixel) {
  vec2 whole = floor(pixel);
  return fract(whole.x * 0.5 + whole.y * whole.y * 0.75);
}

// A pixel is dropped when its opacity is below this. It is never 0 or 1, and is the same for every surface.
float occlusionThreshold() {
  vec2 pixel = floor(occlusionPixel());
  vec2 cell = fract(pixel / 8.0) * 8.0;
  float level = occlusionBayer(cell) + occlusionBayer(cell * 0.5) * 0.25 + occlusionBayer(cell * 0.25) * 0.0625;
  if (!occlusionIsBasic) {
    // Interleaved gradient noise (Jimenez, 2014).
    float noise = fract(52.9829189 * fract(dot(pixel, vec2(0.06711056, 0.00583715))));
    level = floor(fract(mix(level, noise, occlusionDither.x) + occlusionDither.y) * 64.0) / 64.0;
  }
  return level + 0.5 / 64.0;
}
`
