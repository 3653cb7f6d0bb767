import * as webgpu from 'three/webgpu'
import { RELEASE } from '../internals'

/** Not imported by name, which on a release that lacks it would fail before `checkRelease` could say why. */
export const TSL: typeof webgpu.TSL = webgpu.TSL

/** Has a node work its value out again, where three would reuse the one that it has. 0.180 has no `isolate`. */
export const buildAfresh = (node: webgpu.Node): webgpu.Node =>
  Object.assign((TSL.isolate ?? TSL.cache)(node), { parent: false })

const OLDEST_RELEASE = 180

export function checkRelease(): void {
  if (RELEASE >= OLDEST_RELEASE) return
  throw new Error(
    `createThreeOcclusion: WebGPURenderer is supported from three 0.${OLDEST_RELEASE}, but this is 0.${RELEASE}. ` +
      "Upgrade three, or use WebGLRenderer and import from 'bitecs-occlusion-mask/three'.",
  )
}
