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

const read = ({ firstBit, levels, range }: Field, corners: string, at: string) =>
  `occlusionRoomField(${corners} / ${2 ** firstBit}.0, ${at}, ${levels}.0, ${float(range)})`

export const ROOM_SHADER: CutShader = {
  leftOutBy: 'OCCLUSION_WITHOUT_ROOMS',
  onScreen: 'occlusionRoomCut',
  functions: /* glsl */ `
// One of the two texels of the cell at a place. Off the lattice it is all 0, which is outside everything.
vec4 occlusionRoomTexel(vec4 cells, vec2 place, float which) {
  vec2 cell = floor(place);
  if (min(cell.x, cell.y) < 0.0 || cell.x >= cells.x || cell.y >= cells.y) { return vec4(0.0); }
  return occlusionTexel(cells.z + (cell.y * cells.x + cell.x) * ${CELL_TEXELS}.0 + which);
}

float occlusionRoomField(vec4 corners, vec2 place, float levels, float extent) {
  vec4 values = fract(floor(corners) / levels) * levels;
  vec2 within = fract(place);
  vec2 pair = mix(values.xz, values.yw, within.x);
  return (2.0 * mix(pair.x, pair.y, within.y) / (levels - 1.0) - 1.0) * extent;
}

// The details of the quarter of a cell that a place is in.
float occlusionRoomDetails(vec4 cells, vec2 place) {
  vec2 upper = step(vec2(0.5), fract(place));
  vec2 lower = 1.0 - upper;
  return dot(occlusionRoomTexel(cells, place, 1.0), vec4(lower.x * lower.y, upper.x * lower.y, lower.x * upper.y, upper.x * upper.y));
}

// Where a line of sight has a height.
vec2 occlusionRoomAt(vec3 point, vec3 ray, float height) {
  return point.xy - ray.xy * ((point.z - height) / min(ray.z, -1e-6));
}

float occlusionRoomOpen(vec4 cells, vec2 place) {
  return ${read(OPEN, 'occlusionRoomTexel(cells, place, 0.0)', 'place')};
}

float occlusionRoomStrength(vec4 cells, vec4 heights, vec3 point, vec3 ray) {
  if (point.z <= heights.x) { return 0.0; }
  vec4 zones = occlusionRoomTexel(cells, point.xy, 0.0);
  if (${read(BUILDING, 'zones', 'point.xy')} > 0.0) {
    if (point.z > heights.z && max(sign(cells.w) * 2.0, ${read(OPEN, 'zones', 'point.xy')}) > 0.0) { return 1.0; }
    if (occlusionLeafy * point.z > ${float(HEAD_LEVEL)} * heights.y) { return 1.0; }
    float lowered = step(0.0, ${read(LOWERED, 'zones', 'point.xy')});
    if (${read(AIR, 'zones', 'point.xy')} < mix(${float(WALL_BAND)}, ${float(WALL_MARGIN)}, lowered)) {
      if (lowered > 0.0) { return 1.0; }
    } else if (point.z > heights.y) {
      float limit = floor(occlusionRoomDetails(cells, point.xy) / ${LIMIT_PLACE}.0) / ${NO_LIMIT}.0;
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
  vec4 zones = occlusionRoomTexel(cells, place, 0.0);
  float toStub = min(${read(LOWERED, 'zones', 'place')}, mix(${float(WALL_BAND)}, ${float(WALL_MARGIN)}, ofStubs) - ${read(AIR, 'zones', 'place')});
  float cap = min(${read(BUILDING, 'zones', 'place')}, toStub * (2.0 * ofStubs - 1.0));
  if (cap > -0.1) {
    vec4 corners = occlusionRoomDetails(cells, place) / vec4(1.0, ${CAP.levels}.0, ${CAP.levels ** 2}.0, ${CAP.levels ** 3}.0);
    cap = min(cap, occlusionRoomField(corners, 2.0 * place, ${CAP.levels}.0, ${float(CAP.range / 2)}));
  }
  return clamp(0.5 + ${SHARPNESS}.0 * vec2(cap, ${read(LID, 'zones', 'place')}), vec2(0.0), vec2(1.0));
}

vec2 occlusionRoomCut(float firstTexel, vec3 point, vec3 other, float layers, float inHole) {
  // The way that an orthographic camera looks, or else 0, and the number of cutaways.
  vec4 sight = occlusionTexel(firstTexel);
  vec2 strength = vec2(0.0);
  vec4 paint = vec4(0.0);
  float painted = 0.0;
  for (float i = 0.0; i < occlusionBound(${2 * LIMITS.roomsPerCamera}.0); i += 1.0) {
    if (i >= sight.w) { break; }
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

    if (occlusionSharesLayer(abs(cells.w), layers)) {
      vec2 cut = vec2(occlusionRoomStrength(cells, heights, here, ray));
      if (distance(point, other) > 0.0) {
        cut.y = occlusionRoomStrength(cells, heights, eye + vec3(dot(east.xyz, other), dot(north.xyz, other), dot(up.xyz, other)), ray);
      }
      strength += heights.w * cut;
    }
    if (here.z > heights.z) { continue; }

    // From the back to the front: the surface itself in a room with a lid, that lid, the stubs' caps and the tops'.
    vec2 off = here.xy - ${float(OFF_SURFACE)} * normalize(ray).xy;
    float dark = step(0.0, min(here.z + ${float(OFF_SURFACE)}, ${read(LID, 'occlusionRoomTexel(cells, off, 0.0)', 'off')}));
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
  if (paint.a > 0.0) {
    occlusionPaint = vec4(paint.rgb / paint.a, min(paint.a, 1.0));
    occlusionPaintDistance = painted / paint.a;
  }
  return min(vec2(1.0), strength * ${float(ALL_OF_IT)});
}
`,
}
