// Counts what three's renderers ask of the GPU. The counts are the same on any GPU.
import type { WebGLRenderer } from 'three'
import type { WebGPURenderer } from 'three/webgpu'

type Renderer = WebGLRenderer | WebGPURenderer
type Listener = (...given: never[]) => void

/** Calls each listener before the method of its name, while `work` runs. */
async function listen(owner: object, listeners: Record<string, Listener>, work: () => unknown): Promise<void> {
  const before = Object.keys(listeners).map((name) => [name, Object.getOwnPropertyDescriptor(owner, name)] as const)
  for (const [name, listener] of Object.entries(listeners)) {
    const method = Reflect.get(owner, name)
    Reflect.set(owner, name, (...given: never[]) => (listener(...given), method.apply(owner, given)))
  }
  await work()
  for (const [name, own] of before) {
    if (own) Object.defineProperty(owner, name, own)
    else Reflect.deleteProperty(owner, name)
  }
}

interface RenderObject {
  getNodeBuilderState(): { fragmentShader: string }
}

/** The draws of `work`, and those of them whose program holds the mask. Caps count among both. */
export async function countDraws(renderer: Renderer, work: () => unknown) {
  const counts = { draws: 0, masked: 0 }
  const note = (isMasked: boolean) => (counts.draws++, (counts.masked += +isMasked))
  if ('backend' in renderer) {
    const draw = (drawn: RenderObject) =>
      note(drawn.getNodeBuilderState().fragmentShader.includes('occlusionOpacities'))
    await listen(renderer.backend, { draw }, work)
  } else {
    const gl = renderer.getContext()
    const draw = () => note(gl.getUniformLocation(gl.getParameter(gl.CURRENT_PROGRAM), 'occlusionHoles') !== null)
    await listen(gl, { drawElements: draw, drawElementsInstanced: draw, drawArrays: draw }, work)
  }
  return counts
}

const BYTES_A_TEXEL = 16
/** `GPUBufferUsage.VERTEX` */
const VERTEX_USAGE = 0x20

/** The bytes that `work` sends to float textures and to vertex buffers. Uniforms are left out. */
export async function countUploads(renderer: Renderer, work: () => unknown): Promise<number> {
  let bytes = 0
  const device = 'backend' in renderer && (Reflect.get(renderer.backend, 'device') as GPUDevice | undefined)
  if (device) {
    const listeners = {
      writeTexture: (...[, , , size]: [0, 0, 0, GPUExtent3DDict]) =>
        (bytes += size.width * size.height! * BYTES_A_TEXEL),
      writeBuffer: ({ usage, size }: GPUBuffer) => (bytes += usage & VERTEX_USAGE ? size : 0),
    }
    await listen(device.queue, listeners, work)
  } else {
    const gl = renderer.getContext() as WebGL2RenderingContext
    const listeners = {
      texSubImage2D: (...[, , , , width, height]: number[]) => (bytes += width * height * BYTES_A_TEXEL),
      bufferSubData: (target: number, _at: number, data: ArrayBufferView) =>
        (bytes += target === gl.ARRAY_BUFFER ? data.byteLength : 0),
    }
    await listen(gl, listeners, work)
  }
  return bytes
}
