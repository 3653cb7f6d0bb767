import { REVISION } from 'three'
import * as webgpu from 'three/webgpu'

/** Not imported by name, which on a release that lacks it would fail before `checkRelease` could say why. */
export const TSL: typeof webgpu.TSL = webgpu.TSL

const OLDEST_RELEASE = 180

/** Whether three itself turns a polygon offset round for a reversed depth buffer. */
export const REVERSES_OFFSETS = parseInt(REVISION) >= 187

export function checkRelease(): void {
  if (parseInt(REVISION) >= OLDEST_RELEASE) return
  throw new Error(
    `createThreeOcclusion: WebGPURenderer is supported from three 0.${OLDEST_RELEASE}, but this is 0.${REVISION}. ` +
      "Upgrade three, or use WebGLRenderer and import from 'bitecs-occlusion-mask/three'.",
  )
}
