import type { BufferAttribute, BufferGeometry, InterleavedBufferAttribute } from 'three'
import { createOccluderMesh, type OccluderMesh } from '../../../index'
import { createLazyMesh } from '../../../spatial/mesh'
import { Reading } from './reading'
import { measureVertices, type Part, readTriangles, selectTriangles } from './triangles'

type Position = BufferAttribute | InterleavedBufferAttribute | undefined

/** Goes up when the positions or the indices are marked as changed. */
export function versionOf({ attributes, index }: BufferGeometry): number {
  const position = attributes.position as Position
  return (position ? ('data' in position ? position.data : position).version : 0) + (index?.version ?? 0)
}

/** The meshes that were made of one geometry, for as long as it draws the same triangles. */
export class GeometryReading extends Reading {
  private position: Position
  private index: BufferAttribute | null = null
  private version = 0
  /** The start and count of the draw range, then the start, count and material of each group. */
  private ranges: (number | undefined)[] = []
  /** By the parts that they were made of. */
  private readonly meshes = new Map<string, OccluderMesh>()
  /** A geometry that has changed once may well do so in every frame, so its tree waits until a ray needs it. */
  private isRestless = false

  constructor(private readonly geometry: BufferGeometry) {
    super()
  }

  /** All objects that draw the same parts share the result. Throws if the geometry is bad. */
  meshOf(parts: Part[]): OccluderMesh {
    const key = parts.map(({ start, count, side }) => `${start} ${count} ${side}`).join()
    if (!this.meshes.has(key)) this.meshes.set(key, this.createMesh(parts))
    return this.meshes.get(key)!
  }

  protected read(): boolean {
    const { geometry } = this
    const { attributes, index, groups, drawRange } = geometry
    const version = versionOf(geometry)
    if (attributes.position === this.position && index === this.index && version === this.version && this.hasRanges())
      return false
    this.position = attributes.position
    this.index = index
    this.version = version
    this.ranges = [
      drawRange.start,
      drawRange.count,
      ...groups.flatMap((each) => [each.start, each.count, each.materialIndex]),
    ]
    this.isRestless ||= this.meshes.size > 0
    this.meshes.clear()
    return true
  }

  private hasRanges(): boolean {
    const { groups, drawRange } = this.geometry
    const { ranges } = this
    if (ranges.length !== 2 + groups.length * 3 || ranges[0] !== drawRange.start || ranges[1] !== drawRange.count)
      return false
    for (let i = 0, at = 2; i < groups.length; i++, at += 3) {
      const { start, count, materialIndex } = groups[i]
      if (ranges[at] !== start || ranges[at + 1] !== count || ranges[at + 2] !== materialIndex) return false
    }
    return true
  }

  private createMesh(parts: Part[]): OccluderMesh {
    const selection = selectTriangles(this.geometry, parts)
    const read = () => readTriangles(this.geometry, selection)
    const bounds = this.isRestless && measureVertices(this.geometry)
    return bounds && bounds.every(Number.isFinite)
      ? createLazyMesh(bounds, read, selection.side)
      : createOccluderMesh(read())
  }
}

const readings = new WeakMap<BufferGeometry, GeometryReading>()

export function geometryReadingOf(geometry: BufferGeometry): GeometryReading {
  if (!readings.has(geometry)) readings.set(geometry, new GeometryReading(geometry))
  return readings.get(geometry)!.catchUp()
}
