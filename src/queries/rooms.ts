import { check, checkFields, refuse } from '../input/check'
import { integer, orNull, type Rules, SHARE, VECTOR, type Vector3 } from '../input/rules'
import { roomIdsOf } from '../rooms/atlas/room-ids'
import { chooseTop } from '../rooms/options'
import { describeRoom, type Point } from '../rooms/outline'
import { type OcclusionWorld, stateOf } from '../world/state'

/** Points are in world space, and heights run along up. */
export interface RoomInfo {
  /** The room's outline, at the height of its floor. */
  outline: Point[]
  /** The heights of the floor, and of where the walls are cut. */
  floor: number
  top: number
  /** A point on the floor, well inside the room. Save this instead of the id. */
  point: Point
  /** The ids of the rooms that its doorways lead to. */
  neighbours: number[]
}

export interface RoomFields {
  /** The darkness, from 0 to 1, while the room is closed and no target is in it. `null` restores the world's option. */
  darkness?: number | null
}

const ID = integer(0, Number.MAX_SAFE_INTEGER)
const RULES: Rules<RoomFields> = { darkness: orNull(SHARE) }

const asked = new Float64Array(3)

/** The id of the room that a point is in, or 0 outdoors. It needs no update, and surveys a new place at once. */
export function roomAt(world: OcclusionWorld, point: Vector3): number {
  const ids = roomIdsOf(stateOf('roomAt', world))
  check('roomAt', 'point', point, VECTOR)
  for (let axis = 0; axis < 3; axis++) asked[axis] = point[axis]
  const room = ids.roomAt(asked)
  return room ? ids.idOf(room) : 0
}

/** Describes a room, or returns `undefined` if it no longer exists. This allocates, so keep the result. */
export function getRoom(world: OcclusionWorld, id: number): RoomInfo | undefined {
  const state = stateOf('getRoom', world)
  check('getRoom', 'id', id, ID)
  const ids = roomIdsOf(state)
  const room = ids.roomOf(id, true)
  if (!room) return undefined
  const { map } = room
  const neighbours = room.neighbours.map((number) => number && ids.idOf(map.rooms[number]))
  return {
    ...describeRoom(state, map.lattice, map, room.number, chooseTop(state, map)),
    point: [...ids.known.get(id)!.point] as Point,
    neighbours: [...new Set(neighbours)].filter((other) => other !== 0 && other !== id).sort((a, b) => a - b),
  }
}

/** Changes the settings of one room, for example once it has been explored. */
export function setRoom(world: OcclusionWorld, id: number, fields: RoomFields): void {
  const ids = roomIdsOf(stateOf('setRoom', world))
  check('setRoom', 'id', id, ID)
  checkFields('setRoom', 'fields', fields, RULES)
  if (!ids.roomOf(id)) refuse('setRoom', 'id', id, 'that of a room which still exists, as roomAt gives it')
  if (fields.darkness !== undefined) ids.setDarkness(id, fields.darkness)
}
