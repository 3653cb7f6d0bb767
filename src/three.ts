import { createAdapter, type ThreeArguments } from './render/three/create'
import type { ThreeOcclusion } from './render/three/types'
import { WebGLShading } from './render/three/webgl/shading'

/** Brings the holes to a three.js scene that is drawn by `WebGLRenderer`. */
export function createThreeOcclusion(...given: ThreeArguments): ThreeOcclusion {
  return createAdapter((context) => new WebGLShading(context), given)
}

export type { MaskLook, RaggedRim, WallLook } from './mask/look'
export type { ThreeOcclusion, ThreeOccluderTraits, ThreeOptions, ThreeTargetFields } from './render/three/types'
