// The mask removes an actor that is gone, but only from what the actor's own materials draw. That leaves HTML labels, and
// passes with an override material, such as an outline's. Every renderer asks an object's layers whether to draw it for a
// camera, so the answer is given there.
import { Layers, type Object3D } from 'three'

type Condition = (cameraLayers: Layers) => boolean

const conditions = new WeakMap<Layers, Condition>()

/** `isHidden` gets the `layers` of the camera that is about to draw the object. */
export function hideWhen({ layers }: Object3D, isHidden: Condition): void {
  if (conditions.get(layers) === isHidden) return
  conditions.set(layers, isHidden)
  layers.test = (cameraLayers) => Layers.prototype.test.call(layers, cameraLayers) && !isHidden(cameraLayers)
}

/** If `isHidden` is given, another condition that has replaced it stays. */
export function stopHiding({ layers }: Object3D, isHidden?: Condition): void {
  if (isHidden && conditions.get(layers) !== isHidden) return
  conditions.delete(layers)
  Reflect.deleteProperty(layers, 'test')
}

export const isHtmlLabel = (object: Object3D) => 'isCSS2DObject' in object || 'isCSS3DObject' in object
