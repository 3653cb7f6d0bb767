import { vec3 } from 'gl-matrix'
import { OccluderMode } from '../../components/occluder'
import { readFeet, type TargetTable } from '../../components/target-table'
import { IdList } from '../../spatial/arrays'
import { castAtShape } from '../../spatial/cast-shape'
import { dot } from '../../spatial/compass'
import type { Lens } from '../../spatial/lens'
import { CameraAt, Hits, Rays, Shaft } from '../../spatial/rays'
import { findInShaft } from '../../spatial/tree-query'
import type { State } from '../../world/state'
import type { View } from '../../world/view'

export const SIGHT_RAYS = 10

// Each ray stands for a tenth of the body's outline. No two share a row or a column, so the hidden share changes by
// one ray at a time whether an edge crosses the body sideways or upward.
const RISE = Float64Array.of(-0.9, -0.7, -0.5, -0.3, -0.1, 0.1, 0.3, 0.5, 0.7, 0.9)
const ACROSS = Float64Array.of(-0.1, 0.5, -0.7, 0.9, -0.3, 0.3, -0.9, 0.7, -0.5, 0.1)
const OUTERMOST = 0.9
/** As a share of the body's radius. The rays stay inside the capsule, so a wall that it only touches hides nothing. */
const SPREAD = 0.85

const shaft = new Shaft()
const candidates = new IdList()
const ownHits = new Hits()
const leafHits = new Hits()

export function countRays(bits: number): number {
  let count = 0
  for (; bits !== 0; bits &= bits - 1) count++
  return count
}

/** The sight rays from one target to one camera, and what they hit. */
export class Sight {
  readonly rays = new Rays()
  /** The first `'hole'` surface on each of `walledRays`, or else the first foliage. */
  readonly hits = new Hits()
  /** As bits: the rays that hit a `'hole'` occluder or foliage, those that hit only foliage, and those that hit a `'fade'` one. */
  walledRays = 0
  leafRays = 0
  fadingRays = 0
  needsHole: boolean | undefined = undefined
  /** The `'fade'` occluders that were hit. */
  readonly fading = new IdList()
  /** The height of the eye. For parallel rays, the height at which they reach the near plane. */
  cameraLevel = 0
  /** Unit vectors across the line of sight: one horizontal, and one as near to up as possible. */
  private readonly across = new Float64Array(3)
  private readonly over = new Float64Array(3)
  /** The horizontal direction that leads up the screen. */
  private readonly away = new Float64Array(3)
  /** The offsets from the body's middle for a `RISE` of 1 and an `ACROSS` of 1. */
  private readonly rise = new Float64Array(3)
  private readonly side = new Float64Array(3)

  lookFrom({ lens, compass: { up } }: View): void {
    const { across, over } = this
    vec3.cross(across, up, lens.backward)
    const isStraightDown = dot(across, across) < 1e-4
    vec3.normalize(across, isStraightDown ? lens.right : across)
    vec3.cross(over, lens.backward, across)
    vec3.cross(this.away, up, across)
    if (dot(this.away, over) < 0) vec3.negate(this.away, this.away)
  }

  /** Call `lookFrom` first. If `everyHit` is given, it gets each occluder that a ray passes through. */
  cast(state: State, view: View, target: number, everyHit?: number[]): void {
    const { occluders, targets } = state
    const { rays, hits } = this
    this.walledRays = this.leafRays = this.fadingRays = this.fading.count = 0
    this.aim(view, targets, target)
    findInShaft(candidates, occluders.tree, shaft)

    for (let i = 0, isSpread = false; i < candidates.count; i++) {
      const slot = candidates.ids[i]
      const eid = occluders.eids[slot]
      const mode = occluders.modeOf(eid)
      if (mode > OccluderMode.fade && mode !== OccluderMode.foliage) continue
      if (!(occluders.layersOf(eid) & targets.layers[target]) || eid === targets.eid[target]) continue
      if (!isSpread) {
        isSpread = true
        this.spreadRays(view)
        hits.reset(rays)
        leafHits.reset(rays)
      }
      if (mode === OccluderMode.hole) this.walledRays |= castAtShape(hits, rays, occluders.shapes, slot)
      if (mode === OccluderMode.foliage) this.leafRays |= castAtShape(leafHits, rays, occluders.shapes, slot)
      if (mode !== OccluderMode.fade && !everyHit) continue
      // These hits are separate, because an occluder behind another must still be found.
      ownHits.reset(rays)
      const hitRays = castAtShape(ownHits, rays, occluders.shapes, slot)
      if (hitRays === 0) continue
      everyHit?.push(eid)
      if (mode !== OccluderMode.fade) continue
      this.fadingRays |= hitRays
      this.fading.push(eid)
    }
    this.leafRays &= ~this.walledRays
    this.walledRays |= this.leafRays
    for (let ray = 0; this.leafRays >> ray !== 0; ray++) if (this.leafRays & (1 << ray)) hits.copy(leafHits, ray)
  }

  /** Sets the rays' centre and apex, and the shaft around them, which is all that a target in the open needs. */
  private aim({ lens, compass: { up } }: View, targets: TargetTable, target: number): void {
    const { rays, rise, side } = this
    const bodyRadius = targets.bodyRadius[target]
    readFeet(rays.centre, targets, target)
    const halfHeight = targets.bodyHeight[target] / 2
    const endRadius = Math.min(bodyRadius, halfHeight)
    for (let axis = 0; axis < 3; axis++) {
      const centre = rays.centre[axis] + up[axis] * halfHeight
      shaft.origin[axis] = rays.centre[axis] = centre
      shaft.direction[axis] = rays.apex[axis] = lens.isPerspective ? lens.eye[axis] - centre : lens.backward[axis]
      // A body that is wider than it is tall also reaches up the screen by lying away from the camera.
      const round = this.over[axis] * endRadius + this.away[axis] * (bodyRadius - endRadius)
      rise[axis] = up[axis] * (halfHeight - endRadius) + round * SPREAD
      side[axis] = this.across[axis] * bodyRadius * SPREAD
      shaft.halfSize[axis] = (Math.abs(rise[axis]) + Math.abs(side[axis])) * OUTERMOST
    }
    // Converging rays end before the eye.
    shaft.reach = 1
    if (!lens.isPerspective) this.reachNearPlane(lens)
    this.cameraLevel = dot(rays.centre, up) + dot(rays.apex, up) * shaft.reach
  }

  private reachNearPlane({ eye, nearPlane, backward }: Lens): void {
    let clearance = nearPlane[3] + Math.abs(dot(nearPlane, this.rise)) + Math.abs(dot(nearPlane, this.side))
    for (let axis = 0; axis < 3; axis++) clearance += nearPlane[axis] * (this.rays.centre[axis] - eye[axis])
    shaft.reach = Math.max(0, clearance / -dot(nearPlane, backward))
  }

  /** Spreads the rays over the body, each ending at the near plane. `cast` does so only if something may be in the way. */
  spreadRays({ lens }: View): void {
    const { rays, rise, side } = this
    const { centre, offsets, reaches } = rays
    const { eye, nearPlane, isPerspective } = lens
    let centreClearance = nearPlane[3]
    for (let axis = 0; axis < 3; axis++) centreClearance += nearPlane[axis] * (centre[axis] - eye[axis])
    const riseClearance = dot(nearPlane, rise)
    const sideClearance = dot(nearPlane, side)
    const parallelApproach = -dot(nearPlane, lens.backward)

    for (let ray = 0, at = 0; ray < RISE.length; ray++, at += 3) {
      const up = RISE[ray]
      const across = ACROSS[ray]
      offsets[at] = up * rise[0] + across * side[0]
      offsets[at + 1] = up * rise[1] + across * side[1]
      offsets[at + 2] = up * rise[2] + across * side[2]
      const clearance = centreClearance + up * riseClearance + across * sideClearance
      reaches[ray] = clearance > 0 ? clearance / (isPerspective ? clearance - nearPlane[3] : parallelApproach) : 0
    }
    rays.converging = isPerspective ? 1 : 0
    rays.camera = CameraAt.end
    rays.begin(SIGHT_RAYS)
  }
}
