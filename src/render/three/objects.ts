import type { BatchedMesh, InstancedMesh, Line, Material, Mesh, Object3D, Points, Sprite } from 'three'

/** Anything that three draws with a material. */
export type Drawable = Mesh | Sprite | Points | Line

export const isInstanced = (object: Object3D): object is InstancedMesh =>
  (object as InstancedMesh).isInstancedMesh === true
export const isBatched = (object: Object3D): object is BatchedMesh => (object as BatchedMesh).isBatchedMesh === true
export const hasInstances = (object: Object3D): object is InstancedMesh | BatchedMesh =>
  isInstanced(object) || isBatched(object)

export function materialsOf(object: Object3D): Material[] {
  const { material } = object as Mesh
  if (Array.isArray(material)) return material.filter(Boolean)
  return material ? [material] : []
}

/** How a message names an object or a material. */
export const nameOf = ({ name, type, uuid }: { name: string; type: string; uuid: string }) =>
  `'${name || uuid}' (${type})`

/** Whether an object's `material` is the one that was noted, or an array of the same ones. */
export function isAlike(material: Mesh['material'] | undefined, noted: Mesh['material'] | undefined): boolean {
  if (!Array.isArray(material) || !Array.isArray(noted)) return material === noted
  if (material.length !== noted.length) return false
  for (let i = 0; i < noted.length; i++) if (material[i] !== noted[i]) return false
  return true
}
