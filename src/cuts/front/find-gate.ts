import { isGateStale } from '../../components/hole-table'
import type { SightHits } from '../../mask/cutter'
import { wrapTurns } from '../../spatial/compass'
import { PROBED_MOVE } from '../../survey/footing'
import type { State } from '../../world/state'
import type { View } from '../../world/view'
import { chooseFolds, findBackWalls } from './find-back-walls'
import { findCeiling } from './find-ceiling'
import { findGround, followGround } from './find-ground'
import { findWallPlane, InTheWay } from './find-wall-plane'

// Probing the surroundings costs more than the sight rays do, and they change little from one frame to the next. So it
// is done again only once the target has moved, the camera has swung or the level has changed.
/** In turns. */
const PROBED_SWING = 0.01
/** In updates. A direct write to `mode` or `layers` gives no notice, so each target also probes this often. */
const PROBED_INTERVAL = 64

/** Sets the goals of a hole's gate, from what its sight rays hit and from what lies around the target. */
export function findGate(state: State, view: View, target: number, sight: SightHits): void {
  const { targets, occluders } = state
  const { holes } = view
  const inTheWay = findWallPlane(state, view, target, sight)
  const isPastWall = inTheWay === InTheWay.wall
  const isOutdated = isProbeOutdated(state, view, target) || holes.probedInTheWay[target] !== inTheWay
  if (!isOutdated && !hasMoved(state, view, target)) {
    if (targets.level[target] !== holes.footLevel[target]) followGround(state, holes, target)
  } else {
    findGround(state, holes, target)
    findCeiling(state, holes, target)
    // Wall probes reach much further than ground and ceiling probes, so every second step is enough for them.
    const skipsWalls = (holes.skippedWalls[target] = +(!isOutdated && !holes.skippedWalls[target]))
    if (inTheWay !== InTheWay.nothing && !skipsWalls) findBackWalls(state, view, target, sight, isPastWall)
    holes.probedInTheWay[target] = inTheWay
    holes.probedX[target] = targets.x[target]
    holes.probedY[target] = targets.y[target]
    holes.probedZ[target] = targets.z[target]
    holes.probedHeading[target] = holes.cameraHeading[target]
    holes.probedChanges[target] = occluders.changes
  }
  if (inTheWay !== InTheWay.nothing) chooseFolds(state, view, target, sight, isPastWall)
  else if (holes.wanted[target]) holes.leftTurnGoal[target] = holes.rightTurnGoal[target] = 0
  holes.footLevel[target] = targets.level[target]
}

function isProbeOutdated({ targets, occluders, clock }: State, { holes }: View, target: number): boolean {
  if (isGateStale(holes, targets, target) || holes.probedChanges[target] !== occluders.changes) return true
  if ((clock.frame + target) % PROBED_INTERVAL === 0) return true
  return Math.abs(wrapTurns(holes.cameraHeading[target] - holes.probedHeading[target])) > PROBED_SWING
}

function hasMoved({ targets }: State, { holes }: View, target: number): boolean {
  const x = targets.x[target] - holes.probedX[target]
  const y = targets.y[target] - holes.probedY[target]
  const z = targets.z[target] - holes.probedZ[target]
  return x * x + y * y + z * z > (PROBED_MOVE * targets.bodyHeight[target]) ** 2
}
