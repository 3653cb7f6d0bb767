// Buildings of boxes whose rooms are known. Each is made about the origin, with its ground floor at height 0.

export const STOREY = 3.2
export const CEILING = 3
export const THICKNESS = 0.3

export const block = (kind, [x0, x1], [y0, y1], [z0, z1]) => ({
  kind,
  position: [(x0 + x1) / 2, (y0 + y1) / 2, (z0 + z1) / 2],
  scale: [x1 - x0, y1 - y0, z1 - z0],
})

/** A part as `setOccluder` takes it. */
export const fieldsOf = (part) => Object.fromEntries(Object.entries(part).filter(([name]) => name !== 'kind'))

export const GROUND = block('ground', [-80, 80], [-0.5, 0], [-50, 50])
export const door = (at, width = 1.2, top = 2.1) => ({ at, width, bottom: 0, top })
export const pane = (at) => ({ at, width: 1.3, bottom: 1, top: 2.1 })

/** From one corner to another, with gaps that are listed by their distance from the first. */
export function wall([x0, z0], [x1, z1], { floor = 0, height = CEILING, gaps = [], thickness = THICKNESS } = {}) {
  const length = Math.hypot(x1 - x0, z1 - z0)
  const half = Math.atan2(z0 - z1, x1 - x0) / 2
  const part = (from, to, low, high) => {
    const share = (from + to) / 2 / length
    const position = [x0 + share * (x1 - x0), floor + (low + high) / 2, z0 + share * (z1 - z0)]
    const rotation = [0, Math.sin(half), 0, Math.cos(half)]
    return high > low ? [{ kind: 'wall', position, rotation, scale: [to - from, high - low, thickness] }] : []
  }
  const ends = [
    -thickness / 2,
    ...gaps.flatMap(({ at, width }) => [at - width / 2, at + width / 2]),
    length + thickness / 2,
  ]
  return ends.slice(1).flatMap((to, i) => {
    const gap = i % 2 ? gaps[i >> 1] : undefined
    return gap
      ? [...part(ends[i], to, 0, gap.bottom), ...part(ends[i], to, gap.top, height)]
      : part(ends[i], to, 0, height)
  })
}

export const square = (x0, x1, z0, z1) => [
  [x0, z0],
  [x1, z0],
  [x1, z1],
  [x0, z1],
]
export const sidesOf = (corners) => corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]])

const quad = (a, b, c, d) => [a, b, c, a, c, d].flat()

/** Triangles that face into a room, for its floor or ceiling, and for its walls along some sides. */
export const inwardFloor = (corners, y = 0) => quad(...corners.map(([x, z]) => [x, y, z]).reverse())
export const inwardCeiling = (corners, y) => quad(...corners.map(([x, z]) => [x, y, z]))
export const inwardWalls = (sides, low, high) =>
  sides.flatMap(([[x0, z0], [x1, z1]]) => quad([x0, low, z0], [x1, low, z1], [x1, high, z1], [x0, high, z0]))

/** `gapsOf` has an entry for each side that has any. */
export const ring = (corners, { gapsOf = {}, ...more } = {}) =>
  sidesOf(corners).flatMap(([from, to], side) => wall(from, to, { ...more, gaps: gapsOf[side] }))

export const slab = (x0, x1, z0, z1, y = CEILING) =>
  block('slab', [x0 - 0.3, x1 + 0.3], [y, y + 0.2], [z0 - 0.3, z1 + 0.3])

/** Two slopes that meet along x, from eaves at a height. */
function pitchedRoof(x0, x1, halfDepth, eaves, angle) {
  return [1, -1].map((side) => ({
    kind: 'roof',
    position: [(x0 + x1) / 2, eaves + 0.1 + ((halfDepth - 0.5) / 2) * Math.tan(angle), (side * (halfDepth + 0.5)) / 2],
    rotation: [side * Math.sin(angle / 2), 0, 0, Math.cos(angle / 2)],
    scale: [x1 - x0 + 1, 0.16, (halfDepth + 0.5) / Math.cos(angle)],
  }))
}

/** A room with a crate at `crate`. The hero stands at `stand`, and its far walls are judged up to `wallTop`. */
const room = (corners, stand, crate, more) => ({
  corners,
  stand,
  crate,
  floor: 0,
  height: CEILING,
  margin: 1.2,
  ...more,
})

/** A parlour and a kitchen with a door between, on two storeys. Stairs run up along the back, outside both. */
export function cottage() {
  const steps = Array.from({ length: 16 }, (_, i) =>
    block('stairs', [-4 + i / 2, -3.5 + i / 2], [0, (i + 1) * 0.2], [-6, -4.15]),
  )
  const storey = (floor) => [
    ...ring(square(-6, 6, -4, 4), {
      floor,
      gapsOf: { 0: [door(floor ? 11 : 1)], 1: [pane(4)], 2: [pane(2), floor ? pane(9) : door(9)] },
    }),
    ...wall([1, -4], [1, 4], { floor, gaps: [door(4)] }),
    block('beam', [-3.1, -2.9], [floor + 2.75, floor + CEILING], [-4, 4]),
  ]
  return {
    parts: [
      ...[
        GROUND,
        ...storey(0),
        ...storey(STOREY),
        ...steps,
        slab(-6, 6, -3.85, 4),
        block('slab', [4, 6], [CEILING, STOREY], [-6, -4.15]),
      ],
      ...[
        [
          [-6, -4],
          [-6, -6],
        ],
        [
          [-6, -6],
          [6, -6],
        ],
        [
          [6, -6],
          [6, -4],
        ],
      ].flatMap(([a, b]) => wall(a, b, { height: STOREY + CEILING })),
      ...[
        slab(-6, 6, -6, 4, STOREY + CEILING),
        ...pitchedRoof(-6, 6, 6, 2 * STOREY, 0.5),
        block('neighbour', [11, 16], [0, 5], [-3, 3]),
      ],
    ],
    rooms: [0, STOREY].flatMap((floor) => [
      room(square(-6, 1, -4, 4), [-2, 1], [-4, -2], { floor }),
      room(square(1, 6, -4, 4), [3.5, 1], [4, -2], { floor }),
    ]),
    walk: [
      [-3, 0, 7],
      [-3, 0, 0],
      [3, 0, 0],
      [-2, 0, 0],
      [-5, 0, -3],
      [-5, 0, -5],
      [-4, 0.1, -5],
      [3.8, STOREY, -5],
      [5, STOREY, -5],
      [5, STOREY, -2],
    ],
  }
}

/** Fourteen rooms in a line, 112 long. */
function barracks() {
  const lefts = Array.from({ length: 14 }, (_, i) => 8 * i - 56)
  return {
    parts: [
      ...[GROUND, slab(-56, 56, -3, 3), ...wall([-56, -3], [-56, 3])],
      ...[-3, 3].flatMap((z) => wall([-56, z], [56, z], { gaps: lefts.map((x) => pane(x + 60)) })),
      ...lefts.flatMap((x) => wall([x + 8, -3], [x + 8, 3], { gaps: [door(3)] })),
    ],
    rooms: lefts.map((x) => room(square(x, x + 8, -3, 3), [x + 3, 0.5], [x + 6, -1.5])),
    walk: [
      [-30, 0, 0],
      [14, 0, 0],
    ],
  }
}

function rotunda() {
  const corners = Array.from({ length: 24 }, (_, i) => [Math.cos, Math.sin].map((of) => 5 * of((i * Math.PI) / 12)))
  return {
    parts: [
      GROUND,
      ...ring(corners, { gapsOf: { 3: [door(0.65, 1)] } }),
      slab(-5, 5, -5, 5),
      ...ring(corners, { floor: STOREY }),
    ],
    rooms: [room(corners, [1, 1], [-2, -1])],
  }
}

function ell() {
  const corners = [
    [-6, -6],
    [8, -6],
    [8, 0],
    [0, 0],
    [0, 7],
    [-6, 7],
  ]
  return {
    parts: [
      GROUND,
      ...ring(corners, { gapsOf: { 1: [door(3)], 4: [pane(3)] } }),
      slab(-6, 8, -6, 0),
      slab(-6, 0, 0.6, 7),
    ],
    rooms: [room(corners, [-3, -3], [5, -3])],
  }
}

/** 44 long, with pillars under its beams and windows that pass through the height at which walls are sought. */
function nave() {
  const corners = square(-22, 22, -7, 7)
  const windows = [6, 16, 28, 38].map((at) => ({ at, width: 1.6, bottom: 1.4, top: 5 }))
  const bays = [-15, -5, 5, 15].flatMap((x) => [
    block('beam', [x - 0.2, x + 0.2], [5.5, 5.9], [-7, 7]),
    ...[-3.5, 3.5].map((z) => block('pillar', [x - 0.3, x + 0.3], [0, 5.5], [z - 0.3, z + 0.3])),
  ])
  return {
    parts: [
      GROUND,
      ...ring(corners, { height: 7, gapsOf: { 0: windows, 1: [door(7, 3, 4)], 2: windows } }),
      ...bays,
      ...pitchedRoof(-22, 22, 7, 7, 0.6),
    ],
    rooms: [
      [18, 0],
      [-4.4, -2.7],
    ]
      .map((stand) => room(corners, stand, [0, 0], { height: 7, margin: 1.8 }))
      .map((one) => ({ ...one, isShared: true })),
  }
}

function vault() {
  const earth = [
    block('ground', [-60, 60], [CEILING + 0.2, CEILING + 1.5], [-60, 60]),
    block('ground', [-8, 8], [-0.3, 0], [-5, 5]),
  ]
  return {
    parts: [...earth, slab(-8, 8, -5, 5), ...ring(square(-8, 8, -5, 5)), ...wall([0, -5], [0, 5], { gaps: [door(5)] })],
    rooms: [room(square(-8, 0, -5, 5), [-4, 1], [-6, -3]), room(square(0, 8, -5, 5), [4, 1], [6, -3])],
  }
}

function loft() {
  const corners = square(-7, 7, -4.5, 4.5)
  const gables = [-7, 7].flatMap((x) =>
    Array.from({ length: 15 }, (_, i) =>
      wall([x, 0.28 * (i + 1) - 4.5], [x, 4.5 - 0.28 * (i + 1)], { floor: STOREY + 0.8 + 0.28 * i, height: 0.28 }),
    ).flat(),
  )
  return {
    parts: [
      GROUND,
      ...ring(corners),
      slab(-7, 7, -4.5, 4.5),
      ...ring(corners, { floor: STOREY, height: 0.8 }),
      ...gables,
      ...pitchedRoof(-7, 7, 4.5, STOREY + 0.8, 0.8),
    ],
    rooms: [room(corners, [1, 0], [-3, 3.2], { floor: STOREY, height: 4, wallTop: 0.7, margin: 1.7 })],
  }
}

/** Nine chambers with no ceilings, of blocks that touch. */
function maze() {
  const isWall = (x, z) =>
    (x % 8 === 0 && (z % 8 !== 3 || x % 24 === 0)) || (z % 8 === 0 && (x % 8 !== 5 || z % 24 === 0))
  const cells = Array.from({ length: 25 * 25 }, (_, i) => [i % 25, Math.floor(i / 25)]).filter(([x, z]) => isWall(x, z))
  return {
    parts: [GROUND, ...cells.map(([x, z]) => block('wall', [x - 12.5, x - 11.5], [0, CEILING], [z - 12.5, z - 11.5]))],
    rooms: [-12, -4, 4].map((x) =>
      room(square(x, x + 8, -4, 4), [x + 4, 0], [x + 2, 2], { isRoofless: true, thickness: 1 }),
    ),
    walk: [
      [-8, 0, -1],
      [8, 0, -1],
    ],
  }
}

export const BUILDINGS = { cottage, barracks, rotunda, ell, nave, vault, loft, maze }

/** For pictures: a green floor, red walls and a blue roof, with a blue crate in the right-hand room. */
export const TWO_ROOMS = [
  [[block('ground', [-20, 20], [-0.2, 0], [-20, 20])], [0, 1, 0]],
  [
    [...ring(square(-5, 5, -3, 3)), ...wall([1, -3], [1, 3], { gaps: [door(3)] })],
    [1, 0, 0],
  ],
  [
    [slab(-5, 5, -3, 3), block('crate', [2.5, 3.5], [0, 1], [-1, 0])],
    [0, 0, 1],
  ],
].flatMap(([parts, color]) => parts.map((part) => ({ ...fieldsOf(part), color })))
