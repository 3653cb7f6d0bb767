import type { Box, Level, Point } from './level'

const between = (from: Point, to: Point): Box => ({
  position: from.map((low, axis) => (low + to[axis]) / 2) as Point,
  scale: from.map((low, axis) => to[axis] - low) as Point,
})

const STOREY = 3.2

/** A roofed house of two storeys. Each has a hall with a post, a table and a chest, and a side room through a door. */
export function houseLevel(): Level {
  const boxes = [between([-25, -0.2, -25], [25, 0, 25])]
  for (const y of [0, STOREY]) {
    const add = (x0: number, x1: number, y0: number, y1: number, z0: number, z1: number) =>
      boxes.push(between([x0, y + y0, z0], [x1, y + y1, z1]))
    add(-7, 7, 0, 3, -5.3, -5)
    add(-7, -3, 0, 3, 5, 5.3)
    add(-3, -1.6, y > 0 ? 0 : 2.2, 3, 5, 5.3)
    add(-1.6, 7, 0, 3, 5, 5.3)
    for (const x of [-7.3, 7]) add(x, x + 0.3, 0, 3, -5.3, 5.3)
    add(2, 2.3, 0, 3, -5, -0.7)
    add(2, 2.3, 2.2, 3, -0.7, 0.7)
    add(2, 2.3, 0, 3, 0.7, 5)
    add(-2.7, -2.3, 0, 3, -0.2, 0.2)
    add(-6, -4, 0.7, 0.8, 1, 2.4)
    add(-1, 0, 0, 0.9, -4, -3)
    add(-7.3, 7.3, 3, STOREY, -5.3, 5.3)
  }
  const anySpot = (random: () => number): Point => [
    random() * 13 - 6.5,
    random() < 0.5 ? 0 : STOREY,
    random() * 9 - 4.5,
  ]
  return { name: 'a house of two storeys', boxes, pieces: [], chooseSpot: clearOf(boxes, anySpot) }
}

/** Four small rooms off a corridor, with thin walls, a low ceiling, windows, and furniture wherever it fits. */
export function flatLevel(): Level {
  const boxes = [between([-25, -0.2, -25], [25, 0, 25]), between([-5.1, 2.5, -4.1], [5.1, 2.7, 4.1])]
  const add = (x0: number, x1: number, y0: number, y1: number, z0: number, z1: number) =>
    boxes.push(between([x0, y0, z0], [x1, y1, z1]))
  /** An opening is its middle and the height of its sill. */
  function addWall(along: 'x' | 'z', at: number, from: number, to: number, ...openings: [number, number][]): void {
    const part = (start: number, end: number, y0: number, y1: number) =>
      along === 'x' ? add(start, end, y0, y1, at - 0.06, at + 0.06) : add(at - 0.06, at + 0.06, y0, y1, start, end)
    for (const [middle, sill] of openings) {
      part(from, middle - 0.45, 0, 2.5)
      part(middle - 0.45, (from = middle + 0.45), 2.05, 2.5)
      if (sill > 0) part(middle - 0.45, middle + 0.45, 0, sill)
    }
    part(from, to, 0, 2.5)
  }
  function addTable(x: number, z: number, width: number, depth: number, height: number): void {
    add(x, x + width, height - 0.05, height, z, z + depth)
    for (const legX of [x, x + width - 0.05])
      for (const legZ of [z, z + depth - 0.05]) add(legX, legX + 0.05, 0, height, legZ, legZ + 0.05)
  }
  addWall('x', 4, -5, 5, [-3, 0.9], [0, 0], [3, 0.9])
  addWall('x', -4, -5, 5, [-3, 0.9], [3, 0.9])
  addWall('z', -5, -4, 4, [2, 0.9])
  addWall('z', 5, -4, 4, [-2, 0.9])
  addWall('z', -0.8, -4, 4, [-1.5, 0], [2, 0])
  addWall('z', 0.8, -4, 4, [-2.5, 0], [1.2, 0])
  addWall('x', 0, -5, -0.8)
  addWall('x', -0.5, 0.8, 5)
  // The kitchen: a table, a chair, a counter with cupboards over it, a larder and a hanging lamp.
  addTable(2.3, 1.5, 1.4, 0.8, 0.75)
  addTable(2.5, 0.9, 0.45, 0.45, 0.45)
  add(2.5, 2.95, 0.45, 0.95, 0.9, 0.95)
  add(1, 4.9, 0, 0.9, -0.44, 0.15)
  add(1, 4.9, 1.45, 2.2, -0.44, -0.1)
  add(4.3, 4.94, 0, 1.9, 0.2, 0.9)
  add(2.8, 3.2, 1.5, 1.8, 1.7, 2.1)
  // The other rooms: a low table, a sofa and a bookcase; a bed and a wardrobe; a bath and a basin.
  addTable(-3.3, 1.6, 1, 0.6, 0.4)
  add(-4.5, -2.3, 0, 0.45, 0.1, 0.95)
  add(-4.5, -2.3, 0, 0.85, 0.06, 0.3)
  add(-2, -0.9, 0, 2, 0.06, 0.45)
  add(-4.2, -2.6, 0, 0.55, -3.9, -1.9)
  add(-4.9, -3, 0, 2.1, -0.66, -0.06)
  add(3.2, 4.9, 0, 0.6, -1.3, -0.56)
  add(1.5, 2.1, 0.7, 0.9, -3.94, -3.5)
  const anySpot = (random: () => number): Point => [random() * 10 - 5, 0, random() * 8 - 4]
  return { name: 'a cramped flat', boxes, pieces: [], chooseSpot: clearOf(boxes, anySpot) }
}

const clearOf = (boxes: Box[], anySpot: (random: () => number) => Point) => (random: () => number) => {
  for (;;) {
    const spot = anySpot(random)
    const isInTheWay = ({ position, scale }: Box) =>
      [0.5, 1.35].some((height) =>
        spot.every((at, axis) => Math.abs(at + (axis === 1 ? height : 0) - position[axis]) < scale[axis] / 2 + 0.45),
      )
    if (!boxes.some(isInTheWay)) return spot
  }
}
