// The drawing benchmarks. They run in the browser.
import { addEntity } from 'bitecs'
import { getHoles, setCamera, setTarget, updateOcclusion } from 'bitecs-occlusion-mask'
import { createWallRenderer } from 'bitecs-occlusion-mask/regl'
import { mat4 } from 'gl-matrix'
import { type Box, createLevelWorld, type Point } from '../levels/level'
import { listTimes, race, type Result, times } from '../timing'
import { HEIGHT, regl, wholeFrame, WIDTH } from './canvas'
import { createPeerWalls } from './peers'

function createScene(boxes: Box[], eye: Point, at: Point, holes: Point[] = [], caps = false) {
  const { world } = createLevelWorld({ name: '', boxes, pieces: [] })
  const camera = addEntity(world)
  const projection = mat4.ortho([], -32, 32, -18, 18, 1, 200)
  setCamera(world, camera, { view: mat4.lookAt([], eye, at, [0, 1, 0]), projection, width: WIDTH, height: HEIGHT })
  const targets = holes.map(() => addEntity(world))
  targets.forEach((eid, i) => setTarget(world, eid, { position: holes[i], radius: 0.04 }))
  if (getHoles(updateOcclusion(world, 1), camera).count !== holes.length) throw new Error('A hole did not open.')

  const walls = createWallRenderer(regl, world, { caps })
  let step = 0.01
  const ours = wholeFrame(() => {
    // The holes move, so that sorting and uploading them is part of every frame.
    step = -step
    for (const eid of targets) world.occlusion.OcclusionTarget.x[eid] += step
    updateOcclusion(world, 1 / 60)
    walls.draw({ camera })
  })
  return { ours, peer: (isMasked: boolean) => wholeFrame(createPeerWalls(regl, world, camera, boxes, isMasked)) }
}

/** Contenders must draw the same picture, but for the dither's pattern. */
function checkSamePicture(...frames: (() => void)[]): void {
  const [first, ...others] = frames.map((frame) => {
    frame()
    return regl.read().reduce((sum, value, i) => sum + (i % 4 === 0 ? value : 0), 0)
  })
  if (first === 0 || others.some((other) => Math.abs(other / first - 1) > 0.02))
    throw new Error(`The pictures differ: ${[first, others]}.`)
}

function benchHoles(): Result[] {
  const wall: Box[] = [{ position: [0, 0, 2], scale: [70, 40, 0.01] }]
  const spread = (columns: number, rows: number) =>
    Array.from({ length: columns * rows }, (_, i): Point => [
      (((i % columns) + 0.5) / columns - 0.5) * 64,
      ((Math.floor(i / columns) + 0.5) / rows - 0.5) * 36 - 0.9,
      0,
    ])
  const [one, many, most] = [spread(1, 1), spread(8, 8), spread(16, 16)].map((holes) =>
    createScene(wall, [0, 0, 50], [0, 0, 0], holes),
  )
  // The loop draws no caps, so the like-for-like contenders draw none either.
  const [oneCapped, manyCapped] = [spread(1, 1), spread(8, 8)].map((holes) =>
    createScene(wall, [0, 0, 50], [0, 0, 0], holes, true),
  )
  const looping = many.peer(true)
  checkSamePicture(many.ours, looping)
  const medians = race(
    {
      '1 hole': one.ours,
      '64 holes': many.ours,
      '256 holes': most.ours,
      '1 with caps': oneCapped.ours,
      '64 with caps': manyCapped.ours,
      'a loop over 64': looping,
    },
    9,
  )
  const compare = (single: number, several: number) =>
    `${times(several / single)} one hole, ${times(medians['a loop over 64'] / several)} faster than the loop`
  const figure = `${compare(medians['1 hole'], medians['64 holes'])}; with caps ${compare(medians['1 with caps'], medians['64 with caps'])}`
  return [{ work: 'Drawing 64 holes in a wall that fills the screen', measured: listTimes(medians), figure }]
}

function benchWalls(): Result[] {
  const boxAt = (column: number, row: number): Box => ({ position: [column * 2.56, 1, row * 2.4], scale: [2, 2, 1.8] })
  const level = Array.from({ length: 100_000 }, (_, i) => boxAt((i % 400) - 200, Math.floor(i / 400) - 125))
  // The camera looks down at 45°, so a box is on screen when its depth, foreshortened, is.
  const seen = level.filter(
    ({ position: [x, , z] }) => Math.abs(x) < 33 && Math.abs(z * Math.SQRT1_2) < 18 + 1.9 * Math.SQRT1_2,
  )
  const [small, large] = [seen, level].map((boxes) => createScene(boxes, [0, 51, 50], [0, 1, 0]))
  const unmasked = small.peer(false)
  checkSamePicture(small.ours, large.ours, unmasked)
  const { ours, plain, among } = race({ ours: small.ours, plain: unmasked, among: large.ours }, 41)
  return [
    {
      work: `Drawing ${seen.length} boxes with no hole open`,
      measured: listTimes({ ours, 'a plain instanced shader': plain }),
      figure: `${times(ours / plain)} the time`,
    },
    {
      work: `Drawing the same ${seen.length} out of 100,000`,
      measured: listTimes({ '100,000': among, [`just the ${seen.length}`]: ours }),
      figure: `${times(among / ours)} the time`,
    },
  ]
}

export const benchDrawing = () => [...benchHoles(), ...benchWalls()]
