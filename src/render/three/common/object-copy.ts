import type { Object3D } from 'three'
import type { Drawable } from '../objects'

const sources = new WeakMap<object, Drawable>()

/** The object that a copy was made from. Any other object is its own source. */
export const sourceOf = (object: Object3D): Object3D => sources.get(object) ?? object
export const isCopy = (object: Object3D) => sources.has(object)

/** Lets three draw an object again with another material. The copy inherits its geometry, its place and its pose. */
export function createCopy(source: Drawable): Drawable {
  const copy: Drawable = Object.create(source)
  const own = {
    material: null,
    renderOrder: 0,
    children: [],
    castShadow: false,
    receiveShadow: false,
    onBeforeRender() {},
    onAfterRender() {},
    raycast() {},
    updateMatrixWorld() {},
  }
  for (const [name, value] of Object.entries(own))
    Object.defineProperty(copy, name, { value, writable: true, configurable: true })
  sources.set(copy, source)
  return copy
}
