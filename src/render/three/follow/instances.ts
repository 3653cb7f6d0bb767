import { mat4 } from 'gl-matrix'
import type { BatchedMesh, InstancedMesh, Object3D } from 'three'
import { resized } from '../../../spatial/arrays'
import { isBatched, isInstanced } from '../objects'
import { countBatched, geometryIdOf, matrixTextureOf } from './batch'

const MATRIX_SIZE = 16

export function countInstances(object: Object3D): number {
  return isBatched(object) ? countBatched(object) : isInstanced(object) ? object.count : 1
}

/** The instances of an `InstancedMesh` or a `BatchedMesh`, as they were last read. */
export class Instances {
  /** By instance. An `InstancedMesh` has the one geometry, 0. */
  readonly geometryIds: number[] = []
  private matrices = new Float32Array(0)
  private holder?: object
  private version = 0

  constructor(private readonly object: InstancedMesh | BatchedMesh) {}

  hasChanged(): boolean {
    const { object, geometryIds } = this
    if (countInstances(object) !== geometryIds.length) return true
    if (this.findHolder() !== this.holder || this.findHolder().version !== this.version) return true
    if (!isBatched(object)) return false
    for (let i = 0; i < geometryIds.length; i++) if (geometryIdOf(object, i) !== geometryIds[i]) return true
    return false
  }

  /** Reads all but the matrices. */
  read(): void {
    const { object, geometryIds } = this
    const count = countInstances(object)
    this.holder = this.findHolder()
    this.version = this.findHolder().version
    if (geometryIds.length > count) geometryIds.length = count
    if (isBatched(object)) for (let i = 0; i < count; i++) geometryIds[i] = geometryIdOf(object, i)
    else while (geometryIds.length < count) geometryIds.push(0)
    if (this.matrices.length < count * MATRIX_SIZE) this.matrices = resized(this.matrices, count * MATRIX_SIZE)
  }

  /** Returns whether the instance has moved within the object since the last call. */
  readMatrix(instance: number): boolean {
    const { object, matrices } = this
    const source = isBatched(object)
      ? (matrixTextureOf(object).image.data as Float32Array)
      : object.instanceMatrix.array
    let hasMoved = false
    for (let at = instance * MATRIX_SIZE, end = at + MATRIX_SIZE; at < end; at++) {
      if (matrices[at] === source[at]) continue
      matrices[at] = source[at]
      hasMoved = true
    }
    return hasMoved
  }

  writeWorldMatrix(out: Float64Array, instance: number, objectMatrix: Float64Array): Float64Array {
    for (let i = 0; i < MATRIX_SIZE; i++) out[i] = this.matrices[instance * MATRIX_SIZE + i]
    mat4.multiply(out, objectMatrix, out)
    return out
  }

  /** What holds the matrices. The game may replace it, and marks it when it writes to it. */
  private findHolder(): { version: number } {
    return isBatched(this.object) ? matrixTextureOf(this.object) : this.object.instanceMatrix
  }
}
