import { BOUNDS_SIZE, clearBounds, TO_MAX } from './bounds'
import { mix } from './hash'
import { type Mesh, TRIANGLE_SIZE, triangleNormal } from './mesh'

export const OPEN_SURFACE = -1
/** Corners closer than this share of the mesh's size are one vertex, so that rounding at a seam leaves it closed. */
const WELD_DISTANCE = 1e-6

/** The connected pieces of a mesh that enclose a volume. Only these have an inside to cap. */
export interface Solids {
  /** By triangle: its solid, or `OPEN_SURFACE`. */
  readonly ofTriangle: Int32Array
  /** By solid. */
  readonly bounds: Float32Array
}

const known = new WeakMap<Mesh, Solids>()

/** Worked out on first use, since sight rays have no need of it. */
export function solidsOf(mesh: Mesh): Solids {
  let solids = known.get(mesh)
  if (!solids) known.set(mesh, (solids = findSolids(mesh)))
  return solids
}

function findSolids(mesh: Mesh): Solids {
  const { corners, triangleCount } = mesh
  const vertices = weld(mesh)
  const pieces = connect(vertices)
  const isClosed = findClosedPieces(mesh, vertices, pieces)

  const solidOfPiece = new Map<number, number>()
  const ofTriangle = new Int32Array(triangleCount).map((_, triangle) => {
    const piece = pieces[triangle]
    if (!isClosed(piece)) return OPEN_SURFACE
    if (!solidOfPiece.has(piece)) solidOfPiece.set(piece, solidOfPiece.size)
    return solidOfPiece.get(piece)!
  })

  const bounds = new Float32Array(solidOfPiece.size * BOUNDS_SIZE)
  for (let at = 0; at < bounds.length; at += BOUNDS_SIZE) clearBounds(bounds, at)
  for (let i = 0; i < corners.length; i++) {
    const solid = ofTriangle[Math.floor(i / TRIANGLE_SIZE)]
    if (solid === OPEN_SURFACE) continue
    const min = solid * BOUNDS_SIZE + (i % 3)
    bounds[min] = Math.min(bounds[min], corners[i])
    bounds[min + TO_MAX] = Math.max(bounds[min + TO_MAX], corners[i])
  }
  return { ofTriangle, bounds }
}

/** By corner: the first corner at the same place. A flat hash table, as a `Map` cannot hold the largest meshes. */
function weld({ corners, bounds }: Mesh): Int32Array {
  const size = Math.max(...[0, 1, 2].map((axis) => bounds[axis + TO_MAX] - bounds[axis]))
  const cells = new Int32Array(corners.length).map((_, i) => Math.round(corners[i] / (size * WELD_DISTANCE)))
  const table = new Int32Array(2 ** Math.ceil(Math.log2(corners.length / 2 + 1))).fill(-1)
  return new Int32Array(corners.length / 3).map((_, corner) => {
    const x = cells[corner * 3]
    const y = cells[corner * 3 + 1]
    const z = cells[corner * 3 + 2]
    for (let probe = mix(mix(mix(0, x), y), z); ; probe++) {
      const entry = probe & (table.length - 1)
      const other = table[entry]
      if (other < 0) return (table[entry] = corner)
      if (cells[other * 3] === x && cells[other * 3 + 1] === y && cells[other * 3 + 2] === z) return other
    }
  })
}

/** By triangle: one vertex that stands for all that is connected to it. Union-find. */
function connect(vertices: Int32Array): Int32Array {
  const parents = vertices.slice()
  const find = (vertex: number) => {
    while (parents[vertex] !== vertex) vertex = parents[vertex] = parents[parents[vertex]]
    return vertex
  }
  for (let corner = 0; corner < vertices.length; corner += 3) {
    parents[find(corner + 1)] = find(corner)
    parents[find(corner + 2)] = find(corner)
  }
  return new Int32Array(vertices.length / 3).map((_, triangle) => find(triangle * 3))
}

/**
 * A piece is closed when each edge is walked as often one way as the other. Adding a hash for one way and subtracting
 * it for the other tells that without a table of edges. The volume rules out two-sided sheets and inside-out rooms.
 */
function findClosedPieces({ corners }: Mesh, vertices: Int32Array, pieces: Int32Array): (piece: number) => boolean {
  const balances = new Int32Array(vertices.length)
  const volumes = new Float64Array(vertices.length)
  const unsignedVolumes = new Float64Array(vertices.length)
  const normal = new Float64Array(3)
  pieces.forEach((piece, triangle) => {
    const at = triangle * TRIANGLE_SIZE
    triangleNormal(normal, corners, at)
    let volume = 0
    for (let i = 0; i < 3; i++) {
      const from = vertices[triangle * 3 + i]
      const to = vertices[triangle * 3 + ((i + 1) % 3)]
      balances[piece] += mix(mix(1, from), to) - mix(mix(1, to), from)
      volume += normal[i] * (corners[at + i] - corners[piece * 3 + i])
    }
    volumes[piece] += volume
    unsignedVolumes[piece] += Math.abs(volume)
  })
  return (piece) => balances[piece] === 0 && volumes[piece] > unsignedVolumes[piece] * 1e-6
}
