// A room's outline as straight pieces, each of which stands or comes down as a whole.
import { BODY } from '../measures'
import { type Corner, edgesOf, lengthBetween, type Outline, simplify } from '../shape/outline'

/** An outline's steps and niches up to this depth are no corners. */
const RELIEF = 0.7
/** In an open room a shorter edge, such as the side of a hearth, has no say. A longer one is divided. */
const SHORTEST_PIECE = 0.45 * BODY
const LONGEST_PIECE = 1.2 * BODY
/** A wall's thickness is measured up to this. */
const DEEPEST_WALL = 3 * BODY

/** What lies at a place. Behind the slope of an attic's roof there is more floor, so the slope is no wall. */
export type Place = 'wall' | 'indoors' | 'outdoors' | 'under a slope'

/** When a piece comes down. One that is near has its back to the camera, and any that is in the way hides an open room. */
export type Lowering = 'always' | 'if near or in the way' | 'if in the way'

/** It runs from `x`, `y` in a direction, with its room on the left. */
export interface WallPiece {
  readonly x: number
  readonly y: number
  readonly alongX: number
  readonly alongY: number
  readonly length: number
  readonly thickness: number
  readonly lowering: Lowering
}

export const pointOn = ({ x, y, alongX, alongY, length }: WallPiece, share: number): Corner => [
  x + share * length * alongX,
  y + share * length * alongY,
]

/** `loweringOf` is given what lies behind a piece, in up to three places. */
export function wallPiecesOf(
  outline: Outline,
  isOpen: boolean,
  placeAt: (x: number, y: number) => Place,
  loweringOf: (behind: Place[]) => Lowering,
): WallPiece[] {
  const edges = edgesOf(simplify(outline, RELIEF))
  const shortest = Math.min(
    isOpen ? SHORTEST_PIECE : RELIEF,
    Math.max(...edges.map((edge) => lengthBetween(...edge))) / 2,
  )
  return edges.flatMap(([a, b]) => {
    const whole = lengthBetween(a, b)
    const [alongX, alongY] = [(b[0] - a[0]) / whole, (b[1] - a[1]) / whole]
    const count = whole <= shortest ? 0 : Math.ceil(whole / LONGEST_PIECE)
    const length = whole / count
    // A probe that runs into a cross wall comes out nowhere, and has no say.
    const probe = (along: number) => {
      for (let depth = 1; depth < DEEPEST_WALL; depth++) {
        const place = placeAt(a[0] + along * alongX + depth * alongY, a[1] + along * alongY - depth * alongX)
        if (place !== 'wall') return { depth, place }
      }
      return []
    }
    return Array.from({ length: count }, (_, i) => {
      const exits = [0.2, 0.5, 0.8].flatMap((share) => probe((i + share) * length)).sort((p, q) => p.depth - q.depth)
      const thickness = exits[exits.length >> 1]?.depth ?? DEEPEST_WALL
      const lowering = loweringOf(exits.map(({ place }) => place))
      return {
        x: a[0] + i * length * alongX,
        y: a[1] + i * length * alongY,
        alongX,
        alongY,
        length,
        thickness,
        lowering,
      }
    })
  })
}
