// An opening is one storey of one building with some of its rooms open: all of a cutaway that is the same from any side.
// Its fields hold how far inside something each node is, in steps of its own lattice.
import { BODY, KNEE, WAIST } from '../measures'
import { outlineOf, traceBorders } from '../plan/borders'
import type { Plan } from '../plan/plan'
import { isSolid, type Room } from '../plan/room'
import { SITE, SITE_SIDE } from '../plan/site'
import { WALL } from '../plan/spaces'
import { fieldOf } from '../shape/fields'
import { type Box, type Lattice, widened } from '../shape/lattice'
import { depthsIn } from '../shape/outline'
import { eachRow, type Work } from '../work'
import { findMainWall, findSolids } from './caps'
import { findExtent, REACH } from './extent'
import { findFurnishings, type Furnishings } from './furnishings'
import { type Lowering, type Place, pointOn, type WallPiece, wallPiecesOf } from './wall-pieces'

/** What is this near to the outside of a wall is part of it, as a plinth or a window sill is. */
const OUTER_TRIM = 0.7
/** A stub that ended on the floor itself would cut the floor too. */
const LOWEST_STUB = 0.02 * BODY

/** What the targets in one building ask for. */
export interface Wish {
  readonly plan: Plan
  readonly rooms: readonly Room[]
  /** The same, and those that are open in the plan's other openings. */
  readonly allOpen: readonly Room[]
  readonly hasLids: boolean
  /** Over the floor, if a target has set it. */
  readonly keepHeight: number | undefined
  readonly mostCells: number
}

export interface Opening extends Furnishings {
  readonly plan: Plan
  readonly lattice: Lattice
  readonly stub: number
  readonly top: number
  readonly hasRoof: boolean
  /** Whether all of its building's top goes. */
  readonly isWhole: boolean
  readonly pieces: readonly WallPiece[]
  /** The slot of the occluder that most of the open rooms' walls are part of. */
  readonly mainWall: number
  /** The open rooms, those with lids, the open air, and all that has no lid and is no wall. */
  readonly open: Float32Array
  readonly lidded: Float32Array
  readonly outdoors: Float32Array
  readonly air: Float32Array
  /** All the plan's open rooms. Openings lower walls for each other's, or one would cap what another has cut away. */
  readonly anyOpen: Float32Array
  /** The lidded rooms, out to the middles of their walls. */
  readonly lid: Float32Array
  readonly building: Float32Array
  /** On the halved lattice: what is solid where the stubs end, where the standing walls do, and over the doors. */
  readonly stubCaps: Float32Array
  readonly topCaps: Float32Array | undefined
  readonly walls: Float32Array | undefined
}

export function* makeOpening({ plan, rooms, allOpen, hasLids, keepHeight, mostCells }: Wish): Work<Opening> {
  const isAttic = rooms.some((room) => room.isAttic)
  // In an attic, furniture stands outside the outline, where a lower cut would take it for a wall.
  const stub = Math.max(LOWEST_STUB, keepHeight ?? (isAttic ? WAIST : KNEE))
  const top = Math.max(WAIST, Math.min(...rooms.map((room) => room.top)))
  const { hasRoof } = rooms[0]
  const outlinesOf = (some: readonly Room[]) => some.flatMap((room) => room.outlines)
  const { lattice, open, building, inSight } = yield* findExtent(outlinesOf(rooms), rooms[0].building, top, mostCells)

  const { others, outside } = yield* sortSpaces(plan, lattice, inSight, rooms)
  const hasLid = (room: Room) => hasLids && room.hasRoof && !allOpen.includes(room)
  const lidded = yield* depthsIn(outlinesOf(others.filter(hasLid)), lattice, REACH)
  const shown = yield* depthsIn(outlinesOf(others.filter((room) => !hasLid(room))), lattice, REACH)
  const outdoors = yield* depthsIn(outside, lattice, REACH)
  const air = yield* fieldOf(lattice, (node) =>
    Math.max(open[node], shown[node], outdoors[node] - OUTER_TRIM / lattice.step),
  )
  const lid = yield* fieldOf(lattice, (node) =>
    Math.min(lidded[node] + 2, (lidded[node] - Math.max(open[node], shown[node], outdoors[node])) / 2),
  )

  const indoors = yield* fieldOf(lattice, (node) => Math.max(open[node], shown[node], lidded[node]))
  const placeAt = (x: number, y: number): Place => {
    const node = lattice.nodeNear(x, y)
    if (outdoors[node] <= 0 && indoors[node] <= 1) return 'wall'
    if (outdoors[node] <= 0)
      return plan.rooms.get(plan.spaces.numbers[SITE.nodeNear(x, y)])?.hasRoof === false ? 'outdoors' : 'indoors'
    return isAttic && plan.site.hasFloor[SITE.nodeNear(x, y)] ? 'under a slope' : 'outdoors'
  }
  // Of a building, the far walls of the open rooms and the far outer walls stand. With no roof there is no building.
  const loweringOf = (room: Room, behind: Place[]): Lowering => {
    if (behind.includes('under a slope')) return 'always'
    if (allOpen.includes(room)) return 'if near or in the way'
    if (!hasRoof || !room.hasRoof) return 'if in the way'
    return behind.every((place) => place === 'outdoors') ? 'if near or in the way' : 'always'
  }
  const pieces: WallPiece[] = []
  for (const room of [...rooms, ...others]) {
    const own = room.outlines.flatMap((outline) =>
      wallPiecesOf(outline, allOpen.includes(room), placeAt, (behind) => loweringOf(room, behind)),
    )
    pieces.push(...own.filter((piece) => [0, 1].some((end) => building[lattice.nodeNear(...pointOn(piece, end))] > -1)))
    yield 200 * own.length
  }
  return {
    ...{ plan, lattice, stub, top, hasRoof, open, lidded, outdoors, air, lid, building },
    ...(yield* findFurnishings(plan, lattice, air, top)),
    pieces,
    anyOpen: allOpen.length > rooms.length ? yield* depthsIn(outlinesOf(allOpen), lattice, REACH) : open,
    isWhole: rooms[0].building?.isWhole ?? false,
    mainWall: yield* findMainWall(plan, lattice, open),
    stubCaps: yield* findSolids(plan, lattice, indoors, stub),
    topCaps: hasRoof ? yield* findSolids(plan, lattice, indoors, top) : undefined,
    walls: others.some(hasLid) ? yield* findSolids(plan, lattice, indoors, plan.wallHeight) : undefined,
  }
}

/** Finds the building's other rooms, and the outlines of the open air round it. */
function* sortSpaces(plan: Plan, lattice: Lattice, within: Float32Array, open: readonly Room[]) {
  const { numbers, list } = plan.spaces
  const isMet = new Uint8Array(list.length)
  yield* eachRow(lattice.rows, lattice.columns / 2, (row) => {
    for (let column = 0; column < lattice.columns; column++)
      if (within[row * lattice.columns + column] > 0)
        isMet[numbers[SITE.nodeNear(lattice.xOf(column), lattice.yOf(row))]] = 1
  })
  const others: Room[] = []
  const isOutside = new Uint8Array(list.length)
  for (let number = WALL + 1; number < list.length; number++) {
    if (!isMet[number]) continue
    const room = yield* plan.roomOf(number)
    if (room && !open.includes(room)) others.push(room)
    isOutside[number] = +(!room && !isSolid(list[number]))
  }
  const box = widened([lattice.left, lattice.bottom, lattice.xOf(lattice.columns), lattice.yOf(lattice.rows)], REACH)
  const borders = yield* traceBorders(
    plan,
    box.map((edge) => Math.max(0, Math.min(SITE_SIDE - 1, edge))) as Box,
    (number) => isOutside[number] === 1,
  )
  return { others, outside: borders.map(outlineOf) }
}
