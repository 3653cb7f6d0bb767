import type { Object3D } from 'three'
import { type LeanOptions, type OcclusionWorld, roomCut, seenCut } from './index'
import { WebGLFlatPaint } from './render/three/actors/flat-webgl'
import { createAdapter, takeLeanCuts, type ThreeArguments } from './render/three/create'
import type { ThreeOcclusion, ThreeOptions, ThreeWorldOptions } from './render/three/types'
import { WebGLShading } from './render/three/webgl/shading'

/** Brings the holes to a three.js scene that is drawn by `WebGLRenderer`, on a world of its own. */
export function createThreeOcclusion(scene: Object3D, options?: ThreeOptions & ThreeWorldOptions): ThreeOcclusion
/** The same, with its entities in the game's world. */
export function createThreeOcclusion(world: OcclusionWorld, scene: Object3D, options?: ThreeOptions): ThreeOcclusion
export function createThreeOcclusion(...given: ThreeArguments): ThreeOcclusion {
  return createAdapter((context) => new WebGLShading(context), new WebGLFlatPaint(), [seenCut, roomCut], given)
}

/** `createThreeOcclusion` with the round hole alone, unless `options.cuts` lists more. A bundler leaves the other cuts out. */
export function createLeanThreeOcclusion(
  scene: Object3D,
  options?: ThreeOptions & ThreeWorldOptions & LeanOptions,
): ThreeOcclusion
/** The same in the game's world, whose cuts it has too. */
export function createLeanThreeOcclusion(
  world: OcclusionWorld,
  scene: Object3D,
  options?: ThreeOptions & LeanOptions,
): ThreeOcclusion
export function createLeanThreeOcclusion(...given: ThreeArguments): ThreeOcclusion {
  return createAdapter((context) => new WebGLShading(context), new WebGLFlatPaint(), ...takeLeanCuts(given))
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
