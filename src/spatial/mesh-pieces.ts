import { TO_MAX } from './bounds'
import { mix } from './hash'
import { type IndexedTriangles, triangleNormal } from './mesh-source'

/** Points closer than this share of the mesh's size are one vertex, so that rounding at a seam leaves it closed. */
const WELD_DISTANCE = 1e-6

/** A mesh taken apart into its connected pieces, with the sums that tell whether each encloses anything. */
export class Pieces {
  readonly points: Float32Array
  /** By corner. Corners at one place have the same. */
  readonly vertices: Int32Array
  readonly ofTriangle: Int32Array
  /** By piece: one of its vertices, from which its volume is measured. */
  readonly anchors: number[] = []
  /**
   * By vertex: 0 if each of its edges is walked as often one way as the other, so that the surface is closed round it.
   * Adding a hash for one way and subtracting it for the other tells that without a table of edges.
   */
  readonly balances: Int32Array
  /** By piece. */
  readonly isOpen: Uint8Array
  readonly areas: Float64Array
  /** x, y, z of the sum of its faces' normals, each as long as the face is large. It is 0 for a closed piece. */
  readonly openings: Float64Array
  /** Six times the volume, which is negative for a piece that is inside out. */
  readonly volumes: Float64Array
  readonly unsignedVolumes: Float64Array

  constructor({ points, indices }: IndexedTriangles, bounds: Float32Array) {
    this.points = points
    this.vertices = weld(points, indices, bounds)
    this.ofTriangle = this.connect()
    const count = this.anchors.length
    this.balances = new Int32Array(points.length / 3)
    this.isOpen = new Uint8Array(count)
    this.areas = new Float64Array(count)
    this.openings = new Float64Array(count * 3)
    this.volumes = new Float64Array(count)
    this.unsignedVolumes = new Float64Array(count)
    this.findOpen()
    this.measure()
  }

  /** Union-find. */
  private connect(): Int32Array {
    const { vertices, anchors } = this
    const parents = new Int32Array(this.points.length / 3)
    for (let vertex = 0; vertex < parents.length; vertex++) parents[vertex] = vertex
    for (let corner = 0; corner < vertices.length; corner += 3) {
      for (let i = 1; i < 3; i++) {
        const one = findRoot(parents, vertices[corner])
        const other = findRoot(parents, vertices[corner + i])
        parents[Math.max(one, other)] = Math.min(one, other)
      }
    }
    const ofRoot = new Int32Array(parents.length).fill(-1)
    const ofTriangle = new Int32Array(vertices.length / 3)
    for (let triangle = 0; triangle < ofTriangle.length; triangle++) {
      const root = findRoot(parents, vertices[triangle * 3])
      if (ofRoot[root] < 0) ofRoot[root] = anchors.push(root) - 1
      ofTriangle[triangle] = ofRoot[root]
    }
    return ofTriangle
  }

  private findOpen(): void {
    const { vertices, balances, ofTriangle, isOpen } = this
    for (let corner = 0; corner < vertices.length; corner += 3) {
      const a = mix(1, vertices[corner])
      const b = mix(1, vertices[corner + 1])
      const c = mix(1, vertices[corner + 2])
      balances[vertices[corner]] += (b - c) | 0
      balances[vertices[corner + 1]] += (c - a) | 0
      balances[vertices[corner + 2]] += (a - b) | 0
    }
    for (let corner = 0; corner < vertices.length; corner++) {
      if (balances[vertices[corner]] !== 0) isOpen[ofTriangle[(corner / 3) | 0]] = 1
    }
  }

  private measure(): void {
    const { points, vertices, ofTriangle, anchors, areas, openings, volumes, unsignedVolumes } = this
    const normal = new Float64Array(3)
    for (let triangle = 0; triangle < ofTriangle.length; triangle++) {
      const piece = ofTriangle[triangle]
      const first = vertices[triangle * 3]
      triangleNormal(normal, points, first, vertices[triangle * 3 + 1], vertices[triangle * 3 + 2])
      let volume = 0
      for (let axis = 0; axis < 3; axis++) {
        openings[piece * 3 + axis] += normal[axis] / 2
        volume += normal[axis] * (points[first * 3 + axis] - points[anchors[piece] * 3 + axis])
      }
      areas[piece] += Math.sqrt(normal[0] * normal[0] + normal[1] * normal[1] + normal[2] * normal[2]) / 2
      volumes[piece] += volume
      unsignedVolumes[piece] += Math.abs(volume)
    }
  }
}

function findRoot(parents: Int32Array, vertex: number): number {
  while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]]
  return vertex
}

/** By corner: the first point at the same place. A flat hash table, as a `Map` cannot hold the largest meshes. */
function weld(points: Float32Array, indices: Int32Array, bounds: Float32Array): Int32Array {
  const perCell = 1 / (WELD_DISTANCE * Math.max(...[0, 1, 2].map((axis) => bounds[axis + TO_MAX] - bounds[axis])))
  const cells = new Int32Array(points.length)
  for (let i = 0; i < cells.length; i++) cells[i] = Math.floor(points[i] * perCell + 0.5)

  const firsts = new Int32Array(points.length / 3)
  const table = new Int32Array(2 ** Math.ceil(Math.log2(firsts.length * 1.3 + 1))).fill(-1)
  for (let point = 0; point < firsts.length; point++) {
    const x = cells[point * 3]
    const y = cells[point * 3 + 1]
    const z = cells[point * 3 + 2]
    for (let probe = mix(mix(mix(0, x), y), z); ; probe++) {
      const entry = probe & (table.length - 1)
      if (table[entry] < 0) table[entry] = point
      const other = (firsts[point] = table[entry])
      if (cells[other * 3] === x && cells[other * 3 + 1] === y && cells[other * 3 + 2] === z) break
    }
  }
  const vertices = new Int32Array(indices.length)
  for (let corner = 0; corner < indices.length; corner++) vertices[corner] = firsts[indices[corner]]
  return vertices
}
