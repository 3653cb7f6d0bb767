// A player here is any target that is not an actor. An actor's cut must never remove the floor under a player.
import { CLIP_W, CLIP_X, CLIP_Y, clipCoordinate } from '../../spatial/lens'
import { NO_ENTITY } from '../../world/slots'
import type { State } from '../../world/state'
import type { View } from '../../world/view'
import { findFloor, readFloorPoint } from './find-floor'

const place = new Float64Array(3)

/** The occluder that a player stands on. An actor or an absent target gives `NO_ENTITY`. */
function floorOfPlayer(state: State, slot: number): number {
  const { targets } = state
  if (targets.isActor[slot] || !targets.usable[slot] || targets.away[slot]) return NO_ENTITY
  findFloor(state, slot)
  return targets.floor[slot]
}

/** Whether a player stands on this occluder, or on another of its group. */
export function carriesPlayer(state: State, eid: number): boolean {
  const { targets, occluders } = state
  const group = occluders.groupOf(eid)
  for (let slot = 0; slot < targets.count; slot++) {
    const floor = floorOfPlayer(state, slot)
    if (floor === eid || (floor !== NO_ENTITY && group !== 0 && occluders.groupOf(floor) === group)) return true
  }
  return false
}

/** Whether an actor's hole would remove a player's floor once it is fully open. Its gate must have been found. */
export function wouldCutPlayersFloor(state: State, view: View, actor: number): boolean {
  const { targets, occluders } = state
  for (let player = 0; player < targets.count; player++) {
    const floor = floorOfPlayer(state, player)
    if (floor === NO_ENTITY || !(occluders.cutLayersOf(floor) & targets.layers[actor])) continue
    if (!isInCircle(state, view, actor, player)) continue
    readFloorPoint(place, state, player)
    for (let cut = 0; cut < view.cutters.length; cut++)
      if (view.cutters[cut]?.wouldCutFloor?.(actor, player, place)) return true
  }
  return false
}

/** Whether any of the player's footprint is inside the actor's hole on the screen. */
function isInCircle(state: State, { lens, holes, aspect }: View, actor: number, player: number): boolean {
  const { targets } = state
  readFloorPoint(place, state, player)
  for (let axis = 0; axis < 3; axis++) place[axis] -= lens.eye[axis]
  const w = clipCoordinate(lens.toClip, CLIP_W, place)
  const x = 0.5 + clipCoordinate(lens.toClip, CLIP_X, place) / w / 2 - holes.x[actor]
  const y = (0.5 - clipCoordinate(lens.toClip, CLIP_Y, place) / w / 2 - holes.y[actor]) * aspect
  const reach = holes.fullRadius[actor] + (targets.bodyRadius[player] * lens.widthsPerUnit) / w
  return w > 0 && x * x + y * y < reach * reach
}
