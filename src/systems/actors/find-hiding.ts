// Finds the actors that stand between a player and the camera. The player's sight rays are tested against each actor's
// capsule, so an actor needs no occluder, and what it wears or swings does not make it flicker.
import type { TargetTable } from '../../components/target-table'
import { dot } from '../../spatial/compass'
import type { Rays } from '../../spatial/rays'
import { ROUNDING } from '../../world/clock'
import type { View } from '../../world/view'
import type { Sight } from '../trace/sight'

/** From the middle of the target's body to that of the actor's. */
const toActor = new Float64Array(3)
const start = new Float64Array(3)
const direction = new Float64Array(3)

/** Marks the actors that hide the player whose sight rays have just been cast. */
export function findHidingActors(view: View, targets: TargetTable, player: number, sight: Sight): void {
  const { holes } = view
  const { up } = view.compass
  const { rays } = sight
  const { centre, apex } = rays
  const playerSize = Math.max(targets.bodyHeight[player] / 2, targets.bodyRadius[player])
  sight.spreadRays(view)
  for (let actor = 0; actor < targets.count; actor++) {
    if (!targets.isActor[actor] || !targets.usable[actor] || targets.away[actor] || holes.hides[actor]) continue
    const halfHeight = targets.bodyHeight[actor] / 2
    toActor[0] = targets.x[actor] + up[0] * halfHeight - centre[0]
    toActor[1] = targets.y[actor] + up[1] * halfHeight - centre[1]
    toActor[2] = targets.z[actor] + up[2] * halfHeight - centre[2]
    const squaredMiss = dot(toActor, toActor) - dot(toActor, apex) ** 2 / dot(apex, apex)
    if (squaredMiss > (playerSize + Math.max(halfHeight, targets.bodyRadius[actor])) ** 2) continue
    const stopped = countStoppedRays(rays, up, targets, actor)
    // As with a hole, hiding ends only below half of the threshold, so that an edge does not flicker.
    const needed = targets.threshold[player] / (holes.thinned[actor] > 0 ? 2 : 1)
    holes.hides[actor] = +(stopped > 0 && stopped / rays.count >= needed - ROUNDING)
  }
}

/** A ray counts only if it is nearest to the capsule between its ends, so an actor behind the player stops none. */
function countStoppedRays(rays: Rays, up: Float64Array, targets: TargetTable, actor: number): number {
  const radius = targets.bodyRadius[actor]
  const halfHeight = targets.bodyHeight[actor] / 2
  const toEnd = Math.max(0, halfHeight - radius)
  // A body that is wider than it is tall is a flattened ball. Stretching all heights makes it a round one.
  const stretch = Math.max(1, radius / halfHeight) - 1
  let stopped = 0
  for (let ray = 0; ray < rays.count; ray++) {
    for (let axis = 0; axis < 3; axis++) {
      start[axis] = rays.offsets[ray * 3 + axis] - toActor[axis]
      direction[axis] = rays.apex[axis] - rays.converging * rays.offsets[ray * 3 + axis]
    }
    const startRise = dot(start, up)
    const rise = dot(direction, up)
    const levelSquared = dot(direction, direction) - rise * rise
    const passing = levelSquared > 0 ? (startRise * rise - dot(start, direction)) / levelSquared : 0
    const onAxis = Math.max(-toEnd, Math.min(toEnd, startRise + rise * passing))
    for (let axis = 0; axis < 3; axis++) {
      start[axis] += up[axis] * (startRise * stretch - onAxis)
      direction[axis] += up[axis] * rise * stretch
    }
    const t = -dot(start, direction) / dot(direction, direction)
    if (t > 0 && t < rays.reaches[ray] && dot(start, start) + t * dot(start, direction) < radius * radius) stopped++
  }
  return stopped
}
