import type { BatchedMesh, InstancedMesh, Object3D } from 'three'
import { resized } from '../../../spatial/arrays'
import { countBatched, geometryIdOf, matrixTextureOf } from '../internals'
import { isBatched, isInstanced } from '../objects'
import { Reading } from './reading'

const MATRIX_SIZE = 16
/** Where a matrix's three axes end and its position starts. */
const POSITION = 12

export function countInstances(object: Object3D): number {
  return isBatched(object) ? countBatched(object) : isInstanced(object) ? object.count : 1
}

/** The instances of an `InstancedMesh` or a `BatchedMesh`, as they were last read. */
export class Instances extends Reading {
  /** By instance. An `InstancedMesh` has the one geometry, 0. */
  readonly geometryIds: number[] = []
  private matrices = new Float32Array(0)
  /** By instance: 1 if its matrix has changed since `takeMove` last told of it. */
  private moves = new Uint8Array(0)
  private readonly objectAxes = new Float64Array(POSITION)
  private holder?: object
  private version = 0

  constructor(private readonly object: InstancedMesh | BatchedMesh) {
    super()
  }

  takeMove(instance: number): boolean {
    const hasMoved = this.moves[instance] === 1
    this.moves[instance] = 0
    return hasMoved
  }

  writeWorldMatrix(out: Float64Array, instance: number, object: Float64Array): Float64Array {
    const { matrices } = this
    for (let column = 0, at = instance * MATRIX_SIZE; column < MATRIX_SIZE; column += 4, at += 4) {
      const x = matrices[at]
      const y = matrices[at + 1]
      const z = matrices[at + 2]
      const w = matrices[at + 3]
      for (let row = 0; row < 4; row++)
        out[column + row] = object[row] * x + object[4 + row] * y + object[8 + row] * z + object[12 + row] * w
    }
    return out
  }

  writeWorldPosition(out: Float64Array, instance: number, object: Float64Array): Float64Array {
    const { matrices } = this
    const at = instance * MATRIX_SIZE + POSITION
    for (let row = 0; row < 3; row++) {
      out[row] =
        object[row] * matrices[at] +
        object[4 + row] * matrices[at + 1] +
        object[8 + row] * matrices[at + 2] +
        object[POSITION + row]
    }
    return out
  }

  /** Whether the object's matrix differs from the one of the last call in its position alone. */
  isOnlyShifted(object: Float64Array): boolean {
    const isSame = this.objectAxes.every((value, i) => value === object[i])
    this.objectAxes.set(object.subarray(0, POSITION))
    return isSame
  }

  protected read(): boolean {
    if (!this.differs()) return false
    const { object, geometryIds } = this
    const count = countInstances(object)
    this.holder = this.findHolder()
    this.version = this.findHolder().version
    if (geometryIds.length > count) geometryIds.length = count
    if (isBatched(object)) for (let i = 0; i < count; i++) geometryIds[i] = geometryIdOf(object, i)
    else while (geometryIds.length < count) geometryIds.push(0)
    if (this.moves.length < count) {
      this.matrices = resized(this.matrices, count * MATRIX_SIZE)
      this.moves = resized(this.moves, count)
    }
    this.readMatrices(count)
    return true
  }

  private differs(): boolean {
    const { object, geometryIds } = this
    if (countInstances(object) !== geometryIds.length) return true
    if (this.findHolder() !== this.holder || this.findHolder().version !== this.version) return true
    if (!isBatched(object)) return false
    for (let i = 0; i < geometryIds.length; i++) if (geometryIdOf(object, i) !== geometryIds[i]) return true
    return false
  }

  private readMatrices(count: number): void {
    const { object, matrices, moves } = this
    const source = isBatched(object)
      ? (matrixTextureOf(object).image.data as Float32Array)
      : object.instanceMatrix.array
    for (let at = 0; at < count * MATRIX_SIZE; at++) {
      if (matrices[at] === source[at]) continue
      matrices[at] = source[at]
      moves[Math.floor(at / MATRIX_SIZE)] = 1
    }
  }

  /** What holds the matrices. The game may replace it, and marks it when it writes to it. */
  private findHolder(): { version: number } {
    return isBatched(this.object) ? matrixTextureOf(this.object) : this.object.instanceMatrix
  }
}
