import type { Object3D } from 'three'
import { Adapter } from './render/three/adapter'
import type { ThreeOcclusion, ThreeOptions } from './render/three/types'
import { updateOcclusion } from './systems/update'
import type { OcclusionWorld } from './world/state'

/** Brings the holes to a three.js scene that is drawn by `WebGLRenderer`. */
export function createThreeOcclusion(
  world: OcclusionWorld,
  scene: Object3D,
  options: ThreeOptions = {},
): ThreeOcclusion {
  return new Adapter(world, scene, options, updateOcclusion)
}

export type { MaskLook, RaggedRim, WallLook } from './mask/look'
export type { ThreeOcclusion, ThreeOccluderTraits, ThreeOptions, ThreeTargetFields } from './render/three/types'
