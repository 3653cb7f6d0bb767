// From a three.js camera to the fields of a camera entity.
import { type Camera, Matrix4, WebGPUCoordinateSystem } from 'three'
import type { CameraComponent, CameraFields } from '../../../index'
import { updateMatrixWithAncestors } from './pose'

/**
 * Only a viewport's aspect matters here, since each draw reads the real viewport from the renderer. No game's viewport has
 * this height, so it also marks the adapter's cameras in a snapshot.
 */
export const NOMINAL_HEIGHT = 1000.25

/** A renderer may change it at the camera's first draw. */
export function clipDepthOf(camera: Camera): NonNullable<CameraFields['clipDepth']> {
  if (camera.reversedDepth) return 'reversed'
  return camera.coordinateSystem === WebGPUCoordinateSystem ? 'zeroToOne' : 'minusOneToOne'
}

/** It writes to the fields directly, so that a NaN gets the systems' warning instead of an error in mid-frame. */
export function writeLens(store: CameraComponent, eid: number, camera: Camera, view: Matrix4): void {
  const projection = store.projection[eid]
  store.view[eid].set(view.elements)
  projection.set(camera.projectionMatrix.elements)
  store.height[eid] = NOMINAL_HEIGHT
  store.width[eid] = NOMINAL_HEIGHT * Math.abs(projection[5] / projection[0])
}

export function viewOf(camera: Camera): Matrix4 {
  updateMatrixWithAncestors(camera)
  return camera.matrixWorldInverse
}

/** One with no parent whose two matrices differ is placed by other code, as the eyes of WebXR are. */
export const viewOfSubCamera = (camera: Camera): Matrix4 =>
  camera.parent || camera.matrix.equals(camera.matrixWorld) ? viewOf(camera) : camera.matrixWorldInverse

const IDENTITY = /* @__PURE__ */ new Matrix4()

/** WebXR gives an eye its pose before the game's frame, but three adds the parent of the game's camera to it only when it draws. */
export function writeViewOfEye(out: Matrix4, eye: Camera, gameCamera: Camera): Matrix4 {
  return out.multiplyMatrices(gameCamera.parent?.matrixWorld ?? IDENTITY, eye.matrix).invert()
}
