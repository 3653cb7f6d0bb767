import { REGL_EXTENSIONS } from 'bitecs-occlusion-mask/regl'
import createREGL, { type Regl } from 'regl'
import { requireWebGL } from './page'

/**
 * Keeps a regl drawing alive through a lost context. regl's own recovery leaves buffers empty and instancing broken,
 * so `setUp` is run again on a new regl. Returns a function that draws, and one that starts afresh.
 */
export function createReglView(canvas: HTMLCanvasElement, setUp: (regl: Regl) => () => void) {
  requireWebGL('webgl')
  const open = () => {
    const regl = createREGL({ canvas, extensions: REGL_EXTENSIONS })
    return { regl, draw: setUp(regl) }
  }
  let current = open()
  const restart = () => {
    if (current.regl._gl.isContextLost()) return
    current.regl.destroy()
    current = open()
  }
  // Later than regl's own listener, whichever was added first.
  canvas.addEventListener('webglcontextrestored', () => setTimeout(restart))

  return {
    restart,
    draw() {
      if (current.regl._gl.isContextLost() || canvas.width * canvas.height === 0) return
      current.regl.poll()
      current.draw()
    },
  }
}
