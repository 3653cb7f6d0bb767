import { createWorld } from 'bitecs'
import type { Object3D } from 'three'
import { type OcclusionWorld, withOcclusion } from '../../index'
import { checkFields } from '../../input/check'
import { isObject } from '../../input/rules'
import type { FlatPaint } from './actors/silhouettes'
import { Adapter } from './adapter'
import { OBJECT_3D, OPTION_AND_WORLD_RULES } from './checks'
import type { CreateShading } from './shading'
import type { ThreeOcclusion, ThreeOptions, ThreeWorldOptions } from './types'

type WithWorld = [world: OcclusionWorld, scene: Object3D, options?: ThreeOptions]
type WithoutWorld = [scene: Object3D, options?: ThreeOptions & ThreeWorldOptions]
/** What `createThreeOcclusion` takes, for every renderer. */
export type ThreeArguments = WithWorld | WithoutWorld

/** A world in the second place is a slip, which gets the error for a bad first argument. */
const lacksWorld = (given: ThreeArguments): given is WithoutWorld =>
  OBJECT_3D.accepts(given[0]) && !(isObject(given[1]) && 'occlusion' in given[1])

function addOwnWorld([scene, options = {}]: WithoutWorld): WithWorld {
  checkFields('createThreeOcclusion', 'options', options, OPTION_AND_WORLD_RULES)
  const { up = scene.up.toArray(), onWarning, ...look } = options
  return [withOcclusion(createWorld(), { up, onWarning }), scene, look]
}

export function createAdapter(createShading: CreateShading, paint: FlatPaint, given: ThreeArguments): ThreeOcclusion {
  const [world, scene, options = {}] = lacksWorld(given) ? addOwnWorld(given) : given
  const adapter = new Adapter(world, scene, options, createShading, paint)
  // Bound, so that each can be passed on as a callback.
  return {
    world,
    addOccluders: adapter.addOccluders.bind(adapter),
    addTarget: adapter.addTarget.bind(adapter),
    addActor: adapter.addActor.bind(adapter),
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
