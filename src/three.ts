import type { Object3D } from 'three'
import { Adapter } from './render/three/adapter'
import type { ThreeOcclusion, ThreeOptions } from './render/three/types'
import { checkTimeStep } from './systems/radius-fade'
import { updateOcclusion } from './systems/update'
import { type OcclusionWorld, stateOf } from './world/state'

/** Brings the holes to a three.js scene that is drawn by `WebGLRenderer`. */
export function createThreeOcclusion(
  world: OcclusionWorld,
  scene: Object3D,
  options: ThreeOptions = {},
): ThreeOcclusion {
  const adapter = new Adapter(world, scene, options, (dt) => {
    checkTimeStep('update', stateOf('update', world), dt)
    updateOcclusion(world, dt)
  })
  // Bound, so that each can be passed on as a callback.
  return {
    addOccluders: adapter.addOccluders.bind(adapter),
    addTarget: adapter.addTarget.bind(adapter),
    addCamera: adapter.addCamera.bind(adapter),
    remove: adapter.remove.bind(adapter),
    maskOverride: adapter.maskOverride.bind(adapter),
    update: adapter.update.bind(adapter),
    beforeSystems: adapter.beforeSystems.bind(adapter),
    afterSystems: adapter.afterSystems.bind(adapter),
    filterHits: adapter.filterHits.bind(adapter),
    objectOf: adapter.objectOf.bind(adapter),
    entitiesOf: adapter.entitiesOf.bind(adapter),
    setOptions: adapter.setOptions.bind(adapter),
    dispose: adapter.dispose.bind(adapter),
  }
}

export type { MaskLook, RaggedRim, WallLook } from './mask/look'
export type { ThreeOcclusion, ThreeOccluderTraits, ThreeOptions, ThreeTargetFields } from './render/three/types'
