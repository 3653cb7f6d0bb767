import { createThreeOcclusion } from 'bitecs-occlusion-mask/three'
import { NeutralToneMapping, WebGLRenderer } from 'three'
import type { Settings } from './settings'

/** A renderer on a new canvas, since a canvas keeps its first kind of context, and the adapter that goes with it. */
export async function createRenderer(kind: Settings['renderer']) {
  const made =
    kind === 'WebGPU'
      ? await createWebGpu()
      : { renderer: new WebGLRenderer({ antialias: true }), createThreeOcclusion }
  made.renderer.shadowMap.enabled = true
  made.renderer.toneMapping = NeutralToneMapping
  return made
}

/** Fetched only when it is chosen. */
async function createWebGpu() {
  if (!(await navigator.gpu?.requestAdapter())) throw new Error('This browser does not offer WebGPU.')
  const [{ WebGPURenderer }, { createThreeOcclusion }] = await Promise.all([
    import('three/webgpu'),
    import('bitecs-occlusion-mask/three/webgpu'),
  ])
  return { renderer: await new WebGPURenderer({ antialias: true }).init(), createThreeOcclusion }
}
