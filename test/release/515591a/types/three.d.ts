import { Object3D } from 'three'
import { OcclusionWorld } from './index.js'
import { ThreeOptions, ThreeWorldOptions, ThreeOcclusion } from './types/types.js'
export { ThreeOccluderTraits, ThreeTargetFields } from './types/types.js'
export { MaskLook, RaggedRim, WallLook } from './types/look.js'
declare function createThreeOcclusion(scene: Object3D, options?: ThreeOptions & ThreeWorldOptions): ThreeOcclusion
declare function createThreeOcclusion(world: OcclusionWorld, scene: Object3D, options?: ThreeOptions): ThreeOcclusion
export { ThreeOcclusion, ThreeOptions, ThreeWorldOptions, createThreeOcclusion }
