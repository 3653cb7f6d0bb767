import { type CameraFields, checkCameraFields, resetCamera, writeCamera } from '../components/camera'
import { checkOccluderFields, type OccluderFields, resetOccluder, writeOccluder } from '../components/occluder'
import { makeRoom } from '../components/store'
import { checkTargetFields, resetTarget, type TargetFields, writeTarget } from '../components/target'
import { refuse } from '../input/check'
import { LIMITS } from '../input/limits'
import type { Mesh } from '../spatial/mesh'
import type { OcclusionComponents, State } from './state'

/** Ties one component to the module's state, for the `set…` functions and bitecs's observers alike. */
export interface Binding<Fields> {
  readonly component: keyof OcclusionComponents
  readonly plural: 'occluders' | 'targets' | 'cameras'
  count(state: State): number
  has(state: State, eid: number): boolean
  add(state: State, eid: number): void
  remove(state: State, eid: number): void
  check(caller: string, state: State, eid: number, fields: Fields): void
  write(state: State, eid: number, fields: Fields): void
}

export function checkLimit(caller: string, state: State, binding: Binding<never>, adding: number): void {
  const count = binding.count(state) + adding
  const limit = LIMITS[binding.plural]
  if (count > limit) refuse(caller, `the number of ${binding.plural}`, count, `at most ${limit}`)
}

export const OCCLUDER: Binding<OccluderFields> = {
  component: 'Occluder',
  plural: 'occluders',
  count: (state) => state.scene.count,
  has: (state, eid) => state.scene.has(eid),
  add({ components, scene }, eid) {
    makeRoom(components.Occluder, eid)
    resetOccluder(components.Occluder, eid)
    scene.add(eid)
  },
  remove({ scene, fades }, eid) {
    scene.remove(eid)
    fades.forget(eid)
  },
  check: (caller, _state, _eid, fields) => checkOccluderFields(caller, fields),
  write({ components, scene }, eid, fields) {
    writeOccluder(components.Occluder, eid, fields)
    if (fields.mesh !== undefined) scene.setMesh(eid, fields.mesh as Mesh | null)
    scene.touch(eid)
  },
}

export const TARGET: Binding<TargetFields> = {
  component: 'OcclusionTarget',
  plural: 'targets',
  count: (state) => state.bodies.length,
  has: (state, eid) => state.bodyIndices.has(eid),
  add(state, eid) {
    makeRoom(state.components.OcclusionTarget, eid)
    resetTarget(state.components.OcclusionTarget, eid)
    state.addBody(eid)
  },
  remove: (state, eid) => state.removeBody(eid),
  check(caller, state, eid, fields) {
    checkTargetFields(
      caller,
      fields,
      TARGET.has(state, eid) ? state.components.OcclusionTarget.radiusUnit[eid] : undefined,
    )
  },
  write: (state, eid, fields) => writeTarget(state.components.OcclusionTarget, eid, fields),
}

export const CAMERA: Binding<CameraFields> = {
  component: 'Camera',
  plural: 'cameras',
  count: (state) => state.views.length,
  has: (state, eid) => state.findView(eid) !== undefined,
  add(state, eid) {
    makeRoom(state.components.Camera, eid)
    resetCamera(state.components.Camera, eid)
    state.addView(eid)
  },
  remove: (state, eid) => state.removeView(state.findView(eid)!),
  check: (caller, _state, _eid, fields) => checkCameraFields(caller, fields),
  write: (state, eid, fields) => writeCamera(state.components.Camera, eid, fields),
}
