import type { AttributeConfig, Buffer, Regl } from 'regl'
import { IdList } from '../../spatial/arrays'
import { BOUNDS_SIZE, TO_MAX } from '../../spatial/bounds'
import { Side } from '../../spatial/mesh'
import { type DrawnMesh, facesOf, unindexCaps } from '../vertices'

/** One mesh on the GPU. */
export class Geometry {
  readonly count: number
  /** This many vertices, from the first, belong to faces that are drawn from one side only. */
  readonly culledCount: number
  /** One of `Side`. */
  readonly side: number
  readonly capCount: number
  readonly positions: Buffer
  readonly normals: Buffer
  readonly capPositions: Buffer
  readonly solidLow: AttributeConfig
  readonly solidHigh: AttributeConfig
  /** By treatment: the instances of the draw that is being prepared. */
  readonly instances: IdList[] = []
  isQueued = false
  private readonly solidBounds: Buffer

  constructor(regl: Regl, mesh: DrawnMesh) {
    const faces = facesOf(mesh)
    const caps = unindexCaps(mesh.solids.caps)
    const bytes = Float32Array.BYTES_PER_ELEMENT
    this.count = faces.positions.length / 3
    this.side = mesh.side
    this.culledCount = mesh.side === Side.both ? faces.closedCount : this.count
    this.capCount = caps.positions.length / 3
    this.positions = regl.buffer(faces.positions)
    this.normals = regl.buffer(faces.normals)
    this.capPositions = regl.buffer(caps.positions)
    this.solidBounds = regl.buffer(caps.solidBounds)
    this.solidLow = { buffer: this.solidBounds, stride: BOUNDS_SIZE * bytes, offset: 0 }
    this.solidHigh = { ...this.solidLow, offset: TO_MAX * bytes }
  }

  queue(slot: number, treatment: number): void {
    ;(this.instances[treatment] ??= new IdList()).push(slot)
  }

  destroy(): void {
    this.positions.destroy()
    this.normals.destroy()
    this.capPositions.destroy()
    this.solidBounds.destroy()
  }
}
