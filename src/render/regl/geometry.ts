import type { AttributeConfig, Buffer, Regl } from 'regl'
import { IdList } from '../../spatial/arrays'
import { BOUNDS_SIZE, TO_MAX } from '../../spatial/bounds'
import type { Mesh } from '../../spatial/mesh'
import { verticesOf } from '../vertices'

/** One mesh on the GPU. */
export class Geometry {
  readonly count: number
  readonly solidCount: number
  readonly positions: Buffer
  readonly normals: Buffer
  readonly solidLow: AttributeConfig
  readonly solidHigh: AttributeConfig
  /** By treatment: the instances of the draw that is being prepared. */
  readonly instances: IdList[] = []
  isQueued = false
  private readonly solidBounds: Buffer

  constructor(regl: Regl, mesh: Mesh) {
    const vertices = verticesOf(mesh)
    const bytes = Float32Array.BYTES_PER_ELEMENT
    this.count = vertices.count
    this.solidCount = vertices.solidCount
    this.positions = regl.buffer(vertices.positions)
    this.normals = regl.buffer(vertices.normals)
    this.solidBounds = regl.buffer(vertices.solidBounds)
    this.solidLow = { buffer: this.solidBounds, stride: BOUNDS_SIZE * bytes, offset: 0 }
    this.solidHigh = { ...this.solidLow, offset: TO_MAX * bytes }
  }

  queue(slot: number, treatment: number): void {
    ;(this.instances[treatment] ??= new IdList()).push(slot)
  }

  destroy(): void {
    this.positions.destroy()
    this.normals.destroy()
    this.solidBounds.destroy()
  }
}
