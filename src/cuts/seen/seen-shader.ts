// Decides what `cut: 'seen'` cuts, on the GPU. It uses the language subset that `opacity-shader.ts` describes.
// `seen-cut.ts` has the same rule for the CPU, and explains the method.
import type { CutShader } from '../../mask/cutter'
import { OWN_TEXEL } from '../../mask/hole-texture'
import { float } from '../../mask/to-wgsl'
import {
  BODY_CORE,
  BODY_FLARE,
  BODY_RIM,
  DEPTH_STEP,
  EDGE_END,
  EDGE_START,
  FLOOR_STEEPNESS,
  FLOOR_STEPS,
  JUTTING,
  LAST_STRIDE,
  LEAVING,
  MOST_JUTTING,
  MOST_LEAVING,
  MOST_STEPS,
  MOST_TAPER,
  OUTERMOST,
  SHORTEST_STEP,
  SPARED_END,
  SPARED_START,
  TAPER,
  TOP_STEEPNESS,
  TOP_STEPS,
} from './seen-volume'

/** The line along a cut starts this far outside the seen space, in cells. */
const LINE_START = -0.6

const FUNCTIONS = /* glsl */ `
vec2 occlusionShare(vec2 value, float low, float high) {
  return clamp((value - low) / (high - low), vec2(0.0), vec2(1.0));
}

vec3 occlusionTurned(vec4 turn, vec3 way) {
  return way + 2.0 * cross(turn.xyz, cross(turn.xyz, way) + turn.w * way);
}

// The cut that shows the body, at two stops along the ray. body holds the feet and the radius.
vec2 occlusionBodyCut(vec3 through, vec3 direction, vec2 stops, vec4 body, float height) {
  float end = min(body.w, height * 0.5);
  vec3 toEnd = body.xyz + vec3(0.0, 0.0, end) - through;
  float nearest = (dot(toEnd, direction) * direction.z - toEnd.z) / max(1.0 - direction.z * direction.z, 1e-6);
  float rise = max(0.0, min(height - 2.0 * end, nearest));
  vec2 spared = (1.0 - step(vec2(toEnd.z), stops * direction.z)) * ${float(BODY_CORE)} * end;
  toEnd.z += rise;
  float ahead = dot(toEnd, direction);
  float aside = length(toEnd - ahead * direction) / body.w - ${float(BODY_FLARE)} * min(1.0, rise / end);
  return step(stops, ahead - spared) * (1.0 - occlusionShare(vec2(aside), ${float(BODY_CORE)}, ${float(BODY_RIM)}));
}

// The depth at a place, the same seen from above, its height over the floor, and how fast the depth changes there.
vec4 occlusionSeenSample(vec3 place, vec2 heading, vec2 cells, vec4 grid) {
  vec2 cell = clamp(floor(place.xy / grid.z), vec2(0.0), cells - 1.0);
  vec2 part = place.xy / grid.z - cell;
  vec4 weights = vec4(1.0 - part.x, part.x, 1.0 - part.x, part.x) * vec4(1.0 - part.yy, part.yy);
  vec4 nodes = occlusionTexel(grid.w + cell.y * cells.x + cell.x);
  vec4 withoutTop = floor(nodes * ${float(1 / TOP_STEPS)});
  vec4 depthSteps = floor(withoutTop * ${1 / FLOOR_STEPS});
  vec4 depths = depthSteps * ${float(DEPTH_STEP)} + ${float(OUTERMOST)};
  vec4 overFloor = place.z - (withoutTop - depthSteps * ${float(FLOOR_STEPS)}) * grid.y;
  vec4 underTop = (nodes - withoutTop * ${float(TOP_STEPS)}) * 2.0 * grid.y - place.z;
  vec4 inSlab = min(underTop * ${float(TOP_STEEPNESS)}, overFloor * ${float(FLOOR_STEEPNESS)} + ${float(SPARED_END)});
  vec2 slope = (depths.yz + depths.w - depths.x - depths.zy) * 0.5;
  float leaving = clamp(-${float(LEAVING)} * dot(slope, heading), 0.0, ${float(MOST_LEAVING)});
  vec4 jutting = clamp(overFloor * ${float(JUTTING)}, vec4(0.0), vec4(${float(MOST_JUTTING)}));
  return vec4(dot(weights, min(depths + leaving - jutting, inSlab)), dot(weights, depths), dot(weights, overFloor), dot(slope, slope));
}

// How strongly the seen space of the hole at this texel cuts a point and another before it on the same view ray, and
// how strongly the line along the cut lights the first.
vec3 occlusionSeenCut(float hole, vec4 limits, vec3 point, vec3 other) {
  // The texels at which the space's header and cells start.
  vec4 own = occlusionTexel(hole + ${OWN_TEXEL}.0);
  // The eye and the cells to a unit; the box; the body's height, the height step, the spacing and the share.
  vec4 origin = occlusionTexel(own.x);
  vec4 box = occlusionTexel(own.x + 1.0);
  vec4 sizes = occlusionTexel(own.x + 3.0);
  vec4 grid = vec4(sizes.xyz, own.y);
  vec4 turn = occlusionTexel(own.x + 4.0);
  vec3 north = cross(occlusionUp.xyz, occlusionEast.xyz);
  vec3 turned = vec3(dot(point, occlusionEast.xyz), dot(point, north), dot(point, occlusionUp.xyz));
  vec3 through = origin.xyz + occlusionTurned(turn, turned) * origin.w;
  vec3 direction = normalize(occlusionTurned(turn, occlusionForward.xyz + turned * occlusionForward.w)) + 1e-12;
  vec3 toLow = (vec3(0.0, 0.0, box.z) - through) / direction;
  vec3 toHigh = (box.xyw - through) / direction;
  vec3 enter = min(toLow, toHigh);
  vec3 leave = max(toLow, toHigh);
  float t = max(enter.x, max(enter.y, enter.z));
  if (occlusionForward.w > 0.0) { t = max(t, -length(turned) * origin.w); }
  float end = min(leave.x, min(leave.y, leave.z));

  vec2 stops = vec2(0.0, -distance(point, other) * origin.w);
  vec2 before = vec2(${float(OUTERMOST)});
  vec2 after = before;
  float steepness = 0.0;
  if (end > max(t, stops.y)) {
    float perCell = 1.0 / max(length(direction.xy), 0.001);
    vec2 cells = floor(box.xy / grid.z + 0.5);
    for (float i = 0.0; i < occlusionBound(${MOST_STEPS}.0); i += 1.0) {
      vec4 here = occlusionSeenSample(through + t * direction, direction.xy * perCell, cells, grid);
      float taper = clamp(here.z * ${float(TAPER)}, 0.0, ${float(MOST_TAPER)});
      vec2 isBefore = step(vec2(t), stops);
      before = max(before, here.x - (1.0 - isBefore) * 1000.0);
      vec2 deeper = max(after, min(here.x, here.y - taper) - isBefore * 1000.0);
      if (deeper.x > after.x) { steepness = here.w; }
      after = deeper;
      vec2 decided = max(before - ${float(SPARED_END)}, after - ${float(EDGE_END)});
      if (min(decided.x, decided.y) >= 0.0 || t >= end) { break; }
      float catchUp = (end - t) * i / (${LAST_STRIDE}.0 * max(1.0, ${LAST_STRIDE + 1}.0 - i));
      float stride = max(max(${float(SHORTEST_STEP)}, catchUp), (${float(EDGE_END / 2)} - here.y) * perCell);
      if (here.z > 0.05 && direction.z < 0.0) { stride = min(stride, here.z / -direction.z); }
      vec2 nextStops = stops + step(stops, vec2(t)) * 1e9;
      t = min(min(t + stride, end), min(nextStops.x, nextStops.y));
    }
  }
  vec2 isFirst = 1.0 - occlusionShare(before, ${float(SPARED_START)}, ${float(SPARED_END)});
  vec2 cut = isFirst * occlusionShare(after, ${float(EDGE_START)}, ${float(EDGE_END)});
  vec2 isNear = occlusionShare(vec2(before.x, after.x), ${float(LINE_START)}, ${float(EDGE_START)});
  // Where a whole room dissolves at once there is no edge, and it would all light up.
  float isEdge = min(1.0, 4.0 * steepness);
  vec2 forBody = occlusionBodyCut(through, direction, stops, occlusionTexel(own.x + 2.0), grid.x);
  vec3 seen = vec3(max(cut, forBody), isEdge * (1.0 - isNear.x) * isNear.y * (1.0 - cut.x));
  if (sizes.w < 1.0) { seen = mix(occlusionGateCut(hole, limits, point, other), seen, sizes.w); }
  return seen;
}
`

export const SEEN_SHADER: CutShader = {
  leftOutBy: 'OCCLUSION_WITHOUT_SEEN',
  functions: FUNCTIONS,
  inHole: 'occlusionSeenCut',
}
