import { vec3 } from 'gl-matrix'
import { RADIANS_PER_TURN } from '../../spatial/compass'
import { holeOf, type OcclusionWorld, stateOf, viewOf } from '../../world/state'
import { Sight, SIGHT_RAYS } from '../trace/sight'

type Point = [number, number, number]

/** Plain data for a debug view. Points are in world space, and heights run along up. */
export interface SightReport {
  /** From the body to the near plane. Empty while the target is out of view. */
  rays: { from: Point; to: Point; hidden: boolean }[]
  /** `null` while the hole is shut. The wall plane stands on `feet`. */
  gate: { feet: Point; normal: Point; ground: number; keepBelow: number; ceiling: number | null } | null
}

const sight = new Sight()

function castAgain(caller: string, world: OcclusionWorld, camera: number, target: number) {
  const state = stateOf(caller, world)
  const view = viewOf(caller, state, camera)
  const hole = holeOf(caller, state, view, target)
  const occluders: number[] = []
  if (hole.inView) {
    state.scene.catchUp()
    sight.lookFrom(view)
    sight.cast(state, view, hole.body, occluders)
    sight.spreadRays(view)
  }
  return { state, hole, occluders }
}

/** The `'hole'` and `'fade'` occluders on the target's layers that hide any of it now, in order of id. */
export function listOccluders(world: OcclusionWorld, camera: number, target: number): number[] {
  return castAgain('listOccluders', world, camera, target).occluders.sort((a, b) => a - b)
}

/** The sight rays and the gate behind one hole. It casts again and allocates, so it is for debugging. */
export function describeSight(world: OcclusionWorld, camera: number, target: number): SightReport {
  const { state, hole } = castAgain('describeSight', world, camera, target)
  if (!hole.inView) return { rays: [], gate: null }
  const rays = Array.from({ length: SIGHT_RAYS }, (_, ray) => ({
    from: sight.rays.pointAt(ray, 0),
    to: sight.rays.pointAt(ray, sight.rays.reaches[ray]),
    hidden: ((sight.walledRays | sight.fadingRays) & (1 << ray)) !== 0,
  }))
  if (hole.amount === 0) return { rays, gate: null }

  const { heading, ground, ceiling } = hole.gate
  const { feet, keepHeight } = hole.body
  const normal: Point = [0, 0, 0]
  vec3.scale(normal, state.compass.east, Math.cos(heading.value * RADIANS_PER_TURN))
  vec3.scaleAndAdd(normal, normal, state.compass.north, Math.sin(heading.value * RADIANS_PER_TURN))
  return {
    rays,
    gate: {
      feet: [feet[0], feet[1], feet[2]],
      normal,
      ground: ground.value,
      keepBelow: ground.value + keepHeight,
      ceiling: ceiling.strength > 0 ? ceiling.height : null,
    },
  }
}
