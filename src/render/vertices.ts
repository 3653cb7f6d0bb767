import { vec3 } from 'gl-matrix'
import { BOUNDS_SIZE } from '../spatial/bounds'
import { Mesh, TRIANGLE_SIZE, triangleNormal } from '../spatial/mesh'
import { OPEN_SURFACE, solidsOf } from '../spatial/mesh-solids'

/** A mesh's triangles, unindexed and flat-shaded. Those of its solids come first, so that they can be culled and capped. */
export interface Vertices {
  readonly count: number
  readonly solidCount: number
  readonly positions: Float32Array
  readonly normals: Float32Array
  /** For each of the first `solidCount` vertices: the bounds of its solid. */
  readonly solidBounds: Float32Array
}

export function verticesOf(mesh: Mesh): Vertices {
  const { corners, triangleCount } = mesh
  const solids = solidsOf(mesh)
  const solidTriangles = solids.ofTriangle.reduce((sum, solid) => sum + (solid === OPEN_SURFACE ? 0 : 1), 0)
  const positions = new Float32Array(corners.length)
  const normals = new Float32Array(corners.length)
  const solidBounds = new Float32Array(solidTriangles * 3 * BOUNDS_SIZE)
  const normal = new Float64Array(3)
  for (let triangle = 0, nextSolid = 0, nextOpen = solidTriangles; triangle < triangleCount; triangle++) {
    const solid = solids.ofTriangle[triangle]
    const first = (solid === OPEN_SURFACE ? nextOpen++ : nextSolid++) * 3
    positions.set(corners.subarray(triangle * TRIANGLE_SIZE, (triangle + 1) * TRIANGLE_SIZE), first * 3)
    vec3.normalize(normal, triangleNormal(normal, corners, triangle * TRIANGLE_SIZE))
    for (let vertex = first; vertex < first + 3; vertex++) {
      normals.set(normal, vertex * 3)
      if (solid === OPEN_SURFACE) continue
      solidBounds.set(solids.bounds.subarray(solid * BOUNDS_SIZE, (solid + 1) * BOUNDS_SIZE), vertex * BOUNDS_SIZE)
    }
  }
  return { count: triangleCount * 3, solidCount: solidTriangles * 3, positions, normals, solidBounds }
}

/** Corners are numbered by their bits: 1 for +x, 2 for +y, 4 for +z. */
const CUBE_CORNERS = [
  0, 2, 1, 1, 2, 3, 4, 5, 6, 5, 7, 6, 0, 1, 4, 1, 5, 4, 2, 6, 3, 3, 6, 7, 0, 4, 2, 2, 4, 6, 1, 3, 5, 3, 7, 5,
]

/** What an occluder with no mesh is drawn as. */
export function createUnitCube(): Mesh {
  const corners = CUBE_CORNERS.flatMap((corner) => [1, 2, 4].map((bit) => (corner & bit ? 0.5 : -0.5)))
  return new Mesh(Float32Array.from(corners), new Float64Array(3))
}
