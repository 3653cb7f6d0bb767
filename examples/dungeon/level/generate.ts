import { createRandom } from '../../common/random'
import { Cell, Grid, type Spot } from './grid'
import { type Doorway, type Level, middleOf, placeTorches, type Room } from './level'

// The dungeon is a lattice of sectors with one room each. The rooms that show something off lie round the start.
const SECTOR_COLUMNS = 4
const SECTOR_ROWS = 4
const SECTOR_WIDTH = 16
const SECTOR_DEPTH = 13
const START = 1 + 2 * SECTOR_COLUMNS
const HALL = START + 1
const VAULT = HALL + 1
const HOUSE = START - 1
const GARDEN = START - SECTOR_COLUMNS

export function generateLevel(seed: number): Level {
  const random = createRandom(seed)
  const between = (min: number, max: number) => min + Math.floor(random() * (max - min + 1))
  const grid = new Grid(SECTOR_COLUMNS * SECTOR_WIDTH + 1, SECTOR_ROWS * SECTOR_DEPTH + 1)

  const rooms = Array.from({ length: SECTOR_COLUMNS * SECTOR_ROWS }, (_, sector): Room => {
    const columns = sector === START ? 13 : sector === HOUSE ? 8 : between(9, 12)
    const rows = sector === START ? 8 : between(7, 9)
    const left = (sector % SECTOR_COLUMNS) * SECTOR_WIDTH + between(2, SECTOR_WIDTH - 1 - columns)
    const top = Math.floor(sector / SECTOR_COLUMNS) * SECTOR_DEPTH + between(2, SECTOR_DEPTH - 1 - rows)
    grid.fill(left, top, columns, rows, sector === GARDEN ? Cell.lawn : Cell.floor)
    return { left, top, columns, rows }
  })

  const arches: Doorway[] = []
  const doors: Doorway[] = []
  for (const [from, to] of chooseLinks(random)) {
    const doorways = digCorridor(grid, rooms[from], rooms[to], to === from + 1, between)
    // The vault will reach the hall's wall, so one doorway joins the two.
    arches.push(...doorways.slice(0, from === HALL && to === VAULT ? 1 : 2))
    if (to === from + 1 && (to === HALL || to === VAULT)) doors.push(doorways[0])
  }
  const vault = extendWestTo(rooms[VAULT], rooms[HALL].left + rooms[HALL].columns + 1)
  grid.fill(vault.left, vault.top, vault.columns, vault.rows, Cell.floor)
  raiseWalls(grid)
  const torches = placeTorches(grid)

  const pillars = rooms.flatMap((room, sector) =>
    sector === START || sector === HALL || (sector !== GARDEN && sector !== HOUSE && random() < 0.6)
      ? pillarsOf(room)
      : [],
  )
  const [start, hall, house, garden] = [START, HALL, HOUSE, GARDEN].map((sector) => rooms[sector])
  const tree: Spot = [garden.left + 3.5, garden.top + 3.5]
  const chest: Spot = [start.left + 1.5, start.top + start.rows - 0.5]
  for (const [x, z] of [...pillars, tree, chest]) grid.cells[grid.indexAt(x, z)] = Cell.furniture

  const behindWall = start.top + start.rows - 0.7
  const tour: Spot[] = [
    [start.left + 5.5, behindWall],
    [start.left + start.columns - 0.7, behindWall],
    middleOf(hall),
    [hall.left + hall.columns - 3.5, hall.top + hall.rows - 2.5],
    [start.left + 3, behindWall],
    middleOf(house),
    [tree[0] - 0.6, tree[1] - 1.6],
  ]
  const enemy: Spot = [garden.left + garden.columns - 1.5, garden.top + garden.rows - 1.5]
  return {
    grid,
    tour,
    chest,
    enemy,
    torches,
    pillars,
    trees: [tree],
    arches,
    doors,
    halls: [hall, vault],
    houses: [house],
  }
}

const extendWestTo = (room: Room, left: number): Room => ({ ...room, left, columns: room.left + room.columns - left })

/** A random spanning tree with a few loops. The start opens on its three showpieces, and has a whole wall in front. */
function chooseLinks(random: () => number): [number, number][] {
  const groups = Array.from({ length: SECTOR_COLUMNS * SECTOR_ROWS }, (_, sector) => sector)
  const candidates = groups.flatMap((sector) => [
    ...((sector + 1) % SECTOR_COLUMNS ? [[sector, sector + 1]] : []),
    ...(sector + SECTOR_COLUMNS < groups.length && sector !== START ? [[sector, sector + SECTOR_COLUMNS]] : []),
  ])
  return candidates
    .map(([from, to]) => ({ from, to, order: from === START || to === START ? -1 : random() }))
    .sort((a, b) => a.order - b.order)
    .filter(({ from, to }) => {
      const [kept, merged] = [groups[from], groups[to]]
      groups.forEach((group, sector) => (groups[sector] = group === merged ? kept : group))
      return kept !== merged || random() < 0.3
    })
    .map(({ from, to }) => [from, to])
}

/** Digs straight from one room to the one east or south of it, and returns the doorway at each end. */
function digCorridor(
  grid: Grid,
  from: Room,
  to: Room,
  isEastward: boolean,
  between: (min: number, max: number) => number,
): Doorway[] {
  const [across, breadth, along, length] = isEastward
    ? (['top', 'rows', 'left', 'columns'] as const)
    : (['left', 'columns', 'top', 'rows'] as const)
  const first = Math.max(from[across], to[across])
  const last = Math.min(from[across] + from[breadth], to[across] + to[breadth]) - 2
  const lane = last - first >= 2 ? between(first + 1, last - 1) : first
  const [begin, end] = [from[along] + from[length], to[along]]
  if (isEastward) grid.fill(begin, lane, end - begin, 2, Cell.floor)
  else grid.fill(lane, begin, 2, end - begin, Cell.floor)
  return [begin + 0.5, end - 0.5].map((at) => ({
    spot: isEastward ? [at, lane + 1] : [lane + 1, at],
    isAlongX: !isEastward,
  }))
}

function raiseWalls(grid: Grid): void {
  grid.cells.forEach((cell, index) => {
    const [x, z] = grid.centreOf(index)
    const touchesFloor = [-1, 0, 1].some((dx) => [-1, 0, 1].some((dz) => grid.isWalkable(x + dx, z + dz)))
    if (cell === Cell.outside && touchesFloor) grid.cells[index] = Cell.wall
  })
}

const pillarsOf = ({ left, top, columns }: Room): Spot[] => [2.5, columns - 2.5].map((dx) => [left + dx, top + 2.5])
