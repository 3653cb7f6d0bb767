import type { Camera, Object3D } from 'three'
import { CLIP_W, CLIP_Z } from '../../../spatial/lens'
import type { OcclusionComponents } from '../../../index'

/** Only a viewport's aspect matters here: each draw reads the real one from the renderer. */
const NOMINAL_HEIGHT = 1000

// Both write to the fields directly, so that a NaN gets the systems' warning instead of an error in mid-frame.

export function followTarget(
  { OcclusionTarget }: OcclusionComponents,
  eid: number,
  object: Object3D,
  offset: number[],
): void {
  object.updateWorldMatrix(true, false)
  const { elements } = object.matrixWorld
  const { x, y, z } = OcclusionTarget
  x[eid] = offset[0] + elements[12]
  y[eid] = offset[1] + elements[13]
  z[eid] = offset[2] + elements[14]
}

export function followCamera({ Camera }: OcclusionComponents, eid: number, camera: Camera): void {
  camera.updateWorldMatrix(true, false)
  const projection = Camera.projection[eid]
  Camera.view[eid].set(camera.matrixWorldInverse.elements)
  projection.set(camera.projectionMatrix.elements)
  for (let at = 0; camera.reversedDepth && at < 16; at += 4)
    projection[at + CLIP_Z] = projection[at + CLIP_W] - 2 * projection[at + CLIP_Z]
  Camera.height[eid] = NOMINAL_HEIGHT
  Camera.width[eid] = NOMINAL_HEIGHT * Math.abs(projection[5] / projection[0])
}
