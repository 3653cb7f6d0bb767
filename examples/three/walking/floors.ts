import {
  createFindNearestPolyResult,
  DEFAULT_QUERY_FILTER,
  findNearestPoly,
  findPath,
  moveAlongSurface,
  type NavMesh,
  type NodeRef,
} from 'navcat'
import { Vector3 } from 'three'
import { type Area, areScattered, chooseArea, findAreas, findStart, isIndoors } from './areas'
import { buildNavMesh, HERO_HEIGHT, HERO_RADIUS, USUAL_STEP, walkableBounds } from './nav-mesh'
import { Surfaces } from './surfaces'

/** A point on the navigation mesh, and its polygon. */
export interface Place {
  point: Vector3
  ref: NodeRef
}

/** How far beside, and above or below, a clicked point a floor may be. */
const CLICK_REACH: [number, number, number] = [1, 0.6, 1]

/** How far above or below the navigation mesh the real floor may lie. */
const FOOTING_SLACK = 0.45

/** Whether so many square units of floor would be missed, beside those that are reached. A table top would not. */
export const isWorthReaching = (size: number, reached: number) => size >= Math.min(8, reached / 4)

export class NoFloorError extends Error {
  /** How many times larger the level would have a floor, if that can help. */
  enlargement?: number
}

/** Where a character can stand in a level, and the ways between those places. */
export class Floors {
  readonly start: Place
  readonly coversAll: boolean
  /** Whether the floors are only scraps, far apart, as in scenery whose terrain is in another file. */
  readonly areScattered: boolean
  /** The area that the start is in. */
  readonly reached: Area
  /** The others that are worth reaching. They may be roofs. */
  readonly unreached: Area[]
  private readonly isOutOfDoors: boolean
  private readonly navMesh: NavMesh
  private readonly surfaces: Surfaces
  private readonly areaOf = new Map<NodeRef, Area>()

  constructor(triangles: Float32Array, widest?: number, highestStep = USUAL_STEP) {
    if (triangles.length === 0) throw new NoFloorError()
    if (!triangles.every(Number.isFinite)) throw new Error('some of its vertices are not numbers.')
    const { bounds, isWhole } = walkableBounds(triangles, widest)
    const { x, z } = bounds.getSize(new Vector3())
    if (Math.min(x, z) < 2 * HERO_RADIUS) throw new NoFloorError()
    this.coversAll = isWhole
    this.navMesh = buildNavMesh(triangles, bounds, highestStep)
    this.surfaces = new Surfaces(triangles)
    const areas = findAreas(this.navMesh, this.surfaces)
    if (areas.length === 0) throw new NoFloorError()
    for (const area of areas) for (const { ref } of area.patches) this.areaOf.set(ref, area)
    this.areScattered = areScattered(areas, bounds)
    this.reached = chooseArea(areas, this.surfaces)
    this.isOutOfDoors = !isIndoors(this.reached, this.surfaces)
    this.unreached = areas.filter((area) => area !== this.reached && isWorthReaching(area.size, this.reached.size))
    this.start = this.nearest(findStart(this.reached, this.surfaces), this.reached, [1, 4, 1])!
  }

  /** The height of the land. A level that is all indoors has none. */
  groundAt(x: number, z: number): number {
    return this.isOutOfDoors ? this.surfaces.lowestAt(x, z) : -Infinity
  }

  get hasUnreachedRooms(): boolean {
    return this.unreached.some((area) => isIndoors(area, this.surfaces))
  }

  /** How many square units of another survey's floors are joined to its start here, at `scale` times its size. */
  measureJoined({ start, reached, unreached }: Floors, scale = 1): number {
    const areaAt = (point: Vector3) => {
      const place = this.nearest(point.clone().multiplyScalar(scale), undefined, [0.5, FOOTING_SLACK, 0.5])
      return place && this.areaOf.get(place.ref)
    }
    const home = areaAt(start.point)
    const patches = [reached, ...unreached].flatMap((area) => area.patches)
    return patches.reduce((sum, { middle, size }) => (home && areaAt(middle) === home ? sum + size : sum), 0)
  }

  /** The nearest place that is close to a point: in one area, or in any. */
  nearest(point: Vector3, area?: Area, reach = CLICK_REACH): Place | undefined {
    const passFilter = (ref: NodeRef) => (area ? this.areaOf.get(ref) === area : this.areaOf.has(ref))
    const filter = { ...DEFAULT_QUERY_FILTER, passFilter }
    const found = findNearestPoly(createFindNearestPolyResult(), this.navMesh, point.toArray(), reach, filter)
    return found.success ? { point: new Vector3(...found.position), ref: found.nodeRef } : undefined
  }

  /**
   * What a click means, given the points that its ray passes through, nearest first. It goes on through walls and
   * furniture to a floor, and through a flat roof to the room under it, but never through a room's floor to the storey
   * below. The place may be one with no way to it.
   */
  clicked(points: Vector3[], from: Place): Place | undefined {
    let outOfReach: Place | undefined
    for (const point of points) {
      const isStoreyBelow = outOfReach && point.y < outOfReach.point.y - HERO_HEIGHT
      if (isStoreyBelow && this.surfaces.isUnderCover(outOfReach!.point)) break
      const place = this.nearest(point, this.areaOf.get(from.ref))
      if (place && (!outOfReach || this.surfaces.isUnderCover(place.point))) return place
      outOfReach ??= this.nearest(point)
    }
    return outOfReach
  }

  /** The corners of the way, or `undefined` if there is none. */
  findWay(from: Place, to: Place): Vector3[] | undefined {
    if (this.areaOf.get(from.ref) !== this.areaOf.get(to.ref)) return undefined
    const { path } = findPath(
      this.navMesh,
      from.point.toArray(),
      to.point.toArray(),
      [0.1, 0.5, 0.1],
      DEFAULT_QUERY_FILTER,
    )
    return path.slice(1).map(({ position }) => new Vector3(...position))
  }

  /** Takes a short step, sliding along walls. */
  step(from: Place, toward: Vector3): Place {
    const moved = moveAlongSurface(this.navMesh, from.ref, from.point.toArray(), toward.toArray(), DEFAULT_QUERY_FILTER)
    return { point: new Vector3(...moved.position), ref: moved.nodeRef }
  }

  /** The mesh lies only near the floor, and makes a ramp of stairs. This is where feet go. */
  footing({ point }: Place): Vector3 {
    return point.clone().setY(this.surfaces.floorAt(point, FOOTING_SLACK))
  }
}
