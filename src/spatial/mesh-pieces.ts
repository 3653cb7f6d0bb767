import { BOUNDS_SIZE, clearBounds, TO_MAX } from './bounds'
import { type IndexedTriangles, triangleNormal } from './mesh-source'
import { balanceEdges, weld } from './mesh-weld'

/** In `ofVertex`: no triangle uses this vertex. */
export const UNUSED = -1

/** A mesh taken apart into its connected pieces, with the sums that tell whether each encloses anything. */
export class Pieces {
  /** x, y, z for each vertex. */
  readonly points: Float32Array
  /** By corner. */
  readonly vertices: Int32Array
  readonly ofVertex: Int32Array
  /** By vertex: 0 if the surface is closed around it. */
  readonly balances: Int32Array
  /** By piece: one of its vertices, from which its volume is measured. */
  readonly anchors: number[] = []
  /** This and the following arrays are indexed by piece. */
  readonly isOpen: Uint8Array
  readonly bounds: Float32Array
  readonly areas: Float64Array
  /** x, y, z of the sum of its faces' normals, each as long as the face is large. It is 0 for a closed piece. */
  readonly openings: Float64Array
  /** Six times the volume, which is negative for a piece that is inside out. */
  readonly volumes: Float64Array
  readonly unsignedVolumes: Float64Array

  /** This renumbers the vertices of `triangles` in place. */
  constructor(triangles: IndexedTriangles, meshBounds: Float32Array) {
    this.points = weld(triangles, meshBounds)
    this.vertices = triangles.indices
    this.balances = balanceEdges(this.vertices, this.points.length / 3)
    this.ofVertex = connect(this.vertices, this.points.length / 3, this.anchors)
    const count = this.anchors.length
    this.isOpen = new Uint8Array(count)
    this.bounds = new Float32Array(count * BOUNDS_SIZE)
    this.areas = new Float64Array(count)
    this.openings = new Float64Array(count * 3)
    this.volumes = new Float64Array(count)
    this.unsignedVolumes = new Float64Array(count)
    this.sumVertices()
    this.sumFaces()
  }

  private sumVertices(): void {
    const { points, ofVertex, balances, isOpen, bounds } = this
    for (let at = 0; at < bounds.length; at += BOUNDS_SIZE) clearBounds(bounds, at)
    for (let vertex = 0; vertex < ofVertex.length; vertex++) {
      const piece = ofVertex[vertex]
      if (piece === UNUSED) continue
      if (balances[vertex] !== 0) isOpen[piece] = 1
      for (let axis = 0, at = piece * BOUNDS_SIZE; axis < 3; axis++, at++) {
        const value = points[vertex * 3 + axis]
        if (value < bounds[at]) bounds[at] = value
        if (value > bounds[at + TO_MAX]) bounds[at + TO_MAX] = value
      }
    }
  }

  private sumFaces(): void {
    const { points, vertices, ofVertex, anchors, areas, openings, volumes, unsignedVolumes } = this
    const normal = new Float64Array(3)
    for (let corner = 0; corner < vertices.length; corner += 3) {
      const piece = ofVertex[vertices[corner]]
      triangleNormal(normal, points, vertices[corner], vertices[corner + 1], vertices[corner + 2])
      const x = normal[0]
      const y = normal[1]
      const z = normal[2]
      const at = vertices[corner] * 3
      const from = anchors[piece] * 3
      const volume =
        x * (points[at] - points[from]) +
        y * (points[at + 1] - points[from + 1]) +
        z * (points[at + 2] - points[from + 2])
      openings[piece * 3] += x / 2
      openings[piece * 3 + 1] += y / 2
      openings[piece * 3 + 2] += z / 2
      areas[piece] += Math.sqrt(x * x + y * y + z * z) / 2
      volumes[piece] += volume
      unsignedVolumes[piece] += Math.abs(volume)
    }
  }
}

/** Returns the piece of each vertex, and adds the first vertex of each piece to `anchors`. Union-find. */
function connect(vertices: Int32Array, vertexCount: number, anchors: number[]): Int32Array {
  const parents = new Int32Array(vertexCount).fill(UNUSED)
  for (let corner = 0; corner < vertices.length; corner += 3) {
    const a = findRoot(parents, vertices[corner])
    const b = findRoot(parents, vertices[corner + 1])
    const c = findRoot(parents, vertices[corner + 2])
    parents[a] = parents[b] = parents[c] = Math.min(a, b, c)
  }
  // A parent comes before its children, so its entry is already a piece number when they read it.
  for (let vertex = 0; vertex < vertexCount; vertex++) {
    const parent = parents[vertex]
    if (parent !== UNUSED) parents[vertex] = parent === vertex ? anchors.push(vertex) - 1 : parents[parent]
  }
  return parents
}

function findRoot(parents: Int32Array, vertex: number): number {
  if (parents[vertex] === UNUSED) return vertex
  while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]]
  return vertex
}
