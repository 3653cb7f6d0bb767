import { getRoom, type OcclusionWorld, roomAt, type RoomInfo, setRoom, setRoomOptions } from 'bitecs-occlusion-mask'
import type { Spot } from '../level/grid'

/** An explored room keeps this share of the darkness of the others. */
const EXPLORED_SHARE = 0.6

/** Fog of war: the rooms that the hero has been in, which stay dim after he has left. */
export class Exploration {
  readonly explored = new Map<number, RoomInfo>()
  /** The rooms that the doorways of explored rooms lead to. */
  readonly adjoining = new Map<number, RoomInfo>()
  /** The id of the hero's room, or 0 while he is in none. */
  current = 0
  private darkness = 1

  constructor(private readonly world: OcclusionWorld) {}

  /** Of the rooms that are not explored yet. */
  setDarkness(darkness: number): void {
    if (darkness === this.darkness) return
    this.darkness = darkness
    setRoomOptions(this.world, { darkness })
    for (const id of this.explored.keys()) this.dim(id)
  }

  visit([x, z]: Spot): void {
    const id = (this.current = roomAt(this.world, [x, 0, z]))
    if (id === 0 || this.explored.has(id)) return
    const room = getRoom(this.world, id)!
    this.explored.set(id, room)
    this.dim(id)
    for (const neighbour of room.neighbours) {
      const next = getRoom(this.world, neighbour)
      if (next) this.adjoining.set(neighbour, next)
    }
  }

  private dim(id: number): void {
    if (getRoom(this.world, id)) setRoom(this.world, id, { darkness: this.darkness * EXPLORED_SHARE })
  }
}
