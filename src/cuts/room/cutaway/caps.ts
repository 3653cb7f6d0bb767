// A cap is the face that a cut leaves on a wall. These are painted where the line of sight crosses the cut's height,
// from the section at that height, so a wall needs no top and no thickness to get one.
import { BODY } from '../measures'
import type { Plan } from '../plan/plan'
import { Drawing, SEGMENT_SIZE, SLOT } from '../shape/drawing'

import type { Lattice } from '../shape/lattice'
import { markSolids } from '../shape/solids'
import type { Work } from '../work'

/** In steps of the halved lattice. */
const REACH = 1.75
/** An area. Something inside a room that is larger is the room itself, seen from behind the faces of a shell. */
const LARGEST_POST = 1.5 * BODY * BODY

/** How far each node of the halved lattice is from what is solid at a height, or below 0 inside that. */
export function* findSolids(plan: Plan, lattice: Lattice, indoors: Float32Array, height: number): Work<Float32Array> {
  const fine = lattice.halved()
  const drawing = new Drawing(fine, REACH)
  yield* plan.sectionAt(height).drawOn(drawing)
  const isIndoors = (column: number, row: number) => indoors[(row >> 1) * lattice.columns + (column >> 1)] > 1
  yield* markSolids(drawing, isIndoors, LARGEST_POST / fine.step ** 2)
  return drawing.distances
}

/** The slot of the occluder with the most length along the open rooms' outlines, or −1. */
export function* findMainWall(plan: Plan, lattice: Lattice, open: Float32Array): Work<number> {
  const lengths = new Map<number, number>()
  let main = -1
  for (const segments of plan.sectionAt(plan.wallHeight).listKnown()) {
    for (let at = 0; at < segments.length; at += SEGMENT_SIZE) {
      if (Math.abs(open[lattice.nodeNear(segments[at], segments[at + 1])]) > 1) continue
      const slot = segments[at + SLOT]
      const length = Math.hypot(segments[at + 2] - segments[at], segments[at + 3] - segments[at + 1])
      lengths.set(slot, (lengths.get(slot) ?? 0) + length)
      if (lengths.get(slot)! > (lengths.get(main) ?? 0)) main = slot
    }
    yield segments.length / SEGMENT_SIZE
  }
  return main
}
