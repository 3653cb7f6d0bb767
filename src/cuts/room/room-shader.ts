// Decides what the cutaways remove, shade and paint, on the GPU. `room-rule.ts` has the same rule, except for the caps.
import { LIMITS } from '../../input/limits'
import type { CutShader } from '../../mask/cutter'
import { float } from '../../mask/to-wgsl'
import { BODY_HOLE_KEEPS, FADE_WIDTH, STUB } from '../../rooms/proportions'
import { ROUND_UP, ORTHOGRAPHIC_REACH } from './room-rule'
import {
  CELLS_TEXEL,
  CUTS_LEAVES,
  DETAIL_PLACE,
  FIRST_HEADER,
  HEADER_TEXELS,
  HEIGHT_PLACE,
  HEIGHT_STEPS,
  HEIGHTS_TEXEL,
  IS_CUT,
  LIMIT_STEPS,
  LOWEST_HEIGHT,
  NODE_PLACE,
  OFF_SURFACE,
  RANGE_TEXEL,
  ROOM_PLACE,
  SHADES_CAP,
  TONE_TEXEL,
} from './texels'

/** One over the width of a cap's edge, in the values of a detail. */
const SHARPNESS = 8
/** The search for the point where a line of sight crosses the surface: its most steps, and in cells when it is done. */
const MOST_STEPS = 7
const FOUND_WITHIN = 0.02
/** The stubs' caps are this much darker than the tops', so that the ramp between them can be read. */
const STUB_TONE = 0.88

const flag = (bit: number, cell = 'cell') => `(fract(${cell}.z / ${2 * bit * DETAIL_PLACE}.0) >= 0.5)`
const detailOf = (number: string) => `(fract(${number} / ${DETAIL_PLACE}.0) * ${DETAIL_PLACE}.0)`

export const ROOM_SHADER: CutShader = {
  leftOutBy: 'OCCLUSION_WITHOUT_ROOMS',
  onScreen: 'occlusionRoomCut',
  functions: /* glsl */ `
// Off the lattice, the nearest place on it.
vec2 occlusionRoomPlace(vec4 cells, vec2 place) {
  return clamp(place, vec2(0.0), cells.xy - 0.01);
}

vec4 occlusionRoomCell(vec4 cells, vec2 place) {
  return occlusionTexel(cells.z + floor(place.y) * cells.x + floor(place.x));
}

float occlusionRoomSurface(vec4 cell, vec2 place) {
  vec2 right = floor(cell.xy / ${HEIGHT_PLACE}.0);
  vec2 sides = mix(cell.xy - ${HEIGHT_PLACE}.0 * right, right, fract(place.x));
  return mix(sides.x, sides.y, fract(place.y)) / ${HEIGHT_STEPS}.0 + ${float(LOWEST_HEIGHT)};
}

// The cell's limit, or else the surface.
float occlusionRoomHeight(vec4 cell, float surface) {
  float limit = floor(cell.w / ${DETAIL_PLACE}.0);
  return mix(surface, (limit - 1.0) / ${LIMIT_STEPS}.0 + ${float(LOWEST_HEIGHT)}, min(limit, 1.0));
}

// The value of a detail at a place, from -1 to 1.
float occlusionRoomValue(vec4 detail, vec2 place) {
  vec3 across = max(1.0 - abs(2.0 * fract(place.x) - vec3(0.0, 1.0, 2.0)), vec3(0.0));
  vec3 up = max(1.0 - abs(2.0 * fract(place.y) - vec3(0.0, 1.0, 2.0)), vec3(0.0));
  vec3 second = floor(detail.xyz / ${NODE_PLACE}.0);
  vec3 third = floor(second / ${NODE_PLACE}.0);
  vec3 rows = (detail.xyz - ${NODE_PLACE}.0 * second) * across.x + (second - ${NODE_PLACE}.0 * third) * across.y + third * across.z;
  return dot(rows, up) / ${float((NODE_PLACE - 1) / 2)} - 1.0;
}

// The cut's strength at a point. It fades outside the range, unless the line of sight leads into the range.
float occlusionRoomReach(float header, vec3 point, vec2 atTop) {
  vec4 range = occlusionTexel(header + ${RANGE_TEXEL}.0);
  vec4 places = vec4(point.xy, atTop);
  vec4 outside = max(max(range.xyxy - places, places - range.zwzw), vec4(0.0));
  return max(0.0, 1.0 - min(length(outside.xy), length(outside.zw)) / ${float(FADE_WIDTH)});
}

bool occlusionRoomCuts(vec4 cell, float height, float cutHeight) {
  return (${flag(IS_CUT)} && height > cutHeight) || (occlusionLeafy * height > 0.0 && ${flag(CUTS_LEAVES)});
}

// The darkness at a place, and 1 if it is in or beside a room. Light spills from the lighter of two rooms into the darker.
vec2 occlusionRoomShade(vec4 cells, vec4 heights, vec2 place) {
  float number = ${detailOf('occlusionRoomCell(cells, place).w')};
  if (number == 0.0) { return vec2(0.0); }
  vec4 detail = occlusionTexel(cells.z + cells.x * cells.y + number);
  float second = floor(detail.w / ${ROOM_PLACE}.0);
  float first = detail.w - second * ${ROOM_PLACE}.0;
  float own = occlusionTexel(heights.w + first).x;
  if (first == second) { return vec2(own, 1.0); }
  float other = occlusionTexel(heights.w + second).x;
  float light = 1.0 - smoothstep(0.0, 1.0, occlusionRoomValue(detail, place) * sign(other - own));
  return vec2(mix(max(own, other), min(own, other), light * light), 1.0);
}

// Follows the line of sight back to the surface. Returns how much of the pixel a cap covers there, the cap's height,
// and 1 if it takes its room's shade. drift is the line's run for each cell that it rises.
vec3 occlusionRoomCap(vec4 cells, vec3 point, vec2 drift, float surface, float isBackFace) {
  // The stubs are tried first, since the line may pass under the surface again further on. It then steps up by the gap
  // until it has passed the surface, and closes in by false position.
  vec2 under = vec2(point.z, surface - point.z);
  vec2 over = vec2(0.0);
  float height = mix(min(surface, 0.0), surface, step(0.0, point.z));
  vec2 place = point.xy;
  vec4 cell = vec4(0.0);
  for (float i = 0.0; i < occlusionBound(${MOST_STEPS}.0); i += 1.0) {
    place = occlusionRoomPlace(cells, point.xy + drift * (height - point.z));
    cell = occlusionRoomCell(cells, place);
    float gap = occlusionRoomSurface(cell, place) - height;
    if (abs(gap) < ${float(FOUND_WITHIN)}) { break; }
    if (gap < 0.0) { over = vec2(height, gap); } else { under = vec2(height, gap); }
    height += gap;
    if (over.y < 0.0) { height = mix(under.x, over.x, under.y / (under.y - over.y)); }
  }
  float number = ${detailOf('cell.z')};
  if (number == 0.0) { return vec3(0.0); }
  float inside = 0.5 - ${SHARPNESS}.0 * occlusionRoomValue(occlusionTexel(cells.z + cells.x * cells.y + number), place);
  // A back face beside the section belongs to something small that is fixed to the wall.
  float isShaded = step(inside, 0.0);
  if (${flag(SHADES_CAP)}) { isShaded = 1.0; }
  return vec3(clamp(inside, isBackFace, 1.0), height, isShaded);
}

vec2 occlusionRoomCut(float firstTexel, vec3 point, vec3 other, float layers, float inHole) {
  // An orthographic camera's direction, or else 0, and the number of cutaways.
  vec4 sight = occlusionTexel(firstTexel);
  // Only a back face that is drawn as a cap has two points.
  float isBackFace = sign(distance(point, other));
  vec2 strength = vec2(0.0);
  vec2 shade = vec2(0.0);
  vec4 paint = vec4(0.0);
  vec3 painted = vec3(0.0);
  for (float i = 0.0; i < occlusionBound(${2 * LIMITS.roomsPerCamera}.0); i += 1.0) {
    float header = firstTexel + ${FIRST_HEADER}.0 + i * ${HEADER_TEXELS}.0;
    vec4 east = occlusionTexel(header);
    vec4 north = occlusionTexel(header + 1.0);
    vec4 up = occlusionTexel(header + 2.0);
    vec4 cells = occlusionTexel(header + ${CELLS_TEXEL}.0) + vec4(0.0, 0.0, firstTexel, 0.0);
    vec4 heights = occlusionTexel(header + ${HEIGHTS_TEXEL}.0) + vec4(0.0, 0.0, 0.0, firstTexel);
    vec3 eye = vec3(east.w, north.w, up.w);
    vec3 way = point;
    if (dot(sight.xyz, sight.xyz) > 0.0) { way = sight.xyz * (${ORTHOGRAPHIC_REACH}.0 / length(up.xyz)); }
    vec3 ray = vec3(dot(east.xyz, way), dot(north.xyz, way), dot(up.xyz, way));
    vec3 here = eye + vec3(dot(east.xyz, point), dot(north.xyz, point), dot(up.xyz, point));
    vec2 drift = ray.xy / min(ray.z, -1e-6);
    vec2 atTop = here.xy + drift * (heights.z - here.z);

    vec2 place = occlusionRoomPlace(cells, here.xy);
    vec4 cell = occlusionRoomCell(cells, place);
    float surface = occlusionRoomSurface(cell, place);
    float cutHeight = occlusionRoomHeight(cell, surface);
    vec2 cut = vec2(0.0);
    if (occlusionRoomCuts(cell, here.z, cutHeight)) { cut = vec2(occlusionRoomReach(header, here, atTop)); }
    if (isBackFace > 0.0) {
      vec3 entry = eye + vec3(dot(east.xyz, other), dot(north.xyz, other), dot(up.xyz, other));
      place = occlusionRoomPlace(cells, entry.xy);
      cell = occlusionRoomCell(cells, place);
      cut.y = 0.0;
      if (occlusionRoomCuts(cell, entry.z, occlusionRoomHeight(cell, occlusionRoomSurface(cell, place)))) {
        cut.y = occlusionRoomReach(header, entry, atTop);
      }
    }
    if (occlusionSharesLayer(cells.w, layers)) { strength += heights.x * cut; }

    vec2 dark = vec2(0.0);
    if (here.z <= cutHeight) {
      // What lies under the floor is seen through a stairwell, and is as dark as the room around the stairwell.
      float back = max(${float(OFF_SURFACE)} / length(ray), (here.z - heights.y) / min(ray.z, -1e-6));
      dark = occlusionRoomShade(cells, heights, occlusionRoomPlace(cells, here.xy - back * ray.xy));
      shade += heights.x * dark;
    }
    if (here.z < surface && ray.z < 0.0 && occlusionCapColor.a >= 0.0) {
      vec3 cap = occlusionRoomCap(cells, here, drift, surface, isBackFace);
      if (cap.x > 0.0 && cap.y < here.z - ray.z) {
        float cover = heights.x * cap.x * occlusionRoomReach(header, vec3(here.xy + drift * (cap.y - here.z), 0.0), atTop);
        cover *= 1.0 - inHole * step(${float(BODY_HOLE_KEEPS - STUB)}, cap.y);
        vec3 tone = occlusionTexel(header + ${TONE_TEXEL}.0).rgb;
        tone *= mix(${float(STUB_TONE)}, 1.0, clamp(cap.y / max(heights.z, 1.0), 0.0, 1.0));
        tone = mix(tone, occlusionCapColor.rgb, occlusionCapColor.a);
        paint += cover * vec4(tone * sqrt(1.0 - cap.z * dark.x), 1.0);
        painted += cover * (point - way * ((here.z - cap.y) / ray.z));
      }
    }
    if (i + 1.0 >= sight.w) { break; }
  }
  occlusionDarkness = min(1.0, shade.x / max(shade.y, 1e-9));
  if (paint.a > 0.0) {
    occlusionPaint = vec4(paint.rgb / paint.a, min(paint.a, 1.0));
    occlusionPaintPoint = painted / paint.a;
  }
  return min(vec2(1.0), strength * ${float(ROUND_UP)});
}
`,
}
