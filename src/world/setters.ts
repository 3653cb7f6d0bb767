import { addComponent, hasComponent, Prefab } from 'bitecs'
import type { ActorFields } from '../components/actor'
import type { CameraFields } from '../components/camera'
import type { OccluderFields } from '../components/occluder'
import type { TargetFields } from '../components/target'
import { check, refuse } from '../input/check'
import { isObject, rule } from '../input/rules'
import { ACTOR, type Binding, CAMERA, checkLimit, OCCLUDER, TARGET } from './bindings'
import { isScenery } from './scenery'
import { internalsOf, type OcclusionWorld, stateOf } from './state'

export function setFields<Fields>(
  caller: string,
  binding: Binding<Fields>,
  world: OcclusionWorld,
  eid: number,
  fields: Fields,
): void {
  const state = stateOf(caller, world)
  if (isScenery(eid) && state.occluders.has(eid))
    refuse(
      caller,
      'eid',
      eid,
      "an entity, not the id of a three.js mesh (change a mesh with the adapter's addOccluders)",
    )
  // bitecs's entityExists is also true for another world's entity, if the two share their ids.
  if (!internalsOf(world)!.entityComponents.has(eid)) refuse(caller, 'eid', eid, 'an entity that exists in this world')
  binding.check(caller, state, eid, fields)
  if (!binding.has(state, eid)) {
    if (hasComponent(world, eid, Prefab))
      refuse(caller, 'eid', eid, "an entity that is not a prefab (give a prefab its fields with bitecs's set)")
    checkLimit(caller, state, binding, 1)
    addComponent(world, eid, state.components[binding.component])
  }
  binding.write(state, eid, fields)
}

/** Adds `Occluder` if it is missing, and changes the fields given. */
export function setOccluder(world: OcclusionWorld, eid: number, fields: OccluderFields = {}): void {
  setFields('setOccluder', OCCLUDER, world, eid, fields)
}

/** Adds `OcclusionTarget` if it is missing, and changes the fields given. */
export function setTarget(world: OcclusionWorld, eid: number, fields: TargetFields = {}): void {
  setFields('setTarget', TARGET, world, eid, fields)
}

/**
 * Adds `Actor` if it is missing, and changes the fields given. An entity that is no target yet becomes one, with
 * `trigger: 'never'`.
 */
export function setActor(world: OcclusionWorld, eid: number, fields: ActorFields = {}): void {
  const state = stateOf('setActor', world)
  ACTOR.check('setActor', state, eid, fields)
  if (!TARGET.has(state, eid)) setFields('setActor', TARGET, world, eid, { trigger: 'never' })
  setFields('setActor', ACTOR, world, eid, fields)
}

/** Adds `Camera` if it is missing, and changes the fields given. */
export function setCamera(world: OcclusionWorld, eid: number, fields: CameraFields = {}): void {
  setFields('setCamera', CAMERA, world, eid, fields)
}

const ENTITIES = rule('a list of entities', (value) => isObject(value) && Symbol.iterator in value)

/**
 * Reads occluders' fields again, after a restore or any other bulk write: all of them, or those among `eids`.
 * Entities that are no occluders are passed over.
 */
export function refreshOccluders(world: OcclusionWorld, eids?: Iterable<number>): void {
  const { occluders } = stateOf('refreshOccluders', world)
  if (eids === undefined) return occluders.touchAll()
  check('refreshOccluders', 'eids', eids, ENTITIES)
  const list = Array.from(eids)
  const bad = list.findIndex((eid) => !Number.isInteger(eid))
  if (bad >= 0) refuse('refreshOccluders', `eids[${bad}]`, list[bad], 'an entity')
  for (const eid of list) occluders.touch(eid)
}
