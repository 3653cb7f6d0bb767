import { readFeet } from '../../components/target-table'
import { findUnderfoot, Footing, PROBED_MOVE } from '../../survey/footing'
import { MISSED } from '../../survey/probes'
import { NO_ENTITY } from '../../world/slots'
import type { State } from '../../world/state'

/** In updates. A target that has moved less than `PROBED_MOVE` may still have stepped onto another floor. */
const PROBED_INTERVAL = 8

const footing = new Footing()
const feet = new Float64Array(3)

/**
 * Brings a target's `floor` and the point on it up to date, for all cameras. A probe costs about as much as the sight
 * rays do, so as with a gate it is repeated only once the target has moved or the level has changed.
 */
export function findFloor(state: State, slot: number): void {
  const { targets, occluders, clock } = state
  const { up } = state.compass
  const { floorX, floorY, floorZ, floorDrop, floorProbedAt } = targets
  readFeet(feet, targets, slot)
  const x = feet[0] - floorX[slot] - up[0] * floorDrop[slot]
  const y = feet[1] - floorY[slot] - up[1] * floorDrop[slot]
  const z = feet[2] - floorZ[slot] - up[2] * floorDrop[slot]
  const hasMoved = x * x + y * y + z * z > (PROBED_MOVE * targets.bodyHeight[slot]) ** 2
  const version = occluders.changes + 1
  if (!hasMoved && floorProbedAt[slot] === version && (clock.frame + slot) % PROBED_INTERVAL !== 0) return

  findUnderfoot(footing, state, slot)
  targets.floor[slot] = footing.slot === MISSED ? NO_ENTITY : occluders.eids[footing.slot]
  floorDrop[slot] = targets.level[slot] - footing.level
  floorX[slot] = feet[0] - up[0] * floorDrop[slot]
  floorY[slot] = feet[1] - up[1] * floorDrop[slot]
  floorZ[slot] = feet[2] - up[2] * floorDrop[slot]
  floorProbedAt[slot] = version
}

export function readFloorPoint(out: Float64Array, { targets }: State, slot: number): Float64Array {
  out[0] = targets.floorX[slot]
  out[1] = targets.floorY[slot]
  out[2] = targets.floorZ[slot]
  return out
}
