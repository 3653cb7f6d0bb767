import { lengthFor, type NumberArray, resized } from '../spatial/arrays'

/** Replaces each typed array of a component with one of the given length. The component itself stays the same object. */
export function resizeStore(store: object, length: number): void {
  const fields = store as Record<string, NumberArray | unknown[]>
  for (const [name, field] of Object.entries(fields)) {
    if (!Array.isArray(field)) fields[name] = resized(field, length)
    else if (field.length > length) field.length = length
  }
}

export function makeRoom(store: { x: NumberArray }, eid: number): void {
  if (eid >= store.x.length) resizeStore(store, lengthFor(eid, store.x.length))
}

/** Three fields of a component from one vector. */
export function writeVector(
  x: NumberArray,
  y: NumberArray,
  z: NumberArray,
  eid: number,
  vector: ArrayLike<number>,
): void {
  x[eid] = vector[0]
  y[eid] = vector[1]
  z[eid] = vector[2]
}
