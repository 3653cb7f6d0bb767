// Decides what a gate lets a hole cut, on the GPU. `gate-rule.ts` has the same rule for the CPU.
import type { CutShader } from '../../mask/cutter'
import { BENT_MARK } from '../../mask/hole-texture'

export const GATE_SHADER: CutShader = {
  inHole: 'occlusionGateCut',
  functions: /* glsl */ `
// For each of two points, 1 if it is on the side that the plane faces, or no further behind it than its slack.
vec2 occlusionBeyond(vec4 plane, vec3 point, vec3 other, vec2 slack) {
  return step(plane.ww - slack, vec2(dot(point, plane.xyz), dot(other, plane.xyz)));
}

// How strongly the hole at this texel may cut each of two points: 0 not at all, 1 fully.
vec3 occlusionGateCut(float hole, vec4 limits, vec3 point, vec3 other) {
  vec2 heights = vec2(dot(point, occlusionUp.xyz), dot(other, occlusionUp.xyz));
  vec2 above = step(limits.xx, heights);
  vec2 lean = (heights - limits.xx) * occlusionLeafy;
  vec2 gates = occlusionBeyond(occlusionTexel(hole), point, other, lean);
  if (fract(limits.z / ${2 * BENT_MARK}.0) >= 0.5) {
    gates *= occlusionBeyond(occlusionTexel(hole + 3.0), point, other, lean);
    above *= occlusionBeyond(occlusionTexel(hole + 4.0), point, other, vec2(0.0));
  }
  if (dot(above, 1.0 - gates) > 0.0) {
    vec4 ceilings = occlusionTexel(hole + 2.0);
    gates = max(gates, max(step(ceilings.xx, heights) * ceilings.y, step(ceilings.zz, heights) * ceilings.w));
  }
  return vec3(gates * above, 0.0);
}
`,
}
