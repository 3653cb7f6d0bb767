import type { Object3D } from 'three'
import type { OcclusionWorld } from '../../index'
import { Adapter } from './adapter'
import type { CreateShading } from './shading'
import type { ThreeOcclusion, ThreeOptions } from './types'

/** What `createThreeOcclusion` takes, for every renderer. */
export type ThreeArguments = [world: OcclusionWorld, scene: Object3D, options?: ThreeOptions]

export function createAdapter(
  createShading: CreateShading,
  [world, scene, options = {}]: ThreeArguments,
): ThreeOcclusion {
  const adapter = new Adapter(world, scene, options, createShading)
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
