import { countTo } from '../spatial/arrays'
import { BOUNDS_SIZE } from '../spatial/bounds'
import { type Mesh, Side } from '../spatial/mesh'
import { type CapVertices, CLOSED_SOLID } from '../spatial/mesh-solids'
import { triangleNormal } from '../spatial/mesh-source'
import { CUBE_POINTS } from '../spatial/region'

/** The parts of a mesh that a renderer draws. */
export type DrawnMesh = Pick<Mesh, 'corners' | 'side' | 'solids'>

/** A mesh's triangles, unindexed and flat-shaded. Those of closed solids come first, so that their backs can be culled. */
export interface Faces {
  readonly closedCount: number
  readonly positions: Float32Array
  /** These are not normalised. */
  readonly normals: Float32Array
}

export function facesOf({ corners, solids }: DrawnMesh): Faces {
  const isClosed = (vertex: number) => solids.ofTriangle[vertex / 3] === CLOSED_SOLID
  let closedCount = 0
  for (let first = 0; first < corners.length / 3; first += 3) if (isClosed(first)) closedCount += 3

  const positions = new Float32Array(corners.length)
  const normals = new Float32Array(corners.length)
  const normal = new Float64Array(3)
  for (let first = 0, nextClosed = 0, nextOpen = closedCount; first < corners.length / 3; first += 3) {
    const to = (isClosed(first) ? (nextClosed += 3) : (nextOpen += 3)) - 3
    triangleNormal(normal, corners, first, first + 1, first + 2)
    const size = Math.abs(normal[0]) + Math.abs(normal[1]) + Math.abs(normal[2])
    for (let i = 0; i < 9; i++) {
      positions[to * 3 + i] = corners[first * 3 + i]
      normals[to * 3 + i] = normal[i % 3] / size
    }
  }
  return { closedCount, positions, normals }
}

/** Expands indexed cap vertices to one vertex per index, because WebGL 1 has no 32-bit indices. */
export function unindexCaps({ positions, solidBounds, indices }: CapVertices): Omit<CapVertices, 'indices'> {
  const gather = (values: Float32Array, size: number) => {
    const gathered = new Float32Array(indices.length * size)
    for (let corner = 0; corner < indices.length; corner++) {
      for (let i = 0; i < size; i++) gathered[corner * size + i] = values[indices[corner] * size + i]
    }
    return gathered
  }
  return { positions: gather(positions, 3), solidBounds: gather(solidBounds, BOUNDS_SIZE) }
}

/** The mesh that is drawn for a box. It is built by hand, so that a game of boxes bundles no mesh builders. */
export function createUnitCube(): DrawnMesh {
  const corners = Float32Array.from(CUBE_POINTS)
  const count = corners.length / 3
  const bounds = [-0.5, -0.5, -0.5, 0.5, 0.5, 0.5]
  const caps = {
    positions: corners,
    solidBounds: Float32Array.from({ length: count * BOUNDS_SIZE }, (_, i) => bounds[i % BOUNDS_SIZE]),
    indices: Uint32Array.from(countTo(count)),
  }
  const ofTriangle = new Uint8Array(count / 3).fill(CLOSED_SOLID)
  return { corners, side: Side.both, solids: { ofTriangle, lids: undefined, caps } }
}
