// Numbers the rooms of a storey, and describes each.
import { LAYER_COUNT } from '../survey/layers'
import type { Work } from '../survey/work'
import { facingOfCeiling, type Floors, STEP_LAYERS } from './floors'
import { findWalledShares, type Spaces } from './indoors'
import type { Box, Field, CellMask } from './lattice'
import { findPieces } from './pieces'
import { CLOSET, DOOR, STANDING_RADIUS, POST, SQUARE } from './proportions'
import type { Site } from './site'
import type { Walls } from './walls'

export const OUTDOORS = 0

export interface Room {
  /** In cells. */
  readonly box: Box
  readonly area: number
  /** A cell of its floor that is far from its walls. */
  readonly middle: number
  /** The numbers of the rooms that its doorways lead to, and `OUTDOORS`. */
  readonly neighbours: Set<number>
  /** Whether it has a ceiling and walls, so that nobody outside could see all of it. Only such a room is ever dark. */
  readonly isClosed: boolean
  /** Whether it seems to be the inside of a thick wall or a rock. Voxels hold only surfaces. */
  isSolid: boolean
  /** In radians from east: the direction of most of its walls, up to a quarter turn. NaN in a round room or a cave. */
  readonly wallAngle: number
}

export interface Rooms {
  /** By cell: the number of its room, or `OUTDOORS`. A wall's cell has that of the nearest other cell. */
  readonly numbers: Field
  /** The cells that are in no room and not outdoors: the walls, and the hollows within them. */
  readonly bounds: CellMask
  /** The distance to the nearest place where a person cannot stand indoors. */
  readonly freeRadius: Field
  /** By number. Room 0 is the outdoors. */
  readonly rooms: readonly Room[]
}

export function* findRooms(
  site: Site,
  { floors, ceilings }: Floors,
  { walls, passable }: Walls,
  spaces: Spaces,
  indoors: CellMask,
): Work<Rooms> {
  const { basins, cover } = spaces
  const kinds = new Int32Array(site.count)
  yield* site.each((cell) => void (kinds[cell] = walls[cell] ? 0 : indoors[cell] * basins[cell]))
  const pieces = yield* findPieces(site, kinds)

  // Furniture and partitions count here, so that a room's middle is a place to stand.
  const freeRadius = yield* site.distanceTo(
    yield* site.where((cell) => walls[cell] || !passable[cell] || !indoors[cell]),
  )
  const middles = new Int32Array(pieces.areas.length).fill(-1)
  yield* site.each((cell) => {
    const n = pieces.numbers[cell]
    if (middles[n] < 0 || freeRadius[cell] > freeRadius[middles[n]]) middles[n] = cell
  })
  const kept = pieces.areas.map((_, n) => n).filter((n) => n === OUTDOORS || freeRadius[middles[n]] > CLOSET)
  // A piece with no place to stand is either a hollow in a wall, or the void around the level.
  const wideCells = yield* pieces.sum((cell) => !passable[cell] && spaces.clearance[cell] > STANDING_RADIUS)
  const renumbered = pieces.areas.map((_, n) => (wideCells[n] > POST * POST ? OUTDOORS : NaN))
  kept.forEach((n, number) => (renumbered[n] = number))

  const numbers = site.newField()
  yield* site.each((cell) => void (numbers[cell] = walls[cell] ? NaN : renumbered[pieces.numbers[cell]]))
  const bounds = yield* site.where((cell) => Number.isNaN(numbers[cell]))
  if (kept.length === 1) numbers.fill(OUTDOORS)
  yield* site.spread(numbers, (from, to) => passable[from] === 1 && passable[to] === 1)
  // The hollow inside a thick wall has a floor too, but no number yet, and so is not a doorway.
  const neighbours = kept.map(() => new Set<number>())
  yield* site.eachBorder(numbers, (a, b) => {
    if (!passable[a] || !passable[b] || Number.isNaN(numbers[a] + numbers[b])) return
    if (Math.abs(floors[a] - floors[b]) > STEP_LAYERS) return
    neighbours[numbers[a]].add(numbers[b])
    neighbours[numbers[b]].add(numbers[a])
  })
  yield* site.spread(numbers)

  const coveredCells = yield* pieces.sum((cell) => cover[cell])
  const walledShares = yield* findWalledShares(site, pieces, walls)
  const facings = yield* pieces.sum(
    (cell) => passable[cell] && ceilings[cell] < LAYER_COUNT && facingOfCeiling(site, cell, ceilings[cell]),
  )
  const wallAngles = yield* findWallAngles(site, numbers, kept.length, spaces.clearance)
  const rooms = kept.map((n, number) => {
    const isCovered = n !== OUTDOORS && 2 * coveredCells[n] > pieces.areas[n]
    return {
      box: pieces.boxes[n],
      area: pieces.areas[n],
      middle: middles[n],
      neighbours: neighbours[number],
      isClosed: isCovered && 2 * walledShares[n] > 1,
      isSolid: isCovered && (facings[n] >= 0 || freeRadius[middles[n]] < STANDING_RADIUS),
      wallAngle: wallAngles[number],
    }
  })
  // A room that can be walked into is not a solid.
  const hollow = rooms.filter(({ isSolid }) => !isSolid)
  for (const room of hollow) {
    for (const number of room.neighbours)
      if (rooms[number].isSolid) hollow.push(Object.assign(rooms[number], { isSolid: false }))
  }
  return { numbers, bounds, freeRadius, rooms }
}

/** Uses the gradient of the distance to the walls. Four times its angle is the same along all sides of a rectangle. */
function* findWallAngles(site: Site, numbers: Field, count: number, clearance: Field): Work<number[]> {
  const { columns, rows } = site
  const smooth = clearance.slice()
  yield* site.blur(smooth)
  yield* site.blur(smooth)
  const sines = new Float64Array(count)
  const cosines = new Float64Array(count)
  const totals = new Float64Array(count)
  yield* site.each((cell, column, row) => {
    if (column === 0 || row === 0 || column === columns - 1 || row === rows - 1) return
    if (clearance[cell] <= CLOSET || clearance[cell] > DOOR) return
    const x = smooth[cell + 1] - smooth[cell - 1]
    const y = smooth[cell + columns] - smooth[cell - columns]
    const twiceX = x * x - y * y
    const twiceY = 2 * x * y
    sines[numbers[cell]] += 2 * twiceX * twiceY
    totals[numbers[cell]] += twiceX * twiceX + twiceY * twiceY
    cosines[numbers[cell]] += twiceX * twiceX - twiceY * twiceY
  })
  return Array.from(sines, (sine, number) =>
    Math.hypot(sine, cosines[number]) > SQUARE * totals[number] ? Math.atan2(sine, cosines[number]) / 4 : NaN,
  )
}
