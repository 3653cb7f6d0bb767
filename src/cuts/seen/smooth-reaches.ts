// A post casts a thin shadow and a crack lets a thin beam through, and both would sweep over the roof with every step.
// So narrow obstacles and narrow gaps are ignored. Posts come first, so that a row of bars counts as open.
import type { SeenGoal } from './seen-goal'
import { HEADING_X, HEADING_Y, HEADINGS, LAST_HEADING } from './headings'

// In body heights.
const WIDEST_POST = 0.42
const WIDEST_CRACK = 0.14
/** From one heading to the next, a smaller change of reach is no edge. */
const SMALLEST_EDGE = 0.06
/** A change is an edge only if it is this many times the change that follows it. */
const SUDDEN = 2

/** By heading: 1 if the reach was lengthened past a post. Such a reach is a guess, and does not widen other posts. */
const bridged = new Uint8Array(HEADINGS)

export function smoothReaches(reaches: Float64Array, goal: SeenGoal): void {
  bridged.fill(0)
  // The second pass handles a post that stands partly in front of another.
  for (let pass = 0; pass < 2; pass++) for (let first = 0; first < HEADINGS; first++) seePastPost(reaches, goal, first)
  for (let first = 0; first < HEADINGS; first++) closeCrack(reaches, goal, first)
}

function seePastPost(reaches: Float64Array, goal: SeenGoal, first: number): void {
  if (!isEdge(reaches, goal, first, -1)) return
  let start = -1
  let width = 0
  for (let count = 1; count < HEADINGS / 3; count++) {
    const heading = (first + count - 1) & LAST_HEADING
    if (!bridged[heading]) {
      if (start < 0) start = heading
      const x = HEADING_X[heading] * reaches[heading] - HEADING_X[start] * reaches[start]
      const y = HEADING_Y[heading] * reaches[heading] - HEADING_Y[start] * reaches[start]
      if (x * x + y * y >= (WIDEST_POST * goal.bodyHeight) ** 2) break
    }
    if (isEdge(reaches, goal, heading, 1)) width = count
  }
  if (width > 0) bridge(reaches, (first - 1) & LAST_HEADING, width + 1)
}

/** Whether the reach jumps once after a heading. Along a wall that is seen at a flat angle, it keeps jumping. */
function isEdge(reaches: Float64Array, { bodyHeight }: SeenGoal, heading: number, way: number): boolean {
  const beyond = reaches[(heading + way) & LAST_HEADING]
  const jump = beyond - reaches[heading]
  if (jump < SMALLEST_EDGE * bodyHeight) return false
  const further = reaches[(heading + 2 * way) & LAST_HEADING]
  return jump >= SUDDEN * Math.min(further - beyond, reaches[(heading + 3 * way) & LAST_HEADING] - further)
}

/** Lengthens the reaches between two headings to the line that joins their ends, or to the nearer if they differ much. */
function bridge(reaches: Float64Array, from: number, span: number): void {
  const to = (from + span) & LAST_HEADING
  const nearer = Math.min(reaches[from], reaches[to])
  const isOneWall = Math.max(reaches[from], reaches[to]) < 1.5 * nearer
  const x = HEADING_X[to] * reaches[to] - HEADING_X[from] * reaches[from]
  const y = HEADING_Y[to] * reaches[to] - HEADING_Y[from] * reaches[from]
  const area = (HEADING_X[from] * y - HEADING_Y[from] * x) * reaches[from]
  for (let i = 1; i < span; i++) {
    const heading = (from + i) & LAST_HEADING
    const reach = isOneWall ? area / (HEADING_X[heading] * y - HEADING_Y[heading] * x) : nearer
    if (reach > reaches[heading]) reaches[heading] = reach
    bridged[heading] = 1
  }
}

function closeCrack(reaches: Float64Array, { bodyHeight }: SeenGoal, first: number): void {
  const edge = SMALLEST_EDGE * bodyHeight
  const before = (first - 1) & LAST_HEADING
  if (reaches[first] - reaches[before] < edge) return
  for (let count = 1; count < HEADINGS / 8; count++) {
    const next = (first + count) & LAST_HEADING
    const sine = HEADING_X[first] * HEADING_Y[next] - HEADING_Y[first] * HEADING_X[next]
    if (sine * Math.min(reaches[before], reaches[next]) > WIDEST_CRACK * bodyHeight) return
    if (reaches[(next - 1) & LAST_HEADING] - reaches[next] < edge) continue
    const farther = Math.max(reaches[before], reaches[next])
    if (sine * farther > WIDEST_CRACK * bodyHeight) return
    for (let i = 0; i < count; i++) {
      const heading = (first + i) & LAST_HEADING
      reaches[heading] = Math.min(reaches[heading], farther)
    }
    return
  }
}
