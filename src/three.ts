import type { Object3D } from 'three'
import type { OcclusionWorld } from './index'
import { WebGLFlatPaint } from './render/three/actors/flat-webgl'
import { createAdapter, type ThreeArguments } from './render/three/create'
import type { ThreeOcclusion, ThreeOptions, ThreeWorldOptions } from './render/three/types'
import { WebGLShading } from './render/three/webgl/shading'

/** Brings the holes to a three.js scene that is drawn by `WebGLRenderer`, on a world of its own. */
export function createThreeOcclusion(scene: Object3D, options?: ThreeOptions & ThreeWorldOptions): ThreeOcclusion
/** The same, with its entities in the game's world. */
export function createThreeOcclusion(world: OcclusionWorld, scene: Object3D, options?: ThreeOptions): ThreeOcclusion
export function createThreeOcclusion(...given: ThreeArguments): ThreeOcclusion {
  return createAdapter((context) => new WebGLShading(context), new WebGLFlatPaint(), given)
}

export type { MaskLook, RaggedRim, WallLook } from './mask/look'
export type {
  Silhouette,
  ThreeActorFields,
  ThreeOcclusion,
  ThreeOccluderTraits,
  ThreeOptions,
  ThreeTargetFields,
  ThreeWorldOptions,
} from './render/three/types'
