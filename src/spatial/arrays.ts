export type NumberArray = Float64Array | Float32Array | Int32Array | Uint32Array | Uint8Array

/** A copy of another length: cut short, or padded with zeros. */
export function resized<T extends NumberArray>(array: T, length: number): T {
  const copy = new (array.constructor as new (length: number) => T)(length)
  copy.set(length < array.length ? array.subarray(0, length) : array)
  return copy
}

/** The first `length` entries. They are copied only if that frees a good part of the array. */
export function trimmed<T extends NumberArray>(array: T, length: number): T {
  return (length > array.length * 0.8 ? array.subarray(0, length) : array.slice(0, length)) as T
}

/** 0, 1, 2 and so on. */
export function countTo(length: number): Int32Array {
  const numbers = new Int32Array(length)
  for (let i = 0; i < length; i++) numbers[i] = i
  return numbers
}

/** A length that holds `index`, with room to spare so that growing one entry at a time stays linear. */
export const lengthFor = (index: number, length: number) => Math.max(index + 1, Math.ceil(length * 1.5))

/** The last item takes the place of the one removed. */
export function removeBySwap(list: unknown[], index: number): void {
  list[index] = list.at(-1)
  list.pop()
}

const FIRST_LENGTH = 256

/** A list of integers that can be refilled every frame without garbage. */
export class IdList {
  ids = new Int32Array(FIRST_LENGTH)
  count = 0

  push(id: number): void {
    if (this.count === this.ids.length) this.grow()
    this.ids[this.count++] = id
  }

  grow(): Int32Array<ArrayBuffer> {
    return (this.ids = resized(this.ids, this.ids.length * 2))
  }

  /** Frees the unused capacity. */
  trim(): void {
    this.ids = resized(this.ids, Math.max(FIRST_LENGTH, this.count))
  }
}
