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

/** The meshes that were made of one geometry, kept for as long as it draws the same triangles. */
export class GeometryReading extends Reading {
  private position: Position = undefined
  private index: BufferAttribute | null = null
  private version = 0
  private drawStart = 0
  private drawCount = 0
  /** The start, count and material of each group. They matter only once an object with several materials draws it. */
  private groups: (number | undefined)[] | undefined
  /** By the parts that they were made of. */
  private readonly meshes = new Map<string, OccluderMesh>()
  /** A geometry that has changed once may well do so in every frame, so its tree waits until a ray needs it. */
  private hasChangedBefore = false

  constructor(private readonly geometry: BufferGeometry) {
    super()
  }

  /** All objects that draw the same parts share the result. Throws if the geometry is bad. */
  meshOf(parts: Part[]): OccluderMesh {
    const key = parts.map(({ start, count, side }) => `${start} ${count} ${side}`).join()
    if (!this.meshes.has(key)) this.meshes.set(key, this.createMesh(parts))
    return this.meshes.get(key)!
  }

  watchGroups(): this {
    this.groups ??= this.geometry.groups.flatMap(({ start, count, materialIndex }) => [start, count, materialIndex])
    return this
  }

  protected read(): boolean {
    const { geometry } = this
    const { attributes, index, drawRange } = geometry
    const version = versionOf(geometry)
    const hasSameData = attributes.position === this.position && index === this.index && version === this.version
    const hasSameRange = drawRange.start === this.drawStart && drawRange.count === this.drawCount
    if (hasSameData && hasSameRange && (!this.groups || this.hasGroups(this.groups))) return false
    this.position = attributes.position
    this.index = index
    this.version = version
    this.drawStart = drawRange.start
    this.drawCount = drawRange.count
    this.groups = undefined
    this.hasChangedBefore ||= this.meshes.size > 0
    this.meshes.clear()
    return true
  }

  private hasGroups(known: (number | undefined)[]): boolean {
    const { groups } = this.geometry
    if (known.length !== groups.length * 3) return false
    for (let i = 0, at = 0; i < groups.length; i++, at += 3) {
      const { start, count, materialIndex } = groups[i]
      if (known[at] !== start || known[at + 1] !== count || known[at + 2] !== materialIndex) return false
    }
    return true
  }

  private createMesh(parts: Part[]): OccluderMesh {
    const selection = selectTriangles(this.geometry, parts)
    const read = () => readTriangles(this.geometry, selection)
    const bounds = this.hasChangedBefore && measureVertices(this.geometry)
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
