import { quat } from 'gl-matrix'
import { createRandom } from '../../examples/common/random'

export function createDice(seed) {
  const next = createRandom(seed)
  const between = (min, max) => min + next() * (max - min)
  const choose = (list) => list[Math.floor(next() * list.length)]
  const vector = (min, max) => [0, 1, 2].map(() => between(min, max))
  const rotation = () => quat.normalize([], [...vector(-1, 1), between(-1, 1)])

  /** Upright or turned; sometimes mirrored, flat or sheared. */
  function transform(spread) {
    const [position, scale] = [vector(-spread, spread), vector(0.3, 4)]
    const kind = choose(['upright', 'upright', 'turned', 'mirrored', 'flat', 'sheared'])
    if (kind === 'sheared')
      return { matrix: [...vector(-2, 2), 0, ...vector(-2, 2), 0, ...vector(-2, 2), 0, ...position, 1] }
    if (kind === 'mirrored') scale[choose([0, 1, 2])] *= -1
    if (kind === 'flat') scale[choose([0, 1, 2])] = 0
    return { position, scale, rotation: kind === 'upright' ? [0, 0, 0, 1] : rotation() }
  }

  /** Loose triangles, a tenth of them degenerate. */
  const soup = (count) => ({
    positions: Array.from({ length: count }, (_, i) => {
      const corner = vector(-1, 1)
      const near = () => corner.map((value) => Math.fround(value + between(-0.5, 0.5)))
      const [a, b] = [near(), near()]
      return [a, b, i % 10 === 9 ? a : near()]
    }).flat(2),
  })

  return { next, between, choose, vector, transform, soup }
}
