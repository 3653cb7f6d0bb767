import { isBlocking } from '../components/occluder'
import { check, checkFields } from '../input/check'
import { LAYERS, type Rules, VECTOR, type Vector3 } from '../input/rules'
import { IdList } from '../spatial/arrays'
import { castAtShape } from '../spatial/cast-shape'
import { dot } from '../spatial/compass'
import { Hits, Rays } from '../spatial/rays'
import { findAlongRays } from '../spatial/tree-query'
import { type OcclusionWorld, stateOf } from '../world/state'

export interface LineOfSightOptions {
  /** Only occluders on these layers block. Default: all, whatever their layers. */
  layers?: number
}

const RULES: Rules<LineOfSightOptions> = { layers: LAYERS }
/** As a share of the line's length. The line is lifted by this, so that a surface under its ends does not block it. */
const CLEARANCE = 1e-6
/** The line is shortened by this larger share, so that lifting does not push an end through a ceiling that it touches. */
const END_CLEARANCE = 1e-5
/** In world units. A longer line, toward the sun for instance, gets no more clearance than one of this length. */
const LONGEST_CLEARED = 1000

const line = new Rays()
const hits = new Hits()
const candidates = new IdList()

/** Whether nothing but actors, foliage and `'passive'` occluders lies between two points. Holes and fades are ignored. */
export function lineOfSight(world: OcclusionWorld, from: Vector3, to: Vector3, options?: LineOfSightOptions): boolean {
  const { occluders, compass } = stateOf('lineOfSight', world)
  check('lineOfSight', 'from', from, VECTOR)
  check('lineOfSight', 'to', to, VECTOR)
  if (options !== undefined) checkFields('lineOfSight', 'options', options, RULES)
  occluders.catchUp()

  for (let axis = 0; axis < 3; axis++) line.apex[axis] = to[axis] - from[axis]
  const length = Math.sqrt(dot(line.apex, line.apex))
  if (length === 0) return true
  const cleared = Math.min(length, LONGEST_CLEARED)
  for (let axis = 0; axis < 3; axis++) line.centre[axis] = from[axis] + compass.up[axis] * cleared * CLEARANCE
  line.start = (END_CLEARANCE * cleared) / length
  line.reaches[0] = 1 - line.start
  line.up.set(compass.up)
  line.begin(1)
  findAlongRays(candidates, occluders.tree, line)

  hits.reset(line)
  for (let i = 0; i < candidates.count; i++) {
    const slot = candidates.ids[i]
    const eid = occluders.eids[slot]
    if (!isBlocking(occluders.modeOf(eid))) continue
    if (options?.layers !== undefined && !(occluders.layersOf(eid) & options.layers)) continue
    if (castAtShape(hits, line, occluders.shapes, slot)) return false
  }
  return true
}
