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
  /** Its greatest clearance. */
  clearance = 0
  /** The length of its border: along walls, across gaps and posts, and along the edge of the site. */
  walled = 0
  open = 0
  cutOff = 0
  /** How many of its nodes lie behind a wall's face, and how many before one. */
  behind = 0
  before = 0
}

export interface Spaces {
  /** For each node, the number of its space. */
  readonly numbers: Uint16Array
  readonly list: readonly Space[]
}

const isOnEdge = (x: number, y: number) => x === 0 || y === 0 || x === SITE_SIDE - 1 || y === SITE_SIDE - 1
const NEIGHBOURS = [-1, 1, -SITE_SIDE, SITE_SIDE]

export function* findSpaces(walls: Walls): Work<Spaces> {
  const { clearances, byPost } = walls
  const order = yield* sortByClearance(clearances)
  const numbers = new Uint16Array(SITE.size)
  const groups = new Groups()
  const peaks = [groups.add()]
  /** Pairs of spaces that only a post parts. */
  const pastPosts: number[] = []
  const grow = (node: number) => {
    let own = WALL
    let widest = 0
    for (let i = 0; i < 4; i++) {
      const next = node + NEIGHBOURS[i]
      if (numbers[next] !== WALL && clearances[next] > widest) {
        own = groups.rootOf(numbers[next])
        widest = clearances[next]
      }
    }
    if (own === WALL) peaks[(own = groups.add())] = clearances[node]
    for (let i = 0; i < 4; i++) {
      const next = node + NEIGHBOURS[i]
      const other = groups.rootOf(numbers[next])
      if (other === WALL || other === own) continue
      const widestGap = Math.min(WIDEST_DOORWAY / 2, DOORWAY_SHARE * Math.min(peaks[own], peaks[other]))
      if (clearances[node] >= widestGap) own = groups.join(own, other)
      else if (byPost[node]) pastPosts.push(own, other)
    }
    numbers[node] = own
  }
  yield* eachRow(Math.ceil(order.length / SITE_SIDE), SITE_SIDE, (part) => {
    for (let i = part * SITE_SIDE; i < Math.min(order.length, (part + 1) * SITE_SIDE); i++) grow(order[i])
  })

  // The pier between two windows looks like a post, so a post joins nothing to the open air at the site's edge.
  const outside = new Set<number>()
  for (let i = 1; i < SITE_SIDE - 1; i++)
    for (const node of [SITE_SIDE + i, SITE.size - 1 - SITE_SIDE - i, i * SITE_SIDE + 1, (i + 1) * SITE_SIDE - 2])
      outside.add(groups.rootOf(numbers[node]))
  for (let i = 0; i < pastPosts.length; i += 2)
    if (!outside.has(groups.rootOf(pastPosts[i])) && !outside.has(groups.rootOf(pastPosts[i + 1])))
      groups.join(pastPosts[i], pastPosts[i + 1])

  const roots = Uint16Array.from(peaks, (_, number) => groups.rootOf(number))
  const list: Space[] = []
  yield 8 * SITE_SIDE + peaks.length
  yield* eachRow(SITE_SIDE, SITE_SIDE / 2, (y) => {
    for (let x = 0, node = y * SITE_SIDE; x < SITE_SIDE; x++, node++) {
      const number = (numbers[node] = roots[numbers[node]])
      if (number === WALL) continue
      const space = (list[number] ??= new Space())
      space.nodes++
      space.clearance = Math.max(space.clearance, clearances[node])
      if (walls.sides[node] > 0) space.behind++
      if (walls.sides[node] < 0) space.before++
      for (let i = 0; i < 4; i++) {
        const next = node + NEIGHBOURS[i]
        if (roots[numbers[next]] === number) continue
        growBox(space.box, x, y)
        if (isOnEdge(next % SITE_SIDE, Math.floor(next / SITE_SIDE))) space.cutOff++
        else if (numbers[next] === WALL && !byPost[next]) space.walled++
        else space.open++
      }
    }
  })
  return { numbers, list }
}

/** The nodes that are in the air and not on the site's edge, with the greatest clearance first. */
function* sortByClearance(clearances: Float32Array): Work<Uint16Array> {
  const starts = new Uint32Array(RANKS + 1)
  const eachNode = (visit: (node: number, rank: number) => void) =>
    eachRow(SITE_SIDE - 2, SITE_SIDE / 4, (row) => {
      for (let node = (row + 1) * SITE_SIDE + 1, end = node + SITE_SIDE - 2; node < end; node++)
        if (clearances[node] > IN_WALL) visit(node, RANKS - 1 - Math.floor(clearances[node] * RANKS_PER_CELL))
    })
  yield* eachNode((_, rank) => starts[rank + 1]++)
  for (let rank = 0; rank < RANKS; rank++) starts[rank + 1] += starts[rank]
  const order = new Uint16Array(starts[RANKS])
  yield* eachNode((node, rank) => (order[starts[rank]++] = node))
  return order
}
