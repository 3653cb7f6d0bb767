import { mix } from '../spatial/hash'

export const NOISE_SIZE = 64

const OCTAVES = [8, 16, 32]

function hash(x: number, y: number, cells: number): number {
  return (mix(0, (x % cells) + (y % cells) * cells + cells * 7919) >>> 0) / 2 ** 32
}

function valueNoise(u: number, v: number, cells: number): number {
  const [x, y] = [Math.floor(u * cells), Math.floor(v * cells)]
  const blend = (a: number, b: number, t: number) => a + (b - a) * t * t * (3 - 2 * t)
  const alongRow = (row: number) => blend(hash(x, row, cells), hash(x + 1, row, cells), u * cells - x)
  return blend(alongRow(y), alongRow(y + 1), v * cells - y)
}

/** RGBA bytes of a square of grey value noise that tiles, stretched to the full range. */
export function createNoise(): Uint8Array {
  const values = Array.from({ length: NOISE_SIZE * NOISE_SIZE }, (_, i) => {
    const [u, v] = [(i % NOISE_SIZE) / NOISE_SIZE, Math.floor(i / NOISE_SIZE) / NOISE_SIZE]
    return OCTAVES.reduce((sum, cells) => sum + valueNoise(u, v, cells) / cells, 0)
  })
  const [min, max] = [Math.min(...values), Math.max(...values)]
  return new Uint8Array(values.length * 4).map((_, i) => Math.round((255 * (values[i >> 2] - min)) / (max - min)))
}
