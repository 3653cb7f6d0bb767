// Triangles as flat lists of corners, counter-clockwise from outside: what `createOccluderMesh` takes as `positions`.
type Point = [number, number, number]
type Outline = [number, number][]

const quad = (a: Point, b: Point, c: Point, d: Point) => [a, b, c, a, c, d].flat()

/** Spins an outline of radius and height, from the bottom up, round the y axis. It is closed if both ends have radius 0. */
export function lathe(outline: Outline, sides: number, [x, y, z]: Point = [0, 0, 0]): number[] {
  const corner = ([radius, height]: [number, number], side: number): Point => {
    const angle = (((side % sides) + 0.5) / sides) * 2 * Math.PI
    return [x + radius * Math.sin(angle), y + height, z + radius * Math.cos(angle)]
  }
  return outline
    .slice(1)
    .flatMap((upper, i) =>
      Array.from({ length: sides }, (_, side) =>
        quad(corner(outline[i], side), corner(outline[i], side + 1), corner(upper, side + 1), corner(upper, side)),
      ).flat(),
    )
}

export const ball = (radius: number, centre: Point, sides = 7) =>
  lathe(
    [0, 1, 2, 3, 4].map((i) => [
      i % 4 ? radius * Math.sin((i * Math.PI) / 4) : 0,
      -radius * Math.cos((i * Math.PI) / 4),
    ]),
    sides,
    centre,
  )

/** The solid between a lower and an upper line, each of x and y from left to right, from `back` to `front` in z. */
export function slab(lower: Outline, upper: Outline, back: number, front: number): number[] {
  const at = (line: Outline, i: number, z: number): Point => [...line[i], z]
  const last = lower.length - 1
  const sides = lower
    .slice(1)
    .flatMap((_, i) => [
      quad(at(lower, i, front), at(lower, i + 1, front), at(upper, i + 1, front), at(upper, i, front)),
      quad(at(lower, i + 1, back), at(lower, i, back), at(upper, i, back), at(upper, i + 1, back)),
      quad(at(upper, i, front), at(upper, i + 1, front), at(upper, i + 1, back), at(upper, i, back)),
      quad(at(lower, i, back), at(lower, i + 1, back), at(lower, i + 1, front), at(lower, i, front)),
    ])
  const left = quad(at(lower, 0, back), at(lower, 0, front), at(upper, 0, front), at(upper, 0, back))
  const right = quad(at(lower, last, front), at(lower, last, back), at(upper, last, back), at(upper, last, front))
  return [...sides, left, right].flat()
}

export const block = ([x, y, z]: Point, [width, height, depth]: Point) =>
  slab(
    [
      [x - width / 2, y],
      [x + width / 2, y],
    ],
    [
      [x - width / 2, y + height],
      [x + width / 2, y + height],
    ],
    z - depth / 2,
    z + depth / 2,
  )
