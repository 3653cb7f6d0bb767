import type { Object3D } from 'three'

export function isWithin(object: Object3D | null, top: Object3D): boolean {
  while (object && object !== top) object = object.parent
  return object === top
}

/** Calls back once, when the object or one of its parents gets a new parent. Only they hold on to the callback. */
export function onceMoved(object: Object3D, callback: () => void): void {
  const line = [object]
  object.traverseAncestors((ancestor) => line.push(ancestor))
  const listener = () => {
    for (const each of line) each.removeEventListener('added', listener)
    callback()
  }
  for (const each of line) each.addEventListener('added', listener)
}
