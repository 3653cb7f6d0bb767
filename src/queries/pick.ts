import { vec3 } from 'gl-matrix'
import { isHollow, OccluderMode } from '../components/occluder'
import { check, checkFields } from '../input/check'
import { BOOLEAN, FINITE, LAYERS, type Rules } from '../input/rules'
import { IdList } from '../spatial/arrays'
import { castAtShape } from '../spatial/cast-shape'
import { dot } from '../spatial/compass'
import { HitSurface, surfaceOfHit } from '../spatial/hit-surface'
import { CLIP_W, clipCoordinate, type Lens } from '../spatial/lens'
import { ANY_DISTANCE, CameraAt, Hits, Rays } from '../spatial/rays'
import { findAlongRays } from '../spatial/tree-query'
import { isHollowShell } from '../world/hollow-shell'
import { type OcclusionWorld, type State, stateOf, viewOf } from '../world/state'
import { LEAST_PICKED_OPACITY, surfaceOpacity } from '../world/surface-opacity'
import type { View } from '../world/view'

export interface PickOptions {
  /** Only occluders on these layers are hit. Default: all, whatever their layers. */
  layers?: number
  /** Pass through every occluder that is not `'solid'`, open or not, as click-to-move wants. Default false. */
  ignoreCuttable?: boolean
  /** With `ignoreCuttable`: what lies at or below this height along up is still hit, such as a floor that is not solid. */
  keepBelow?: number
  /** Whether the inside of a cut solid is hit. Match it to the renderer's option. Default true. */
  caps?: boolean
}

export interface PickHit {
  /** An entity, or the id of a three.js mesh, which the adapter's `objectOf` takes. */
  eid: number
  point: [number, number, number]
  /** From the eye, or from an orthographic camera's plane, in world units. */
  distance: number
}

const RULES: Rules<PickOptions> = { layers: LAYERS, ignoreCuttable: BOOLEAN, keepBelow: FINITE, caps: BOOLEAN }
/** As a share of the distance. A cap wins against a face that it touches, as it does on screen. */
const CAP_LEAD = 1e-5

const ray = new Rays()
ray.camera = CameraAt.start
const hits = new Hits()
const candidates = new IdList()

/** The first surface still drawn at `x`, `y`: 0 to 1 across the viewport from its top left. */
export function pick(
  world: OcclusionWorld,
  camera: number,
  x: number,
  y: number,
  options: PickOptions = {},
): PickHit | null {
  const state = stateOf('pick', world)
  const view = viewOf('pick', state, camera)
  check('pick', 'x', x, FINITE)
  check('pick', 'y', y, FINITE)
  checkFields('pick', 'options', options, RULES)
  if (!view.usable) return null
  state.occluders.catchUp()

  const distanceToNearPlane = aimRay(view.lens, x, y)
  findAlongRays(candidates, state.occluders.tree, ray)

  let nearest: PickHit | null = null
  let nearestRank = Infinity
  for (let i = 0; i < candidates.count; i++) {
    const slot = candidates.ids[i]
    const eid = state.occluders.eids[slot]
    if (options.layers !== undefined && !(state.occluders.layersOf(eid) & options.layers)) continue
    const surface = firstDrawnSurface(state, view, slot, options)
    if (!surface) continue
    const distance = distanceToNearPlane + surface.t
    const rank = distance - (surface.isCap ? Math.abs(distance) * CAP_LEAD : 0)
    if (rank >= nearestRank) continue
    nearestRank = rank
    nearest = { eid, point: ray.pointAt(0, surface.t), distance }
  }
  return nearest
}

/** Aims the ray from the near plane to the far one, in world units, and returns how far from the eye it starts. */
function aimRay(lens: Lens, x: number, y: number): number {
  const inClip = Float64Array.of(x * 2 - 1, 1 - y * 2, -1)
  const w = clipCoordinate(lens.fromClip, CLIP_W, inClip)
  const start = inClip.map((_, axis) => clipCoordinate(lens.fromClip, axis, inClip) / w)
  if (lens.isPerspective) vec3.normalize(ray.apex, start)
  else vec3.negate(ray.apex, lens.backward)
  vec3.add(ray.centre, lens.eye, start)
  const approach = -dot(lens.farPlane, ray.apex)
  ray.reaches[0] =
    approach > 0 ? Math.min(ANY_DISTANCE, (dot(lens.farPlane, start) + lens.farPlane[3]) / approach) : ANY_DISTANCE
  ray.begin(1)
  return dot(start, ray.apex)
}

function firstDrawnSurface(state: State, view: View, slot: number, options: PickOptions) {
  const { shapes, eids } = state.occluders
  const eid = eids[slot]
  const mode = state.occluders.modeOf(eid)
  const isIgnored = options.ignoreCuttable && mode !== OccluderMode.solid
  const hasCaps = options.caps !== false && !isHollow(mode) && !isIgnored && !isHollowShell(state, view, slot)
  ray.start = 0
  for (let passed = 0; ; passed++) {
    hits.reset(ray)
    if (!castAtShape(hits, ray, shapes, slot)) return null
    const t = hits.distances[0]
    const point = Float64Array.from(ray.pointAt(0, t))
    const surface = surfaceOfHit(shapes, slot, ray, hits, passed > 0, hasCaps)
    const isKept = options.ignoreCuttable
      ? !isIgnored || dot(point, view.compass.up) <= (options.keepBelow ?? -Infinity)
      : surfaceOpacity(state, view, eid, point, surface === HitSurface.cap) >= LEAST_PICKED_OPACITY
    if (surface !== HitSurface.none && isKept) return { t, isCap: surface === HitSurface.cap }
    ray.start = t
  }
}
