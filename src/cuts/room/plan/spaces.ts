// Divides the air between the walls into spaces. Each grows from a place of greatest clearance toward the walls. Two
// that meet become one, unless they meet in a gap that is far narrower than both: a doorway, or a window.
import { BODY } from '../measures'
import { Groups } from '../shape/groups'
import { emptyBox, growBox } from '../shape/lattice'
import { eachRow, type Work } from '../work'
import { SITE, SITE_SIDE } from './site'
import { IN_WALL, MOST_CLEARANCE, type Walls } from './walls'

/** A doorway is narrower than this share of the narrower space. Where two corridors cross, the share is 0.71. */
const DOORWAY_SHARE = 0.68
const WIDEST_DOORWAY = 2 * BODY
/** Clearances are sorted to this many parts of a cell. */
const RANKS_PER_CELL = 8
const RANKS = Math.ceil(MOST_CLEARANCE * RANKS_PER_CELL) + 1

/** The number of the space that wall nodes are in. */
export const WALL = 0

export class Space {
  readonly box = emptyBox()
  nodes = 0

  /** The length of its border: along walls, across gaps and posts, and along the edge of the site. */
  walled = 0
  open = 0
  cutOff = 0
  /** How many of its nodes lie behind a wall's face, and how many before one. */
  behind = 0
  before = 0

  /** `clearance` is its greatest. */
  constructor(readonly clearance: number) {}
}

export interface Spaces {
  /** For each node, the number of its space. */
  readonly numbers: Uint16Array
  readonly list: readonly Space[]
}

const NEIGHBOURS = Int32Array.of(-1, 1, -SITE_SIDE, SITE_SIDE)
/** The nodes that are not on the site's edge, in a row or a column. */
const INNER = SITE_SIDE - 2

export function* findSpaces(walls: Walls): Work<Spaces> {
  const order = yield* sortByClearance(walls.clearances)
  const growth = new Growth(walls)
  yield* eachRow(Math.ceil(order.length / SITE_SIDE), SITE_SIDE * 0.75, (part) =>
    growth.add(order.subarray(part * SITE_SIDE, (part + 1) * SITE_SIDE)),
  )
  const { numbers, peaks } = growth
  const roots = growth.finish()
  yield 16 * SITE_SIDE
  yield* eachRow(SITE_SIDE, SITE_SIDE / 8, (row) => {
    for (let node = row * SITE_SIDE; node < (row + 1) * SITE_SIDE; node++) numbers[node] = roots[numbers[node]]
  })
  const list = peaks.map((peak) => new Space(peak))
  yield* eachRow(INNER, SITE_SIDE / 2, (row) => measureRow(list, numbers, walls, row + 1))
  return { numbers, list }
}

class Growth {
  readonly numbers = new Uint16Array(SITE.size)
  private readonly groups = new Groups()
  /** By number: the clearance of the node that it started from. */
  readonly peaks = [this.groups.add()]
  /** Pairs of spaces that only a post parts. */
  private readonly pastPosts: number[] = []

  constructor(private readonly walls: Walls) {}

  add(nodes: Uint16Array): void {
    const { numbers } = this
    for (let i = 0; i < nodes.length; i++) {
      const node = nodes[i]
      let own = WALL
      let isAtMeeting = false
      for (let side = 0; side < 4; side++) {
        const number = numbers[node + NEIGHBOURS[side]]
        if (own === WALL) own = number
        else if (number !== WALL && number !== own) isAtMeeting = true
      }
      if (own === WALL) this.peaks[(own = this.groups.add())] = this.walls.clearances[node]
      numbers[node] = isAtMeeting ? this.meet(node) : this.groups.rootOf(own)
    }
  }

  /** Returns the root of each number. */
  finish(): Uint16Array {
    const { groups, numbers, pastPosts } = this
    // The pier between two windows looks like a post, so a post joins nothing to the open air at the site's edge.
    const outside = new Set<number>()
    for (let i = 1; i <= INNER; i++)
      for (const node of [SITE_SIDE + i, INNER * SITE_SIDE + i, i * SITE_SIDE + 1, i * SITE_SIDE + INNER])
        outside.add(groups.rootOf(numbers[node]))
    for (let i = 0; i < pastPosts.length; i += 2)
      if (!outside.has(groups.rootOf(pastPosts[i])) && !outside.has(groups.rootOf(pastPosts[i + 1])))
        groups.join(pastPosts[i], pastPosts[i + 1])
    return Uint16Array.from(this.peaks, (_, number) => groups.rootOf(number))
  }

  /** The node goes to the space of its clearest neighbour, and that is joined to the others unless this is a doorway. */
  private meet(node: number): number {
    const { groups, numbers, peaks } = this
    const { clearances, byPost } = this.walls
    let clearest = -1
    for (let side = 0; side < 4; side++) {
      const next = node + NEIGHBOURS[side]
      if (numbers[next] !== WALL && (clearest < 0 || clearances[next] > clearances[clearest])) clearest = next
    }
    let own = groups.rootOf(numbers[clearest])
    for (let side = 0; side < 4; side++) {
      const other = groups.rootOf(numbers[node + NEIGHBOURS[side]])
      if (other === WALL || other === own) continue
      const widestDoorway = Math.min(WIDEST_DOORWAY, 2 * DOORWAY_SHARE * Math.min(peaks[own], peaks[other]))
      if (2 * clearances[node] >= widestDoorway) own = groups.join(own, other)
      else if (byPost[node]) this.pastPosts.push(own, other)
    }
    return own
  }
}

function measureRow(list: Space[], numbers: Uint16Array, { sides, byPost }: Walls, y: number): void {
  for (let x = 1, node = y * SITE_SIDE + 1; x <= INNER; x++, node++) {
    const number = numbers[node]
    if (number === WALL) continue
    const space = list[number]
    space.nodes++
    if (sides[node] > 0) space.behind++
    if (sides[node] < 0) space.before++
    for (let side = 0; side < 4; side++) {
      const next = node + NEIGHBOURS[side]
      if (numbers[next] === number) continue
      growBox(space.box, x, y)
      if ((side < 2 ? x : y) === (side & 1 ? INNER : 1)) space.cutOff++
      else if (numbers[next] === WALL && !byPost[next]) space.walled++
      else space.open++
    }
  }
}

/** The nodes that are in the air and not on the site's edge, with the greatest clearance first. */
function* sortByClearance(clearances: Float32Array): Work<Uint16Array> {
  const starts = new Uint32Array(RANKS + 1)
  const order = new Uint16Array(SITE.size)
  for (const isCounted of [false, true]) {
    yield* eachRow(INNER, SITE_SIDE / 3, (row) => sortRow(clearances, row + 1, starts, isCounted ? order : undefined))
    for (let rank = 0; rank < RANKS && !isCounted; rank++) starts[rank + 1] += starts[rank]
  }
  return order.subarray(0, starts[RANKS])
}

/** Counts a row's nodes by rank, or with `order`, puts them in their places. */
function sortRow(clearances: Float32Array, y: number, starts: Uint32Array, order: Uint16Array | undefined): void {
  for (let node = y * SITE_SIDE + 1; node <= y * SITE_SIDE + INNER; node++) {
    if (clearances[node] <= IN_WALL) continue
    const rank = RANKS - 1 - ((clearances[node] * RANKS_PER_CELL) | 0)
    if (order) order[starts[rank]++] = node
    else starts[rank + 1]++
  }
}
