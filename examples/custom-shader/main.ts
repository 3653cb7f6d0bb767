import { addEntity, createWorld } from 'bitecs'
import { setCamera, setOccluder, setTarget, updateOcclusion, withOcclusion } from 'bitecs-occlusion-mask'
import { OCCLUSION_GLSL } from 'bitecs-occlusion-mask/glsl'
import { createMaskScope } from 'bitecs-occlusion-mask/regl'
import { glMatrix, mat4 } from 'gl-matrix'
import { block } from '../dungeon/level/shapes'
import { fieldOfViewFor } from '../common/framing'
import { fitCanvas, runLoop } from '../common/page'
import { createReglView } from '../common/regl-view'

const [BRICK, BOARDS] = [
  [0.9, 0.6, 0.4],
  [0.45, 0.55, 0.9],
]
/** A house of two rooms, with a door in each of the three walls across the walker's way, and a screen beside it. */
const boxes = [
  { position: [0, -0.1, 0], scale: [26, 0.2, 12], color: [0.35, 0.5, 0.35] },
  { position: [-7, 2, 1.5], scale: [5, 4, 0], color: BOARDS },
  { position: [3, 3.15, 0], scale: [11, 0.3, 7], color: BOARDS },
  ...[-3, 3].map((z) => ({ position: [3, 1.5, z], scale: [10.4, 3, 0.4], color: BRICK })),
  ...[-2, 3, 8].flatMap((x) => [
    ...[-1.75, 1.75].map((z) => ({ position: [x, 1.5, z], scale: [0.4, 3, 2.1], color: BRICK })),
    { position: [x, 2.6, 0], scale: [0.4, 0.8, 1.4], color: BRICK },
  ]),
]
const walker = { position: [0, 0.9, 0], scale: [0.7, 1.8, 0.7], color: [1, 0.9, 0.3] }

const world = withOcclusion(createWorld())
const [camera, hero] = [addEntity(world), addEntity(world)]
for (const box of boxes) setOccluder(world, addEntity(world), box)

const vert = /* glsl */ `
precision highp float;
attribute vec3 corner;
uniform vec3 position, scale, occlusionEye;
uniform mat4 occlusionViewProjection;
varying vec3 fromEye;
varying vec2 uv;

void main() {
  vec3 inWorld = position + corner * scale;
  uv = vec2(inWorld.x + 0.3, inWorld.y + inWorld.z + 0.3) * 0.5;
  fromEye = inWorld - occlusionEye;
  gl_Position = occlusionViewProjection * vec4(fromEye, 1.0);
}`

const frag = /* glsl */ `
${OCCLUSION_GLSL} // 1. Include the mask.
uniform sampler2D checks;
uniform vec3 color;
uniform float layers;
varying vec3 fromEye;
varying vec2 uv;

void main() {
  vec3 painted = color * texture2D(checks, uv).rgb;
  float opacity = occlusionOpacity(fromEye, layers); // 2. Find what is left here. This also sets the rim's glow.
  gl_FragColor = vec4(occlusionShade(painted) + occlusionGlow, 1.0); // 3. Shade closed rooms, and paint the cut walls.
  occlusionDiscard(opacity); // 4. Cut last, since a texture lookup after a discard is undefined.
}`

const canvas = document.querySelector('canvas')!
const view = createReglView(canvas, (regl) => {
  const mask = createMaskScope(regl, world, { ragged: { speed: [0, -0.02] }, glow: [0.5, 0.25, 0] })
  const prop = (name: string) => regl.prop<Record<string, unknown>, string>(name)
  const checks = regl.texture({ radius: 2, format: 'luminance', data: [255, 205, 205, 255], wrap: 'repeat' })
  const drawBoxes = regl({
    vert,
    frag,
    attributes: { corner: block([0, -0.5, 0], [1, 1, 1]) },
    uniforms: {
      checks,
      position: prop('position'),
      scale: prop('scale'),
      color: prop('color'),
      layers: prop('layers'),
    },
    count: 36,
    cull: { enable: true },
  })
  return () => {
    regl.clear({ color: [0.04, 0.04, 0.07, 1], depth: 1 })
    // The walker is on no layer, so no hole cuts it.
    mask.use({ camera }, () => drawBoxes([...boxes.map((box) => ({ ...box, layers: 1 })), { ...walker, layers: 0 }]))
  }
})

let time = 0
runLoop((dt) => {
  time += dt
  walker.position[0] = -1 - 7.5 * Math.cos(time * 0.4)
  fitCanvas(canvas)
  const { width, height } = canvas
  // A hidden canvas has no aspect.
  const aspect = width * height > 0 ? width / height : 1
  // The camera goes some of the way with the walker, which keeps it on a narrow screen.
  const pan = walker.position[0] * Math.max(0, 1 - aspect * 0.7)
  setTarget(world, hero, {
    position: [walker.position[0], 0, 0],
    cut: 'room',
    radius: 2.2,
    radiusUnit: 'world',
    softness: 0.35,
  })
  setCamera(world, camera, {
    width,
    height,
    view: mat4.lookAt(mat4.create(), [pan - 3, 13, 14], [pan, 1, 0], [0, 1, 0]),
    projection: mat4.perspective(mat4.create(), glMatrix.toRadian(fieldOfViewFor(43, aspect)), aspect, 0.5, 100),
  })
  updateOcclusion(world, dt)
}, view.draw)
