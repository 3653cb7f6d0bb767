// Where an object is. three multiplies every matrix anew in each frame. Comparing the few numbers that go into one is
// quicker, and leaves the multiplying to the objects that have really moved.
import { Object3D } from 'three'

const { updateMatrix, updateMatrixWorld } = Object3D.prototype

/** Whether it places itself, or its children, by code of its own, as a camera, a gizmo or a billboard may. */
export const hasOwnPlacing = (object: Object3D) =>
  object.updateMatrixWorld !== updateMatrixWorld || object.updateMatrix !== updateMatrix

/** The numbers that placed an object when it was last read. NaN equals nothing, so the first reading is a move. */
export const createPose = () => new Array<number>(16).fill(NaN)

/** Brings the object's world matrix up to date, given that its parent's is. Returns whether it has moved. */
export function readPose(pose: number[], object: Object3D, hasParentMoved: boolean): boolean {
  if (!object.matrixWorldAutoUpdate) return readNumbers(pose, object.matrixWorld.elements) || hasParentMoved
  const hasMoved = readLocalPose(pose, object) || hasParentMoved
  if (!hasMoved) return false
  object.matrixWorldNeedsUpdate = true
  object.updateWorldMatrix(false, false)
  // It may have children that are not followed, and the renderer must still learn that they have moved.
  object.matrixWorldNeedsUpdate = true
  return true
}

/** The same for an object that `hasOwnPlacing`. */
export function readOwnPose(pose: number[], object: Object3D, hasParentMoved: boolean): boolean {
  object.updateMatrixWorld(hasParentMoved)
  return readNumbers(pose, object.matrixWorld.elements) || hasParentMoved
}

function readLocalPose(pose: number[], object: Object3D): boolean {
  if (!object.matrixAutoUpdate) return readNumbers(pose, object.matrix.elements)
  if (object.pivot) {
    object.updateMatrix()
    return readNumbers(pose, object.matrix.elements)
  }
  const { position, quaternion, scale } = object
  const isSame =
    pose[0] === position.x &&
    pose[1] === position.y &&
    pose[2] === position.z &&
    pose[3] === quaternion.x &&
    pose[4] === quaternion.y &&
    pose[5] === quaternion.z &&
    pose[6] === quaternion.w &&
    pose[7] === scale.x &&
    pose[8] === scale.y &&
    pose[9] === scale.z
  if (isSame) return false
  position.toArray(pose, 0)
  quaternion.toArray(pose, 3)
  scale.toArray(pose, 7)
  return true
}

function readNumbers(pose: number[], numbers: number[]): boolean {
  let hasChanged = false
  for (let i = 0; i < numbers.length; i++) {
    if (pose[i] === numbers[i]) continue
    pose[i] = numbers[i]
    hasChanged = true
  }
  return hasChanged
}
