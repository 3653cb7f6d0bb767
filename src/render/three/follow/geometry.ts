import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three'
import { createOccluderMesh, type OccluderMesh } from '../../../spatial/mesh'

/** Counted in indices, or in vertices where there are none. */
export interface Range {
  start: number
  count: number
}

/** What is known of one geometry, until its triangles change. */
class Reading {
  /** By the ranges that they were read from. */
  readonly meshes = new Map<string, OccluderMesh>()
  private readonly position: Position
  private readonly index: BufferAttribute | null
  private readonly version: number
  private readonly ranges: Range[]

  constructor(geometry: BufferGeometry) {
    this.position = geometry.attributes.position
    this.index = geometry.index
    this.version = versionOf(geometry)
    this.ranges = [...geometry.groups, geometry.drawRange].map(({ start, count }) => ({ start, count }))
  }

  isCurrent(geometry: BufferGeometry): boolean {
    const { attributes, index, groups, drawRange } = geometry
    const { ranges } = this
    if (attributes.position !== this.position || index !== this.index || versionOf(geometry) !== this.version)
      return false
    if (ranges.length !== groups.length + 1) return false
    for (let i = 0; i < ranges.length; i++) {
      const { start, count } = i < groups.length ? groups[i] : drawRange
      if (start !== ranges[i].start || count !== ranges[i].count) return false
    }
    return true
  }
}

type Position = BufferAttribute | InterleavedBufferAttribute | undefined

const readings = new WeakMap<BufferGeometry, Reading>()

/** Goes up when the positions or the indices are marked as changed. */
function versionOf({ attributes, index }: BufferGeometry): number {
  const position = attributes.position as Position
  return (position ? ('data' in position ? position.data : position).version : 0) + (index?.version ?? 0)
}

/** The same object for as long as the geometry draws the same triangles. */
export function readingOf(geometry: BufferGeometry): Reading {
  if (!readings.get(geometry)?.isCurrent(geometry)) readings.set(geometry, new Reading(geometry))
  return readings.get(geometry)!
}

/** The triangles in some ranges of a geometry. All objects that draw the same ones share the result. */
export function meshOf(geometry: BufferGeometry, ranges: Range[]): OccluderMesh {
  const { meshes } = readingOf(geometry)
  const key = ranges.map(({ start, count }) => `${start}+${count}`).join()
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
