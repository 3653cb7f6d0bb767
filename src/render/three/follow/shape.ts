// Which triangles of an object hide what is behind it. With no `mode` given, those are the opaque ones. With a `mode`, all
// of a mesh's triangles count, from both sides.
import { DoubleSide, type Material, type Mesh, type Object3D } from 'three'
import type { OccluderMesh, OccluderTraits } from '../../../index'
import { NOT_DRAWN } from '../internals'
import { type Drawable, isBatched, materialsOf } from '../objects'
import { batchReadingOf } from './batch'
import { geometryReadingOf } from './geometry'
import { paintOf } from './paint'
import type { Reading } from './reading'
import { NO_TRIANGLES, type Part } from './triangles'

export type Mode = NonNullable<OccluderTraits['mode']>

export const isDrawable = (object: Object3D): object is Drawable =>
  'isMesh' in object || 'isSprite' in object || 'isPoints' in object || 'isLine' in object

/** A `Line2` is a mesh to three, but its triangles are only a pattern for the vertex shader. */
export const hasTriangles = (object: Drawable): object is Mesh => 'isMesh' in object && !('isLineSegments2' in object)

/** Whether the GPU moves its vertices: by bones, by morph targets, or by instances that only its shader knows. */
export const isPosed = (object: Drawable) =>
  'isSkinnedMesh' in object || 'position' in object.geometry.morphAttributes || hasOwnInstances(object)

const hasOwnInstances = (object: Drawable) =>
  object.geometry && 'isInstancedBufferGeometry' in object.geometry && !('isInstancedMesh' in object)

export function chooseMode(object: Drawable, { mode, group }: OccluderTraits): Mode {
  // With no triangles for a ray to hit, only a group can make it fade.
  if (!hasTriangles(object)) return mode === 'solid' || (mode === 'fade' && group) ? mode : 'passive'
  if (mode) return mode
  // Text and particles, for example: only the vertex shader knows where they are.
  if (hasOwnInstances(object)) return 'passive'
  const visible = materialsOf(object)
    .map(paintOf)
    .filter(({ isVisible }) => isVisible)
  return visible.length > 0 && visible.every(({ isClear }) => isClear) ? 'passive' : 'hole'
}

export function shapeReadingOf(mesh: Mesh): Reading {
  if (isBatched(mesh)) return batchReadingOf(mesh)
  const reading = geometryReadingOf(mesh.geometry)
  return Array.isArray(mesh.material) ? reading.watchGroups() : reading
}

/** `geometryId` tells the geometries of a batch apart. Throws if the geometry is bad. */
export function shapeOf(mesh: Mesh, geometryId: number, { mode }: OccluderTraits): OccluderMesh {
  const parts = mesh.geometry && geometryId !== NOT_DRAWN ? findParts(mesh, mode !== undefined) : []
  if (parts.length === 0) return NO_TRIANGLES
  return isBatched(mesh)
    ? batchReadingOf(mesh).meshOf(geometryId, parts[0].side)
    : geometryReadingOf(mesh.geometry).meshOf(parts)
}

function findParts({ geometry, material }: Mesh, isWhole: boolean): Part[] {
  const toPart = (start: number, count: number, material?: Material): Part[] => {
    if (isWhole) return [{ start, count, side: DoubleSide }]
    const paint = material && paintOf(material)
    return paint?.isVisible && !paint.isClear ? [{ start, count, side: paint.side }] : []
  }
  if (!Array.isArray(material)) return toPart(0, Infinity, material)
  return geometry.groups.flatMap(({ start, count, materialIndex = 0 }) => toPart(start, count, material[materialIndex]))
}
