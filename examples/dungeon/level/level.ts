import { Cell, type Grid, SIDES, type Spot } from './grid'

export const WALL_HEIGHT = 3

export interface Room {
  left: number
  top: number
  columns: number
  rows: number
}

export const middleOf = ({ left, top, columns, rows }: Room): Spot => [left + columns / 2, top + rows / 2]

export const isIn = ({ left, top, columns, rows }: Room, [x, z]: Spot) =>
  x >= left && x <= left + columns && z >= top && z <= top + rows

/** A gap two cells wide in a wall. */
export interface Doorway {
  spot: Spot
  /** Whether the wall runs along x. */
  isAlongX: boolean
}

export interface Torch {
  /** On the face of a wall. */
  spot: Spot
  /** Out from the wall. */
  facing: Spot
}

/** A level as plain data. */
export interface Level {
  grid: Grid
  /** The hero starts at the first spot and goes round them until the player takes over. */
  tour: Spot[]
  chest: Spot
  enemy: Spot
  torches: Torch[]
  pillars: Spot[]
  trees: Spot[]
  arches: Doorway[]
  doors: Doorway[]
  /** Under a flat roof that holes cut. */
  halls: Room[]
  /** Under a pitched roof, which fades unless rooms open. */
  houses: Room[]
}

const TORCH_SPACING = 6

/** Hangs a torch on a straight wall wherever no other is near. */
export function placeTorches(grid: Grid): Torch[] {
  const torches: Torch[] = []
  const lit = new Set<number>()
  grid.cells.forEach((_, index) => {
    const [x, z] = grid.centreOf(index)
    if (!grid.isWalkable(x, z) || lit.has(index)) return
    const side = SIDES.find(([dx, dz]) =>
      [-1, 0, 1].every(
        (along) =>
          grid.at(x + dx + dz * along, z + dz + dx * along) === Cell.wall &&
          grid.isWalkable(x + dz * along, z + dx * along),
      ),
    )
    if (!side) return
    torches.push({ spot: [x + side[0] / 2, z + side[1] / 2], facing: [-side[0], -side[1]] })
    for (let dz = 0; dz < TORCH_SPACING; dz++) {
      for (let dx = 1 - TORCH_SPACING; dx < TORCH_SPACING; dx++)
        if (grid.isWalkable(x + dx, z + dz)) lit.add(grid.indexAt(x + dx, z + dz))
    }
  })
  return torches
}

/** A level from a bare map. Its tour paces the largest area, along its longest wall that hides the hero. */
export function furnishMap(grid: Grid): Level {
  const area = new Set(grid.largestArea())
  let best = { end: [...area][0], length: 1 }
  let length = 0
  grid.cells.forEach((_, index) => {
    const [x, z] = grid.centreOf(index)
    if (x < 1) length = 0
    length = area.has(index) && grid.at(x, z + 1) === Cell.wall ? length + 1 : 0
    if (length > best.length) best = { end: index, length }
  })
  const tour = [grid.centreOf(best.end - best.length + 1), grid.centreOf(best.end)]
  const reachable = grid.reachableFrom(tour[0]).map((index) => grid.centreOf(index))
  const nth = (rank: number) => reachable[Math.min(rank, reachable.length - 1)]
  const chest = reachable.slice(40, 300).find(([x, z]) => grid.at(x, z + 1) === Cell.wall) ?? nth(40)
  return {
    grid,
    tour,
    chest,
    enemy: nth(300),
    torches: placeTorches(grid),
    pillars: [],
    trees: [],
    arches: [],
    doors: [],
    halls: [],
    houses: [],
  }
}
