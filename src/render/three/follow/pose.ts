// Where an object is. three multiplies every matrix anew in each frame. Comparing the few numbers that go into one is
// quicker, and leaves the multiplying to the objects that have really moved.
import { Object3D } from 'three'

/** The numbers of a pose: position, rotation and scale, or a whole matrix where those do not decide. */
export const POSE_SIZE = 16

const { updateMatrix, updateMatrixWorld } = Object3D.prototype

/** Whether code of its own has a say in where it or its children are, as with a camera, a gizmo or a billboard. */
export const hasOwnPlacing = (object: Object3D) =>
  object.updateMatrixWorld !== updateMatrixWorld || object.updateMatrix !== updateMatrix

/** The matrix that places an object, unless its position, rotation and scale do. */
function matrixOf(object: Object3D): number[] | undefined {
  if (!object.matrixWorldAutoUpdate) return object.matrixWorld.elements
  if (!object.matrixAutoUpdate) return object.matrix.elements
  if (!object.pivot) return undefined
  object.updateMatrix()
  return object.matrix.elements
}

export function hasPose(object: Object3D, poses: Float64Array, at: number): boolean {
  const matrix = matrixOf(object)
  if (matrix) return hasNumbers(matrix, poses, at)
  const { position, quaternion, scale } = object
  return (
    poses[at] === position.x &&
    poses[at + 1] === position.y &&
    poses[at + 2] === position.z &&
    poses[at + 3] === quaternion.x &&
    poses[at + 4] === quaternion.y &&
    poses[at + 5] === quaternion.z &&
    poses[at + 6] === quaternion.w &&
    poses[at + 7] === scale.x &&
    poses[at + 8] === scale.y &&
    poses[at + 9] === scale.z
  )
}

export function writePose(poses: Float64Array, at: number, object: Object3D): void {
  const matrix = matrixOf(object)
  if (matrix) return poses.set(matrix, at)
  object.position.toArray(poses, at)
  object.quaternion.toArray(poses, at + 3)
  object.scale.toArray(poses, at + 7)
}

export function hasNumbers(numbers: number[], poses: Float64Array, at: number): boolean {
  for (let i = 0; i < numbers.length; i++) if (poses[at + i] !== numbers[i]) return false
  return true
}

/** Brings the object's world matrix up to date, given that its parent's is. */
export function updateOwnMatrix(object: Object3D): void {
  object.matrixWorldNeedsUpdate = true
  object.updateWorldMatrix(false, false)
  // It may have children that are not followed, and the renderer must still learn that they have moved.
  object.matrixWorldNeedsUpdate = true
}

/**
 * Brings the world matrices of an object and its ancestors up to date. three's own `updateWorldMatrix` may skip one whose
 * `matrix` the game wrote, and clears the mark by which the renderer would learn that its other children have moved.
 */
export function updateMatrixWithAncestors(object: Object3D): void {
  const { parent, matrixWorldNeedsUpdate } = object
  if (parent?.matrixWorldAutoUpdate) updateMatrixWithAncestors(parent)
  updateOwnMatrix(object)
  object.matrixWorldNeedsUpdate = matrixWorldNeedsUpdate
}
