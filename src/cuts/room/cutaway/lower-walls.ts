// Which walls come down. A straight piece of a room's outline stands or falls as a whole. The far walls of the open rooms
// and of the building itself stand, and all the others come down.
import { BODY } from '../measures'

import { type Corner, edgesOf, lengthBetween, type Outline, simplify } from '../shape/outline'
import type { Work } from '../work'
import type { Opening } from './opening'

/** An outline's steps and niches up to this depth are no corners. */
const RELIEF = 0.7
/** A shorter edge, such as the side of a doorway, has no say. A longer one is divided. */
const SHORTEST_PIECE = 0.45 * BODY
const LONGEST_PIECE = 1.2 * BODY
/** A wall's thickness is measured up to this. */
const DEEPEST_WALL = 3 * BODY
/** The sine of the angle by which a wall must turn its back on the camera. One that is seen edge on stands. */
const TURNED_AWAY = 0.08
/** How far behind a wall it may hide the floor of an open room. */
const LONGEST_SHADOW = 3 * BODY
/** A lowered wall keeps this much at full height where it meets a standing one, so that the corner is whole. */
const PIER = 0.16 * BODY

/** In steps of the lattice: how far from its edge the lowered part's depth matters. */
const EXACT_TO = 1.5

/** What lies at a place. */
export const IN_WALL = 0
export const INDOORS = 1
export const OUTDOORS = 2
/** Behind the slope of an attic's roof, which is no wall and never stands. */
export const UNDER_SLOPE = 3

/** The kinds of piece. With no roof there is no telling where a building ends, so other rooms' walls stand if they can. */
export const ALWAYS_LOWERED = 0
const LOWERED_IF_NEAR = 1
const LOWERED_IF_IN_THE_WAY = 2

/** It runs from `x`, `y` in a direction, with its room on the left. */
export interface WallPiece {
  readonly x: number
  readonly y: number
  readonly alongX: number
  readonly alongY: number
  readonly length: number
  readonly thickness: number
  readonly kind: number
}

export function wallPiecesOf(
  outline: Outline,
  isOpen: boolean,
  hasRoof: boolean,
  whatIsAt: (x: number, y: number) => number,
): WallPiece[] {
  const edges = edgesOf(simplify(outline, RELIEF))
  const shortest = Math.min(SHORTEST_PIECE, Math.max(...edges.map((edge) => lengthBetween(...edge))) / 2)
  return edges.flatMap(([a, b]) => {
    const whole = lengthBetween(a, b)
    const [alongX, alongY] = [(b[0] - a[0]) / whole, (b[1] - a[1]) / whole]
    const count = whole <= shortest ? 0 : Math.ceil(whole / LONGEST_PIECE)
    const length = whole / count
    return Array.from({ length: count }, (_, i) => {
      const [x, y] = [a[0] + i * length * alongX, a[1] + i * length * alongY]
      // A probe that runs into a cross wall comes out nowhere, and has no say.
      const exits = [0.2, 0.5, 0.8].flatMap((share) => {
        for (let depth = 1; depth < DEEPEST_WALL; depth++) {
          const what = whatIsAt(
            x + share * length * alongX + depth * alongY,
            y + share * length * alongY - depth * alongX,
          )
          if (what !== IN_WALL) return { depth, what }
        }
        return []
      })
      const depths = exits.map(({ depth }) => depth).sort((p, q) => p - q)
      const thickness = depths[depths.length >> 1] ?? DEEPEST_WALL
      const isSlope = exits.some(({ what }) => what === UNDER_SLOPE)
      const isOuter = exits.every(({ what }) => what === OUTDOORS)
      const kind = isSlope
        ? ALWAYS_LOWERED
        : isOpen
          ? LOWERED_IF_NEAR
          : !hasRoof
            ? LOWERED_IF_IN_THE_WAY
            : isOuter
              ? LOWERED_IF_NEAR
              : ALWAYS_LOWERED
      return { x, y, alongX, alongY, length, thickness, kind }
    })
  })
}

/** `toCamera` is a unit vector in the plan's space. A camera that looks straight down lowers nothing that may stand. */
export function shouldLower({ lattice, open, top }: Opening, piece: WallPiece, toCamera: Float64Array): boolean {
  const level = Math.sqrt(toCamera[0] ** 2 + toCamera[1] ** 2)
  const facing = (piece.alongX * toCamera[1] - piece.alongY * toCamera[0]) / Math.max(level, 0.5)
  if (piece.kind === ALWAYS_LOWERED || (piece.kind === LOWERED_IF_NEAR && facing < -TURNED_AWAY)) return true
  if (facing < TURNED_AWAY) return false
  // It faces the camera, but may stand before another part of what is open, as the inner wall of an L does.
  const shadow = Math.min(LONGEST_SHADOW, piece.thickness + (top * level) / Math.abs(toCamera[2]))
  for (let along = 0.25 * piece.length; along < piece.length; along += 0.5 * piece.length) {
    for (let behind = 1; behind < shadow; behind++) {
      const x = piece.x + along * piece.alongX - (behind * toCamera[0]) / level
      const y = piece.y + along * piece.alongY - (behind * toCamera[1]) / level
      if (open[lattice.nodeNear(x, y)] > 3) return true
    }
  }
  return false
}

/** How far inside the lowered part of the building each node is. `choice` has a 1 for each piece that is lowered. */
export function* findLowered(opening: Opening, choice: Uint8Array): Work<Float32Array> {
  const { lattice, pieces, building, lidded, air, open, outdoors, hasRoof } = opening
  const standing = pieces.filter(({ kind }, i) => kind === LOWERED_IF_NEAR && !choice[i])
  const pointOn = ({ x, y, alongX, alongY, length }: WallPiece, share: number): Corner => [
    x + share * length * alongX,
    y + share * length * alongY,
  ]
  // Where two standing walls meet, each runs on through the other.
  const runOn = (piece: WallPiece, end: number) => {
    const others = standing.filter(
      (other) => other !== piece && lengthBetween(pointOn(piece, end), pointOn(other, 1 - end)) < 2 * SHORTEST_PIECE,
    )
    return Math.max(0, ...others.map(({ thickness }) => thickness))
  }
  const [runsBack, runsOn] = [0, 1].map((end) => pieces.map((piece) => runOn(piece, end)))
  const depthAt = (node: number, column: number, row: number) => {
    let toLowered = 1e12
    let toStanding = 1e10
    let pastStanding = Infinity
    let pastLowered = Infinity
    for (let i = 0; i < pieces.length; i++) {
      const { x, y, alongX, alongY, length, thickness, kind } = pieces[i]
      const dx = lattice.xOf(column) - x
      const dy = lattice.yOf(row) - y
      const along = dx * alongX + dy * alongY
      const pastEnd = Math.max(-along, along - length)
      const behind = dx * alongY - dy * alongX
      const squared = behind ** 2 + Math.max(0, pastEnd) ** 2
      // A piece's wall is a rectangle behind it, which runs on through the corners at its ends.
      const pastFaces = Math.max(-behind, behind - thickness)
      if (choice[i]) {
        toLowered = Math.min(toLowered, squared)
        pastLowered = Math.min(pastLowered, Math.max(pastFaces, pastEnd - thickness))
      } else if (kind === LOWERED_IF_NEAR) {
        toStanding = Math.min(toStanding, squared)
        pastStanding = Math.min(pastStanding, Math.max(pastFaces, -along - runsBack[i], along - length - runsOn[i]))
      }
    }
    // What is in a room does as the nearest wall does.
    const nearerToLowered = (Math.sqrt(toStanding) - Math.sqrt(toLowered)) / 2 / lattice.step
    const inRoom = hasRoof ? (outdoors[node] > 0 ? -3 : air[node]) : open[node]
    const depth = Math.min((pastStanding - PIER) / lattice.step, Math.max(nearerToLowered, 0.5 - inRoom))
    return hasRoof ? depth : Math.min(depth, Math.max(inRoom + 1, (PIER - pastLowered) / lattice.step))
  }
  const depths = new Float32Array(lattice.size).fill(-EXACT_TO)
  for (let row = 0; row < lattice.rows; row++) {
    let steps = lattice.columns / 4
    for (let column = 0, node = row * lattice.columns, last = 0; column < lattice.columns; column++, node++) {
      // A depth changes by at most one step from node to node, so a large one holds for the next few too.
      if (Math.abs(last) > EXACT_TO + 1) last -= Math.sign(last)
      else if (building[node] < -EXACT_TO || lidded[node] > EXACT_TO) continue
      else {
        last = depthAt(node, column, row)
        steps += pieces.length * 0.6
      }
      depths[node] = last
    }
    yield steps
  }
  return depths
}
