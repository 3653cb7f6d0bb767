import { actorOpacity, opacityAt } from 'bitecs-occlusion-mask'
import { OCCLUSION_GLSL } from 'bitecs-occlusion-mask/glsl'
import { hasComponent } from 'bitecs'
import type { Regl } from 'regl'
import { distanceBetween, type Role } from '../game/actor'
import type { Game } from '../game/game'
import type { Spot } from '../level/grid'
import { LIGHTING_GLSL } from './lighting'
import { MODELS, VERTEX_SIZE } from './models'

/** Per figure: x, z, heading, swing; then colour, and the layers on which holes cut it; then its opacity and its silhouette's. */
const INSTANCE_SIZE = 10
const WITH_SILHOUETTE: string[] = ['companion', 'enemy'] satisfies Role[]
/** Where a torch's bracket meets the wall. */
const BRACKET_HEIGHT = 1.66
const BYTES = Float32Array.BYTES_PER_ELEMENT
const VARYINGS = 'varying vec3 place, facing; varying vec4 paint; varying float cutLayers, shown;'

const vertexShader = (declarations: string, ending: string) => /* glsl */ `
precision highp float;
attribute vec3 position, normal, color;
attribute vec4 part, pose, dress;
attribute vec2 opacity;
${declarations}
${VARYINGS}

void main() {
  vec3 local = position;
  local.z += abs(part.w - local.y) * part.z * pose.w;
  mat2 turn = mat2(cos(pose.z), -sin(pose.z), sin(pose.z), cos(pose.z));
  place = vec3(turn * local.xz + pose.xy, local.y).xzy;
  facing = vec3(turn * normal.xz, normal.y).xzy;
  paint = vec4(mix(color, dress.rgb, part.x), part.y);
  cutLayers = dress.a;
  shown = opacity.x;
  ${ending}
}`

const CAMERA = 'uniform mat4 occlusionViewProjection; uniform vec3 occlusionEye;'
const TO_CAMERA = 'gl_Position = occlusionViewProjection * vec4(place - occlusionEye, 1.0);'
// A silhouette is drawn where something is nearer. That of an actor who is not drawn lies behind everything.
const TO_SILHOUETTE = `${TO_CAMERA}
  if (opacity.x == 0.0) gl_Position.z = gl_Position.w;
  // One that has faded away is clipped, or it would rub out another that it overlaps.
  if (opacity.y == 0.0) gl_Position.z = 2.0 * gl_Position.w;
  silhouette = vec4(mix(dress.rgb, vec3(1.0), 0.3), 0.65 * opacity.y);`

// A torch hangs on a wall, so it takes the mask too. Characters are on no layer, and are neither cut nor painted over.
const LIT = /* glsl */ `
${OCCLUSION_GLSL}
${LIGHTING_GLSL}
uniform vec3 occlusionEye;
${VARYINGS}

void main() {
  vec3 lit = illuminate(paint.rgb, place, facing, groundMap(place, facing)) + paint.rgb * 0.2;
  float left = min(shown, occlusionOpacity(place - occlusionEye, cutLayers));
  vec3 color = mix(lit, paint.rgb, paint.a);
  gl_FragColor = vec4(cutLayers > 0.0 ? occlusionShade(color) : color, 1.0);
  occlusionDiscard(left);
}`

// The same three digits of depth that the wall renderer's shadow pass writes.
const SHADOW = /* glsl */ `
precision highp float;
void main() {
  vec3 digits = fract(gl_FragCoord.z * vec3(1.0, 255.0, 65025.0));
  gl_FragColor = vec4(digits - vec3(digits.yz, 0.0) / 255.0, 1.0);
}`

/** Draws the actors and the torches, instanced by model. */
export function createFigures(regl: Regl, game: Game) {
  const batches = Object.entries(MODELS).map(([model, vertices]) => {
    const [mesh, instances] = [regl.buffer(vertices), regl.buffer({ usage: 'dynamic', type: 'float', length: 0 })]
    const perVertex = (at: number) => ({ buffer: mesh, stride: VERTEX_SIZE * BYTES, offset: at * BYTES })
    const perFigure = (at: number) => ({
      buffer: instances,
      stride: INSTANCE_SIZE * BYTES,
      offset: at * BYTES,
      divisor: 1,
    })
    let count = 0
    const config = {
      attributes: {
        position: perVertex(0),
        normal: perVertex(3),
        color: perVertex(6),
        part: perVertex(9),
        pose: perFigure(0),
        dress: perFigure(4),
        opacity: perFigure(8),
      },
      count: vertices.length / VERTEX_SIZE,
      instances: () => count,
      cull: { enable: true },
    }
    return {
      model,
      lit: regl({ ...config, vert: vertexShader(CAMERA, TO_CAMERA), frag: LIT }),
      silhouette: regl({
        ...config,
        vert: vertexShader(`${CAMERA} varying vec4 silhouette;`, TO_SILHOUETTE),
      }),
      shadow: regl({
        ...config,
        vert: vertexShader('uniform mat4 toShadow;', 'gl_Position = toShadow * vec4(place, 1.0);'),
        frag: SHADOW,
      }),
      fill(figures: number[][]) {
        count = figures.length
        if (count > 0) instances({ usage: 'dynamic', data: Float32Array.from(figures.flat()) })
      },
    }
  })

  const { world } = game
  const actorsOf = (model: string, camera: number) =>
    [...game.actors.values()]
      .filter(({ role }) => role === model)
      .map(({ eid, spot, heading, walked, stride, color, silhouette }) => {
        const opacity = hasComponent(world, eid, world.occlusion.Actor) ? actorOpacity(world, camera, eid) : 1
        return [...spot, heading, Math.sin(walked * 4.5) * stride * 0.6, ...color, 0, opacity, silhouette]
      })

  // A torch stands out from its wall, where a cut might spare it. So all of it goes when the wall behind it does.
  const torchesNear = (camera: number, focus: Spot, reach: number) =>
    game.level.torches
      .filter(({ spot }) => distanceBetween(spot, focus) < reach)
      .map(({ spot: [x, z], facing }) => {
        const opacity = opacityAt(world, camera, [x, BRACKET_HEIGHT, z])
        return [x, z, Math.atan2(...facing), Math.sin(game.time * 11 + x + z), 1, 1, 1, 1, opacity, 0]
      })

  return {
    pose(camera: number, focus: Spot, reach: number) {
      for (const { model, fill } of batches)
        fill(model === 'torch' ? torchesNear(camera, focus, reach) : actorsOf(model, camera))
    },
    draw(pass: 'lit' | 'shadow' | 'silhouette') {
      for (const batch of batches) if (pass !== 'silhouette' || WITH_SILHOUETTE.includes(batch.model)) batch[pass]()
    },
  }
}
