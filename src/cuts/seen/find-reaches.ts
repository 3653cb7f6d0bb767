// Finds the distance to the first surface along each heading, at one height. The level is sliced there, and each line
// of the slice shortens the headings that it crosses. That is much cheaper than casting a ray along each.
import type { SeenGoal, Slice } from './seen-goal'
import { OUTERMOST } from './seen-volume'
import { Region, ROW_SIZE, Z_ROW } from '../../spatial/region'
import { IS_MESH } from '../../spatial/shapes'
import { TRIANGLE_SIZE } from '../../spatial/triangles'
import { TEST_WORK, TRIANGLE_WORK } from '../../survey/budget'
import { chainMaps } from '../../survey/rows'
import type { Survey } from '../../survey/survey'
import { HEADING_X, HEADING_Y, HEADINGS, headingOf, LAST_HEADING } from './headings'

/** As a share of one heading. Lines overlap by this, so that no heading slips between two lines that meet. */
const OVERLAP = 1e-3

/** In steps of the budget. Slicing a triangle takes about as long as fetching it. */
const SLICED_WORK = 2 * TRIANGLE_WORK

const region = new Region()
/** The ends of one line of the slice, relative to its centre. */
const line = new Float64Array(4)

/** The reach of a heading that hits nothing. It is so far past the range that it affects no depth. */
export const UNBLOCKED = 1 - OUTERMOST

/** A slice is made in square parts, three by three, so that the budget can stop between two. The nearest come first. */
export const SLICE_PARTS = 9
const PART_X = [0, 1, -1, 0, 0, 1, 1, -1, -1]
const PART_Y = [0, 0, 0, 1, -1, 1, -1, 1, -1]

export function findReaches(slice: Slice, part: number, { ground, budget }: Survey, goal: SeenGoal): void {
  const { centre } = slice
  const { shapes, tree } = ground.occluders
  const half = (goal.range + UNBLOCKED) / 3
  for (let axis = 0; axis < 2; axis++) {
    region.low[axis] = centre[axis] + (2 * (axis === 0 ? PART_X : PART_Y)[part] - 1) * half
    region.high[axis] = region.low[axis] + 2 * half
  }
  if (!isReached(slice)) return
  region.low[2] = region.high[2] = centre[2]
  region.tests = 0
  chainMaps(region.fromWorld, goal.carrier.fromWorld, goal.fromCarrier)
  region.listShapes(tree)
  for (let i = 0; i < region.shapes.count; i++) {
    const slot = region.shapes.ids[i]
    // From a vehicle, the target also sees what stands still around it.
    if (!goal.carrier.includes(slot) && !ground.includes(slot)) continue
    region.enter(shapes, slot)
    if (!(shapes.kinds[slot] & IS_MESH) && sliceUprightBox(region.fromShape, slice)) continue
    slice.mayHang = true
    region.listTriangles(shapes, slot)
    budget.spend(SLICED_WORK * region.triangleCount)
    for (let at = 0; at < region.triangleCount * TRIANGLE_SIZE; at += TRIANGLE_SIZE)
      sliceTriangle(region.corners, at, slice)
  }
  budget.spend(TEST_WORK * region.tests)
}

/** Whether any heading may still get as far as the region. Indoors, most parts lie behind walls. */
function isReached({ centre, reaches }: Slice): boolean {
  const left = region.low[0] - centre[0]
  const right = region.high[0] - centre[0]
  const near = region.low[1] - centre[1]
  const far = region.high[1] - centre[1]
  for (let heading = 0; heading < HEADINGS; heading++) {
    const x = HEADING_X[heading] * reaches[heading]
    const y = HEADING_Y[heading] * reaches[heading]
    if (Math.max(x, 0) > left && Math.min(x, 0) < right && Math.max(y, 0) > near && Math.min(y, 0) < far) return true
  }
  return false
}

/** Returns false, and does nothing, if the box leans. A box that the centre is in blocks nothing. */
function sliceUprightBox(rows: Float64Array, slice: Slice): boolean {
  const { centre, reaches } = slice
  const x = Math.abs(rows[Z_ROW])
  const y = Math.abs(rows[Z_ROW + 1])
  const z = Math.abs(rows[Z_ROW + 2])
  const height = Math.max(x, y, z)
  if (x + y + z - height > height * 1e-5) return false
  if (Math.abs(rows[Z_ROW + 3] - centre[2]) > height / 2) return true
  if (rows[Z_ROW + 3] - height / 2 > slice.footLevel) slice.mayHang = true

  const upright = x === height ? 0 : y === height ? 1 : 2
  const one = (upright + 1) % 3
  const other = (upright + 2) % 3
  if (Math.abs(rows[upright]) + Math.abs(rows[ROW_SIZE + upright]) > height * 1e-5) return false
  const turn = rows[one] * rows[ROW_SIZE + other] - rows[other] * rows[ROW_SIZE + one] > 0 ? 0.5 : -0.5
  // Going clockwise around the box, the sides that face the centre run counter-clockwise around the centre.
  for (let corner = 0; corner <= 4; corner++) {
    const along = corner & 2 ? 0.5 : -0.5
    const across = (corner + 1) & 2 ? turn : -turn
    line[0] = line[2]
    line[1] = line[3]
    line[2] = rows[3] - centre[0] + along * rows[one] + across * rows[other]
    line[3] = rows[ROW_SIZE + 3] - centre[1] + along * rows[ROW_SIZE + one] + across * rows[ROW_SIZE + other]
    if (corner > 0 && line[0] * line[3] - line[1] * line[2] > 0) block(reaches, line)
  }
  return true
}

function sliceTriangle(corners: Float64Array, first: number, { centre, reaches }: Slice): void {
  let ends = 0
  for (let from = first + 6, to = first; to < first + TRIANGLE_SIZE; from = to, to += 3) {
    const start = corners[from + 2] - centre[2]
    const end = corners[to + 2] - centre[2]
    if (start > 0 === end > 0) continue
    const t = start / (start - end)
    line[ends++] = corners[from] + t * (corners[to] - corners[from]) - centre[0]
    line[ends++] = corners[from + 1] + t * (corners[to + 1] - corners[from + 1]) - centre[1]
  }
  if (ends > 0) block(reaches, line)
}

function block(reaches: Float64Array, ends: Float64Array): void {
  const area = ends[0] * ends[3] - ends[1] * ends[2]
  const one = headingOf(ends[0], ends[1])
  const other = headingOf(ends[2], ends[3])
  const first = area > 0 ? one : other
  let last = area > 0 ? other : one
  if (last < first - HEADINGS / 4) last += HEADINGS
  const x = ends[2] - ends[0]
  const y = ends[3] - ends[1]
  for (let i = Math.ceil(first - OVERLAP) | 0, end = Math.floor(last + OVERLAP) | 0; i <= end; i++) {
    const heading = i & LAST_HEADING
    const distance = area / (HEADING_X[heading] * y - HEADING_Y[heading] * x)
    if (distance > 0 && distance < reaches[heading]) reaches[heading] = distance
  }
}
