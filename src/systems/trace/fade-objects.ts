// Decides which `'fade'` occluders should fade, beyond those that a sight ray hits, and which should not.
import { OccluderMode } from '../../components/occluder'
import { castAtShape } from '../../spatial/cast-shape'
import type { State } from '../../world/state'
import { findFooting, Footing } from '../../survey/footing'
import { FADING, MISSED, Probes, SHOULDERS } from '../../survey/probes'
import { carriesPlayer } from '../actors/actor-floors'
import type { Sight } from './sight'

const probes = new Probes()
const footing = new Footing()

/** Fades an occluder for a target, unless the target is an actor and a player would lose its floor. */
export function requestFade(state: State, eid: number, target: number): void {
  const { targets, fades } = state
  if (!targets.isActor[target] || !carriesPlayer(state, eid)) fades.request(eid, targets, target)
}

/**
 * Near a wall, the sight rays leave the room through that wall, but the roof still hides the rest of the room. Nothing
 * above the camera can be in the way, so the probe ends at the camera's height.
 */
export function fadeRoofs(state: State, target: number, sight: Sight): void {
  const { targets, compass, occluders } = state
  const { place, rays, hits, candidates } = probes
  probes.start(state, target)
  place[0] = place[1] = 0
  place[2] = SHOULDERS * targets.bodyHeight[target]
  place[3] = Math.max(0, sight.cameraLevel - targets.level[target] - place[2])
  probes.add(compass)
  probes.cast(state, target, compass.up, 1, FADING)
  for (let i = 0; i < candidates.count; i++) {
    hits.reset(rays)
    const slot = candidates.ids[i]
    if (castAtShape(hits, rays, occluders.shapes, slot)) requestFade(state, occluders.eids[slot], target)
  }
}

/** Tells each fading group which players stand on it. */
export function spareFloors(state: State): void {
  const { targets, occluders, fades } = state
  for (let target = 0; target < targets.count; target++) {
    if (!targets.usable[target] || targets.away[target] || targets.isActor[target]) continue
    findFooting(footing, state, target)
    if (footing.slot === MISSED) continue
    const eid = occluders.eids[footing.slot]
    if (occluders.modeOf(eid) === OccluderMode.fade) fades.standOn(eid, footing, targets, target)
  }
}
