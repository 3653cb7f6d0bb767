// A building is all the covered floor that hangs together with a room, with its walls and its eaves.
import { BODY, THICKEST_WALL } from '../measures'
import { type Box, emptyBox, growBox } from '../shape/lattice'
import { type Outline, simplify, traceOutlines } from '../shape/outline'
import type { Work } from '../work'
import type { Plan } from './plan'
import { isSolid, type Room } from './room'
import { SITE, SITE_SIDE } from './site'
import { WALL } from './spaces'

/** How far it reaches, under cover, past its last floor: through a wall, or along the eaves. */
const OVERHANG = Math.round(1.4 * BODY)
const BURIED_OVERHANG = 3
/** A building that is longer than this is not taken whole. */
const LONGEST_WHOLE = 24 * BODY
/** How far its outline may stray from its nodes. */
export const BUILDING_TOLERANCE = 1

export interface Building {
  /** Above 0 for each node of the site that is in it. */
  readonly nodes: Uint8Array
  readonly outlines: readonly Outline[]
  readonly box: Box
  /** Whether it reaches the edge of the site, and whether it is small enough to take whole. */
  readonly isCutOff: boolean
  readonly isWhole: boolean
}

export function* findBuilding(plan: Plan, room: Room): Work<Building> {
  const { site, spaces } = plan
  const [left, bottom, right] = spaces.list[room.number].box
  let first = bottom * SITE_SIDE + left
  while (first % SITE_SIDE < right && spaces.numbers[first] !== room.number) first++
  for (const other of plan.rooms.values()) if (other?.building?.nodes[first]) return other.building

  /** How much further the building may reach from each node. */
  const nodes = new Uint8Array(SITE.size)
  const box = emptyBox()
  const isAir = (number: number) => number !== WALL && !isSolid(spaces.list[number])
  const waiting = [first]
  let isCutOff = false
  let uncovered = 0
  nodes[first] = OVERHANG
  for (let i = 0; i < waiting.length; i++) {
    const node = waiting[i]
    const x = node % SITE_SIDE
    const y = Math.floor(node / SITE_SIDE)
    growBox(box, x, y)
    if (Math.min(x, y) === 0 || Math.max(x, y) === SITE_SIDE - 1) {
      isCutOff = true
      continue
    }
    for (let side = 0; side < 4; side++) {
      const next = node + (side & 1 ? 1 : -1) * (side & 2 ? SITE_SIDE : 1)
      if (nodes[next] >= OVERHANG) continue
      if (!site.knows(next)) yield* site.read(next)
      const number = spaces.numbers[next]
      if (number !== room.number && !site.isCovered(next)) {
        uncovered++
        continue
      }
      if (number !== WALL && !plan.rooms.has(number)) yield* plan.roomOf(number)
      // An arch in a yard is cover too, but leads no further.
      const mayLeadOn = plan.rooms.get(number)?.hasRoof ?? isAir(number)
      const isFloor = number === room.number || (mayLeadOn && site.hasFloor[next] === 1)
      const reach = isFloor ? OVERHANG : nodes[node] - 1
      if (reach <= nodes[next]) continue
      nodes[next] = reach
      waiting.push(next)
    }
    if (i % 64 === 0) yield 4 * 64
  }

  // Cover that goes on and on is no eaves but the earth over a cellar, and as little of it as can be is taken.
  const isBuried = waiting.filter((node) => nodes[node] === 1).length > uncovered
  const isInside = (x: number, y: number) => {
    const node = y * SITE_SIDE + x
    // A wall that runs on from the building, such as a garden's, is left as it is.
    const most = isBuried ? BURIED_OVERHANG : isAir(spaces.numbers[node]) ? OVERHANG : THICKEST_WALL
    return nodes[node] > OVERHANG - most
  }
  const borders = yield* traceOutlines(box, isInside, (x, y, outX, outY) => [x + outX / 2, y + outY / 2])
  const isWhole = !isCutOff && Math.max(box[2] - box[0], box[3] - box[1]) < LONGEST_WHOLE
  return { nodes, outlines: borders.map((border) => simplify(border, BUILDING_TOLERANCE)), box, isCutOff, isWhole }
}
