import { createOccluderMesh } from 'bitecs-occlusion-mask'
import { WALL_HEIGHT } from './level'
import { ball, lathe, slab } from './shapes'

const mesh = (...parts: number[][]) => createOccluderMesh({ positions: parts.flat() })

const curve = Array.from({ length: 9 }, (_, i): [number, number] => [
  -0.9 * Math.cos((i * Math.PI) / 8),
  1.8 + 0.85 * Math.sin((i * Math.PI) / 8),
])
const intrados: [number, number][] = [[-1.25, 0], [-0.9, 0], ...curve, [0.9, 0], [1.25, 0]]
const archTop = intrados.map(([x], i): [number, number] => [
  [-1.25, -1.1][i] ?? [1.25, 1.1][intrados.length - 1 - i] ?? x,
  WALL_HEIGHT + 0.25,
])

/** Spans a doorway that runs along x. */
export const ARCH = mesh(slab(intrados, archTop, -0.6, 0.6))

export const PILLAR = mesh(
  lathe(
    [
      [0, 0],
      [0.52, 0],
      [0.52, 0.3],
      [0.36, 0.45],
      [0.33, 2.55],
      [0.52, 2.75],
      [0.52, WALL_HEIGHT],
      [0, WALL_HEIGHT],
    ],
    8,
  ),
)

export const TRUNK = mesh(
  lathe(
    [
      [0, 0],
      [0.45, 0],
      [0.27, 0.5],
      [0.2, 3],
      [0, 3],
    ],
    6,
  ),
)
export const CROWN = mesh(
  ball(1.7, [0, 3.9, 0]),
  ball(1.2, [1.3, 3.3, 0.6]),
  ball(1.25, [-1.2, 3.4, 0.5]),
  ball(1.1, [0.1, 3.3, -1.3]),
)

/** One slope of a roof over the unit square, rising to the ridge at x = 0. Its mirror image is the other. */
export const ROOF_HALF = mesh(
  slab(
    [
      [-0.5, 0],
      [0, 0],
    ],
    [
      [-0.5, 0.08],
      [0, 1],
    ],
    -0.5,
    0.5,
  ),
)
