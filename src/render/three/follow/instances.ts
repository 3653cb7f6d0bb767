// One way to ask a `Mesh`, an `InstancedMesh` or a `BatchedMesh` what it draws.
import type { BatchedMesh, Matrix4, Mesh, Object3D } from 'three'
import type { OccluderMesh } from '../../../spatial/mesh'
import { hasInstances, isBatched, isInstanced } from '../objects'
import { meshOf, type Range } from './geometry'

const EVERYTHING: Range[] = [{ start: 0, count: Infinity }]

export const isMesh = (object: Object3D): object is Mesh =>
  (object as Mesh).isMesh === true && !('isLineSegments2' in object)

/** The public getters throw for a deleted instance, and nothing public tells which those are. */
const batchOf = (object: BatchedMesh) =>
  (object as unknown as { _instanceInfo: { active: boolean; visible: boolean; geometryIndex: number }[] })._instanceInfo

export function countInstances(object: Mesh): number {
  return isBatched(object) ? batchOf(object).length : isInstanced(object) ? object.count : 1
}

/** Changes when the matrices of an `InstancedMesh` are marked as changed. */
export const instanceVersionOf = (object: Mesh) => (isInstanced(object) ? object.instanceMatrix.version : 0)

/** Which of the object's geometries an instance draws, or −1 if it is deleted or hidden. */
export function geometryIdOf(object: Mesh, instance: number): number {
  if (!isBatched(object)) return 0
  const { active, visible, geometryIndex } = batchOf(object)[instance]
  return active && visible ? geometryIndex : -1
}

export function readMesh(object: Mesh, geometryId: number): OccluderMesh {
  if (isBatched(object)) return meshOf(object.geometry, [object.getGeometryRangeAt(geometryId)!])
  return meshOf(object.geometry, Array.isArray(object.material) ? object.geometry.groups : EVERYTHING)
}

export function readWorldMatrix(out: Matrix4, object: Mesh, instance: number): Matrix4 {
  if (!hasInstances(object)) return out.copy(object.matrixWorld)
  object.getMatrixAt(instance, out)
  return out.premultiply(object.matrixWorld)
}
