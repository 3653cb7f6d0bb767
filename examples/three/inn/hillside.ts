import {
  BufferAttribute,
  Color,
  MathUtils,
  Mesh,
  MeshLambertMaterial,
  PlaneGeometry,
  SplineCurve,
  Vector2,
} from 'three'
import { type Builder, spread, type Triple } from './builder'
import { barrel, longTable } from './furniture'
import { DEPTH, WIDTH } from './house'

const { smoothstep } = MathUtils
const SIZE = 130
const SEGMENTS = 84
/** The height of the terrace that the house stands on. */
export const YARD = -0.26

const curveThrough = (...points: number[][]) =>
  new SplineCurve(points.map(([x, z]) => new Vector2(x, z))).getSpacedPoints(90)
const ROAD = [
  ...curveThrough([-2, 6], [-1.5, 9], [2, 13], [10, 16], [22, 24], [30, 40]),
  ...curveThrough([-0.5, 10], [5, 9], [9.5, 6], [10.5, 1], [12, -8], [9, -18], [12, -32]),
]

const distanceToRoad = (x: number, z: number) => Math.min(...ROAD.map((point) => Math.hypot(point.x - x, point.y - z)))
const distanceToHouse = (x: number, z: number) =>
  Math.hypot(Math.max(0, Math.abs(x) - WIDTH / 2), Math.max(0, Math.abs(z) - DEPTH / 2))

/** A slope that rises to the back and the left, with a terrace cut into it. */
export function groundHeight(x: number, z: number): number {
  const hill =
    -0.24 * z - 0.1 * x + 0.7 * Math.sin(x * 0.21 + 1) * Math.cos(z * 0.17) + 0.25 * Math.sin(x * 0.5 + z * 0.4)
  return YARD + hill * smoothstep(distanceToHouse(x, z), 2.5, 11)
}

const onGround = (x: number, z: number, sunk = 0): Triple => [x, groundHeight(x, z) - sunk, z]

export function buildGround(random: () => number): Mesh {
  const geometry = new PlaneGeometry(2, 2, SEGMENTS, SEGMENTS).rotateX(-Math.PI / 2)
  const { position } = geometry.attributes
  const colors = new BufferAttribute(new Float32Array(position.count * 3), 3)
  const [grass, meadow, earth] = [0x5b8c50, 0x93ad5e, 0xc4ab80].map((hex) => new Color(hex))
  // The vertices crowd toward the middle, where the hero walks.
  const stretch = (share: number) => (SIZE / 2) * (0.4 * share + 0.6 * share ** 3)
  for (let i = 0; i < position.count; i++) {
    const [x, z] = [stretch(position.getX(i)), stretch(position.getZ(i))]
    position.setXYZ(i, ...onGround(x, z))
    const patch = 0.45 + 0.3 * Math.sin(x * 0.3 + z * 0.13) * Math.sin(z * 0.37) + 0.2 * random()
    const color = grass
      .clone()
      .lerp(meadow, patch)
      .lerp(earth, 1 - smoothstep(distanceToRoad(x, z), 0.7, 1.5))
    colors.setXYZ(i, color.r, color.g, color.b)
  }
  geometry.setAttribute('color', colors).computeVertexNormals()
  return new Mesh(geometry, new MeshLambertMaterial({ vertexColors: true, flatShading: true }))
}

export function plantHillside(b: Builder): void {
  const scatter = (tries: number, reach: number, clearing: number, plant: (size: number) => void) => {
    for (let i = 0; i < tries; i++) {
      const [x, z] = [0, 1].map(() => (b.random() * 2 - 1) * reach)
      // The meadow in front stays more open, for the view.
      const isClear =
        distanceToHouse(x, z) > clearing * (z > 5 && x > -8 ? 3 : 1) && distanceToRoad(x, z) > 1.2 + clearing / 3
      if (isClear) b.at(onGround(x, z, 0.12), b.random() * 6, () => plant(0.75 + b.random() * 0.55))
    }
  }
  scatter(130, 36, 4, (size) => (b.random() < 0.65 ? fir(b, size) : broadleaf(b, size)))
  scatter(50, 26, 1.5, (size) =>
    b.add('lump', b.pick(['stone', 'leaves', 'needles'] as const), [0, -0.15, 0], [size * 1.3, size, size]),
  )
  scatter(130, 20, 0.6, (size) =>
    b.add('lump', b.pick(['blossom', 'linen', 'autumn'] as const), [0, 0.1, 0], [0.17 * size, 0.15, 0.17]),
  )
  b.at(onGround(-9.5, 8.5, 0.1), 0, () => broadleaf(b, 1.15, 'autumn'))
  b.at(onGround(14.5, 3, 0.1), 0, () => broadleaf(b, 1.1, 'leaves'))

  b.at(onGround(3.4, 7.1), 0, () => longTable(b))
  for (const [x, z] of [
    [-5.7, 6.4],
    [-6.6, 6.6],
    [8.4, -0.4],
  ])
    barrel(b, onGround(x, z))
  b.at(onGround(-5, 10.5, 0.2), 0, () => well(b))
  for (const x of spread(7, 9)) {
    const [left, right] = [x, x + 9 / 7].map((along) => onGround(along + 6.5, 12.2 + along * 0.12))
    b.box('timber', left, [0.14, 1.05, 0.14])
    if (x > 3.5) continue
    const tilt = Math.atan2(right[1] - left[1], right[0] - left[0]) - Math.PI / 2
    for (const height of [0.4, 0.8])
      b.box('oak', [left[0], left[1] + height, left[2]], [0.1, 1.33, 0.06], [0, -0.12, tilt])
  }
}

function fir(b: Builder, size: number): void {
  b.add('cylinder', 'timber', [0, -0.3, 0], [0.4, 2.4 * size + 0.3, 0.4])
  for (const tier of [0, 1, 2]) {
    const width = (3.3 - tier * 0.85) * size
    b.add('cone', 'needles', [0, (1.9 + tier * 1.25) * size, 0], [width, 2.3 * size, width], [0, tier, 0])
  }
}

function broadleaf(b: Builder, size: number, paint = b.pick(['leaves', 'leaves', 'autumn'] as const)): void {
  b.add('cylinder', 'timber', [0, -0.3, 0], [0.45, 3 * size, 0.45])
  for (const [x, y, z, width] of [
    [0, 2.5, 0, 3],
    [1.1, 2.2, 0.4, 2],
    [-0.9, 2.3, -0.6, 2.2],
  ]) {
    b.add('lump', paint, [x * size, y * size, z * size], [width * size, width * size * 0.85, width * size], [0, x, 0])
  }
}

function well(b: Builder): void {
  b.add('cylinder', 'stone', [0, -0.3, 0], [1.6, 1.3, 1.6])
  b.add('cylinder', 'blue', [0, 0.9, 0], [1.15, 0.11, 1.15])
  for (const x of [-0.7, 0.7]) b.box('timber', [x, 1, 0], [0.12, 1.2, 0.12])
  b.add('gable', 'slate', [0, 2.2, 0], [1.6, 0.6, 1.9], [0, Math.PI / 2, 0])
}
