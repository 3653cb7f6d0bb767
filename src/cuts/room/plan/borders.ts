// The border of a space runs along the faces of its walls, and straight across its doorways and windows.
import { BODY } from '../measures'
import type { Box } from '../shape/lattice'
import { type Corner, lengthBetween, type Outline, sharpen, simplify, traceOutlines } from '../shape/outline'
import type { Work } from '../work'
import type { Plan } from './plan'
import { SITE_SIDE } from './site'
import { WALL } from './spaces'

/** How far an outline may stray from a border. */
const OUTLINE_TOLERANCE = 0.35
/** No node has a room's very corner for its nearest wall, so a border cuts across by up to this much. */
const LONGEST_SHORT_CUT = 3
/** In corners of a border, which are about a cell apart: the deepest side of a doorway. */
const DEEPEST_JAMB = Math.ceil(BODY)
/** Of two ways across a gap that are about as short, the one nearer to the room wins by this much for each cell. */
const FLUSH = 0.1

export const outlineOf = (border: Outline) => sharpen(simplify(border, OUTLINE_TOLERANCE), LONGEST_SHORT_CUT)

export function* traceBorders(
  { spaces, walls }: Plan,
  box: Box,
  isWanted: (space: number) => boolean,
): Work<Outline[]> {
  const spaceAt = (x: number, y: number) => spaces.numbers[y * SITE_SIDE + x] ?? WALL
  const inGaps = new Set<Corner>()
  const borders = yield* traceOutlines(
    box,
    (x, y) => isWanted(spaceAt(x, y)),
    (x, y, outX, outY) => {
      const corner = walls.borderAt(x, y, outX, outY)
      const beyond = spaceAt(x + outX, y + outY)
      if (beyond !== WALL && !isWanted(beyond)) inGaps.add(corner)
      return corner
    },
  )
  yield 20 * inGaps.size
  return borders.map((border) => bridgeGaps(border, inGaps))
}

/** Two spaces meet somewhere within a wall's thickness. This moves that part of a border out to the wall's face. */
function bridgeGaps(border: Outline, inGaps: Set<Corner>): Outline {
  const at = (i: number) => border[(i + border.length) % border.length]
  const dropped = new Set<Corner>()
  const walkFrom = (first: number, step: number) => {
    const walk = [{ i: first, length: 0 }]
    for (
      let i = first + step;
      walk.length <= Math.min(DEEPEST_JAMB, border.length / 8) && !inGaps.has(at(i));
      i += step
    )
      walk.push({ i, length: walk.at(-1)!.length + lengthBetween(at(i), at(i - step)) })
    return walk
  }
  for (let before = 0; before < border.length; before++) {
    if (inGaps.has(at(before)) || !inGaps.has(at(before + 1))) continue
    let after = before + 1
    while (inGaps.has(at(after))) after++
    // What is open for longer is no doorway.
    if (after - before > 4 * BODY) continue
    let best = { cost: Infinity, from: before, to: after }
    for (const from of walkFrom(before, -1)) {
      for (const to of walkFrom(after, 1)) {
        const cost = lengthBetween(at(from.i), at(to.i)) - FLUSH * (from.length + to.length)
        if (cost < best.cost) best = { cost, from: from.i, to: to.i }
      }
    }
    for (let i = best.from + 1; i < best.to; i++) dropped.add(at(i))
  }
  const kept = border.filter((corner) => !dropped.has(corner))
  return kept.length > 2 ? kept : border
}
