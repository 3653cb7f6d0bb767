// How much of a plan an opening takes, and the lattice that covers that.
import { BODY, THICKEST_WALL } from '../measures'
import { type Building, BUILDING_TOLERANCE } from '../plan/building'
import { fieldOf } from '../shape/fields'
import { type Box, Lattice, widened } from '../shape/lattice'
import { boxOf, depthsIn, edgesOf, lengthBetween, type Outline } from '../shape/outline'
import type { Work } from '../work'

/** Round the rooms of a building that is too large to take whole. */
const TAKEN_AROUND = 5 * BODY
/** Its lids reach this much further, since the camera sees in under the roof that is left. */
const SEEN_UNDER_ROOF = 2.5 * BODY
/** Of a wall's height: how far before a room with no roof other walls come down too, since they would hide its floor. */
const SHADOW = 0.8
/** In steps of the lattice: how far from an outline its field is exact. That is past a wall, or an open door. */
export const REACH = 8

export interface Extent {
  readonly lattice: Lattice
  /** How far inside the open rooms each node is, inside what is taken, and inside where lids may be seen. */
  readonly open: Float32Array
  readonly building: Float32Array
  readonly inSight: Float32Array
}

/** `outlines` are those of the open rooms. Rooms with no roof have no `whole` building. */
export function* findExtent(
  outlines: Outline[],
  whole: Building | undefined,
  top: number,
  mostCells: number,
): Work<Extent> {
  const around = whole ? THICKEST_WALL / 3 : THICKEST_WALL + SHADOW * top
  const part = whole && !whole.isWhole ? [rectangleRound(outlines, TAKEN_AROUND)] : undefined
  const margin = 2 * BUILDING_TOLERANCE
  let box = boxOf(whole?.outlines ?? [], margin)
  if (part) box = boxOf(part, SEEN_UNDER_ROOF).map((edge, i) => (i < 2 ? Math.max : Math.min)(edge, box[i])) as Box
  boxOf(outlines, around, box)
  // A large building gets a coarser lattice, so that it fits in the texture.
  const step = Math.max(1, Math.sqrt(((box[2] - box[0] + 2 * REACH) * (box[3] - box[1] + 2 * REACH)) / mostCells))
  const lattice = Lattice.over(widened(box, 2 * step), step)

  const open = yield* depthsIn(outlines, lattice, Math.max(REACH, around / step + 2))
  const covered = yield* depthsIn(whole?.outlines ?? [], lattice, REACH)
  const taken = part && (yield* depthsIn(part, lattice, REACH))
  const building = yield* fieldOf(lattice, (node) =>
    Math.max(open[node] + around / step, Math.min(covered[node] + margin / step, taken?.[node] ?? Infinity)),
  )
  return { lattice, open, building, inSight: taken ? covered : building }
}

/** It is turned to the longest wall, so that a long building ends squarely. */
function rectangleRound(outlines: readonly Outline[], margin: number): Outline {
  const [a, b] = outlines
    .flatMap(edgesOf)
    .reduce((best, edge) => (lengthBetween(...edge) > lengthBetween(...best) ? edge : best))
  const cos = (b[0] - a[0]) / lengthBetween(a, b)
  const sin = (b[1] - a[1]) / lengthBetween(a, b)
  const [left, bottom, right, top] = boxOf(
    [outlines.flat().map(([x, y]) => [x * cos + y * sin, y * cos - x * sin])],
    margin,
  )
  return [
    [left, bottom],
    [right, bottom],
    [right, top],
    [left, top],
  ].map(([x, y]) => [x * cos - y * sin, y * cos + x * sin])
}
