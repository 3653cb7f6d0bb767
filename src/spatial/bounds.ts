/** Axis-aligned bounds are six numbers in a flat array. These are their offsets. */
export const MIN_X = 0
export const MIN_Y = 1
export const MIN_Z = 2
export const MAX_X = 3
export const MAX_Y = 4
export const MAX_Z = 5
export const BOUNDS_SIZE = 6
/** The offset from an axis's minimum to its maximum. */
export const TO_MAX = 3

export function clearBounds(bounds: Float32Array, at: number): void {
  bounds[at + MIN_X] = bounds[at + MIN_Y] = bounds[at + MIN_Z] = Infinity
  bounds[at + MAX_X] = bounds[at + MAX_Y] = bounds[at + MAX_Z] = -Infinity
}

export function copyBounds(to: Float32Array, toAt: number, from: Float32Array, fromAt: number): void {
  for (let i = 0; i < BOUNDS_SIZE; i++) to[toAt + i] = from[fromAt + i]
}

export function extendBounds(to: Float32Array, toAt: number, from: Float32Array, fromAt: number): void {
  for (let min = 0, max = TO_MAX; min < 3; min++, max++) {
    if (from[fromAt + min] < to[toAt + min]) to[toAt + min] = from[fromAt + min]
    if (from[fromAt + max] > to[toAt + max]) to[toAt + max] = from[fromAt + max]
  }
}

export function containsBounds(outer: Float32Array, outerAt: number, inner: Float32Array, innerAt: number): boolean {
  for (let min = 0, max = TO_MAX; min < 3; min++, max++) {
    if (inner[innerAt + min] < outer[outerAt + min] || inner[innerAt + max] > outer[outerAt + max]) return false
  }
  return true
}

/** Half the surface area, to which the chance that a ray meets the bounds is proportional. */
export function boundsArea(bounds: Float32Array, at: number): number {
  const x = bounds[at + MAX_X] - bounds[at + MIN_X]
  const y = bounds[at + MAX_Y] - bounds[at + MIN_Y]
  const z = bounds[at + MAX_Z] - bounds[at + MIN_Z]
  return x * y + y * z + z * x
}
