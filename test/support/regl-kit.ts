// What the regl tests use in the page.
import createREGL from 'regl'
import { createWallRenderer, REGL_EXTENSIONS } from 'bitecs-occlusion-mask/regl'
import { readFrame } from './pixels'
import { BACK_WALL, createStage, FLOOR, FRONT_WALL } from './stage'

export * as bitecs from 'bitecs'
export * from 'gl-matrix'
export * from 'bitecs-occlusion-mask/glsl'
export * from 'bitecs-occlusion-mask'
export * from 'bitecs-occlusion-mask/regl'
export * from './pixels'
export * from './random'
export * from './stage'
export { createREGL }

export const GREEN_FLOOR = { ...FLOOR, color: [0, 1, 0] }
export const RED_WALL = { ...FRONT_WALL, color: [1, 0, 0] }
export const BLUE_WALL = { ...BACK_WALL, color: [0, 0, 1] }
export const YELLOW = [1, 1, 0]
/** Level and orthographic, with a red wall that fills the screen. */
export const FACING_A_WALL = {
  camera: { eye: [0, 0.9, 20], at: [0, 0.9, 0], orthoWidth: 10 },
  occluders: [{ position: [0, 0, 2], scale: [50, 50, 0], color: [1, 0, 0] }],
}

const contexts = new Map()

/** Browsers allow few contexts, so one serves all tests with the same `antialias`. */
function reglFor(width, height, antialias) {
  if (!contexts.has(antialias)) {
    const canvas = document.createElement('canvas')
    contexts.set(
      antialias,
      createREGL({ canvas, extensions: REGL_EXTENSIONS, attributes: { antialias, preserveDrawingBuffer: true } }),
    )
  }
  const regl = contexts.get(antialias)
  Object.assign(regl._gl.canvas, { width, height })
  regl.poll()
  return regl
}

/** A stage with a renderer. Caps are yellow, and the background is black. */
export function createView({ width = 480, height = 270, antialias = false, look = {}, camera, ...scene } = {}) {
  const stage = createStage({ occluders: [GREEN_FLOOR, RED_WALL], ...scene, camera: { width, height, ...camera } })
  const regl = reglFor(width, height, antialias)
  const walls = createWallRenderer(regl, stage.world, { capColor: YELLOW, ...look })
  const clear = () => regl.clear({ color: [0, 0, 0, 1], depth: 1 })
  const frame = (draw = () => walls.draw({ camera: stage.camera })) => (clear(), draw(), readFrame(regl._gl))
  return Object.assign(stage, { regl, walls, clear, frame })
}

/** One frame with the holes fully open. */
export function shoot(scene) {
  const view = createView(scene).run()
  const frame = view.frame()
  view.walls.destroy()
  return frame
}
