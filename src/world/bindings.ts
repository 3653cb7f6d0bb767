import { ACTOR_RULES, ACTOR_SCHEMA, type ActorFields } from '../components/actor'
import {
  type CameraFields,
  checkCameraFields,
  emptyCameraStore,
  readCamera,
  resetCamera,
  writeCamera,
} from '../components/camera'
import {
  checkOccluderFields,
  isPlaced,
  markPlaced,
  OCCLUDER_SCHEMA,
  type OccluderFields,
  readOccluder,
  writeOccluder,
} from '../components/occluder'
import {
  checkTargetFields,
  Cut,
  describeImport,
  readTarget,
  TARGET_SCHEMA,
  type TargetFields,
  writeTarget,
} from '../components/target'
import { checkFields, refuse } from '../input/check'
import { LIMITS } from '../input/limits'
import type { Mesh } from '../spatial/mesh'
import type { OcclusionComponents, State } from './state'

/** Ties one component to the module's state, for the `set…` functions and bitecs's observers alike. */
export interface Binding<Fields> {
  readonly component: keyof OcclusionComponents
  readonly plural: 'occluders' | 'targets' | 'cameras'
  count(state: State): number
  has(state: State, eid: number): boolean
  /** Makes room for an entity's fields, and gives them their defaults. */
  reset(state: State, eid: number): void
  /** Has the entity take part. A prefab has fields, but never does. */
  add(state: State, eid: number): void
  remove(state: State, eid: number): void
  check(caller: string, state: State, eid: number, fields: Fields): void
  write(state: State, eid: number, fields: Fields): void
  read(state: State, eid: number): Fields
  /** bitecs cannot unregister a component, so the object stays, empty. */
  empty(state: State): void
}

export function checkLimit(caller: string, state: State, binding: Binding<unknown>, adding: number): void {
  const count = binding.count(state) + adding
  const limit = LIMITS[binding.plural]
  if (count > limit) refuse(caller, `the number of ${binding.plural}`, count, `at most ${limit}`)
}

export const OCCLUDER: Binding<OccluderFields> = {
  component: 'Occluder',
  plural: 'occluders',
  count: (state) => state.occluders.count,
  has: (state, eid) => state.occluders.has(eid),
  reset({ components, occluders }, eid) {
    OCCLUDER_SCHEMA.reset(components.Occluder, eid)
    occluders.meshes.delete(eid)
  },
  add: (state, eid) => state.occluders.add(eid),
  remove({ occluders, fades }, eid) {
    occluders.remove(eid)
    fades.forget(eid)
  },
  check: (caller, _state, _eid, fields) => checkOccluderFields(caller, fields),
  write({ components, occluders, options }, eid, fields) {
    writeOccluder(components.Occluder, eid, fields)
    if (options.transform && (fields.position ?? fields.rotation ?? fields.scale ?? fields.matrix))
      markPlaced(components.Occluder, eid)
    if (fields.mesh) occluders.meshes.set(eid, fields.mesh as Mesh)
    else if (fields.mesh === null) occluders.meshes.delete(eid)
    occluders.touch(eid)
  },
  read: ({ components: { Occluder }, occluders, options }, eid) => ({
    ...readOccluder(Occluder, eid, !options.transform || isPlaced(Occluder, eid)),
    mesh: (Occluder.hasMesh[eid] && occluders.meshes.get(eid)) || null,
  }),
  empty: (state) => OCCLUDER_SCHEMA.resize(state.components.Occluder, 0),
}

export const TARGET: Binding<TargetFields> = {
  component: 'OcclusionTarget',
  plural: 'targets',
  count: (state) => state.targets.count,
  has: (state, eid) => state.targetSlots.has(eid),
  reset: (state, eid) => TARGET_SCHEMA.reset(state.components.OcclusionTarget, eid),
  add: (state, eid) => state.addTarget(eid),
  remove: (state, eid) => state.removeTarget(eid),
  check(caller, state, eid, fields) {
    checkTargetFields(
      caller,
      fields,
      TARGET.has(state, eid) ? state.components.OcclusionTarget.radiusUnit[eid] : undefined,
    )
    if (fields.cut !== undefined && state.cutBits[Cut[fields.cut]] === 0)
      refuse(caller, 'fields.cut', fields.cut, `a cut that this lean world has: ${describeImport(Cut[fields.cut])}`)
  },
  write: (state, eid, fields) => writeTarget(state.components.OcclusionTarget, eid, fields),
  read: (state, eid) => readTarget(state.components.OcclusionTarget, eid, state.options.position !== undefined),
  empty: (state) => TARGET_SCHEMA.resize(state.components.OcclusionTarget, 0),
}

export const ACTOR: Binding<ActorFields> = {
  component: 'Actor',
  plural: 'targets',
  count: (state) => state.occluders.actors.size,
  has: (state, eid) => state.occluders.actors.has(eid),
  reset: (state, eid) => ACTOR_SCHEMA.reset(state.components.Actor, eid),
  add: (state, eid) => state.markActor(eid, true),
  remove: (state, eid) => state.markActor(eid, false),
  check: (caller, _state, _eid, fields) => checkFields(caller, 'fields', fields, ACTOR_RULES),
  write: (state, eid, fields) => ACTOR_SCHEMA.write(state.components.Actor, eid, fields),
  read: (state, eid) => ACTOR_SCHEMA.read(state.components.Actor, eid),
  empty: (state) => ACTOR_SCHEMA.resize(state.components.Actor, 0),
}

export const CAMERA: Binding<CameraFields> = {
  component: 'Camera',
  plural: 'cameras',
  count: (state) => state.views.length,
  has: (state, eid) => state.findView(eid) !== undefined,
  reset: (state, eid) => resetCamera(state.components.Camera, eid),
  add: (state, eid) => state.addView(eid),
  remove: (state, eid) => state.removeView(state.findView(eid)!),
  check: (caller, _state, _eid, fields) => checkCameraFields(caller, fields),
  write: (state, eid, fields) => writeCamera(state.components.Camera, eid, fields),
  read: (state, eid) => readCamera(state.components.Camera, eid),
  empty: (state) => emptyCameraStore(state.components.Camera),
}
