// Describes a room in world space. Its cells give a rough outline, and rays then fit each side to its wall.
import { dot } from '../spatial/compass'
import { Hits, Rays } from '../spatial/rays'
import { LAYER } from '../survey/layers'
import type { Placement } from '../survey/placement'
import { invertMap, MAP_SIZE, mapDirection, mapPoint } from '../survey/rows'
import { castRay } from '../world/cast-ray'
import { findFloorOffset } from '../world/floor-offset'
import type { State } from '../world/state'
import { type Box, type Lattice, listPlaces, type Place } from './lattice'
import type { Plan } from './plan'

export type Point = [number, number, number]
/** The places for which `normal · place = offset`. */
type Line = { normal: Place; offset: number }

/** In cells: how far the rough outline may be from the cells, and how far from that a wall is sought. */
const ROUGHNESS = 1.5
const WALL_WITHIN = 3
/** The sine of the smallest angle at which two sides are extended to meet. */
const LEAST_CORNER = 0.3
const FLOOR_RAYS = 15

const ray = new Rays()
const hits = new Hits()

/** What an outline needs of a plan. */
export interface Storey extends Pick<Plan, 'level' | 'band' | 'bounds'> {
  readonly site: { readonly placement: Placement }
  readonly numbers: ArrayLike<number>
  readonly rooms: readonly { readonly box: Box }[]
}

/** `top` is in cells over the floor. */
export function describeRoom(state: State, lattice: Lattice, storey: Storey, number: number, top: number) {
  const toPlan = storey.site.placement.readMap(new Float64Array(MAP_SIZE))
  const toWorld = invertMap(new Float64Array(MAP_SIZE), toPlan)
  const inWorld = ([x, y]: Place, height: number) =>
    mapPoint(new Float64Array(3), toWorld, Float64Array.of(x, y, height))
  const rough = simplify(trace(lattice, storey, number))
  const lines = rough.map((from, i) => fitWall(storey, toPlan, toWorld, from, rough[(i + 1) % rough.length]))
  const corners = rough.flatMap((corner, i) => join(lines.at(i - 1)!, lines[i], corner))
  // The storey's level may be that of the ground, a little under the room's own floor.
  const spots = spreadOver(lattice, storey, number).map(([x, y]) => inWorld([x + 0.5, y + 0.5], storey.level))
  const rise = mapDirection(new Float64Array(3), toWorld, Float64Array.of(0, 0, LAYER))
  const floor = storey.level + LAYER * (findFloorOffset(state, spots, rise) ?? 0)
  return {
    outline: corners.map((corner) => [...inWorld(corner, floor)] as Point),
    floor: dot(inWorld(corners[0], floor), state.compass.up),
    top: dot(inWorld(corners[0], storey.level + top), state.compass.up),
  }
}

/** Some of a room's cells, from all over it. */
function spreadOver(lattice: Lattice, { numbers, rooms }: Storey, number: number): Place[] {
  const places = listPlaces(rooms[number].box).filter((place) => numbers[lattice.cellAt(...place)] === number)
  return places.filter((_, i) => i % Math.ceil(places.length / FLOOR_RAYS) === 0)
}

/** Walks counter-clockwise around the outside of a room's cells, and lists the corners that it passes. */
function trace(lattice: Lattice, { numbers, bounds, rooms }: Storey, number: number): Place[] {
  const isInside = (x: number, y: number) => numbers[lattice.cellAt(x, y)] === number && !bounds[lattice.cellAt(x, y)]
  const start: Place = [rooms[number].box[0], rooms[number].box[1]]
  while (!isInside(...start)) start[0]++
  const corners: Place[] = []
  for (let [x, y] = start, [east, north] = [1, 0]; corners.length === 0 || x !== start[0] || y !== start[1];) {
    corners.push([x, y])
    x += east
    y += north
    if (!isInside(x + (east - north) / 2, y + (north + east) / 2)) [east, north] = [-north, east]
    else if (isInside(x + (east + north) / 2, y + (north - east) / 2)) [east, north] = [north, -east]
  }
  return corners
}

function lineThrough([ax, ay]: Place, [bx, by]: Place): Line {
  const length = Math.hypot(bx - ax, by - ay)
  const normal: Place = [(by - ay) / length, (ax - bx) / length]
  return { normal, offset: normal[0] * ax + normal[1] * ay }
}

const distanceFrom = ({ normal, offset }: Line, [x, y]: Place) => normal[0] * x + normal[1] * y - offset

function indexOfMost(places: Place[], measure: (place: Place) => number): number {
  return places.reduce((best, place, i) => (measure(place) > measure(places[best]) ? i : best), 0)
}

/** The Douglas-Peucker algorithm, starting from the two corners that are furthest apart. */
function simplify(ring: Place[]): Place[] {
  const furthestFrom = (places: Place[], [x, y]: Place) => indexOfMost(places, (at) => Math.hypot(at[0] - x, at[1] - y))
  const first = furthestFrom(ring, ring[0])
  const turned = [...ring.slice(first), ...ring.slice(0, first + 1)]
  const reduce = (run: Place[]): Place[] => {
    const line = lineThrough(run[0], run.at(-1)!)
    const worst = indexOfMost(run, (place) => Math.abs(distanceFrom(line, place)))
    if (!(Math.abs(distanceFrom(line, run[worst])) > ROUGHNESS)) return [run[0]]
    return [...reduce(run.slice(0, worst + 1)), ...reduce(run.slice(worst))]
  }
  const second = furthestFrom(turned, turned[0])
  return [...reduce(turned.slice(0, second + 1)), ...reduce(turned.slice(second))]
}

/** The median of the walls that rays hit along a side, or else the side itself. */
function fitWall(storey: Storey, toPlan: Float64Array, toWorld: Float64Array, from: Place, to: Place): Line {
  const side = lineThrough(from, to)
  const { carrier } = storey.site.placement
  const walls = [0.2, 0.35, 0.5, 0.65, 0.8].flatMap((share) => {
    const [x, y] = from.map((value, axis) => value + share * (to[axis] - value) - ROUGHNESS * side.normal[axis])
    mapPoint(ray.centre, toWorld, Float64Array.of(x, y, storey.level + storey.band))
    mapDirection(ray.apex, toWorld, Float64Array.of(...side.normal, 0))
    ray.reaches[0] = ROUGHNESS + WALL_WITHIN
    if (!castRay(hits, ray, carrier.occluders, (slot) => carrier.includes(slot))) return []
    const [east, north] = mapDirection(new Float64Array(3), toPlan, hits.normals)
    const normal: Place = [east / Math.hypot(east, north), north / Math.hypot(east, north)]
    const facing = normal[0] * side.normal[0] + normal[1] * side.normal[1]
    const offset = normal[0] * x + normal[1] * y + facing * hits.distances[0]
    return Math.abs(facing) > 1 - LEAST_CORNER ** 2 ? [{ normal, offset, distance: hits.distances[0] }] : []
  })
  return walls.sort((a, b) => a.distance - b.distance)[walls.length >> 1] ?? side
}

/** Where two sides meet, if that is near to their rough corner, and otherwise the end of each. */
function join(a: Line, b: Line, corner: Place): Place[] {
  const sine = a.normal[0] * b.normal[1] - a.normal[1] * b.normal[0]
  const meeting: Place = [
    (a.offset * b.normal[1] - b.offset * a.normal[1]) / sine,
    (b.offset * a.normal[0] - a.offset * b.normal[0]) / sine,
  ]
  const isNear = Math.hypot(meeting[0] - corner[0], meeting[1] - corner[1]) < 2 * WALL_WITHIN
  if (Math.abs(sine) > LEAST_CORNER && isNear) return [meeting]
  return [a, b].map(
    (line) => corner.map((value, axis) => value - distanceFrom(line, corner) * line.normal[axis]) as Place,
  )
}
