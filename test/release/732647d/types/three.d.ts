import { Object3D } from 'three'
import { OcclusionWorld } from './index.js'
import { ThreeOptions, ThreeWorldOptions, ThreeOcclusion } from './types/types.js'
export { Silhouette, ThreeActorFields, ThreeOccluderTraits, ThreeTargetFields } from './types/types.js'
export { MaskLook, RaggedRim, WallLook } from './types/look.js'

/** Brings the holes to a three.js scene that is drawn by `WebGLRenderer`, on a world of its own. */
declare function createThreeOcclusion(scene: Object3D, options?: ThreeOptions & ThreeWorldOptions): ThreeOcclusion
/** The same, with its entities in the game's world. */
declare function createThreeOcclusion(world: OcclusionWorld, scene: Object3D, options?: ThreeOptions): ThreeOcclusion

export { ThreeOcclusion, ThreeOptions, ThreeWorldOptions, createThreeOcclusion }
