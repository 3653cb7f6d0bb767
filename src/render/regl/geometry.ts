import type { AttributeConfig, Buffer, Regl } from 'regl'
import { IdList } from '../../spatial/arrays'
import { BOUNDS_SIZE, TO_MAX } from '../../spatial/bounds'
import type { Mesh } from '../../spatial/mesh'
import { verticesOf } from '../vertices'

/** Bits of a variant: the ways in which instances of one mesh can need different draw calls. */
export const MASKED = 1
export const MIRRORED = 2
/** The camera may be inside, so back faces are drawn like any other. */
export const TWO_SIDED = 4
export const CAPPED = 8
export const VARIANT_COUNT = 16

/** One mesh on the GPU. */
export class Geometry {
  readonly count: number
  readonly solidCount: number
  readonly positions: Buffer
  readonly normals: Buffer
  readonly solidLow: AttributeConfig
  readonly solidHigh: AttributeConfig
  /** By variant: the instances of the draw that is being prepared. */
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

  queue(eid: number, variant: number): void {
    ;(this.instances[variant] ??= new IdList()).push(eid)
  }

  destroy(): void {
    this.positions.destroy()
    this.normals.destroy()
    this.solidBounds.destroy()
  }
}
