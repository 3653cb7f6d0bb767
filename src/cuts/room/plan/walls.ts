// The walls of a site: its section over the doors, and for each node the way to the nearest of them.
import { BODY } from '../measures'
import { Drawing } from '../shape/drawing'
import type { Corner } from '../shape/outline'
import { eachRow, type Work } from '../work'
import type { Section } from './section'
import { SITE, SITE_SIDE } from './site'

/** A wall that passes between two neighbours is at most this far from one of them, so none can be crossed unseen. */
export const IN_WALL = 0.51
/** Clearances are measured exactly up to the first of these, and then passed from node to node up to the second. */
export const BY_WALL = 1.6
export const MOST_CLEARANCE = 1.6 * BODY
/** What stands free and is no wider than this is a post, such as a pillar or a trunk. It bounds no room. */
export const WIDEST_POST = BODY

export class Walls {
  /** To the nearest wall. */
  readonly clearances: Float32Array
  /** 1 for a node that is behind the wall next to it, −1 for one before it, and otherwise 0. */
  readonly sides: Int8Array
  /** 1 where the nearest wall is a post. */
  readonly byPost = new Uint8Array(SITE.size)
  private readonly drawing = new Drawing(SITE, BY_WALL)

  constructor() {
    this.clearances = this.drawing.distances
    this.sides = this.drawing.sides
  }

  *find(section: Section): Work {
    const { clearances } = this
    yield* section.drawOn(this.drawing)
    yield* this.markPosts()
    yield* eachRow(SITE_SIDE, SITE_SIDE / 8, (row) => {
      for (let node = row * SITE_SIDE; node < (row + 1) * SITE_SIDE; node++)
        if (clearances[node] >= Math.fround(BY_WALL)) clearances[node] = MOST_CLEARANCE
    })
    yield* eachRow(SITE_SIDE, SITE_SIDE / 2, (row) => this.sweep(row, -1))
    yield* eachRow(SITE_SIDE, SITE_SIDE / 2, (row) => this.sweep(SITE_SIDE - 1 - row, 1))
  }

  /** Where the border between a node and its neighbour lies: on the wall if there is one, and otherwise halfway. */
  readonly borderAt = (x: number, y: number, outX: number, outY: number): Corner => {
    const { towardX, towardY } = this.drawing
    const node = y * SITE_SIDE + x
    return this.clearances[node] < BY_WALL ? [x + towardX[node], y + towardY[node]] : [x + outX / 2, y + outY / 2]
  }

  private *markPosts(): Work {
    const { clearances, byPost } = this
    const isTaken = new Uint8Array(SITE.size)
    const isNew = (node: number) => clearances[node] < 1 && !isTaken[node]++
    const markFrom = (first: number) => {
      const nodes = [first]
      let widest = 0
      for (const node of nodes) {
        const x = node % SITE_SIDE
        widest = Math.max(
          widest,
          Math.hypot(x - (first % SITE_SIDE), Math.floor(node / SITE_SIDE) - Math.floor(first / SITE_SIDE)),
        )
        if (x > 0 && isNew(node - 1)) nodes.push(node - 1)
        if (x < SITE_SIDE - 1 && isNew(node + 1)) nodes.push(node + 1)
        if (node >= SITE_SIDE && isNew(node - SITE_SIDE)) nodes.push(node - SITE_SIDE)
        if (node < SITE.size - SITE_SIDE && isNew(node + SITE_SIDE)) nodes.push(node + SITE_SIDE)
      }
      if (widest < WIDEST_POST + 2) for (const node of nodes) byPost[node] = 1
      return nodes.length
    }
    for (let row = 0; row < SITE_SIDE; row++) {
      let steps = SITE_SIDE / 8
      for (let node = row * SITE_SIDE; node < (row + 1) * SITE_SIDE; node++)
        if (isNew(node)) steps += 2 * markFrom(node)
      yield steps
    }
  }

  /** Each node of a row takes over its neighbours' nearest walls: from the row at `back`, and then from either side. */
  private sweep(row: number, back: number): void {
    const first = row * SITE_SIDE
    const last = first + SITE_SIDE - 1
    if (row + back >= 0 && row + back < SITE_SIDE) for (let node = first; node <= last; node++) this.take(node, 0, back)
    for (let node = first + 1; node <= last; node++) this.take(node, -1, 0)
    for (let node = last - 1; node >= first; node--) this.take(node, 1, 0)
  }

  private take(node: number, x: number, y: number): void {
    const { clearances, byPost } = this
    const from = node + x + y * SITE_SIDE
    if (clearances[from] >= clearances[node]) return
    const { towardX, towardY } = this.drawing
    const dx = towardX[from] + x
    const dy = towardY[from] + y
    const clearance = Math.sqrt(dx * dx + dy * dy)
    // The slack lets a node that was measured exactly learn that its wall is a post.
    if (clearance < clearances[node] + 0.5) byPost[node] = byPost[from]
    if (clearance >= clearances[node]) return
    clearances[node] = clearance
    towardX[node] = dx
    towardY[node] = dy
  }
}
