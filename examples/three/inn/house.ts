import { type Builder, type Paint, spread } from './builder'

// The house is centred on the origin, with its ground floor at y = 0 and its front toward +z.
export const [WIDTH, DEPTH] = [14, 10]
export const STOREY = 3.1
/** The x of the wall between the taproom and the kitchen, and of the one above it. */
const PARTITION = 2.6
const THICKNESS = 0.36
const SLAB = 0.22
const UPPER_WALL = 2.8
const DOOR = { width: 1.6, height: 2.3 }
const STAIRS = { foot: -5.2, head: -0.4, width: 1.6, steps: 14 }
const ROOF_RISE = 3.4
const QUARTER_TURN = Math.PI / 2

interface Wall {
  length: number
  /** Where along the wall, from its middle and in rising order. */
  doors?: number[]
  windows?: number[]
  isInner?: boolean
}

export function buildHouse(b: Builder): void {
  b.box('darkStone', [0, -1.6, 0], [WIDTH + 0.7, 1.54, DEPTH + 0.7])
  layPlanks(b, -WIDTH / 2, WIDTH / 2, -DEPTH / 2, DEPTH / 2, 0)
  const wall = (x: number, y: number, z: number, turn: number, plan: Wall) =>
    b.at([x, y, z], turn, () =>
      (y === 0 && !plan.isInner ? stoneWall : timberWall)(b, plan, y === 0 ? STOREY - SLAB : UPPER_WALL),
    )

  wall(0, 0, DEPTH / 2, 0, { length: WIDTH, doors: [-2], windows: [-5, 0.8, 4.8] })
  wall(0, 0, -DEPTH / 2, 0, { length: WIDTH })
  wall(-WIDTH / 2, 0, 0, QUARTER_TURN, { length: DEPTH, windows: [-3.4] })
  wall(WIDTH / 2, 0, 0, QUARTER_TURN, { length: DEPTH, doors: [-2.4], windows: [1.6] })
  wall(PARTITION, 0, 0, QUARTER_TURN, { length: DEPTH, doors: [-3.2], isInner: true })
  buildStairs(b)
  buildUpperFloor(b)

  wall(0, STOREY, DEPTH / 2, 0, { length: WIDTH, windows: [-4.375, -0.875, 4.375] })
  wall(0, STOREY, -DEPTH / 2, 0, { length: WIDTH, windows: [0.875, 4.375] })
  for (const side of [-1, 1]) wall((side * WIDTH) / 2, STOREY, 0, QUARTER_TURN, { length: DEPTH, windows: [-2.5, 2.5] })
  wall(PARTITION, STOREY, 0, QUARTER_TURN, { length: DEPTH, doors: [1], isInner: true })
  wall((PARTITION - WIDTH / 2) / 2, STOREY, 1, 0, { length: PARTITION + WIDTH / 2, doors: [-1.6, 1.8], isInner: true })
  wall(-2.2, STOREY, 3, QUARTER_TURN, { length: 4, isInner: true })

  b.at([0, STOREY + UPPER_WALL, 0], 0, () => buildRoof(b))
  b.at([-2, 0, DEPTH / 2], 0, () => buildEntrance(b))
  b.box('stone', [WIDTH / 2 + 0.7, -0.6, 2.4], [1, 0.48, 2.2])
}

/** The stretches of a wall between its doors, as their middles and lengths. */
function stretchesOf({ length, doors = [] }: Wall): [middle: number, length: number][] {
  const ends = [-length / 2, ...doors.flatMap((at) => [at - DOOR.width / 2, at + DOOR.width / 2]), length / 2]
  return ends.flatMap((end, i) => (i % 2 ? [[(ends[i - 1] + end) / 2, end - ends[i - 1]]] : []))
}

function plainWall(b: Builder, plan: Wall, height: number, paint: Paint): void {
  for (const [middle, length] of stretchesOf(plan)) b.box(paint, [middle, 0, 0], [length, height, THICKNESS])
  for (const at of plan.doors ?? []) {
    b.box(paint, [at, DOOR.height, 0], [DOOR.width, height - DOOR.height, THICKNESS])
    b.box('timber', [at, DOOR.height - 0.02, 0], [DOOR.width + 0.5, 0.2, THICKNESS + 0.14])
    for (const side of [-1, 1])
      b.box('timber', [at + side * (DOOR.width / 2 + 0.07), 0, 0], [0.18, DOOR.height, THICKNESS + 0.12])
  }
  for (const at of plan.windows ?? []) b.at([at, 1.05, 0], 0, () => buildWindow(b))
}

function buildWindow(b: Builder): void {
  b.box('timber', [0, -0.08, 0], [1.06, 1.21, THICKNESS + 0.1])
  b.box('window', [0, 0, 0], [0.9, 1.05, THICKNESS + 0.13])
  b.box('timber', [0, 0, 0], [0.07, 1.05, THICKNESS + 0.17])
  b.box('timber', [0, 0.55, 0], [0.9, 0.06, THICKNESS + 0.16])
  b.box('oak', [0, -0.16, 0], [1.25, 0.09, THICKNESS + 0.3])
  for (const side of [-1, 1]) b.box('teal', [side * 0.68, -0.04, 0], [0.28, 1.13, THICKNESS + 0.12])
}

function stoneWall(b: Builder, plan: Wall, height: number): void {
  plainWall(b, plan, height, 'stone')
  const openings = [...(plan.doors ?? []), ...(plan.windows ?? [])]
  for (const [i, x] of spread(plan.length * 3, plan.length - 1).entries()) {
    const y = 0.1 + (i % 6) * 0.45
    if (b.random() < 0.25 || openings.some((at) => Math.abs(at - x) < 1.25)) continue
    b.box('darkStone', [x, y, 0], [0.45 + b.random() * 0.35, 0.28, THICKNESS + 0.07])
  }
  for (const side of [-1, 1]) b.box('darkStone', [(side * plan.length) / 2, 0, 0], [0.56, height, 0.54])
}

function timberWall(b: Builder, plan: Wall, height: number): void {
  plainWall(b, plan, height, 'plaster')
  for (const [middle, length] of stretchesOf(plan)) {
    b.box('timber', [middle, 0, 0], [length - 0.02, 0.16, THICKNESS + 0.06])
    const bays = Math.max(1, Math.round(length / 1.7))
    for (const [i, offset] of spread(bays, length).entries()) {
      const x = middle + offset
      if (i > 0) b.box('timber', [x - length / bays / 2, 0, 0], [0.16, height - 0.01, THICKNESS + 0.08])
      if (plan.isInner || plan.windows?.some((at) => Math.abs(at - x) < 1)) continue
      const lean = i % 2 ? -1 : 1
      b.box('timber', [x + lean * 0.75, 0.1, 0], [0.13, 3, THICKNESS + 0.05], [0, 0, lean * 0.52])
    }
  }
  if (!plan.isInner) for (const side of [-1, 1]) b.box('timber', [(side * plan.length) / 2, 0, 0], [0.48, height, 0.46])
}

function layPlanks(b: Builder, left: number, right: number, back: number, front: number, top: number): void {
  const rows = Math.round((front - back) / 0.45)
  for (const [row, z] of spread(rows, front - back).entries()) {
    const joint = left + (right - left) * (0.25 + 0.5 * b.random())
    for (const [from, to] of [
      [left, joint],
      [joint, right],
    ]) {
      const paint = b.pick(row % 2 ? (['pine', 'palePine'] as const) : (['pine', 'darkPine'] as const))
      b.box(paint, [(from + to) / 2, top - 0.06, (back + front) / 2 + z], [to - from, 0.06, (front - back) / rows])
    }
  }
}

function buildStairs(b: Builder): void {
  const { foot, head, width, steps } = STAIRS
  const [run, z] = [(head - foot) / steps, -DEPTH / 2 + THICKNESS / 2 + width / 2]
  for (let step = 0; step < steps; step++) {
    const [x, top] = [foot + (step + 0.5) * run, (STOREY * (step + 1)) / steps]
    b.box('oak', [x, 0, z], [run, top - 0.05, width])
    b.box('palePine', [x - 0.015, top - 0.05, z], [run + 0.03, 0.05, width + 0.06])
  }
}

/** With a well over the stairs, and a rail round it. */
function buildUpperFloor(b: Builder): void {
  const [edge, wellEdge] = [WIDTH / 2 + 0.3, -DEPTH / 2 + THICKNESS / 2 + STAIRS.width]
  for (const [left, right, back, front] of [
    [-edge, edge, wellEdge, DEPTH / 2 + 0.3],
    [STAIRS.head, edge, -DEPTH / 2 - 0.3, wellEdge],
    [-edge, STAIRS.foot, -DEPTH / 2 - 0.3, wellEdge],
    [STAIRS.foot, STAIRS.head, -DEPTH / 2 - 0.3, wellEdge - STAIRS.width],
  ]) {
    b.box('timber', [(left + right) / 2, STOREY - SLAB, (back + front) / 2], [right - left, SLAB - 0.06, front - back])
    layPlanks(b, left, right, back, front, STOREY)
  }
  b.at([(STAIRS.foot + STAIRS.head) / 2, STOREY, wellEdge + 0.08], 0, () => {
    const length = STAIRS.head - STAIRS.foot
    b.box('oak', [0, 0.9, 0], [length, 0.08, 0.12])
    for (const x of spread(10, length + 0.4)) b.box('oak', [x, 0, 0], [0.07, 0.9, 0.07])
  })
}

/** Two shingled slopes whose ridge runs along x, over gable ends. */
function pitchedRoof(b: Builder, length: number, span: number, rise: number, overhang: number): void {
  const pitch = Math.atan2(rise, span / 2)
  const slope = Math.hypot(rise, span / 2) + overhang
  const [rows, columns] = [Math.round(slope / 0.7), Math.round(length / 0.95)]
  const full = length + 2 * overhang
  for (const turn of [0, Math.PI]) {
    b.at([0, rise, 0], turn, () =>
      b.at([0, 0, 0], [pitch, 0, 0], () => {
        b.box('timber', [0, -0.02, slope / 2], [full - 0.06, 0.16, slope - 0.06])
        for (const [row, z] of spread(rows, slope).entries()) {
          const count = columns + (row % 2)
          for (const x of spread(count, full)) {
            const paint = b.pick(['slate', 'slate', 'paleSlate', 'darkSlate'] as const)
            b.box(paint, [x, 0.14, slope / 2 + z], [full / count, 0.08, slope / rows + 0.04], [-0.09, 0, 0])
          }
        }
      }),
    )
  }
  b.box('timber', [0, rise + 0.05, 0], [full + 0.1, 0.26, 0.3])
  for (const side of [-1, 1]) {
    b.add('gable', 'plaster', [(side * length) / 2, 0, 0], [span, rise, THICKNESS], [0, QUARTER_TURN, 0])
    b.box('timber', [(side * length) / 2, 0, 0], [THICKNESS + 0.1, 0.16, span])
    b.box('timber', [(side * length) / 2, 0, 0], [THICKNESS + 0.08, rise - 0.1, 0.16])
  }
}

function buildRoof(b: Builder): void {
  pitchedRoof(b, WIDTH, DEPTH + THICKNESS, ROOF_RISE, 0.6)
  for (const x of [-3.6, 3.6]) {
    b.at([x, 0.75, 3.2], 0, () => {
      b.box('plaster', [0, 0, 0], [1.9, 1.1, 2.2])
      b.box('timber', [0, 0.2, 1.1], [0.96, 0.86, 0.08])
      for (const side of [-1, 1]) b.box('window', [side * 0.22, 0.28, 1.12], [0.36, 0.7, 0.08])
      b.at([0, 1.1, -0.3], QUARTER_TURN, () => pitchedRoof(b, 2.5, 2, 0.85, 0.35))
    })
  }
  b.box('stone', [-WIDTH / 2 - 0.5, -7, 0], [1, 11.2, 1.5])
  b.box('darkStone', [-WIDTH / 2 - 0.5, 4.2, 0], [1.25, 0.25, 1.75])
}

function buildEntrance(b: Builder): void {
  b.box('stone', [0, -0.6, 0.85], [2.6, 0.48, 1.1])
  b.box('red', [-0.9, 0, -0.95], [0.09, 2.2, 1.45], [0, 0.12, 0])
  for (const side of [-1, 1]) {
    b.box('flame', [side * 1.35, 1.85, 0.38], [0.2, 0.3, 0.2])
    b.add('cone', 'iron', [side * 1.35, 2.15, 0.38], [0.4, 0.2, 0.4])
  }
  b.box('timber', [4.6, 3.5, 1], [0.1, 0.1, 1.7])
  b.box('red', [4.6, 2.55, 1.2], [0.08, 0.88, 1.05])
  b.box('gold', [4.6, 2.76, 1.15], [0.12, 0.46, 0.36])
  b.box('gold', [4.6, 2.88, 1.42], [0.11, 0.22, 0.18])
  for (const x of [-3, 2.8, 6.8]) {
    b.box('oak', [x, 0.6, 0.42], [1.3, 0.26, 0.34])
    for (const along of spread(4, 1.2))
      b.add('lump', b.pick(['blossom', 'leaves', 'blossom'] as const), [x + along, 0.78, 0.44], [0.32, 0.3, 0.32])
  }
}
