// The light on painted caps, for a back end whose own lighting the mask cannot call. It is a run of texels that comes
// second in the block of the cut that paints: one for ambient and directional light, with the number of lamps, and two
// for each lamp.

export const MOST_LAMPS = 6
export const LIGHT_TEXELS = 1 + 2 * MOST_LAMPS

/**
 * Writes linear light as it falls on a level surface, where 1 shows a colour as it is: red, green, blue and the number of
 * lamps, and then for each its place from the eye and its range or 0, and its colour and its decay. The lamps near `focus` matter most.
 */
export type LightSource = (out: Float32Array, eye: Float64Array, focus: Float64Array) => void

/** This uses the language subset that `opacity-shader.ts` describes. Lamps fall off as in three.js. */
export const PAINT_LIGHT_SHADER = /* glsl */ `
vec3 occlusionPaintLight() {
  vec4 general = occlusionTexel(occlusionTiles.w);
  vec3 light = general.rgb;
  for (float i = 0.0; i < occlusionBound(${MOST_LAMPS}.0); i += 1.0) {
    if (i >= general.w) { break; }
    vec4 place = occlusionTexel(occlusionTiles.w + 1.0 + 2.0 * i);
    vec4 color = occlusionTexel(occlusionTiles.w + 2.0 + 2.0 * i);
    vec3 toLamp = place.xyz - occlusionPaintPoint;
    float far = max(length(toLamp), 1e-6);
    float left = max(0.0, 1.0 - pow(min(far / max(place.w, 1e-6), 1.0), 4.0) * sign(place.w));
    light += color.rgb * (max(0.0, dot(toLamp, occlusionUp.xyz)) / far * left * left / max(pow(far, color.w), 0.01));
  }
  return light;
}
`
