import { createWorld } from 'bitecs'
import type { Object3D } from 'three'
import { type LeanOptions, type OcclusionCut, type OcclusionWorld, withLeanOcclusion } from '../../index'
import { checkFields } from '../../input/check'
import { isObject } from '../../input/rules'
import { takeCuts, WorldLink } from '../world-link'
import type { FlatPaint } from './actors/silhouettes'
import { Adapter } from './adapter'
import { OBJECT_3D, OPTION_AND_WORLD_RULES } from './checks'
import type { CreateShading } from './shading'
import type { ThreeOcclusion, ThreeOptions, ThreeWorldOptions } from './types'

type WithWorld = [world: OcclusionWorld, scene: Object3D, options?: ThreeOptions & LeanOptions]
type WithoutWorld = [scene: Object3D, options?: ThreeOptions & ThreeWorldOptions & LeanOptions]
/** What `createThreeOcclusion` takes, for every renderer. */
export type ThreeArguments = WithWorld | WithoutWorld

/** A world in the second place is a slip, which gets the error for a bad first argument. */
const lacksWorld = (given: ThreeArguments): given is WithoutWorld =>
  OBJECT_3D.accepts(given[0]) && !(isObject(given[1]) && 'occlusion' in given[1])

function addOwnWorld([scene, options = {}]: WithoutWorld): WithWorld {
  checkFields('createThreeOcclusion', 'options', options, OPTION_AND_WORLD_RULES)
  const { up = scene.up.toArray(), onWarning, ...look } = options
  return [withLeanOcclusion(createWorld(), { up, onWarning }), scene, look]
}

/** Checks the option `cuts` of a lean entry function, and returns it and the arguments without it. */
export function takeLeanCuts(given: ThreeArguments): [readonly OcclusionCut[], ThreeArguments] {
  const at = lacksWorld(given) ? 1 : 2
  const [cuts, options] = takeCuts('createLeanThreeOcclusion', given[at] as LeanOptions)
  return [cuts, Object.assign([...given], { [at]: options }) as ThreeArguments]
}

/** The world gets the cuts, also if it is the game's own. */
export function createAdapter(
  createShading: CreateShading,
  paint: FlatPaint,
  cuts: readonly OcclusionCut[],
  given: ThreeArguments,
): ThreeOcclusion {
  const [world, scene, options = {}] = lacksWorld(given) ? addOwnWorld(given) : given
  const adapter = new Adapter(world, scene, options, createShading, paint)
  new WorldLink('createThreeOcclusion', world).addCuts(cuts)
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
