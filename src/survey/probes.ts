import { isBlocking, OccluderMode } from '../components/occluder'
import { IdList } from '../spatial/arrays'
import { castAtShape } from '../spatial/cast-shape'
import type { Compass } from '../spatial/compass'
import { Hits, MAX_RAYS, Rays } from '../spatial/rays'
import { IS_MESH } from '../spatial/shapes'
import { findAlongRays } from '../spatial/tree-query'
import type { State } from '../world/state'

/** Which occluders stop a probe: all that block, those that the target's hole can cut, or those that it can fade. */
export const ANY_BLOCKING = -1
export const CUTTABLE = OccluderMode.hole
export const FADING = OccluderMode.fade

export const MISSED = -1

/** In body heights. Ceilings are sought from here up and walls at this height, so that a table is neither. */
export const SHOULDERS = 0.75

/** Eight horizontal directions, as their east and north components. */
export const RING = 8
export const RING_EAST = Float64Array.from({ length: RING }, (_, i) => Math.cos((2 * Math.PI * i) / RING))
export const RING_NORTH = Float64Array.from({ length: RING }, (_, i) => Math.sin((2 * Math.PI * i) / RING))

const trial = new Hits()
const direction = new Float64Array(3)

/** Parallel rays that sample a target's surroundings. Call `start`, set `place` and `add` each ray, then `cast`. */
export class Probes {
  readonly rays = new Rays()
  readonly hits = new Hits()
  /** By ray: the slot of the occluder that it hit, or `MISSED`. */
  readonly slots = new Int32Array(MAX_RAYS)
  /** The occluders of the wanted kind whose bounds the rays came near. */
  readonly candidates = new IdList()
  /** For the next ray: how far east, north and up of the feet it starts, and how far it reaches. */
  readonly place = new Float64Array(4)

  start({ targets }: State, target: number): void {
    const { centre } = this.rays
    centre[0] = targets.x[target]
    centre[1] = targets.y[target]
    centre[2] = targets.z[target]
    this.rays.count = 0
  }

  add({ east, north, up }: Compass): void {
    const { rays, place } = this
    const ray = rays.count++
    for (let axis = 0; axis < 3; axis++)
      rays.offsets[ray * 3 + axis] = east[axis] * place[0] + north[axis] * place[1] + up[axis] * place[2]
    rays.reaches[ray] = place[3]
  }

  /** `sign` is 1 to cast along the direction, and −1 against it. */
  cast(state: State, target: number, direction: Float64Array, sign: number, kind: number): void {
    const { rays, hits, slots, candidates } = this
    const { occluders, targets } = state
    for (let axis = 0; axis < 3; axis++) rays.apex[axis] = sign * direction[axis]
    rays.begin(rays.count)
    hits.reset(rays)
    for (let ray = 0; ray < rays.count; ray++) slots[ray] = MISSED
    findAlongRays(candidates, occluders.tree, rays)

    let kept = 0
    for (let i = 0; i < candidates.count; i++) {
      const slot = candidates.ids[i]
      const eid = occluders.eids[slot]
      const mode = occluders.modeOf(eid)
      const isWanted =
        kind === ANY_BLOCKING ? isBlocking(mode) : mode === kind && occluders.layersOf(eid) & targets.layers[target]
      if (!isWanted || eid === targets.eid[target]) continue
      candidates.ids[kept++] = slot
      this.castAt(state, slot)
    }
    candidates.count = kept
  }

  /**
   * Casts one ray from just over a target's head: along one of the ring's directions, or for `RING` straight up.
   * Returns the slot of the blocking occluder that it hit. `reach` is in units of `height`.
   */
  castFromHead(state: State, target: number, way: number, height: number, reach: number): number {
    const { east, north, up } = state.compass
    for (let axis = 0; axis < 3; axis++)
      direction[axis] = way === RING ? up[axis] : east[axis] * RING_EAST[way] + north[axis] * RING_NORTH[way]
    this.start(state, target)
    this.place[0] = this.place[1] = 0
    this.place[2] = height
    this.place[3] = reach * height
    this.add(state.compass)
    this.cast(state, target, direction, 1, ANY_BLOCKING)
    return this.slots[0]
  }

  private castAt({ occluders: { shapes } }: State, slot: number): void {
    const { rays, hits } = this
    const { apex } = rays
    const { normals } = trial
    for (let ray = 0; ray < rays.count; ray++) trial.distances[ray] = hits.distances[ray]
    const nearer = castAtShape(trial, rays, shapes, slot)
    for (let ray = 0, at = 0; nearer >> ray !== 0; ray++, at += 3) {
      if (!(nearer & (1 << ray))) continue
      // A probe that starts in a box, such as a wall or the character's own, would take its far side for a surface.
      const isLeaving = normals[at] * apex[0] + normals[at + 1] * apex[1] + normals[at + 2] * apex[2] > 0
      if (isLeaving && !(shapes.kinds[slot] & IS_MESH)) continue
      hits.copy(trial, ray)
      this.slots[ray] = slot
    }
  }
}
