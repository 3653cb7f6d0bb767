import { mat4, vec3 } from 'gl-matrix'
import type { Regl } from 'regl'
import type { Game } from '../game/game'
import type { Spot } from '../level/grid'
import { bakeLightMap, LIGHT_MAP_MARGIN } from './light-map'
import { paintStonework, STONEWORK_SIZE } from './stonework'

const SHADOW_SIZE = 1024
const SHADOW_DEPTH = 160
const TO_MOON = vec3.normalize([0, 0, 0], [-0.5, 0.8, 0.33])

/** Moonlight with shadows, torches and the hero's lantern, for walls and figures alike. */
export const LIGHTING_GLSL = /* glsl */ `
uniform sampler2D lightMap;
// A sampler is lowp unless it says otherwise, and a phone would then round the depth away.
uniform highp sampler2D shadowMap;
uniform vec4 lightMapPlace;
uniform mat4 toShadow;
uniform vec3 lantern;
uniform float time, shadowTexel;

vec4 groundMap(vec3 position, vec3 normal) {
  return texture2D(lightMap, (position.xz + normal.xz * 0.35 + lightMapPlace.xy) * lightMapPlace.zw);
}

float isMoonlit(vec2 uv, float depth) {
  return step(depth, dot(texture2D(shadowMap, uv).rgb, vec3(1.0, 1.0 / 255.0, 1.0 / 65025.0)));
}

float moonlight(vec3 position, vec3 normal) {
  vec3 at = (toShadow * vec4(position + normal * shadowTexel * 2.0, 1.0)).xyz * 0.5 + 0.5;
  vec2 texel = at.xy * ${SHADOW_SIZE}.0 - 0.5, blend = fract(texel);
  vec2 low = (floor(texel) + 0.5) / ${SHADOW_SIZE}.0, high = low + 1.0 / ${SHADOW_SIZE}.0;
  float lit = mix(
    mix(isMoonlit(low, at.z), isMoonlit(vec2(high.x, low.y), at.z), blend.x),
    mix(isMoonlit(vec2(low.x, high.y), at.z), isMoonlit(high, at.z), blend.x), blend.y);
  vec2 offCentre = abs(at.xy - 0.5);
  return max(lit, smoothstep(0.45, 0.5, max(offCentre.x, offCentre.y))) * max(0.0, dot(normal, vec3(${TO_MOON.toString()})));
}

vec3 illuminate(vec3 color, vec3 position, vec3 normal, vec4 ground) {
  float flicker = 0.92 + 0.08 * sin(time * 9.0 + position.x * 0.5) * sin(time * 5.3 + position.z * 0.4);
  float belowTops = 1.0 - smoothstep(2.4, 3.1, position.y);
  vec3 toLantern = lantern - position;
  float squared = dot(toLantern, toLantern);
  float glow = belowTops * max(0.0, 0.25 + dot(normal, toLantern) * inversesqrt(squared)) / (1.3 + squared * 0.16);
  float corner = mix(0.35 + 0.65 * ground.g, 1.0, min(1.0, position.y * 0.7));
  vec3 light = vec3(0.2, 0.23, 0.34) * (0.9 + 0.2 * normal.y) + vec3(0.28, 0.35, 0.5) * moonlight(position, normal) +
    vec3(2.5, 1.2, 0.32) * ground.r * flicker * belowTops + vec3(0.9, 0.68, 0.38) * glow;
  vec3 lit = color * light * corner;
  return 1.0 - exp(-lit * 1.55);
}
`

/** For the wall renderer's `shade` option. The occluder's colour tells stone from wood from leaves. */
export const STONE_SHADE = /* glsl */ `
${LIGHTING_GLSL}
uniform sampler2D stonework;
const vec3 WALL_TOP = vec3(0.3, 0.32, 0.41);

vec3 shade(Surface surface) {
  vec3 position = surface.position, normal = surface.normal, color = surface.color;
  vec4 ground = groundMap(position, normal);
  bool isLevel = normal.y > 0.6;
  vec2 uv = isLevel ? position.zx : vec2(abs(normal.x) > abs(normal.z) ? position.z : position.x, position.y);
  vec4 patterns = texture2D(stonework, uv / 4.0);

  // The top of a wall looks the same wherever it is cut: plain stone in the moonlight, which no floor is mistaken for.
  // This comes after the lookup, because a mipmapped lookup in a branch is undefined.
  if (normal.y > 0.9 && position.y > 0.01 && color.g < color.r && color.r < color.b * 2.0)
    return WALL_TOP * (0.8 + 0.4 * patterns.a);

  float pattern = isLevel ? patterns.g : patterns.r;
  if (color.g > color.r) pattern = 0.5 + 0.7 * patterns.a;
  else if (color.r > color.b * 2.0) pattern = color.r > color.g * 2.0 ? patterns.r : patterns.b;
  color *= pattern * 1.3;
  if (position.y < 0.01) {
    vec3 grass = vec3(0.17, 0.33, 0.17) * (0.4 + 1.2 * patterns.a);
    color = mix(grass, color * vec3(0.8, 0.76, 0.68), step(patterns.a, ground.b));
    color = mix(color, vec3(0.08, 0.25, 0.5) * (0.7 + 0.6 * patterns.a), ground.a);
  }
  return illuminate(color, position, normal, ground);
}
`

export function createLighting(regl: Regl, game: Game) {
  const { grid } = game.level
  const shadowMap = regl.framebuffer({ radius: SHADOW_SIZE, depth: true, stencil: false })
  const moon = { view: mat4.lookAt(mat4.create(), TO_MOON, [0, 0, 0], [0, 1, 0]), projection: mat4.create() }
  const toShadow = mat4.create()
  let shadowTexel = 0

  const inShadowMap = regl({ framebuffer: shadowMap, uniforms: { toShadow: () => toShadow, time: () => game.time } })
  const lit = regl({
    uniforms: {
      stonework: regl.texture({
        radius: STONEWORK_SIZE,
        data: paintStonework(),
        wrap: 'repeat',
        min: 'linear mipmap nearest',
        mag: 'linear',
      }),
      lightMap: regl.texture({ ...bakeLightMap(game.level), min: 'linear', mag: 'linear' }),
      lightMapPlace: [
        LIGHT_MAP_MARGIN,
        LIGHT_MAP_MARGIN,
        ...[grid.columns, grid.rows].map((cells) => 1 / (cells + 2 * LIGHT_MAP_MARGIN)),
      ],
      shadowMap,
      toShadow: () => toShadow,
      shadowTexel: () => shadowTexel,
      lantern: () => [game.hero.spot[0], 2.3, game.hero.spot[1]],
      time: () => game.time,
    },
  })

  /** Fills the shadow map for the ground within `reach` of a spot. */
  function castShadows([x, z]: Spot, reach: number, drawCasters: (light: typeof moon) => void): void {
    shadowTexel = (2 * reach) / SHADOW_SIZE
    // Moving by whole texels keeps the shadows' edges from crawling.
    const [left, bottom, depth] = Array.from(
      vec3.transformMat4([0, 0, 0], [x, 0, z], moon.view),
      (at) => Math.round(at / shadowTexel) * shadowTexel,
    )
    mat4.ortho(
      moon.projection,
      left - reach,
      left + reach,
      bottom - reach,
      bottom + reach,
      -depth - SHADOW_DEPTH / 2,
      -depth + SHADOW_DEPTH / 2,
    )
    mat4.multiply(toShadow, moon.projection, moon.view)
    inShadowMap(() => {
      regl.clear({ color: [1, 1, 1, 1], depth: 1 })
      drawCasters(moon)
    })
  }

  return { lit, castShadows }
}
