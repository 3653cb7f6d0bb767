// From the README of 732647d, word for word. It must go on compiling.
import { addEntity, createWorld } from 'bitecs'
import {
  addGridOccluders,
  setCamera,
  setOccluder,
  setTarget,
  updateOcclusion,
  withOcclusion,
} from 'bitecs-occlusion-mask'
import { createWallRenderer, REGL_EXTENSIONS } from 'bitecs-occlusion-mask/regl'
import { mat4 } from 'gl-matrix'
import createREGL from 'regl'

const world = withOcclusion(createWorld())
const [camera, floor, roof, hero] = [addEntity(world), addEntity(world), addEntity(world), addEntity(world)]
setOccluder(world, floor, { position: [0, -0.1, 0], scale: [20, 0.2, 10], color: [0.3, 0.5, 0.3] })
setOccluder(world, roof, { position: [0, 3.1, 0], scale: [9, 0.2, 7], color: [0.6, 0.3, 0.2] })
const map = ['#########', '#.......#', '#.......#', '.........', '#.......#', '#.......#', '#########']
addGridOccluders(world, { columns: 9, rows: 7, origin: [-4.5, 0, -3.5], blocked: (x, z) => map[z][x] === '#' })
setTarget(world, hero, { cut: 'room' })

const regl = createREGL({ extensions: REGL_EXTENSIONS })
const walls = createWallRenderer(regl, world)
const view = mat4.lookAt([], [0, 11, 12], [0, 1, 0], [0, 1, 0])
let before = 0

regl.frame(({ time, drawingBufferWidth: width, drawingBufferHeight: height }) => {
  const x = 7 * Math.cos(time / 2)
  setTarget(world, hero, { position: [x, 0, 0] }) // the feet
  // A stand-in for your character: a box that is never cut.
  setOccluder(world, hero, { position: [x, 0.9, 0], scale: [0.6, 1.8, 0.6], color: [1, 0.2, 0.2], mode: 'solid' })
  setCamera(world, camera, {
    view,
    projection: mat4.perspective([], 0.8, width / height || 1, 0.1, 100),
    width,
    height,
  })

  updateOcclusion(world, time - before) // ScreenProjectSystem, OcclusionTraceSystem, RadiusFadeSystem
  before = time
  regl.clear({ color: [0.05, 0.05, 0.1, 1], depth: 1 })
  walls.draw({ camera })
})
