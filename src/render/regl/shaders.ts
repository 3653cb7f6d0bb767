import { CAP_TONE } from '../../mask/look'
import { SURFACE_GLSL } from '../../mask/surface-glsl'
import { INSTANCE_TEXELS, INSTANCES_PER_ROW } from './instance-table'

const VARYINGS = /* glsl */ `
varying vec3 wallFromEye;
varying vec4 wallColorAndOpacity;
#ifdef WALL_CAP
varying vec3 wallLocal, wallLocalToEye, wallLow;
varying vec4 wallHighAndLayers;
// The heights of the solid's foot and top over the eye.
varying vec2 wallFootAndTop;
#else
varying vec4 wallNormalAndLayers;
#endif
uniform vec3 wallUp, wallSun;
uniform vec4 wallViewer;
// The eye in two parts, the first a whole number, so that tiles compute the same corners and far worlds stay exact.
uniform vec3 wallEyeWhole, wallEyeRest;

vec3 wallToEye() {
  return wallViewer.xyz - wallFromEye * wallViewer.w;
}
`

const sunlight = (normal: string) => `(0.62 + 0.42 * dot(${normal}, wallSun))`

const VERTEX = /* glsl */ `
precision highp float;
${VARYINGS}
attribute float wallInstance;
#ifdef WALL_CAP
attribute vec3 wallCapPosition, wallSolidLow, wallSolidHigh;
#define wallPosition wallCapPosition
#else
attribute vec3 wallPosition, wallNormal;
#endif
uniform highp sampler2D wallTable;
uniform float wallTableRows;
uniform mat4 wallToClip;
// The depth pass and the colour pass must agree to the last bit.
invariant gl_Position;

vec4 wallTexel(float texel) {
  float row = floor(wallInstance / ${INSTANCES_PER_ROW}.0);
  float column = (wallInstance - row * ${INSTANCES_PER_ROW}.0) * ${INSTANCE_TEXELS}.0 + texel;
  return texture2D(wallTable, (vec2(column, row) + 0.5) / vec2(${INSTANCES_PER_ROW * INSTANCE_TEXELS}.0, wallTableRows));
}

void main() {
  vec4 x = wallTexel(0.0), y = wallTexel(1.0), z = wallTexel(2.0), rest = wallTexel(3.0);
  mat3 axes = mat3(x.xyz, y.xyz, z.xyz);
  wallFromEye = (vec3(x.w, y.w, z.w) - wallEyeWhole + axes * wallPosition) + (rest.xyz - wallEyeRest);
  gl_Position = wallToClip * vec4(wallFromEye, 1.0);

  mat3 cofactors = mat3(cross(y.xyz, z.xyz), cross(z.xyz, x.xyz), cross(x.xyz, y.xyz));
  wallColorAndOpacity = wallTexel(4.0);
#ifdef WALL_CAP
  wallLocal = wallPosition;
  wallLocalToEye = wallToEye() * cofactors / dot(x.xyz, cofactors[0]);
  wallLow = wallSolidLow;
  wallHighAndLayers = vec4(wallSolidHigh, rest.w);
  vec3 localUp = wallUp * axes;
  float middle = dot(wallFromEye, wallUp) + dot((wallSolidLow + wallSolidHigh) * 0.5 - wallPosition, localUp);
  wallFootAndTop = middle + vec2(-0.5, 0.5) * dot(wallSolidHigh - wallSolidLow, abs(localUp));
  wallColorAndOpacity.rgb = ${CAP_TONE.base} + ${CAP_TONE.share} * wallColorAndOpacity.rgb;
  vec3 normal = wallUp;
#else
  vec3 normal = normalize(cofactors * wallNormal);
  if (dot(normal, wallToEye()) < 0.0) normal = -normal;
  wallNormalAndLayers = vec4(normal, rest.w);
#endif
#ifdef WALL_SUNLIT
  wallColorAndOpacity.rgb *= ${sunlight('normal')};
#endif
}
`

const lightWith = (shade: string | undefined) =>
  shade === undefined
    ? /* glsl */ `vec3 wallLight(vec3 color, vec3 normal, vec3 fromEye) { return color; }`
    : /* glsl */ `
struct Surface { vec3 color; vec3 normal; vec3 position; vec3 fromEye; };
${shade}

vec3 wallLight(vec3 color, vec3 normal, vec3 fromEye) {
  return shade(Surface(color, normal, fromEye + wallEyeRest + wallEyeWhole, fromEye));
}
`

/** A room's painted cap replaces the surface's colour before lighting, unless the game gave an exact `capColor`. */
const paintWith = (shade: string | undefined) => /* glsl */ `${lightWith(shade)}
vec3 wallLightAndPaint(vec3 normal, vec3 fromEye) {
  bool isCap = occlusionCapColor.a == 0.0 && occlusionPaint.a > occlusionThreshold();
  vec3 tone = occlusionPaint.rgb${shade === undefined ? ` * ${sunlight('wallUp')}` : ''};
  vec3 lit = wallLight(isCap ? tone : wallColorAndOpacity.rgb, isCap ? wallUp : normal, isCap ? occlusionPaintPoint : fromEye);
  occlusionPaint.a *= abs(occlusionCapColor.a);
  return isCap ? lit : occlusionShade(lit);
}
`

const vertexFor = (shade: string | undefined) => (shade === undefined ? `#define WALL_SUNLIT${VERTEX}` : VERTEX)

/** The text that follows the mask's own in a masked program. The caller puts the mask first. */
const MASK = `${SURFACE_GLSL}${VARYINGS}`
// An interpolated opacity of 1 can be slightly less than 1.
const OPACITY = 'occlusionOpacity(wallFromEye, wallNormalAndLayers.w) * min(1.0, wallColorAndOpacity.a + 1e-5)'

export interface Program {
  vert: string
  frag: string
}

/** This has no `discard`, so that the GPU keeps its early depth test for the walls that no hole touches. */
export const plainProgram = (shade?: string): Program => ({
  vert: vertexFor(shade),
  frag: /* glsl */ `precision highp float;${VARYINGS}${lightWith(shade)}
void main() {
  gl_FragColor = vec4(wallLight(wallColorAndOpacity.rgb, wallNormalAndLayers.xyz, wallFromEye), 1.0);
}`,
})

export const maskedProgram = (shade?: string): Program => ({
  vert: vertexFor(shade),
  frag: /* glsl */ `${MASK}${paintWith(shade)}
void main() {
  float opacity = ${OPACITY};
  vec3 color = wallLightAndPaint(wallNormalAndLayers.xyz, wallFromEye);
  gl_FragColor = vec4(color + occlusionGlow, occlusionAlpha(opacity));
}`,
})

/** Also writes the depth as a colour, so that a shadow map needs no depth texture. */
export const plainDepthProgram = (): Program => ({
  vert: VERTEX,
  frag: /* glsl */ `precision highp float;
void main() {
  // gl_FragCoord is mediump, and so is whatever is computed straight from it.
  float depth = gl_FragCoord.z;
  vec3 digits = fract(min(depth, 0.999999) * vec3(1.0, 255.0, 65025.0));
  gl_FragColor = vec4(digits - vec3(digits.yz, 0.0) / 255.0, 1.0);
}`,
})

export const maskedDepthProgram = (): Program => ({
  vert: VERTEX,
  frag: /* glsl */ `${MASK}
void main() {
  gl_FragColor = vec4(occlusionAlpha(${OPACITY}));
}`,
})

/**
 * A cap is made of the solid's inner faces, but must look like one horizontal cut. So it is lit as the solid's top is,
 * above the spot where the line of sight meets the level of its foot. A point inside would be in shadow.
 */
export const capProgram = (shade?: string): Program => ({
  vert: `#define WALL_CAP\n${vertexFor(shade)}`,
  frag: /* glsl */ `#define WALL_CAP\n${MASK}${paintWith(shade)}
uniform vec4 wallCapColor;

void main() {
  vec3 toEye = normalize(wallToEye());
  float height = dot(wallFromEye, wallUp);
  // A level line of sight would never meet the foot.
  vec3 spot = wallFromEye - toEye * (height - wallFootAndTop.x) / max(dot(toEye, wallUp), 0.1);
  float opacity = occlusionCapOpacity(
    wallFromEye, wallToEye(), wallLocal, wallLocalToEye, wallLow, wallHighAndLayers.xyz, wallHighAndLayers.w);
  vec3 color = wallLightAndPaint(wallUp, spot + wallUp * (wallFootAndTop.y - dot(spot, wallUp)));
  gl_FragColor = vec4(wallCapColor.a > 0.0 ? occlusionShade(wallCapColor.rgb) : color, occlusionAlpha(opacity));
}`,
})
