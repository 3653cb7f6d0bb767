import { REGL_EXTENSIONS } from 'bitecs-occlusion-mask/regl'
import createREGL from 'regl'

export const [WIDTH, HEIGHT] = [1280, 720]
const canvas = Object.assign(document.createElement('canvas'), { width: WIDTH, height: HEIGHT })
export const regl = createREGL({
  canvas,
  extensions: REGL_EXTENSIONS,
  attributes: { antialias: false, preserveDrawingBuffer: true },
})
const gl = regl._gl
const pixel = new Uint8Array(4)

/** Reading a pixel waits until the frame is really drawn. */
export const wholeFrame = (draw: () => void) => () => {
  regl.clear({ color: [0, 0, 0, 1], depth: 1 })
  draw()
  gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel)
}
