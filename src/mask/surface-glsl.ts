import { RimStyle, SURFACE_SHADER } from './surface-shader'

export { RimStyle }

/**
 * Polygon offsets. A cap must win the depth test against the floor and a neighbour's touching face, which lie exactly
 * where it does. It also covers `factor` pixels of whatever stands in it, so the larger offset is used only with
 * multisampling, whose depth is less exact. regl rounds both numbers toward 0.
 */
export const CAP_OFFSET = { factor: -1, units: -4 }
export const MULTISAMPLED_CAP_OFFSET = { factor: -2, units: -4 }

/** What the module's own renderers add to `OCCLUSION_GLSL`: the rim styles and the caps. */
export const SURFACE_GLSL = /* glsl */ `
#ifdef OCCLUSION_BASIC
const float occlusionRimStyle = ${RimStyle.dither}.0;
#else
uniform float occlusionRimStyle;
#endif
uniform vec4 occlusionNearPlane;
${SURFACE_SHADER}`
