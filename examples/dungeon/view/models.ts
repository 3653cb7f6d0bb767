import { vec3 } from 'gl-matrix'
import { ball, block, lathe } from '../level/shapes'

interface Part {
  corners: number[]
  /** Left out: the figure's own colour. */
  color?: number[]
  /** Which way it swings in a walk, and the height that it hangs from. */
  swing?: [direction: number, pivot: number]
  glows?: boolean
}

/** Per vertex: position 3, normal 3, colour 3, then use of the figure's colour, glow, swing and pivot. */
export const VERTEX_SIZE = 13

function assemble(...parts: Part[]): Float32Array {
  const vertices = parts.flatMap(({ corners, color, swing = [0, 0], glows }) =>
    Array.from({ length: corners.length / 9 }, (_, triangle) => {
      const [a, b, c] = [0, 3, 6].map((at) => corners.slice(triangle * 9 + at, triangle * 9 + at + 3))
      const normal = vec3.cross([0, 0, 0], vec3.sub([0, 0, 0], b, a), vec3.sub([0, 0, 0], c, a))
      if (vec3.length(normal) === 0) return []
      vec3.normalize(normal, normal)
      return [a, b, c].flatMap((corner) => [...corner, ...normal, ...(color ?? [1, 1, 1]), +!color, +!!glows, ...swing])
    }).flat(),
  )
  return Float32Array.from(vertices)
}

const SKIN = [1, 0.76, 0.58]
const LEATHER = [0.3, 0.18, 0.1]
const STEEL = [0.8, 0.84, 0.9]
const GOLD = [1, 0.78, 0.2]

const person = (skin: number[]): Part[] => [
  {
    corners: lathe(
      [
        [0, 0.5],
        [0.36, 0.5],
        [0.24, 0.85],
        [0.3, 1.2],
        [0, 1.3],
      ],
      7,
    ),
  },
  {
    corners: lathe(
      [
        [0.285, 0.78],
        [0.265, 0.88],
      ],
      7,
    ),
    color: LEATHER,
  },
  { corners: ball(0.24, [0, 1.46, 0]), color: skin },
  ...[1, -1].flatMap((side): Part[] => [
    { corners: block([0.13 * side, 0, 0], [0.17, 0.6, 0.2]), color: LEATHER, swing: [side, 0.6] },
    { corners: block([0.35 * side, 0.72, 0], [0.13, 0.46, 0.15]), swing: [-side, 1.18] },
    { corners: block([0.35 * side, 0.6, 0], [0.12, 0.12, 0.13]), color: skin, swing: [-side, 1.18] },
  ]),
]
const eyes = (color: number[], glows = false): Part[] =>
  [0.08, -0.08].map((x) => ({ corners: block([x, 1.42, 0.2], [0.05, 0.07, 0.06]), color, glows }))

export const MODELS = {
  hero: assemble(
    ...person(SKIN),
    ...eyes(LEATHER),
    {
      corners: lathe(
        [
          [0.27, 1.52],
          [0.21, 1.68],
          [0, 1.75],
        ],
        7,
      ),
      color: STEEL,
    },
    { corners: block([0, 1.7, -0.06], [0.07, 0.15, 0.36]) },
    { corners: block([-0.35, 0.63, 0.42], [0.04, 0.08, 0.8]), color: STEEL, swing: [1, 1.18] },
    { corners: block([0.44, 0.58, 0.03], [0.06, 0.5, 0.42]), color: GOLD, swing: [-1, 1.18] },
  ),
  companion: assemble(...person(SKIN), ...eyes(LEATHER), {
    corners: lathe(
      [
        [0, 1.55],
        [0.4, 1.55],
        [0.2, 1.63],
        [0, 2],
      ],
      7,
    ),
  }),
  villager: assemble(...person(SKIN), {
    corners: lathe(
      [
        [0.26, 1.52],
        [0.17, 1.68],
        [0, 1.73],
      ],
      7,
    ),
    color: LEATHER,
  }),
  enemy: assemble(
    ...person([0.5, 0.7, 0.4]),
    ...eyes([1, 0.2, 0.1], true),
    ...[0.17, -0.17].map((x) => ({
      corners: lathe(
        [
          [0.08, 0],
          [0, 0.34],
        ],
        4,
        [x, 1.56, 0],
      ),
      color: STEEL,
    })),
  ),
  chest: assemble(
    { corners: block([0, 0, 0], [0.8, 0.42, 0.52]), color: [0.6, 0.32, 0.14] },
    { corners: block([0, 0.42, -0.27], [0.8, 0.42, 0.1]), color: [0.6, 0.32, 0.14] },
    ...[0.28, -0.28].map((x) => ({ corners: block([x, 0, 0], [0.09, 0.44, 0.56]), color: GOLD })),
    ...[-0.16, 0, 0.16].map((x) => ({ corners: ball(0.17, [x, 0.41 - x * x, 0.02], 5), color: GOLD, glows: true })),
  ),
  torch: assemble(
    { corners: block([0, 1.62, 0.1], [0.08, 0.08, 0.24]), color: LEATHER },
    {
      corners: lathe(
        [
          [0, 1.45],
          [0.05, 1.5],
          [0.1, 1.95],
          [0, 1.95],
        ],
        5,
        [0, 0, 0.22],
      ),
      color: LEATHER,
    },
    {
      corners: lathe(
        [
          [0.06, 1.95],
          [0.15, 2.08],
          [0.1, 2.2],
        ],
        5,
        [0, 0, 0.22],
      ),
      color: [1, 0.55, 0.12],
      glows: true,
      swing: [0.3, 1.95],
    },
    {
      corners: lathe(
        [
          [0.1, 2.2],
          [0, 2.46],
        ],
        5,
        [0, 0, 0.22],
      ),
      color: [1, 0.9, 0.5],
      glows: true,
      swing: [0.3, 1.95],
    },
  ),
}
