// The rim styles and the caps as shader text, in the subset that `opacity-shader.ts` describes. It comes after that
// text, and also needs `float occlusionRimStyle` and `vec4 occlusionNearPlane`.

/** How a shader turns opacity into pixels. `'blend'` takes two passes in regl, and one in three. */
export const RimStyle = Object.freeze({ dither: 0, coverage: 1, wholeOnly: 2, partialOnly: 3, blend: 4 })

/** In place of a cap's layers: it is a backdrop, which shows nothing but paint. */
export const BACKDROP_LAYERS = -1

/** In pixels. */
const CAP_OVERLAP = 2

export const SURFACE_SHADER = /* glsl */ `
// Discards the fragment if this rim style draws nothing of it, and otherwise gives its alpha.
float occlusionAlpha(float opacity) {
  float alpha = opacity;
  if (occlusionRimStyle == ${RimStyle.dither}.0) { alpha = step(occlusionThreshold(), opacity); }
  // Four samples give five levels. Dithering between them hides the bands.
  else if (occlusionRimStyle == ${RimStyle.coverage}.0) { alpha = floor(opacity * 4.0 + 1.0 - occlusionThreshold()) / 4.0; }
  else if (occlusionRimStyle == ${RimStyle.wholeOnly}.0) { alpha = step(1.0, opacity); }
  else if (occlusionRimStyle == ${RimStyle.partialOnly}.0 && opacity >= 1.0) { alpha = 0.0; }
  if (alpha <= 0.0) { discard; }
  return alpha;
}

// The opacity of a back face, which shows only where the line of sight entered the solid through a cut. The entry is
// taken at the solid's bounds, which is exact for a box. toEye is a viewport width long, and local, localToEye, low
// and high are in the solid's own space.
float occlusionCapOpacity(vec3 point, vec3 toEye, vec3 local, vec3 localToEye, vec3 low, vec3 high, float layers) {
  vec3 gaps = abs(mix(low, high, step(vec3(0.0), localToEye)) - clamp(local, low, high)) / max(abs(localToEye), vec3(1e-20));
  float toNearPlane = -(dot(occlusionNearPlane.xyz, point) + occlusionNearPlane.w) / dot(occlusionNearPlane.xyz, toEye);
  // Where the gate's edge crosses a joint, rounding could let both tiles leave a pixel out. An overlap closes that.
  float overlap = ${CAP_OVERLAP}.0 / occlusionViewport.z;
  vec3 entry = point + toEye * min(min(gaps.x, min(gaps.y, gaps.z)) + overlap, toNearPlane);
  bool isBackdrop = layers < ${BACKDROP_LAYERS / 2};
  if (isBackdrop) { entry = point; }
  vec2 opacity = occlusionOpacities(point, entry, abs(layers));
  if (isBackdrop) {
    opacity = vec2(occlusionPaint.a, -1.0);
    occlusionPaint.a = 1.0;
  }
  float enough = opacity.x;
  if (occlusionRimStyle == ${RimStyle.dither}.0) { enough = occlusionThreshold(); }
  if (opacity.y >= enough) { return 0.0; }
  return opacity.x;
}
`
