import { check, checkFields, refuse } from '../input/check'
import { LIMITS } from '../input/limits'
import { FINITE, integer, isFiniteNumber, isList, oneOf, orNull, rule, type Rules } from '../input/rules'
import { countTo } from './arrays'
import { TO_MAX } from './bounds'

export type MeshSide = 'both' | 'front' | 'back'

export interface MeshSource {
  /** x, y, z for each vertex. */
  positions: ArrayLike<number>
  /** Three for each triangle, counter-clockwise seen from outside. Without them, every three vertices make one. */
  indices?: ArrayLike<number> | null
  /**
   * The side of its triangles that is drawn. The other hides nothing from a camera and is not picked. It still blocks
   * `lineOfSight`, and is still ground. Default `'both'`.
   */
  side?: MeshSide
}

/** Triangles that all have an area, over points in single precision. */
export interface IndexedTriangles {
  readonly points: Float32Array
  readonly indices: Int32Array
}

const TRIPLES = rule('an array whose length is a multiple of 3', (value) => isList(value) && value.length % 3 === 0)
const RULES: Rules<MeshSource> = {
  positions: TRIPLES,
  indices: orNull(TRIPLES),
  side: oneOf(['both', 'front', 'back']),
}

export function checkSource(caller: string, source: MeshSource): void {
  checkFields(caller, 'source', source, RULES)
  const { positions, indices } = source
  check(caller, 'positions', positions, TRIPLES)
  const vertexCount = positions.length / 3
  const cornerCount = indices ? indices.length : vertexCount
  if (cornerCount % 3 !== 0) refuse(caller, 'positions.length', positions.length, 'a multiple of 9 without indices')
  if (cornerCount / 3 > LIMITS.trianglesPerMesh) {
    refuse(caller, 'the number of triangles', cornerCount / 3, `at most ${LIMITS.trianglesPerMesh}`)
  }
  checkPositions(caller, positions)
  if (indices) checkIndices(caller, indices, vertexCount)
}

function checkPositions(caller: string, positions: ArrayLike<number>): void {
  for (let i = 0; i < positions.length; i++) {
    if (!isFiniteNumber(positions[i])) refuse(caller, `positions[${i}]`, positions[i], FINITE.allowed)
  }
}

function checkIndices(caller: string, indices: ArrayLike<number>, vertexCount: number): void {
  for (let i = 0; i < indices.length; i++) {
    const index = indices[i]
    if (typeof index === 'number' && index >>> 0 === index && index < vertexCount) continue
    refuse(caller, `indices[${i}]`, index, integer(0, vertexCount - 1).allowed)
  }
}

/**
 * The origin to measure positions from, so that single precision is enough for a mesh modelled far from its pivot. It
 * is 0 along each axis on which the mesh is near its pivot, so that single-precision input stays exact.
 */
export function chooseOrigin(positions: ArrayLike<number>): Float64Array {
  const bounds = measurePoints(positions)
  return new Float64Array(3).map((_, axis) => {
    const [min, max] = [bounds[axis], bounds[axis + TO_MAX]]
    return Math.abs(min) > 4 * (max - min) && min <= max ? min : 0
  })
}

/** The least x, y, z, and then the greatest. */
export function measurePoints(points: ArrayLike<number>): number[] {
  let minX = Infinity
  let minY = Infinity
  let minZ = Infinity
  let maxX = -Infinity
  let maxY = -Infinity
  let maxZ = -Infinity
  for (let at = 0; at < points.length; at += 3) {
    if (points[at] < minX) minX = points[at]
    if (points[at] > maxX) maxX = points[at]
    if (points[at + 1] < minY) minY = points[at + 1]
    if (points[at + 1] > maxY) maxY = points[at + 1]
    if (points[at + 2] < minZ) minZ = points[at + 2]
    if (points[at + 2] > maxZ) maxZ = points[at + 2]
  }
  return [minX, minY, minZ, maxX, maxY, maxZ]
}

/** Copies a source, relative to `origin`. Leaves out the triangles that have no area, or none that is finite. */
export function readSource({ positions, indices }: MeshSource, origin: Float64Array): IndexedTriangles {
  const points = new Float32Array(positions)
  origin.forEach((offset, axis) => {
    if (offset !== 0) for (let at = axis; at < points.length; at += 3) points[at] = positions[at] - offset
  })
  return { points, indices: keepWithArea(points, indices ? new Int32Array(indices) : countTo(positions.length / 3)) }
}

function keepWithArea(points: Float32Array, indices: Int32Array): Int32Array {
  const normal = new Float64Array(3)
  let length = 0
  for (let first = 0; first < indices.length; first += 3) {
    const a = indices[first]
    const b = indices[first + 1]
    const c = indices[first + 2]
    triangleNormal(normal, points, a, b, c)
    const size = Math.abs(normal[0]) + Math.abs(normal[1]) + Math.abs(normal[2])
    if (!(size > 0 && size < Infinity)) continue
    indices[length++] = a
    indices[length++] = b
    indices[length++] = c
  }
  return indices.subarray(0, length)
}

/** Writes the normal of the triangle with these three point indices. Its length is twice the area. */
export function triangleNormal(out: Float64Array, points: Float32Array, a: number, b: number, c: number): void {
  const abX = points[b * 3] - points[a * 3]
  const abY = points[b * 3 + 1] - points[a * 3 + 1]
  const abZ = points[b * 3 + 2] - points[a * 3 + 2]
  const acX = points[c * 3] - points[a * 3]
  const acY = points[c * 3 + 1] - points[a * 3 + 1]
  const acZ = points[c * 3 + 2] - points[a * 3 + 2]
  out[0] = abY * acZ - abZ * acY
  out[1] = abZ * acX - abX * acZ
  out[2] = abX * acY - abY * acX
}
