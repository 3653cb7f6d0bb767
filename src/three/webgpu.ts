import { createAdapter, type ThreeArguments } from '../render/three/create'
import type { ThreeOcclusion } from '../render/three/types'
import { checkRelease } from '../render/three/webgpu/release'
import { WebGPUShading } from '../render/three/webgpu/shading'

/** Brings the holes to a three.js scene that is drawn by `WebGPURenderer`, on either of its back ends. */
export function createThreeOcclusion(...given: ThreeArguments): ThreeOcclusion {
  checkRelease()
  return createAdapter((context) => new WebGPUShading(context), given)
}

export type { MaskLook, RaggedRim, WallLook } from '../mask/look'
export type { ThreeOcclusion, ThreeOccluderTraits, ThreeOptions, ThreeTargetFields } from '../render/three/types'
