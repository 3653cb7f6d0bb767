/** How a shader turns opacity into pixels. `'blend'` takes two passes in regl, and one in three. */
export const RimStyle = Object.freeze({ dither: 0, coverage: 1, wholeOnly: 2, partialOnly: 3, blend: 4 })

/**
 * Polygon offsets. A cap must beat the floor and a neighbour's touching face, which lie exactly where it does. It also
 * covers `factor` pixels of whatever stands in it, so the larger one is kept for samples, whose depth is less exact.
 * regl rounds both numbers toward 0.
 */
export const CAP_OFFSET = { factor: -1, units: -4 }
export const MULTISAMPLED_CAP_OFFSET = { factor: -2, units: -4 }

/** In pixels. */
const CAP_OVERLAP = 2

/** What the module's own renderers add to `OCCLUSION_GLSL`: the rim styles and the caps. */
export const SURFACE_GLSL = /* glsl */ `
#ifdef OCCLUSION_BASIC
const float occlusionRimStyle = ${RimStyle.dither}.0;
#else
uniform float occlusionRimStyle;
#endif
uniform vec4 occlusionNearPlane;

// Discards the fragment if this rim style draws nothing of it, and otherwise gives its alpha.
float occlusionAlpha(float opacity) {
  float alpha = opacity;
  if (occlusionRimStyle == ${RimStyle.dither}.0) alpha = step(occlusionThreshold(), opacity);
  // Four samples give five levels. Dithering between them hides the bands.
  else if (occlusionRimStyle == ${RimStyle.coverage}.0) alpha = floor(opacity * 4.0 + 1.0 - occlusionThreshold()) / 4.0;
  else if (occlusionRimStyle == ${RimStyle.wholeOnly}.0) alpha = step(1.0, opacity);
  else if (occlusionRimStyle == ${RimStyle.partialOnly}.0 && opacity >= 1.0) alpha = 0.0;
  if (alpha <= 0.0) discard;
  return alpha;
}

// The same for a back face, which shows only where the line of sight entered the solid through a cut. The entry is
// taken at the solid's bounds, which is exact for a box. toEye is a viewport width long, and local, localToEye, low
// and high are in the solid's own space.
float occlusionCapAlpha(vec3 point, vec3 toEye, vec3 local, vec3 localToEye, vec3 low, vec3 high, float layers) {
  vec3 gaps = abs(mix(low, high, step(0.0, localToEye)) - clamp(local, low, high)) / max(abs(localToEye), 1e-20);
  float toNearPlane = -(dot(occlusionNearPlane.xyz, point) + occlusionNearPlane.w) / dot(occlusionNearPlane.xyz, toEye);
  // Where the gate's edge crosses a joint, rounding could let both tiles leave a pixel out. An overlap closes that.
  float overlap = ${CAP_OVERLAP}.0 / occlusionViewport.z;
  vec3 entry = point + toEye * min(min(gaps.x, min(gaps.y, gaps.z)) + overlap, toNearPlane);
  vec2 opacity = occlusionOpacities(point, entry, layers);
  bool isEntryDrawn = occlusionRimStyle == ${RimStyle.dither}.0 ? opacity.y >= occlusionThreshold() : opacity.y >= opacity.x;
  if (isEntryDrawn) discard;
  return occlusionAlpha(opacity.x);
}
`
