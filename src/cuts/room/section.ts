// Finds the cross-section of the level at the surface, which is painted as the caps. Real models are seldom closed
// solids, so each node looks in four directions, and the segments that it crosses vote on whether it is inside.
import type { Field, CellMask } from '../../rooms/lattice'
import { findPieces } from '../../rooms/pieces'
import type { Plan } from '../../rooms/plan'
import { NARROW_VOID, RIM } from '../../rooms/proportions'
import { layerAt } from '../../survey/layers'
import { each, type Work } from '../../survey/work'
import type { NodeLattice } from './nodes'
import type { Opening } from './opening'
import { SEGMENT_SIZE, type Segments } from './segments'
import type { Surface } from './surface'

/** In nodes: the distance up to which the section's edge is known, on either side. */
export const SECTION_RANGE = 1.5
/** A wall that fits between two nodes is made this much wider on each side, or its cap would have gaps. */
const THIN_WALL = 0.45
/** A cell has a section if any node is this near to one. An even thinner wall gets its cap from its back faces. */
export const NEAR_SECTION = 0.5
/** In nodes. A piece of the section up to this size, such as a torch's, is too small. Its back faces are its cap. */
const SPECK = 5
const RIM_NODES = 2 * RIM
const FARTHEST = Math.floor(RIM_NODES + SECTION_RANGE)

/** Bits of `crossings`: a segment passes between a node and the one before it in its row, or in its column. */
export const CROSSED_WEST = 1
export const CROSSED_SOUTH = 2

export interface Section {
  /** By node: the distance to the section's edge, in nodes, below 0 inside. */
  readonly distances: Field
  readonly crossings: Uint8Array
  /** By node: `SOLID`, `VOID` or 0. */
  readonly inside: CellMask
}

export function* findSection(
  plan: Plan,
  opening: Opening,
  surface: Surface,
  nodes: NodeLattice,
  segments: Segments,
): Work<Section> {
  const { crossings, turns } = yield* cross(nodes, segments)
  const votes = yield* vote(nodes, turns)
  const toVoid = yield* findVoid(plan, surface, nodes, votes, crossings)
  const inside = yield* findInside(plan, opening, surface, nodes, votes, toVoid)
  const { distances, isBehind, isThin } = yield* measure(nodes, segments, inside)
  const isAir = (cell: number) => opening.reached[cell] || opening.open[cell]
  const signRow = (y: number) => {
    for (let node = y * nodes.columns, end = node + nodes.columns; node < end; node++) {
      const distance = distances[node]
      if (inside[node] === SOLID) distances[node] = -distance
      // A wall with only one face gets a rim behind it, which gives it a thickness.
      else if (inside[node] === VOID && toVoid[nodes.cellOf(node)] > 0 && !isAir(nodes.cellOf(node)))
        distances[node] = Math.max(
          -distance,
          Math.min(distance - RIM_NODES, 2 * (NARROW_VOID - nodes.sample(toVoid, node))),
        )
      else if (distance < FARTHEST && isBehind[node] && !isAir(nodes.cellOf(node)))
        distances[node] = Math.max(-distance, distance - RIM_NODES)
      else if (isThin[node] && plan.bounds[nodes.cellOf(node)]) distances[node] -= THIN_WALL
    }
  }
  yield* each(nodes.rows, signRow, 2 * nodes.columns)
  yield* removeSpecks(nodes, distances)
  return { distances, crossings, inside }
}

function* removeSpecks(nodes: NodeLattice, distances: Field): Work {
  const pieces = yield* findPieces(nodes, yield* nodes.where((node) => distances[node] <= NEAR_SECTION))
  const remove = (number: number) => {
    if (number === 0 || pieces.extentOf(number) > SPECK) return
    const [left, bottom, right, top] = pieces.boxes[number]
    for (let row = bottom * nodes.columns; row <= top * nodes.columns; row += nodes.columns)
      for (let node = row + left; node <= row + right; node++)
        if (pieces.numbers[node] === number) distances[node] = FARTHEST
  }
  yield* each(pieces.areas.length, remove, SPECK * SPECK)
}

/** For rows and for columns: the solids entered minus the solids left, between each node and the previous one. */
function* cross(nodes: NodeLattice, { points, count }: Segments): Work<{ crossings: Uint8Array; turns: Int8Array[] }> {
  const crossings = nodes.newMask()
  const turns = [new Int8Array(nodes.count), new Int8Array(nodes.count)]
  const crossSegment = (segment: number) => {
    for (let along = 0, at = segment * SEGMENT_SIZE; along < 2; along++) {
      const from = points[at + 1 - along]
      const to = points[at + 3 - along]
      for (let line = Math.ceil(Math.min(from, to)); line < Math.max(from, to); line++) {
        const start = points[at + along]
        const next = Math.ceil(start + ((line - from) / (to - from)) * (points[at + 2 + along] - start))
        const node = along === 0 ? nodes.cellAt(next, line) : nodes.cellAt(line, next)
        if (node < 0) continue
        crossings[node] |= along === 0 ? CROSSED_WEST : CROSSED_SOUTH
        turns[along][node] += to > from === (along === 0) ? 1 : -1
      }
    }
  }
  yield* each(count, crossSegment, 30)
  return { crossings, turns }
}

/** What a node is in, if not in the air. */
export const SOLID = 1
const VOID = 2

/** A vote for solid counts 1, and one for air counts this much. */
const AIR_VOTE = 8
const solidVotes = (votes: number) => votes & (AIR_VOTE - 1)
const seemsSolid = (votes: number) => solidVotes(votes) * AIR_VOTE > 2 * (votes - solidVotes(votes))

/** A direction votes solid if it ever leaves more solids than it has entered, and air if it only enters. */
function* vote({ columns, rows, count }: NodeLattice, turns: Int8Array[]): Work<Uint8Array> {
  const votes = new Uint8Array(count)
  const voteAlong = (steps: Int8Array, first: number, stride: number, length: number) => {
    let depth = 0
    for (let n = 0, at = first, least = 0, most = 0; n < length; n++, at += stride) {
      if (n > 0) depth += stride > 0 ? steps[at] : -steps[at - stride]
      if (depth < least) least = depth
      if (depth > most) most = depth
      votes[at] += depth > least ? 1 : depth < most ? AIR_VOTE : 0
    }
  }
  const voteBothWays = (steps: Int8Array, first: number, stride: number, length: number) => {
    voteAlong(steps, first, stride, length)
    voteAlong(steps, first + (length - 1) * stride, -stride, length)
  }
  yield* each(rows, (row) => voteBothWays(turns[0], row * columns, 1, columns), 4 * columns)
  yield* each(columns, (column) => voteBothWays(turns[1], column, columns, rows), 4 * rows)
  return votes
}

/**
 * The void around a level of inward faces also votes solid. It touches the edge and has no top, so it is not capped.
 * Returns each cell's distance to the broad part of it. Slots and hollow pillars are too narrow, and do get caps.
 */
function* findVoid(
  { site }: Plan,
  { lows }: Surface,
  nodes: NodeLattice,
  votes: Uint8Array,
  crossings: Uint8Array,
): Work<Field> {
  const { crop } = nodes
  const votesOf = (cell: number) => votes[nodes.nodeAt(nodes.firstNodeOf(cell), 4)]
  const [crossed, broad, solid] = [site.newMask(), site.newMask(), site.newMask()]
  yield* nodes.eachCell((cell, first) => {
    crossed[cell] = +(crossings[nodes.nodeAt(first, 4)] + crossings[nodes.nodeAt(first, 8)] > 0)
    solid[cell] = +seemsSolid(votes[nodes.nodeAt(first, 4)])
  }, 4)
  const toSegments = yield* site.distanceTo(crossed)
  yield* nodes.eachCell((cell, _, x, y) => {
    const isAtEdge = x === crop[0] || y === crop[1] || x === crop[2] || y === crop[3]
    broad[cell] = +(toSegments[cell] > (isAtEdge ? 1 : NARROW_VOID))
  }, 2)
  const pieces = yield* findPieces(site, broad)
  const hasTop = (cell: number) => site.peaks[cell] > lows[cell] && site.tileOf(cell).peakFacesUp[site.columnIn(cell)]
  const tops = yield* pieces.sum((cell) => (!solid[cell] || solidVotes(votesOf(cell)) < 2 ? 0 : hasTop(cell) ? 1 : -1))
  const isVoid = pieces.boxes.map((box, n) => n > 0 && tops[n] <= 0 && box.some((edge, side) => edge === crop[side]))
  return yield* site.distanceTo(yield* site.where((cell) => solid[cell] && isVoid[pieces.numbers[cell]]), 1, crossed)
}

function* findInside(
  { floors, ceilings }: Plan,
  { reached }: Opening,
  { lows, highs }: Surface,
  nodes: NodeLattice,
  votes: Uint8Array,
  toVoid: Field,
): Work<CellMask> {
  const inside = nodes.newMask()
  yield* nodes.eachCell((cell, first) => {
    if (reached[cell] && floors[cell] < layerAt(lows[cell]) && ceilings[cell] > layerAt(highs[cell])) return
    for (let i = 0; i < 4; i++) {
      const node = first + (i & 1) + (i >> 1) * nodes.columns
      if (seemsSolid(votes[node]))
        inside[node] = toVoid[cell] <= NARROW_VOID + 1 ? VOID : solidVotes(votes[node]) > 1 ? SOLID : 0
    }
  }, 6)
  return inside
}

/** Distances that differ by less are the same, as at the corner between two segments. */
const TIE = 0.02

/** For each node: the distance to the nearest segment, whether the node is behind it, and whether no solid is behind it. */
function* measure(
  nodes: NodeLattice,
  { points, count }: Segments,
  inside: CellMask,
): Work<{ distances: Field; isBehind: CellMask; isThin: CellMask }> {
  const { columns, rows } = nodes
  const distances = nodes.newField().fill(FARTHEST)
  const isBehind = nodes.newMask()
  const isThin = nodes.newMask()
  const measureSegment = (segment: number) => {
    const at = segment * SEGMENT_SIZE
    const fromX = points[at]
    const fromY = points[at + 1]
    const length = Math.sqrt((points[at + 2] - fromX) ** 2 + (points[at + 3] - fromY) ** 2)
    const alongX = (points[at + 2] - fromX) / length
    const alongY = (points[at + 3] - fromY) / length
    const middleX = fromX + (alongX * length) / 2
    const middleY = fromY + (alongY * length) / 2
    const behind = nodes.cellAt(middleX + alongY + 0.5, middleY - alongX + 0.5)
    const before = nodes.cellAt(middleX - alongY + 0.5, middleY + alongX + 0.5)
    // Where two solids touch, their faces are hidden.
    if (inside[behind] === SOLID && inside[before] === SOLID) return
    const reach = length / 2 + RIM_NODES + 1
    for (let y = Math.max(0, Math.ceil(middleY - reach)); y <= middleY + reach && y < rows; y++) {
      for (let x = Math.max(0, Math.ceil(middleX - reach)); x <= middleX + reach && x < columns; x++) {
        const node = y * columns + x
        const along = (x - fromX) * alongX + (y - fromY) * alongY
        const aside = (x - fromX) * alongY - (y - fromY) * alongX
        const past = along < 0 ? along : along > length ? along - length : 0
        const distance = Math.sqrt(aside * aside + past * past)
        if (distance > distances[node] + TIE) continue
        isBehind[node] = +(aside > TIE / 2 && (isBehind[node] === 1 || distance < distances[node] - TIE))
        if (distance >= distances[node]) continue
        distances[node] = distance
        isThin[node] = +(inside[behind] !== SOLID)
      }
    }
  }
  yield* each(count, measureSegment, 350)
  return { distances, isBehind, isThin }
}
