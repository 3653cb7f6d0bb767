// A column of voxels is a run of bits, one for each layer from the bottom up. Heights are in cells.
export const LAYERS_A_CELL = 2
export const WORDS = 4
export const LAYER_COUNT = 32 * WORDS
export const LAYER = 1 / LAYERS_A_CELL

/** A height under or over the column gives its first or last layer. */
export function layerAt(height: number): number {
  const layer = height * LAYERS_A_CELL
  return layer < LAYER_COUNT ? (layer > 0 ? layer | 0 : 0) : LAYER_COUNT - 1
}

/** The height of a layer's middle. */
export const heightOf = (layer: number) => (layer + 0.5) * LAYER

export const hasLayer = (bits: Int32Array, column: number, layer: number) =>
  (bits[column * WORDS + (layer >> 5)] & (1 << layer)) !== 0

export function setLayers(bits: Int32Array, column: number, first: number, last: number): void {
  if (first === last) return void (bits[column * WORDS + (first >> 5)] |= 1 << first)
  for (let word = first >> 5; word <= last >> 5; word++)
    bits[column * WORDS + word] |= (word === first >> 5 ? -1 << first : -1) & (word === last >> 5 ? ~(-2 << last) : -1)
}

/** The lowest layer that is set, from `layer` up, or else `LAYER_COUNT`. */
export function firstFrom(bits: Int32Array, column: number, layer: number): number {
  for (let word = layer >> 5; word < WORDS; word++) {
    const rest = bits[column * WORDS + word] & (word === layer >> 5 ? -1 << layer : -1)
    if (rest !== 0) return 32 * word + 31 - Math.clz32(rest & -rest)
  }
  return LAYER_COUNT
}

/** The highest layer that is set, from `layer` down, or else −1. */
export function lastUpTo(bits: Int32Array, column: number, layer: number): number {
  for (let word = Math.min(layer >> 5, WORDS - 1); word >= 0; word--) {
    const rest = bits[column * WORDS + word] & (word === layer >> 5 ? ~(-2 << layer) : -1)
    if (rest !== 0) return 32 * word + 31 - Math.clz32(rest)
  }
  return -1
}
