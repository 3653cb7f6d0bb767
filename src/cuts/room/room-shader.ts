// What the cutaways take away and what they paint, as shader text. `room-rule.ts` is its twin, but for the caps.
import { LIMITS } from '../../input/limits'
import type { CutShader } from '../../mask/cutter'
import { float } from '../../mask/to-wgsl'
import {
  AIR,
  BUILDING,
  CAP,
  CELL_TEXELS,
  CELLS_TEXEL,
  type Field,
  HEAD_LEVEL,
  HEADER_TEXELS,
  HEIGHTS_TEXEL,
  LID,
  LIMIT_PLACE,
  LOWERED,
  NO_LIMIT,
  OFF_SURFACE,
  OPEN,
  TONE_TEXEL,
  WALL_BAND,
  WALL_MARGIN,
} from './cutaway/texels'
import { ALL_OF_IT, ORTHOGRAPHIC_REACH } from './room-rule'

/** In sRGB. The walls of a room with a lid are a little lighter than the lid, so that its shape can be read. */
const LID_COLOR = 'vec3(0.1, 0.1, 0.125)'
const LIDDED_WALL_COLOR = 'vec3(0.17, 0.17, 0.205)'
/** One over the width of a painted edge, in steps of the lattice. */
const SHARPNESS = 12

/** The text that reads a field from the corners of a cell, with the weights that `occlusionRoomWeights` gave. */
const read = ({ firstBit, levels, range }: Field, corners = 'zones') =>
  `(dot(fract(floor(${corners} / ${2 ** firstBit}.0) / ${levels}.0), weights) * ${float((2 * range * levels) / (levels - 1))} - ${float(range)})`

export const ROOM_SHADER: CutShader = {
  leftOutBy: 'OCCLUSION_WITHOUT_ROOMS',
  onScreen: 'occlusionRoomCut',
  functions: /* glsl */ `
// Where the texels of the cell at a place start. Off the lattice that is the first cell, which is outside everything.
float occlusionRoomCell(vec4 cells, vec2 place) {
  vec2 cell = floor(place);
  vec2 isOn = step(vec2(0.0), cell) * step(cell, cells.xy - 1.0);
  return cells.z + isOn.x * isOn.y * (cell.y * cells.x + cell.x) * ${CELL_TEXELS}.0;
}

// How much each corner of a cell counts at a place within it.
vec4 occlusionRoomWeights(vec2 within) {
  vec4 sides = vec4(1.0 - within, within);
  return sides.xzxz * sides.yyww;
}

// The details of the quarter of a cell that a place is in.
float occlusionRoomDetails(float cell, vec2 place) {
  return dot(occlusionTexel(cell + 1.0), occlusionRoomWeights(step(vec2(0.5), fract(place))));
}

// Where a line of sight has a height.
vec2 occlusionRoomAt(vec3 point, vec3 ray, float height) {
  return point.xy - ray.xy * ((point.z - height) / min(ray.z, -1e-6));
}

float occlusionRoomOpen(vec4 cells, vec2 place) {
  vec4 weights = occlusionRoomWeights(fract(place));
  return ${read(OPEN, 'occlusionTexel(occlusionRoomCell(cells, place))')};
}

float occlusionRoomStrength(vec4 cells, vec4 heights, vec3 point, vec3 ray) {
  if (point.z <= heights.x) { return 0.0; }
  float cell = occlusionRoomCell(cells, point.xy);
  vec4 zones = occlusionTexel(cell);
  vec4 weights = occlusionRoomWeights(fract(point.xy));
  if (${read(BUILDING)} > 0.0) {
    if (point.z > heights.z && (cells.w > 0.0 || ${read(OPEN)} > 0.0)) { return 1.0; }
    if (occlusionLeafy * point.z > ${float(HEAD_LEVEL)} * heights.y) { return 1.0; }
    float lowered = step(0.0, ${read(LOWERED)});
    if (${read(AIR)} < mix(${float(WALL_BAND)}, ${float(WALL_MARGIN)}, lowered)) {
      if (lowered > 0.0) { return 1.0; }
    } else if (point.z > heights.y) {
      float limit = floor(occlusionRoomDetails(cell, point.xy) / ${LIMIT_PLACE}.0) / ${NO_LIMIT}.0;
      if (limit < 0.99 && point.z > mix(heights.y, heights.z, limit)) { return 1.0; }
    }
    if (point.z <= heights.z) { return 0.0; }
  }
  if (ray.z >= 0.0) { return 0.0; }
  float overFloor = occlusionRoomOpen(cells, occlusionRoomAt(point, ray, 0.0));
  float overHead = occlusionRoomOpen(cells, occlusionRoomAt(point, ray, min(point.z, ${float(HEAD_LEVEL)} * heights.y)));
  return min(1.0, 1.0 + max(overFloor, overHead) / ${float(OPEN.range)});
}

// How much of a pixel a cap and a lid cover at a place, with the cap either that of the stubs, for 1, or of the tops.
vec2 occlusionRoomCover(vec4 cells, vec2 place, float ofStubs) {
  float cell = occlusionRoomCell(cells, place);
  vec4 zones = occlusionTexel(cell);
  vec4 weights = occlusionRoomWeights(fract(place));
  float lid = ${read(LID)};
  float toStub = min(${read(LOWERED)}, mix(${float(WALL_BAND)}, ${float(WALL_MARGIN)}, ofStubs) - ${read(AIR)});
  float cap = min(${read(BUILDING)}, toStub * (2.0 * ofStubs - 1.0));
  if (cap > -0.1) {
    vec4 corners = occlusionRoomDetails(cell, place) / vec4(1.0, ${CAP.levels}.0, ${CAP.levels ** 2}.0, ${CAP.levels ** 3}.0);
    weights = occlusionRoomWeights(fract(2.0 * place));
    cap = min(cap, 0.5 * ${read(CAP, 'corners')});
  }
  return clamp(0.5 + ${SHARPNESS}.0 * vec2(cap, lid), vec2(0.0), vec2(1.0));
}

vec2 occlusionRoomCut(float firstTexel, vec3 point, vec3 other, float layers, float inHole) {
  // The way that an orthographic camera looks, or else 0, and the number of cutaways.
  vec4 sight = occlusionTexel(firstTexel);
  vec2 strength = vec2(0.0);
  vec4 paint = vec4(0.0);
  float painted = 0.0;
  for (float i = 0.0; i < occlusionBound(${2 * LIMITS.roomsPerCamera}.0); i += 1.0) {
    float header = firstTexel + 1.0 + i * ${HEADER_TEXELS}.0;
    vec4 east = occlusionTexel(header);
    vec4 north = occlusionTexel(header + 1.0);
    vec4 up = occlusionTexel(header + 2.0);
    vec4 heights = occlusionTexel(header + ${HEIGHTS_TEXEL}.0);
    vec4 cells = occlusionTexel(header + ${CELLS_TEXEL}.0);
    cells.z += firstTexel;
    vec3 eye = vec3(east.w, north.w, up.w);
    vec3 way = point;
    if (dot(sight.xyz, sight.xyz) > 0.0) { way = sight.xyz * (${ORTHOGRAPHIC_REACH}.0 / length(up.xyz)); }
    vec3 ray = vec3(dot(east.xyz, way), dot(north.xyz, way), dot(up.xyz, way));
    vec3 here = eye + vec3(dot(east.xyz, point), dot(north.xyz, point), dot(up.xyz, point));

    // Only a cap's two points differ, and then both are judged.
    vec3 judged = here;
    vec2 cut = vec2(0.0);
    for (float which = 0.0; which < occlusionBound(2.0); which += 1.0) {
      cut = mix(vec2(occlusionRoomStrength(cells, heights, judged, ray)), cut, vec2(which, 0.0));
      judged = eye + vec3(dot(east.xyz, other), dot(north.xyz, other), dot(up.xyz, other));
      if (distance(point, other) == 0.0) { break; }
    }
    if (occlusionSharesLayer(abs(cells.w), layers)) { strength += heights.w * cut; }

    // From the back to the front: the surface itself in a room with a lid, that lid, the stubs' caps and the tops'.
    if (here.z <= heights.z) {
      vec2 off = here.xy - ${float(OFF_SURFACE)} * normalize(ray).xy;
      vec4 weights = occlusionRoomWeights(fract(off));
      float dark = step(0.0, min(here.z + ${float(OFF_SURFACE)}, ${read(LID, 'occlusionTexel(occlusionRoomCell(cells, off))')}));
      vec4 coat = vec4(mix(${LID_COLOR}, ${LIDDED_WALL_COLOR}, step(heights.x, here.z)), 1.0) * dark;
      float level = here.z;
      float cap = 0.0;
      if (here.z < heights.x && here.z - ray.z > heights.x) {
        vec2 cover = occlusionRoomCover(cells, occlusionRoomAt(here, ray, heights.x), 1.0);
        coat = mix(coat, vec4(${LID_COLOR}, 1.0), cover.y);
        cap = cover.x;
        level = heights.x;
      }
      if (here.z - ray.z > heights.z) {
        float top = (1.0 - inHole) * occlusionRoomCover(cells, occlusionRoomAt(here, ray, heights.z), 0.0).x;
        cap = max(cap, top);
        level = mix(level, heights.z, top);
      }
      if (cap > 0.0 && occlusionCapColor.a >= 0.0) {
        coat = mix(coat, vec4(mix(occlusionTexel(header + ${TONE_TEXEL}.0).rgb, occlusionCapColor.rgb, occlusionCapColor.a), 1.0), cap);
      }
      paint += heights.w * coat;
      painted += heights.w * coat.a * length(point - way * ((here.z - level) / min(ray.z, -1e-6)));
    }
    if (i + 1.0 >= sight.w) { break; }
  }
  if (paint.a > 0.0) {
    occlusionPaint = vec4(paint.rgb / paint.a, min(paint.a, 1.0));
    occlusionPaintDistance = painted / paint.a;
  }
  return min(vec2(1.0), strength * ${float(ALL_OF_IT)});
}
`,
}
