import { vec3 } from 'gl-matrix'
import { RADIANS_PER_TURN } from '../spatial/compass'
import { type OcclusionWorld, slotOfTarget, stateOf, viewOf } from '../world/state'
import { Sight, SIGHT_RAYS } from '../systems/trace/sight'

type Point = [number, number, number]

/** Plain data for a debug view. Points are in world space, and heights run along up. */
export interface SightReport {
  /** From the body to the near plane. Empty while the target is out of view. */
  rays: { from: Point; to: Point; hidden: boolean }[]
  /** The planes that limit the hole, or `null` while it is shut. The wall plane passes through `feet`. */
  gate: { feet: Point; normal: Point; ground: number; keepBelow: number; ceiling: number | null } | null
  /**
   * Only while a hole with `cut: 'seen'` is open: the space that the target sees. Its outline is at the height of the
   * eye. `ground` and `top` are the heights between which it runs at the target.
   */
  seen?: { outline: Point[]; ground: number; top: number }
  /**
   * Only while a target with `cut: 'room'` or `'storey'` is in a room. The outline is at the height of its floor.
   * `floor` and `top` are the heights of that floor and of where its walls are cut.
   */
  room?: { outline: Point[]; floor: number; top: number }
}

const sight = new Sight()

function castAgain(caller: string, world: OcclusionWorld, camera: number, target: number) {
  const state = stateOf(caller, world)
  const view = viewOf(caller, state, camera)
  const slot = slotOfTarget(caller, state, target)
  const occluders: number[] = []
  if (view.holes.inView[slot]) {
    state.occluders.catchUp()
    sight.lookFrom(view)
    sight.cast(state, view, slot, occluders)
    sight.spreadRays(view)
  }
  return { state, view, slot, occluders }
}

/** The `'hole'`, `'fade'` and `'foliage'` occluders on the target's layers that hide any of it now, in order of id. */
export function listOccluders(world: OcclusionWorld, camera: number, target: number): number[] {
  return castAgain('listOccluders', world, camera, target).occluders.sort((a, b) => a - b)
}

/** The sight rays and the gate behind one hole. It casts again and allocates, so it is for debugging. */
export function describeSight(world: OcclusionWorld, camera: number, target: number): SightReport {
  const { state, view, slot } = castAgain('describeSight', world, camera, target)
  const { holes } = view
  const { targets } = state
  const ofCuts = Object.assign({}, ...view.cutters.map((cutter) => cutter?.describe?.(slot)))
  if (!holes.inView[slot]) return { rays: [], ...ofCuts, gate: null }
  const rays = Array.from({ length: SIGHT_RAYS }, (_, ray) => ({
    from: sight.rays.pointAt(ray, 0),
    to: sight.rays.pointAt(ray, sight.rays.reaches[ray]),
    hidden: ((sight.walledRays | sight.fadingRays) & (1 << ray)) !== 0,
  }))
  if (holes.open[slot] === 0) return { rays, ...ofCuts, gate: null }

  const normal: Point = [0, 0, 0]
  vec3.scale(normal, state.compass.east, Math.cos(holes.heading[slot] * RADIANS_PER_TURN))
  vec3.scaleAndAdd(normal, normal, state.compass.north, Math.sin(holes.heading[slot] * RADIANS_PER_TURN))
  return {
    rays,
    ...ofCuts,
    gate: {
      feet: [targets.x[slot], targets.y[slot], targets.z[slot]],
      normal,
      ground: holes.ground[slot],
      keepBelow: holes.ground[slot] + targets.keepHeight[slot],
      ceiling: holes.ceilingStrength[slot] > 0 ? holes.ceiling[slot] : null,
    },
  }
}
