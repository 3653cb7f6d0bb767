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
  const chooseSpot = (random: () => number): Point => {
    for (;;) {
      const spot: Point = [random() * 13 - 6.5, random() < 0.5 ? 0 : STOREY, random() * 9 - 4.5]
      const middle = [spot[0], spot[1] + 1, spot[2]]
      const isInTheWay = ({ position, scale }: Box) =>
        middle.every((at, axis) => Math.abs(at - position[axis]) < scale[axis] / 2 + 0.45)
      if (!boxes.some(isInTheWay)) return spot
    }
  }
  return { name: 'a house of two storeys', boxes, pieces: [], chooseSpot }
}
