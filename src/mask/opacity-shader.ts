// The opacity rule for the GPU. `opacity.ts` has the same rule for the CPU, and a browser test compares them.
//
// The text is GLSL ES 1.00 and 3.00 as it stands, and `to-wgsl.ts` renames it into WGSL. So it keeps to what the three
// languages share:
// - Functions and constants only, with the types float, int, bool, vec2, vec3 and vec4. No overloads, `out` parameters,
//   arrays, structs or preprocessor lines.
// - One variable a declaration, always with a value. Parameters are never assigned to, and nor is `v.xy`, though `v.x` is.
// - Braces after every `if`, `else` and `for`. No `?:`. Brackets wherever `&&` meets `||`.
// - A loop starts on a line of its own, counts in floats, since an int is `mediump` on a phone, and runs to
//   `occlusionBound` of a constant.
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
import { LIMITS } from '../input/limits'
import type { CutShader } from './cutter'
import { CUTTER_MARK, HOLE_TEXELS, LINK_STEP } from './hole-texture'
import { FOLIAGE_MARK } from './layout'

/** As a share of the soft band. The most ragged rim is a hard edge, and its glow covers this much outside it. */
const NARROWEST_GLOW = 0.25

/** The colour of the line along a cut's edge, for a cut that draws one. The `glow` option replaces it. */
const CUT_LINE_COLOR = 'vec3(0.42, 0.37, 0.27)'

/** Joins one piece of shader text from each wanted cut. */
export type JoinCuts = (pieceOf: (cut: CutShader, number: number) => string | undefined) => string

const inHole = ({ inHole }: CutShader, number: number) =>
  inHole && `if (cutter == ${number}.0) { cut = ${inHole}(hole, limits, point, other); }`

const onScreen = ({ onScreen }: CutShader) =>
  onScreen &&
  `if (occlusionTiles.w > 0.0) { opacity = min(opacity, 1.0 - ${onScreen}(occlusionTiles.w - 1.0, point, other, layers, inHole)); }`

export const composeOpacityShader = (join: JoinCuts) => /* glsl */ `
// What a cut paints over this pixel: an sRGB colour and the share that it covers, and where it lies, from the eye.
vec4 occlusionPaint = vec4(0.0);
vec3 occlusionPaintPoint = vec3(0.0);
// The share of this surface's light that a closed room takes away.
float occlusionDarkness = 0.0;
// 1 on foliage, and otherwise 0.
float occlusionLeafy = 0.0;

// Hides a constant from the compiler. Direct3D's compiler would try to unroll a loop with a constant bound.
float occlusionBound(float count) {
  return count + min(occlusionTiles.y, 0.0);
}

// The factor by which that darkness multiplies an sRGB colour.
float occlusionDimming() {
  return pow(max(1.0 - occlusionDarkness, 1e-9), 1.0 / 2.2);
}

// The colour to draw, given the surface's own in sRGB. Call it after the opacity has been found.
vec3 occlusionShade(vec3 color) {
  return mix(color * occlusionDimming(), occlusionPaint.rgb, occlusionPaint.a);
}

// Returns the ramps for the opacity and for the glow. A ragged rim moves within the soft band, so the core stays clear
// and the hole stays inside its radius.
vec2 occlusionRamp(float d, float radius, float softness, float noise) {
  if (d >= radius) { return vec2(1.0); }
  vec2 ramp = vec2(1.0 - (radius - d) / max(radius * softness, 1e-20));
  if (!occlusionIsBasic) {
    ramp = (ramp - noise * occlusionRagged.x) / max(vec2(1.0 - occlusionRagged.x), vec2(0.001, ${NARROWEST_GLOW}));
  }
  return clamp(ramp, vec2(0.0), vec2(1.0));
}

vec2 occlusionSphereRamp(vec3 point, float noise) {
  float d = length(point);
  if (d < occlusionSphere.z || d > occlusionSphere.w) { return vec2(1.0); }
  return occlusionRamp(d, occlusionSphere.x, occlusionSphere.y, noise);
}

// The four lowest bits of a whole number, since GLSL ES 1.00 has no bitwise and.
vec4 occlusionBits(float number) {
  return step(vec4(0.5), fract(number * vec4(0.5, 0.25, 0.125, 0.0625)));
}

bool occlusionSharesLayer(float a, float b) {
  return dot(occlusionBits(a), occlusionBits(b)) + dot(occlusionBits(a / 16.0), occlusionBits(b / 16.0)) > 0.0;
}

${join((cut) => cut.functions)}
// The opacities of two points on this fragment's line of sight. A cap needs both, and they share the search for holes.
vec2 occlusionOpacities(vec3 point, vec3 other, float roughLayers) {
  // An interpolated layer number can be slightly less than the integer.
  float layers = floor(roughLayers + 0.5);
  occlusionLeafy = step(${FOLIAGE_MARK}.0, layers);
  vec2 screen = (occlusionPixel() - occlusionViewport.xy) / occlusionViewport.zw;
  screen.y = 1.0 - screen.y;
  vec2 widths = vec2(screen.x, screen.y * occlusionTiles.z);
  vec2 opacity = vec2(1.0);
  float noise = 0.0;
  float edge = 1.0;
  if (!occlusionIsBasic) {
    if (occlusionRagged.x > 0.0) { noise = occlusionNoiseAt(widths * occlusionRagged.y - occlusionRagged.zw); }
    if (occlusionSphere.x > 0.0 && layers > 0.0) {
      vec2 ramp = occlusionSphereRamp(point, noise);
      opacity = vec2(ramp.x, occlusionSphereRamp(other, noise).x);
      edge = ramp.y;
    }
  }
  float cutLine = 0.0;
  float inHole = 0.0;

  if (occlusionTiles.y > 0.0 && layers > 0.0) {
    vec2 tile = clamp(floor(screen * occlusionTiles.xy), vec2(0.0), occlusionTiles.xy - 1.0);
    float next = tile.y * occlusionTiles.x + tile.x;
    for (float i = 0.0; i < occlusionBound(${LIMITS.holesPerCamera}.0); i += 1.0) {
      // x, y, radius, and the numbers of the hole and of the next link
      vec4 link = occlusionTexel(next);
      next = floor(link.w / ${LINK_STEP}.0);
      float d = distance(widths, link.xy);
      if (d < link.z) {
        float hole = occlusionTiles.x * occlusionTiles.y + (link.w - next * ${LINK_STEP}.0) * ${HOLE_TEXELS}.0;
        // keepBelow, minOpacity, layers, softness
        vec4 limits = occlusionTexel(hole + 1.0);
        if (occlusionIsBasic || occlusionSharesLayer(limits.z, layers)) {
          vec2 inCircle = 1.0 - occlusionRamp(d, link.z, limits.w, noise);
          float cutter = floor(limits.z / ${CUTTER_MARK}.0);
          vec3 cut = vec3(0.0);
${join(inHole)}
          edge = min(edge, 1.0 - cut.x * inCircle.y);
          cut *= inCircle.x;
          opacity = min(opacity, 1.0 - (1.0 - limits.y) * cut.xy);
          cutLine = max(cutLine, cut.z);
          inHole = max(inHole, inCircle.x);
        }
      }
      if (next == 0.0 || max(opacity.x, opacity.y) == 0.0) { break; }
    }
  }
${join(onScreen)}
  occlusionGlow = ${CUT_LINE_COLOR} * cutLine * occlusionGlowColor.a;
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
