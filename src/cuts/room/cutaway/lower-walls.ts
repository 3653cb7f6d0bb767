// Which walls come down. Each straight piece of an open room's outline is lowered or stands as a whole, and everything
// else in the building does as the piece nearest to it does.
import { BODY } from '../measures'
import { fieldOf } from '../shape/fields'
import { edgesOf, lengthBetween, type Outline, simplify } from '../shape/outline'
import type { Work } from '../work'
import type { Opening } from './opening'

/** An outline's steps and niches up to this depth are no corners. */
const RELIEF = 0.7
/** A shorter edge, such as the side of a doorway, has no say. A longer one is divided. */
const SHORTEST_PIECE = 0.45 * BODY
const LONGEST_PIECE = 1.2 * BODY
/** The sine of the angle by which a wall must turn its back on the camera. One that is seen edge on stands. */
const TURNED_AWAY = 0.12
/** How far behind a wall it may hide the floor of an open room. */
const LONGEST_SHADOW = 3 * BODY
/** A lowered wall keeps this much at full height where it meets a standing one, so that the corner is whole. */
const PIER = 0.1 * BODY

export class WallPiece {
  /** The pieces before and after it in its outline. */
  previous!: WallPiece
  next!: WallPiece

  /** It runs from `x`, `y` in a direction, with the room on its left. */
  constructor(
    readonly x: number,
    readonly y: number,
    readonly alongX: number,
    readonly alongY: number,
    readonly length: number,
  ) {}
}

export function wallPiecesOf(outline: Outline): WallPiece[] {
  const edges = edgesOf(simplify(outline, RELIEF))
  const shortest = Math.min(SHORTEST_PIECE, Math.max(...edges.map((edge) => lengthBetween(...edge))) / 2)
  const pieces = edges.flatMap(([a, b]) => {
    const length = lengthBetween(a, b)
    const [alongX, alongY] = [(b[0] - a[0]) / length, (b[1] - a[1]) / length]
    const count = length <= shortest ? 0 : Math.ceil(length / LONGEST_PIECE)
    const each = length / count
    return Array.from(
      { length: count },
      (_, i) => new WallPiece(a[0] + i * each * alongX, a[1] + i * each * alongY, alongX, alongY, each),
    )
  })
  pieces.forEach((piece, i) => {
    piece.previous = pieces.at(i - 1)!
    piece.next = pieces[(i + 1) % pieces.length]
  })
  return pieces
}

/** `toCamera` is a unit vector in the plan's space. A camera that looks straight down lowers nothing. */
export function shouldLower({ lattice, open, top }: Opening, piece: WallPiece, toCamera: Float64Array): boolean {
  const level = Math.sqrt(toCamera[0] ** 2 + toCamera[1] ** 2)
  const facing = (piece.alongX * toCamera[1] - piece.alongY * toCamera[0]) / Math.max(level, 0.5)
  if (Math.abs(facing) < TURNED_AWAY || facing < 0) return facing <= -TURNED_AWAY
  // It faces the camera, but may stand before another part of what is open, as the inner wall of an L does.
  const shadow = Math.min(LONGEST_SHADOW, (top * level) / Math.abs(toCamera[2]))
  for (let along = 0.25 * piece.length; along < piece.length; along += 0.5 * piece.length) {
    for (let behind = 1; behind < shadow; behind++) {
      const x = piece.x + along * piece.alongX - (behind * toCamera[0]) / level
      const y = piece.y + along * piece.alongY - (behind * toCamera[1]) / level
      if (open[lattice.nodeNear(x, y)] > 2) return true
    }
  }
  return false
}

/** How far inside the lowered part of the building each node is. `choice` has a 1 for each piece that is lowered. */
export function findLowered({ lattice, pieces, building }: Opening, choice: Uint8Array): Work<Float32Array> {
  const isLowered = (piece: WallPiece) => choice[pieces.indexOf(piece)] === 1
  const startsAtCorner = pieces.map(({ previous }) => !isLowered(previous))
  const endsAtCorner = pieces.map(({ next }) => !isLowered(next))
  return fieldOf(
    lattice,
    (node, column, row) => {
      if (building[node] < -2) return -2
      let toLowered = 1e12
      let toStanding = 1e10
      let toPier = Infinity
      for (let i = 0; i < pieces.length; i++) {
        const { x, y, alongX, alongY, length } = pieces[i]
        const dx = lattice.xOf(column) - x
        const dy = lattice.yOf(row) - y
        const along = dx * alongX + dy * alongY
        const squared = (dx * alongY - dy * alongX) ** 2 + Math.max(0, -along, along - length) ** 2
        if (!choice[i]) toStanding = Math.min(toStanding, squared)
        if (!choice[i] || squared >= toLowered) continue
        toLowered = squared
        toPier = Math.min(startsAtCorner[i] ? along : Infinity, endsAtCorner[i] ? length - along : Infinity) - PIER
      }
      // Far out from a corner both are about as near, and the half cell lets the line through the pier decide.
      return Math.min(toPier, (Math.sqrt(toStanding) - Math.sqrt(toLowered)) / 2 + 0.5) / lattice.step
    },
    1 + pieces.length / 4,
  )
}
