import { BOUNDS_SIZE, clearBounds, TO_MAX } from './bounds'
import { mix } from './hash'
import { type IndexedTriangles, triangleNormal } from './mesh-source'

/** Points closer than this share of the mesh's size are one vertex, so that rounding at a seam leaves it closed. */
const WELD_DISTANCE = 1e-6
/** In `ofVertex`: no triangle has it. */
export const UNUSED = -1

/** A mesh taken apart into its connected pieces, with the sums that tell whether each encloses anything. */
export class Pieces {
  /** x, y, z for each vertex. */
  readonly points: Float32Array
  /** By corner. */
  readonly vertices: Int32Array
  readonly ofVertex: Int32Array
  /** By vertex: 0 if the surface is closed round it. */
  readonly balances: Int32Array
  /** By piece: one of its vertices, from which its volume is measured. */
  readonly anchors: number[] = []
  /** By piece, as is all that follows. */
  readonly isOpen: Uint8Array
  readonly bounds: Float32Array
  readonly areas: Float64Array
  /** x, y, z of the sum of its faces' normals, each as long as the face is large. It is 0 for a closed piece. */
  readonly openings: Float64Array
  /** Six times the volume, which is negative for a piece that is inside out. */
  readonly volumes: Float64Array
  readonly unsignedVolumes: Float64Array

  /** It renumbers the triangles that it is given, in place. */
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

/**
 * The surface is closed round a vertex when each of its edges is walked as often one way as the other. Adding a hash of
 * the far end for one way and subtracting it for the other tells that without a table of edges.
 */
function balanceEdges(vertices: Int32Array, vertexCount: number): Int32Array {
  const balances = new Int32Array(vertexCount)
  for (let corner = 0; corner < vertices.length; corner += 3) {
    const a = mix(1, vertices[corner])
    const b = mix(1, vertices[corner + 1])
    const c = mix(1, vertices[corner + 2])
    balances[vertices[corner]] += (b - c) | 0
    balances[vertices[corner + 1]] += (c - a) | 0
    balances[vertices[corner + 2]] += (a - b) | 0
  }
  return balances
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
  // A parent comes before its children, so it holds its piece by the time that they ask.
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

/** Keeps one point for each place, and renumbers the indices. A flat hash table, as a `Map` cannot hold so many. */
function weld({ points, indices }: IndexedTriangles, bounds: Float32Array): Float32Array {
  const perCell = 1 / (WELD_DISTANCE * Math.max(...[0, 1, 2].map((axis) => bounds[axis + TO_MAX] - bounds[axis])))
  const cellOf = (at: number) => Math.floor(points[at] * perCell + 0.5) | 0
  const vertexOfPoint = new Int32Array(points.length / 3)
  /** One more than a vertex, or 0 where free. */
  const table = new Int32Array(2 ** Math.ceil(Math.log2(vertexOfPoint.length * 1.3 + 1)))
  let vertexCount = 0
  for (let point = 0; point < vertexOfPoint.length; point++) {
    const x = cellOf(point * 3)
    const y = cellOf(point * 3 + 1)
    const z = cellOf(point * 3 + 2)
    let entry = mix(mix(mix(0, x), y), z) & (table.length - 1)
    for (; table[entry] !== 0; entry = (entry + 1) & (table.length - 1)) {
      const at = (table[entry] - 1) * 3
      if (cellOf(at) === x && cellOf(at + 1) === y && cellOf(at + 2) === z) break
    }
    if (table[entry] === 0) {
      for (let axis = 0; axis < 3; axis++) points[vertexCount * 3 + axis] = points[point * 3 + axis]
      table[entry] = ++vertexCount
    }
    vertexOfPoint[point] = table[entry] - 1
  }
  for (let corner = 0; corner < indices.length; corner++) indices[corner] = vertexOfPoint[indices[corner]]
  return points.subarray(0, vertexCount * 3)
}
