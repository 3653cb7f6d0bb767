import { vec3 } from 'gl-matrix'
import { OccluderMode } from '../../components/occluder'
import { IdList } from '../../spatial/arrays'
import { castAtShape } from '../../spatial/cast-shape'
import { dot } from '../../spatial/compass'
import { Hits, Rays, Shaft } from '../../spatial/rays'
import { findInShaft } from '../../spatial/tree-query'
import type { Body } from '../../world/body'
import type { State } from '../../world/state'
import type { View } from '../../world/view'

export const SIGHT_RAYS = 10

// Each ray stands for a tenth of the body's outline. No two share a row or a column, so the hidden share changes by
// one ray at a time whether an edge crosses the body sideways or upward.
const RISE = Float64Array.of(-0.9, -0.7, -0.5, -0.3, -0.1, 0.1, 0.3, 0.5, 0.7, 0.9)
const ACROSS = Float64Array.of(-0.1, 0.5, -0.7, 0.9, -0.3, 0.3, -0.9, 0.7, -0.5, 0.1)
/** Of the body's radius. The rays stay inside the capsule, so a wall that it only touches hides nothing. */
const SPREAD = 0.85

const shaft = new Shaft()
const candidates = new IdList()
const ownHits = new Hits()

export function countRays(bits: number): number {
  let count = 0
  for (; bits !== 0; bits &= bits - 1) count++
  return count
}

/** The sight rays from one target to one camera, and what they hit. */
export class Sight {
  readonly rays = new Rays()
  /** The first `'hole'` surface on each of `walledRays`. */
  readonly hits = new Hits()
  /** As bits: the rays that hit a `'hole'` occluder, and those that hit a `'fade'` one. */
  walledRays = 0
  fadingRays = 0
  /** The `'fade'` occluders that were hit. */
  readonly fading = new IdList()
  /** Unit vectors across the line of sight: level, and as near to up as can be. */
  private readonly across = new Float64Array(3)
  private readonly over = new Float64Array(3)

  lookFrom({ lens, up }: View): void {
    const { across, over } = this
    vec3.cross(across, up, lens.backward)
    const isStraightDown = dot(across, across) < 1e-4
    vec3.normalize(across, isStraightDown ? lens.right : across)
    vec3.cross(over, lens.backward, across)
  }

  /** Call `lookFrom` first. If `everyHit` is given, it gets each occluder that a ray passes through. */
  cast({ scene, components }: State, view: View, body: Body, everyHit?: number[]): void {
    const { rays, hits } = this
    const { mode, layers } = components.Occluder
    this.walledRays = this.fadingRays = this.fading.count = 0
    this.aim(view, body)
    shaft.enclose(rays, rays.reaches)
    findInShaft(candidates, scene.tree, shaft)
    if (candidates.count === 0) return

    rays.invertDirections()
    hits.reset(rays)
    for (let i = 0; i < candidates.count; i++) {
      const eid = candidates.ids[i]
      if (!(layers[eid] & body.layers) || mode[eid] > OccluderMode.fade) continue
      if (mode[eid] === OccluderMode.hole) {
        this.walledRays |= castAtShape(hits, rays, scene.shapes, eid)
        if (!everyHit) continue
      }
      // Hits of its own, because an occluder behind another must still be found.
      ownHits.reset(rays)
      const hitRays = castAtShape(ownHits, rays, scene.shapes, eid)
      if (hitRays === 0) continue
      everyHit?.push(eid)
      if (mode[eid] !== OccluderMode.fade) continue
      this.fadingRays |= hitRays
      this.fading.push(eid)
    }
  }

  private aim({ lens, up }: View, body: Body): void {
    const { rays, across, over } = this
    const { centre, apex, offsets, reaches } = rays
    const { eye, nearPlane, isPerspective } = lens
    const halfHeight = body.bodyHeight / 2
    const endRadius = Math.min(body.bodyRadius, halfHeight)
    let centreClearance = nearPlane[3]
    for (let axis = 0; axis < 3; axis++) {
      centre[axis] = body.feet[axis] + up[axis] * halfHeight
      apex[axis] = isPerspective ? eye[axis] - centre[axis] : lens.backward[axis]
      centreClearance += nearPlane[axis] * (centre[axis] - eye[axis])
      const rise = up[axis] * (halfHeight - endRadius) + over[axis] * endRadius * SPREAD
      const side = across[axis] * body.bodyRadius * SPREAD
      for (let ray = 0; ray < SIGHT_RAYS; ray++) offsets[ray * 3 + axis] = RISE[ray] * rise + ACROSS[ray] * side
    }
    rays.count = SIGHT_RAYS
    rays.converging = isPerspective ? 1 : 0

    // Each ray ends where its clearance from the near plane has run out.
    const parallelApproach = -dot(nearPlane, lens.backward)
    for (let ray = 0, at = 0; ray < SIGHT_RAYS; ray++, at += 3) {
      const clearance =
        centreClearance + nearPlane[0] * offsets[at] + nearPlane[1] * offsets[at + 1] + nearPlane[2] * offsets[at + 2]
      reaches[ray] = clearance > 0 ? clearance / (isPerspective ? clearance - nearPlane[3] : parallelApproach) : 0
    }
  }
}
