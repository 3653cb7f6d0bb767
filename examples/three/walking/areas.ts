import { createGetClosestPointOnPolyResult, getClosestPointOnPoly, type NavMesh, type NodeRef } from 'navcat'
import { floodFillNavMesh } from 'navcat/blocks'
import { Box3, Triangle, Vector3 } from 'three'
import type { Surfaces } from './surfaces'

interface Patch {
  ref: NodeRef
  corners: Vector3[]
  middle: Vector3
  /** Square units. */
  size: number
}

/** Polygons of a navigation mesh that are connected. */
export interface Area {
  /** Largest first. */
  patches: Patch[]
  size: number
  bounds: Box3
}

/** How many of an area's largest polygons speak for it. */
const SAMPLES = 12
/** Square units. Less floor than this under a roof is not worth starting in, unless the level is as small. */
const SMALLEST_HOME = 30
/** Land that is this many times larger than all the shut houses and cellars in it is the better place to play. */
const LANDSCAPE = 8

/** The areas that one can stand in, largest first. A navigation mesh also has some inside large solids. */
export function findAreas(navMesh: NavMesh, surfaces: Surfaces): Area[] {
  const left = new Map(patchesOf(navMesh).map((patch) => [patch.ref, patch]))
  const areas: Area[] = []
  for (const seed of left.keys()) {
    const patches = floodFillNavMesh(navMesh, [seed]).reachable.map((ref) => left.get(ref)!)
    for (const { ref } of patches) left.delete(ref)
    areas.push({
      patches: patches.sort((a, b) => b.size - a.size),
      size: patches.reduce((sum, { size }) => sum + size, 0),
      bounds: new Box3().setFromPoints(patches.flatMap(({ corners }) => corners)),
    })
  }
  return areas.filter((area) => !mostly(area, (point) => surfaces.isInSolid(point))).sort((a, b) => b.size - a.size)
}

export function areScattered(areas: Area[], bounds: Box3): boolean {
  const { x, z } = bounds.getSize(new Vector3())
  return areas.length >= 8 && areas.reduce((sum, { size }) => sum + size, 0) < 0.03 * x * z
}

export const isIndoors = (area: Area, surfaces: Surfaces) => mostly(area, (point) => surfaces.isUnderCover(point))

/** The area with the most floor indoors, since that is where there is something to show. Failing that, the largest. */
export function chooseArea(areas: Area[], surfaces: Surfaces): Area {
  const [largest] = areas
  const indoorSizes = areas.map(({ patches }) =>
    patches.reduce((sum, { middle, size }) => (surfaces.isWellIndoors(middle) ? sum + size : sum), 0),
  )
  const most = Math.max(...indoorSizes)
  // Of two that are about as large, the ground floor is better than the attic.
  const [home] = areas.filter((_, i) => indoorSizes[i] >= 0.75 * most).sort((a, b) => a.bounds.min.y - b.bounds.min.y)
  const shutIn = indoorSizes.slice(1).reduce((sum, size) => sum + size, 0)
  const isFarBelow = largest.bounds.max.y < home.bounds.min.y - 1
  if (largest.size > LANDSCAPE * shutIn && !isFarBelow) return largest
  return most >= Math.min(SMALLEST_HOME, largest.size / 8) ? home : largest
}

/** A roomy place near an area's middle, and indoors if it has an indoors. */
export function findStart({ patches, bounds }: Area, surfaces: Surfaces): Vector3 {
  const centre = bounds.getCenter(new Vector3())
  const indoors = patches.filter(({ middle }) => surfaces.isWellIndoors(middle))
  const choices = indoors.length > 0 ? indoors : patches
  return choices
    .slice(0, Math.ceil(choices.length / 3))
    .map(({ middle }) => middle)
    .sort((a, b) => a.distanceTo(centre) - b.distanceTo(centre))[0]
}

function mostly({ patches }: Area, holds: (point: Vector3) => boolean): boolean {
  const samples = patches.slice(0, SAMPLES)
  return samples.filter(({ middle }) => holds(middle)).length > samples.length / 2
}

function patchesOf(navMesh: NavMesh): Patch[] {
  return Object.values(navMesh.tiles).flatMap(({ polys, polyNodes, vertices }) =>
    polys.map((poly, i) => {
      const corners = poly.vertices.map((vertex) => new Vector3().fromArray(vertices, vertex * 3))
      const fan = corners.slice(2).map((corner, before) => new Triangle(corners[0], corners[before + 1], corner))
      const { ref } = navMesh.nodes[polyNodes[i]]
      const mean = corners.reduce((sum, corner) => sum.add(corner), new Vector3()).divideScalar(corners.length)
      // A polygon can span a ridge, and the mean of its corners is then under the roof.
      const { position } = getClosestPointOnPoly(createGetClosestPointOnPolyResult(), navMesh, ref, mean.toArray())
      return {
        ref,
        corners,
        middle: new Vector3(...position),
        size: fan.reduce((sum, triangle) => sum + triangle.getArea(), 0),
      }
    }),
  )
}
