import { mat4 } from 'gl-matrix'
import { Cell, Grid } from '../../examples/dungeon/level/grid'
import { WALL_HEIGHT } from '../../examples/dungeon/level/level'
import { ball, block } from '../../examples/dungeon/level/shapes'
import { createRandom } from '../../examples/common/random'
import { BODY_RADIUS, type Box, type Level, type Piece, type Point } from './level'

/** One unmerged box for each wall cell, on one floor. Spots lie in the first `spotRange` columns and rows. */
export function gridLevel(name: string, grid: Grid, spotRange = Infinity): Level {
  const { columns, rows } = grid
  const boxes: Box[] = [{ position: [columns / 2, -0.1, rows / 2], scale: [columns, 0.2, rows] }]
  grid.cells.forEach((cell, index) => {
    const [x, z] = grid.centreOf(index)
    if (cell === Cell.wall) boxes.push({ position: [x, WALL_HEIGHT / 2, z], scale: [1, WALL_HEIGHT, 1] })
  })
  const chooseSpot = (random: () => number): Point => {
    for (;;) {
      const [x, z] = [random() * Math.min(columns, spotRange), random() * Math.min(rows, spotRange)]
      if (grid.hasRoom(x, z, BODY_RADIUS)) return [x, 0, z]
    }
  }
  return { name, boxes, pieces: [], chooseSpot }
}

const CAVE_BLOCK = 4
const CAVE_FILL = 0.4
export const caveSide = (boxCount: number) => Math.round(Math.sqrt(boxCount / CAVE_FILL))

/** Blocks of rock with about this many boxes in all. A larger level holds each smaller one in its corner. */
export function caveLevel(boxCount: number, spotRange?: number): Level {
  const grid = new Grid(caveSide(boxCount), caveSide(boxCount))
  grid.cells.forEach((_, index) => {
    const [column, row] = grid.centreOf(index).map((at) => Math.floor(at / CAVE_BLOCK))
    grid.cells[index] = createRandom(column * 4099 + row)() < CAVE_FILL ? Cell.wall : Cell.floor
  })
  return gridLevel(`caves of ${boxCount.toLocaleString('en')} boxes`, grid, spotRange)
}

const MODULE = 4
const KIT_SIDE = 14

/** Pieces 4 units across, as a modular kit has them: floors that lie at height 0, and walls that run along x. */
export interface Kit {
  floors: Float32Array[]
  walls: Float32Array[]
}

/** Walls of loose bricks and boulders, a few hundred triangles each. */
export function generateKit(): Kit {
  const bricks = (hasDoor: boolean) =>
    Array.from({ length: 32 }, (_, i): Point => [(i % 4) - 1.5, (i >> 2) / 2, (i % 3) * 0.04])
      .filter(([x, y]) => !(hasDoor && Math.abs(x) < 1 && y < 2.5))
      .flatMap((place) => block(place, [1, 0.5, 0.8]))
  const boulders = Array.from({ length: 9 }, (_, i) =>
    ball(0.85, [((i % 3) - 1) * 1.3, 0.6 + Math.floor(i / 3) * 1.3, 0], 9),
  ).flat()
  const flags = Array.from({ length: 4 }, (_, i) =>
    block([(i % 2) * 2 - 1, -0.1, (i >> 1) * 2 - 1], [2, 0.1, 2]),
  ).flat()
  return {
    floors: [Float32Array.from(flags)],
    walls: [bricks(false), bricks(true), boulders].map((corners) => Float32Array.from(corners)),
  }
}

/** A few hundred instances: a floor in each module, and a wall on some of their sides. */
export function kitLevel(name: string, { floors, walls }: Kit, side = KIT_SIDE): Level {
  const random = createRandom(3)
  const pieces: Piece[] = []
  const place = (choices: Float32Array[], x: number, z: number, turn: number) => {
    const matrix = mat4.rotateY([], mat4.fromTranslation([], [x * MODULE, 0, z * MODULE]), turn) as number[]
    pieces.push({ positions: choices[Math.floor(random() * choices.length)], matrix })
  }
  for (let i = 0; i < side * side; i++) {
    const [x, z] = [i % side, Math.floor(i / side)]
    place(floors, x, z, 0)
    if (random() < 0.4) place(walls, x, z + 0.5, 0)
    if (random() < 0.4) place(walls, x + 0.5, z, Math.PI / 2)
  }
  return { name: `${name}, ${pieces.length} pieces`, boxes: [], pieces }
}
