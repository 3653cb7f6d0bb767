// What each cut costs a fragment, in one view: a roofed room with a table, among other rooms. They run in the browser.
import { addEntity } from 'bitecs'
import { describeSight, setCamera, setTarget, type TargetFields, updateOcclusion } from 'bitecs-occlusion-mask'
import { OCCLUSION_GLSL } from 'bitecs-occlusion-mask/glsl'
import { createMaskScope, createWallRenderer } from 'bitecs-occlusion-mask/regl'
import { mat4 } from 'gl-matrix'
import { type Box, createLevelWorld, type Level, mergeLevel } from '../levels/level'
import { listTimes, race, type Result, times } from '../timing'
import { HEIGHT, regl, wholeFrame, WIDTH } from './canvas'

type CutName = NonNullable<TargetFields['cut']>

const ROOMS: Level = {
  name: 'nine rooms',
  pieces: [],
  boxes: [
    { position: [0, -0.1, 0], scale: [60, 0.2, 60] },
    { position: [0, 3.6, 0], scale: [30.5, 0.2, 30.5] },
    { position: [2, 0.4, -1], scale: [2, 0.8, 1] },
    ...[-15, -5, 5, 15].flatMap((at): Box[] => [
      { position: [at, 1.75, 0], scale: [0.5, 3.5, 30] },
      { position: [0, 1.75, at], scale: [30, 3.5, 0.5] },
    ]),
  ],
}

/** Targets with a radius of 7 in the middle room, once their cuts have opened. */
function open(cut: CutName, count = 1) {
  const { world } = createLevelWorld(ROOMS)
  const camera = addEntity(world)
  const view = mat4.lookAt([], [7, 16, 13], [0, 1, 0], [0, 1, 0])
  const projection = mat4.perspective([], Math.PI / 4, WIDTH / HEIGHT, 0.1, 200)
  setCamera(world, camera, { view, projection, width: WIDTH, height: HEIGHT })
  const targets = Array.from({ length: count }, () => addEntity(world))
  targets.forEach((eid, i) =>
    setTarget(world, eid, { cut, radius: 7, radiusUnit: 'world', position: [-(i % 4), 0, Math.floor(i / 4)] }),
  )
  for (let frame = 0; frame < 120; frame++) updateOcclusion(world, 1 / 60)
  for (const eid of targets) {
    const { gate, seen, room } = describeSight(world, camera, eid)
    if (!(cut === 'seen' ? seen : cut === 'room' ? room : gate)) throw new Error(`The '${cut}' cut did not open.`)
  }
  return { world, camera, targets }
}

export function benchCutDrawing(): Result[] {
  const [front, seen, room] = (['front', 'seen', 'room'] as const).map((cut) => {
    const { world, camera, targets } = open(cut)
    const walls = createWallRenderer(regl, world)
    let frame = 0
    return wholeFrame(() => {
      world.occlusion.OcclusionTarget.x[targets[0]] = Math.sin(frame++ / 15)
      updateOcclusion(world, 1 / 60)
      walls.draw({ camera })
    })
  })
  const medians = race({ front, seen, room }, 11)
  return [
    {
      work: "Drawing a 'seen' hole of radius 7, against the same circle with 'front'",
      measured: listTimes({ seen: medians.seen, front: medians.front }),
      figure: `${times(medians.seen / medians.front)} the time`,
    },
    {
      work: "Drawing a room, against a 'seen' hole of radius 7 in the same view",
      measured: listTimes({ room: medians.room, seen: medians.seen }),
      figure: `${times(medians.room / medians.seen)} the time`,
    },
  ]
}

const READ_TEXEL = 'vec4 occlusionTexel(float index) {'

/** Draws the level uncut. A pixel's red and green are the two bytes of its count of fetches, and its blue is 1. */
function createCounter() {
  if (!OCCLUSION_GLSL.includes(READ_TEXEL))
    throw new Error('The mask no longer reads its texels where they are counted.')
  const corners = mergeLevel(ROOMS)
  return regl({
    vert: /* glsl */ `
      precision highp float;
      attribute vec3 corner;
      uniform vec3 occlusionEye;
      uniform mat4 occlusionViewProjection;
      varying vec3 fromEye;
      void main() {
        fromEye = corner - occlusionEye;
        gl_Position = occlusionViewProjection * vec4(fromEye, 1.0);
      }`,
    frag: /* glsl */ `${OCCLUSION_GLSL.replace(READ_TEXEL, `float fetches = 0.0;\n${READ_TEXEL} fetches += 1.0;`)}
      varying vec3 fromEye;
      void main() {
        occlusionOpacity(fromEye, 1.0);
        gl_FragColor = vec4(mod(fetches, 256.0) / 255.0, floor(fetches / 256.0) / 255.0, 1.0, 1.0);
      }`,
    attributes: { corner: corners },
    count: corners.length / 3,
  })
}

export function benchFetches(): Result[] {
  const count = createCounter()
  const cases: [CutName, number][] = [
    ['front', 1],
    ['seen', 1],
    ['seen', 16],
    ['room', 1],
  ]
  return cases.map(([cut, targets]) => {
    const { world, camera } = open(cut, targets)
    wholeFrame(() => createMaskScope(regl, world).use({ camera }, () => count()))()
    const pixels = regl.read()
    let [drawn, sum, most] = [0, 0, 0]
    for (let at = 0; at < pixels.length; at += 4) {
      const fetches = pixels[at] + 256 * pixels[at + 1]
      drawn += pixels[at + 2] / 255
      sum += fetches
      most = Math.max(most, fetches)
    }
    return {
      work: `Fetches a fragment of the nearest surfaces, with ${targets} '${cut}'`,
      measured: `at most ${most}`,
      figure: `${(sum / drawn).toFixed(1)} on average`,
    }
  })
}
