// A cutaway is the cut for some open rooms of a plan, seen from one direction. It is uploaded only once.
//
// Everything over its cutting surface is removed. That surface lowers the near walls to stubs, which are about knee
// high, and ends the far walls at the top. A cap is the face that is painted where the surface cuts a wall.
import type { TexelBlock } from '../../mask/cutter'
import { TEXEL_SIZE } from '../../mask/hole-texture'
import type { Box, Place } from '../../rooms/lattice'
import type { Plan } from '../../rooms/plan'
import type { Work } from '../../survey/work'
import { findExtent } from './extent'
import { findLimits } from './limits'
import { NodeLattice } from './nodes'
import { findOpening } from './opening'
import { pack } from './pack'
import { mapRooms } from './room-map'
import { findSection } from './section'
import { findSegments } from './segments'
import { type ViewAngles, SightStrips } from './sight-strips'
import { findSurface, type Heights } from './surface'

/** The share of a cutaway's texels that its cells may use. The rest are for its details. */
const CELLS_SHARE = 0.8

/** All that a cutaway depends on, in addition to its plan. */
export interface CutawayInputs extends Heights {
  readonly rooms: readonly number[]
  readonly aim: ViewAngles
  /** Roughly where each target is. */
  readonly foci: readonly Place[]
  readonly mostTexels: number
}

export interface Cutaway extends TexelBlock {
  readonly plan: Plan
  readonly inputs: CutawayInputs
  /** The plan's cells that the cutaway covers, and the height in the plan from which its heights are measured. */
  readonly crop: Box
  readonly stubLevel: number
  /** The lowest and the highest point of the surface, relative to `stubLevel`. */
  readonly lowest: number
  readonly highest: number
  /** In the plan's cells. The cut fades out outside this box. */
  readonly range: Box
  /** Whether the cutaway depends on the foci. */
  readonly followsFoci: boolean
  /** By the slot of an occluder: how much of the caps belongs to it. */
  readonly capShares: ReadonlyMap<number, number>
}

export function* makeCutaway(plan: Plan, inputs: CutawayInputs): Work<Cutaway> {
  const { site } = plan
  const { foci, mostTexels } = inputs
  const focus = [0, 1].map((axis) => foci.reduce((sum, place) => sum + place[axis], 0) / foci.length)
  // 1. The floor that must show, and the line along its far edge.
  const opening = yield* findOpening(plan, inputs.rooms, foci)
  const strips = new SightStrips(site, inputs.aim)
  yield* strips.measure(opening.core)
  // 2. The surface: stub height in front of the line, and the top behind it.
  const surface = yield* findSurface(plan, opening, strips, inputs)
  // 3. The extent: which pieces of the level are cut by the surface, and which stay whole.
  const extent = yield* findExtent(plan, opening, strips, surface, { focus, mostCells: CELLS_SHARE * mostTexels })
  const { cut, crop, range, isCropped } = extent
  // 4. The limits: what stands free stays, and what would be left hanging is removed.
  const limits = yield* findLimits(plan, opening, surface, cut, inputs)
  // 5. The caps: the exact section of the level by the surface.
  const nodes = new NodeLattice(site, crop)
  const segments = yield* findSegments(
    site,
    nodes,
    surface,
    yield* site.where((cell) => cut[cell] > limits.uncapped[cell]),
  )
  const section = yield* findSection(plan, opening, surface, nodes, segments)
  // 6. The shade: which room each side of a wall is in.
  const roomMap = yield* mapRooms(plan, surface, cut, nodes, section)

  const stubLevel = plan.level + inputs.stub
  const span = Float32Array.of(stubLevel, stubLevel)
  yield* nodes.eachCell((cell) => {
    if (cut[cell] && surface.lows[cell] < span[0]) span[0] = surface.lows[cell]
    if (cut[cell] && surface.highs[cell] > span[1]) span[1] = surface.highs[cell]
  }, 3)
  const [lowest, highest] = span.map((height) => height - stubLevel)
  const texels = yield* pack({ plan, surface, extent, limits, nodes, section, roomMap, stubLevel }, mostTexels)
  const block = { texels, count: texels.length / TEXEL_SIZE, version: 0 }
  return {
    ...block,
    plan,
    inputs,
    crop,
    stubLevel,
    lowest,
    highest,
    range,
    followsFoci: isCropped || opening.isWinding,
    capShares: segments.counts,
  }
}
