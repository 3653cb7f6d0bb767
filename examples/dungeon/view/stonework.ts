import { createRandom } from '../../common/random'

export const STONEWORK_SIZE = 256

/** One texture that tiles, with a pattern in each channel: bricks, flagstones, planks and mottle. */
export function paintStonework(): Uint8Array {
  const random = createRandom(7)
  const grain = Array.from({ length: 64 * 64 }, random)
  const noise = (u: number, v: number, cells: number) => {
    const at = (x: number, y: number) => grain[(Math.floor(y) % cells) * 64 + (Math.floor(x) % cells)]
    const [x, y] = [u * cells, v * cells]
    const along = (row: number) => at(x, row) + (at(x + 1, row) - at(x, row)) * (x % 1)
    return along(y) + (along(y + 1) - along(y)) * (y % 1)
  }
  const mottle = (u: number, v: number) => 0.4 * noise(u, v, 8) + 0.35 * noise(u, v, 23) + 0.25 * noise(u, v, 64)

  /** Courses of stones of uneven length, each with its own tone, a lit upper edge and a dark joint. */
  const masonry = (courses: number, stones: number, joint: number) => {
    const layout = Array.from({ length: courses }, () => ({
      shift: random(),
      ends: Array.from({ length: stones }, (_, i) => (i === stones - 1 ? 1 : (i + 0.75 + 0.5 * random()) / stones)),
      tones: Array.from({ length: stones }, () => 0.62 + 0.26 * random()),
    }))
    return (u: number, v: number) => {
      const { shift, ends, tones } = layout[Math.floor(v * courses)]
      const along = (u + shift) % 1
      const stone = ends.findIndex((end) => along < end)
      const rise = (v * courses) % 1
      const edge = Math.min(along - (ends[stone - 1] ?? 0), ends[stone] - along, rise / courses, (1 - rise) / courses)
      const face = Math.min(1, Math.max(0, (edge + (noise(u, v, 37) - 0.5) * joint * 1.4) / joint - 0.3))
      const bevel = edge < joint * 2.6 ? (rise - 0.5) * 0.22 : 0
      return 0.3 + (tones[stone] + bevel + (mottle(u, v) - 0.5) * 0.3 - 0.3) * face
    }
  }

  const patterns = [masonry(8, 4, 0.006), masonry(4, 4, 0.006), masonry(10, 1, 0.004), mottle]
  return new Uint8Array(STONEWORK_SIZE * STONEWORK_SIZE * 4).map((_, i) => {
    const [u, v] = [(i >> 2) % STONEWORK_SIZE, Math.floor((i >> 2) / STONEWORK_SIZE)].map((at) => at / STONEWORK_SIZE)
    return Math.min(255, 255 * patterns[i % 4](u, v))
  })
}
