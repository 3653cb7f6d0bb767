import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three'
import { createOccluderMesh, type OccluderMesh } from '../../spatial/mesh'

/** Counted in indices, or in vertices where there are none. */
export interface Range {
  start: number
  count: number
}

const known = new WeakMap<BufferGeometry, { version: number; meshes: Map<string, OccluderMesh> }>()

/** Goes up when the positions or the indices are marked as changed. */
export function versionOf({ attributes, index }: BufferGeometry): number {
  const position = attributes.position as BufferAttribute | InterleavedBufferAttribute | undefined
  return (position ? 1 + ('data' in position ? position.data : position).version : 0) + (index?.version ?? 0)
}

/** The triangles in some ranges of a geometry. All objects that draw the same ones share the result. */
export function meshOf(geometry: BufferGeometry, ranges: Range[]): OccluderMesh {
  const version = versionOf(geometry)
  if (known.get(geometry)?.version !== version) known.set(geometry, { version, meshes: new Map() })
  const { meshes } = known.get(geometry)!
  const key =
    ranges.map(({ start, count }) => `${start}+${count}`).join() +
    `/${geometry.drawRange.start}+${geometry.drawRange.count}`
  if (!meshes.has(key)) meshes.set(key, createOccluderMesh({ positions: readCorners(geometry, ranges) }))
  return meshes.get(key)!
}

/** Through the attribute's own getters, which undo interleaving, quantization and half floats. */
function readCorners({ attributes: { position }, index, drawRange }: BufferGeometry, ranges: Range[]): number[] {
  const corners: number[] = []
  for (const { start, count } of position ? ranges : []) {
    const first = Math.max(start, drawRange.start)
    const end = Math.min(start + count, drawRange.start + drawRange.count, (index ?? position).count)
    for (let i = first; i < end - ((end - first) % 3); i++) {
      const vertex = index ? index.getX(i) : i
      corners.push(position.getX(vertex), position.getY(vertex), position.itemSize > 2 ? position.getZ(vertex) : 0)
    }
  }
  return corners
}
