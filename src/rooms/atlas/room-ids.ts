// Gives rooms ids that stay the same when their maps are rebuilt. Each id has a point, and a room that is found again
// takes the id whose point it holds. A new id is a hash of its point, so it does not depend on the order of asking.
import { mix } from '../../spatial/hash'
import { invertMap, MAP_SIZE, mapPoint } from '../../survey/rows'
import { SIDE } from '../../survey/slicer'
import { surveyOf } from '../../survey/survey'
import { TIER_HEIGHT } from '../../survey/voxel-grid'
import type { State } from '../../world/state'
import { ownDarknessOf } from '../darkness'
import { scaleOf } from '../person'
import { DROP } from '../proportions'
import { isInTiles } from '../site'
import { Atlas } from './atlas'
import type { MappedRoom } from './storey-map'

/** Ids stay under this, so that they are small integers to every engine. */
const MOST_IDS = 2 ** 30

export interface KnownRoom {
  /** In world space. */
  readonly point: Float64Array
  readonly area: number
}

const place = new Float64Array(3)
const map = new Float64Array(MAP_SIZE)

export class RoomIds {
  readonly known = new Map<number, KnownRoom>()
  private atlas: Atlas | undefined

  constructor(private readonly state: State) {}

  /** The atlas, including all changes since the last update. */
  currentAtlas(): Atlas {
    const { state } = this
    const { ground } = surveyOf(state)
    state.occluders.catchUp()
    const grid = ground.voxelsOf(scaleOf(state))
    return this.atlas?.grid === grid ? this.atlas : (this.atlas = new Atlas(grid))
  }

  roomAt(point: Float64Array, withDoorways = false): MappedRoom | undefined {
    const atlas = this.currentAtlas()
    return atlas.locate(mapPoint(place, atlas.grid.placement.readMap(map), point), withDoorways)
  }

  /** The room that has an id now. An id with no room is forgotten. */
  roomOf(id: number, withDoorways = false): MappedRoom | undefined {
    const point = this.known.get(id)?.point
    const room = point && this.roomAt(point, withDoorways)
    if (room && this.idOf(room) === id) return room
    this.forget(id)
    return undefined
  }

  setDarkness(id: number, darkness: number | null): void {
    const own = ownDarknessOf(this.state)
    if (darkness === (own.rooms.get(id)?.darkness ?? null)) return
    if (darkness === null) own.rooms.delete(id)
    else own.rooms.set(id, { point: this.known.get(id)!.point, darkness })
    own.version++
  }

  /** Returns 0 for a room that lies only on the margin of its map. */
  idOf(room: MappedRoom): number {
    if (this.known.has(room.id)) return room.id
    // The map around the room's middle may hold more of the room, or may be the map of its main floor.
    const isBestMap = room.isWhole && Math.abs(room.middle[2] - room.map.level) < DROP
    const best = isBestMap ? room : this.roomAt(toWorld(room, room.middle))
    return (room.id = this.identify(best?.isWhole ? best : room))
  }

  private identify(room: MappedRoom): number {
    const middle = room.isWhole ? room.middle : room.middleInBlock
    if (!middle) return 0
    const [kept, ...merged] = [...this.known]
      .filter(([, { point }]) => holds(room, point))
      .sort((a, b) => b[1].area - a[1].area)
    for (const [id] of merged) this.forget(id)
    const { box, tier } = room.map.site
    const inGrid = [middle[0] + box[0] * SIDE, middle[1] + box[1] * SIDE, middle[2] + tier * TIER_HEIGHT]
    let id = kept?.[0] ?? (inGrid.map(Math.floor).reduce(mix, 1) >>> 0) % MOST_IDS
    while (!kept && (id === 0 || this.known.has(id))) id = (id + 1) % MOST_IDS
    const point = kept?.[1].point ?? new Float64Array(3)
    point.set(toWorld(room, middle))
    this.known.set(id, { point, area: room.area })
    return id
  }

  private forget(id: number): void {
    this.setDarkness(id, null)
    this.known.delete(id)
  }
}

function toWorld({ map: { site } }: MappedRoom, inMap: readonly number[]): Float64Array {
  const back = invertMap(new Float64Array(MAP_SIZE), site.placement.readMap(map))
  return mapPoint(new Float64Array(3), back, Float64Array.from(inMap))
}

/** A space that is larger than a map is one room in each block. */
function holds(
  { map: { lattice, site, block, numbers }, number, isWhole, middle }: MappedRoom,
  point: Float64Array,
): boolean {
  const [x, y, z] = mapPoint(place, site.placement.readMap(map), point)
  const isHere = numbers[lattice.cellAt(x, y)] === number && Math.abs(z - middle[2]) < DROP
  return isHere && (isWhole || isInTiles(block, site.box, x, y))
}

const all = new WeakMap<State, RoomIds>()

export function roomIdsOf(state: State): RoomIds {
  if (!all.has(state)) all.set(state, new RoomIds(state))
  return all.get(state)!
}
