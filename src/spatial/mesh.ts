import { vec3 } from 'gl-matrix'
import { check, checkFields, refuse } from '../input/check'
import { LIMITS } from '../input/limits'
import { FINITE, integer, isList, orNull, rule } from '../input/rules'
import { BOUNDS_SIZE, TO_MAX } from './bounds'
import { Tree } from './tree'
import { buildTree } from './tree-build'

/** Three corners of x, y, z. */
export const TRIANGLE_SIZE = 9
const PACKED_RANGE = 8

export interface MeshSource {
  /** x, y, z for each vertex. */
  positions: ArrayLike<number>
  /** Three for each triangle, counter-clockwise seen from outside. Without them, every three vertices make one. */
  indices?: ArrayLike<number> | null
}

/** Triangles and their search tree. Any number of occluders, in any number of worlds, can share one. */
export interface OccluderMesh {
  /** Degenerate triangles are not counted. */
  readonly triangleCount: number
}

export class Mesh implements OccluderMesh {
  readonly triangleCount: number
  readonly tree: Tree
  readonly bounds = new Float32Array(BOUNDS_SIZE)

  /** `corners` are relative to `origin`, so that single precision serves a mesh modelled far from its pivot. */
  constructor(
    readonly corners: Float32Array,
    readonly origin: Float64Array,
  ) {
    const count = (this.triangleCount = corners.length / TRIANGLE_SIZE)
    const triangles = new Int32Array(count)
    const bounds = new Float32Array(count * BOUNDS_SIZE)
    for (let triangle = 0; triangle < count; triangle++) {
      triangles[triangle] = triangle
      for (let axis = 0, at = triangle * TRIANGLE_SIZE; axis < 3; axis++, at++) {
        bounds[triangle * BOUNDS_SIZE + axis] = Math.min(corners[at], corners[at + 3], corners[at + 6])
        bounds[triangle * BOUNDS_SIZE + axis + TO_MAX] = Math.max(corners[at], corners[at + 3], corners[at + 6])
      }
    }
    this.tree = new Tree(count)
    buildTree(this.tree, triangles, bounds, PACKED_RANGE)
    this.tree.trim()
    if (count > 0) this.tree.measureNode(this.bounds, this.tree.root)
  }
}

const TRIPLES = rule('an array whose length is a multiple of 3', (value) => isList(value) && value.length % 3 === 0)
const SOURCE_RULES = { positions: TRIPLES, indices: orNull(TRIPLES) }

/** Copies the triangles and builds their tree. Pass the result to `setOccluder` as `mesh`. */
export function createOccluderMesh(source: MeshSource): OccluderMesh {
  const cornerCount = checkSource(source)
  const { positions, indices } = source
  const origin = chooseOrigin(positions)
  const corners = new Float32Array(cornerCount * 3)
  let length = 0
  for (let first = 0; first < cornerCount; first += 3) {
    for (let corner = 0; corner < 3; corner++) {
      const vertex = indices ? indices[first + corner] : first + corner
      for (let axis = 0; axis < 3; axis++)
        corners[length + corner * 3 + axis] = positions[vertex * 3 + axis] - origin[axis]
    }
    if (vec3.squaredLength(triangleNormal(normal, corners, length)) > 0) length += TRIANGLE_SIZE
  }
  return new Mesh(length < corners.length ? corners.slice(0, length) : corners, origin)
}

const normal = new Float64Array(3)
const secondEdge = new Float64Array(3)

/** Its length is twice the triangle's area. */
export function triangleNormal(out: Float64Array, corners: Float32Array, at: number): Float64Array {
  for (let axis = 0; axis < 3; axis++) {
    out[axis] = corners[at + 3 + axis] - corners[at + axis]
    secondEdge[axis] = corners[at + 6 + axis] - corners[at + axis]
  }
  vec3.cross(out, out, secondEdge)
  return out
}

/** Returns the number of triangle corners. */
function checkSource(source: MeshSource): number {
  const caller = 'createOccluderMesh'
  checkFields(caller, 'source', source, SOURCE_RULES)
  const { positions, indices } = source
  check(caller, 'positions', positions, TRIPLES)
  const vertexCount = positions.length / 3
  const cornerCount = indices ? indices.length : vertexCount
  if (cornerCount % 3 !== 0) refuse(caller, 'positions.length', positions.length, 'a multiple of 9 without indices')
  if (cornerCount / 3 > LIMITS.trianglesPerMesh) {
    refuse(caller, 'the number of triangles', cornerCount / 3, `at most ${LIMITS.trianglesPerMesh}`)
  }
  for (let i = 0; i < positions.length; i++) {
    if (!FINITE.accepts(positions[i])) refuse(caller, `positions[${i}]`, positions[i], FINITE.allowed)
  }
  const vertex = integer(0, vertexCount - 1)
  for (let i = 0; indices && i < indices.length; i++) {
    if (!vertex.accepts(indices[i])) refuse(caller, `indices[${i}]`, indices[i], vertex.allowed)
  }
  return cornerCount
}

/** 0 along each axis on which the mesh is near its pivot, so that single-precision input stays exact. */
function chooseOrigin(positions: ArrayLike<number>): Float64Array {
  return new Float64Array(3).map((_, axis) => {
    let min = Infinity
    let max = -Infinity
    for (let at = axis; at < positions.length; at += 3) {
      min = Math.min(min, positions[at])
      max = Math.max(max, positions[at])
    }
    return Math.abs(min) > 4 * (max - min) && min <= max ? min : 0
  })
}
