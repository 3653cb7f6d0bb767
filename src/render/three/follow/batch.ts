import { type BatchedMesh, type BufferGeometry, DoubleSide, type Side } from 'three'
import { createOccluderMesh, type OccluderMesh } from '../../../index'
import { mix } from '../../../spatial/hash'
import { type Range, rangesOf, versionStepOf } from '../internals'
import { versionOf } from './geometry'
import { Reading } from './reading'
import { readTriangles, selectTriangles } from './triangles'

/**
 * The meshes that were made of a batch's geometries. They all lie in one buffer with one version, so a new version does
 * not say which of them changed. Each geometry that is added raises it by a known step: if that explains the new version,
 * the others are as they were. If not, a checksum of each tells, which is far quicker than building them all again.
 */
export class BatchReading extends Reading {
  private geometry?: BufferGeometry
  private version = 0
  private ranges: Range[] = []
  /** By geometry id. */
  private readonly made = new Map<number, { mesh: OccluderMesh; side: Side; checksum: number }>()

  constructor(private readonly batch: BatchedMesh) {
    super()
  }

  /** Throws if the geometry is bad. */
  meshOf(id: number, side: Side): OccluderMesh {
    if (this.made.get(id)?.side !== side) {
      const mesh = createOccluderMesh(this.readGeometry(id, side))
      this.made.set(id, { mesh, side, checksum: this.checksumOf(id) })
    }
    return this.made.get(id)!.mesh
  }

  protected read(): boolean {
    const { geometry } = this.batch
    const version = versionOf(geometry)
    if (geometry === this.geometry && version === this.version) return false

    const ranges = rangesOf(this.batch)
    let explained = this.version
    for (let id = 0; id < ranges.length; id++) {
      if (ranges[id] === this.ranges[id]) continue
      this.made.delete(id)
      explained += versionStepOf(this.batch)
    }
    if (geometry !== this.geometry || version !== explained)
      for (const [id, { checksum }] of this.made) if (checksum !== this.checksumOf(id)) this.made.delete(id)
    this.geometry = geometry
    this.version = version
    this.ranges = ranges.slice()
    return true
  }

  private readGeometry(id: number, side: Side) {
    const { start = 0, count = 0 } = rangesOf(this.batch)[id] ?? {}
    const { geometry } = this.batch
    return readTriangles(geometry, selectTriangles(geometry, [{ start, count, side }]))
  }

  private checksumOf(id: number): number {
    const { positions, indices } = this.readGeometry(id, DoubleSide)
    const fold = (sum: number, bits: number) => mix(sum, bits)
    return indices.reduce(fold, new Int32Array(positions.buffer).reduce(fold, 0))
  }
}

const readings = new WeakMap<BatchedMesh, BatchReading>()

export function batchReadingOf(batch: BatchedMesh): BatchReading {
  if (!readings.has(batch)) readings.set(batch, new BatchReading(batch))
  return readings.get(batch)!.catchUp()
}
