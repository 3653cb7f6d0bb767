import { vec3 } from 'gl-matrix'
import { trimmed } from './arrays'
import { BOUNDS_SIZE, clearBounds, copyBounds, TO_MAX } from './bounds'
import { findOpenLoops, type Lids, makeLids, raiseLids } from './mesh-lids'
import { Pieces } from './mesh-pieces'
import { type IndexedTriangles, readSource } from './mesh-source'
import { Triangles } from './triangles'

/** What a triangle is part of. A lidded piece is open, but so little that lids make a solid of it. */
export const OPEN_SURFACE = 0
export const CLOSED_SOLID = 1
export const LIDDED_SOLID = 2

/**
 * The most that lids may add to a piece's area. A wall with no bottom needs a tenth and a crate a fifth. A floor tile,
 * a roof or a landscape would need as much again, and is a sheet.
 */
const MOST_LID_SHARE = 0.5
/** Of the unsigned volume. Less is the rounding of a two-sided sheet. */
const LEAST_VOLUME = 1e-6

/** The triangles whose backs make caps: those of all solids, and their lids. */
export interface CapVertices {
  /** x, y, z for each vertex. */
  readonly positions: Float32Array
  /** For each vertex: the bounds of its solid. */
  readonly solidBounds: Float32Array
  readonly indices: Uint32Array
}

/** The connected pieces of a mesh that enclose a volume. Only these have an inside to cap. */
export interface Solids {
  /** By triangle: what it is part of. Empty if the mesh can have no solids. */
  readonly ofTriangle: Uint8Array
  /** They are seen only as caps, and block no sight. */
  readonly lids: Triangles | undefined
  readonly caps: CapVertices
}

export const NO_SOLIDS: Solids = {
  ofTriangle: new Uint8Array(0),
  lids: undefined,
  caps: { positions: new Float32Array(0), solidBounds: new Float32Array(0), indices: new Uint32Array(0) },
}

export function findSolids(triangles: IndexedTriangles, meshBounds: Float32Array): Solids {
  const pieces = new Pieces(triangles, meshBounds)
  const { isOpen, volumes, unsignedVolumes } = pieces
  const kinds = isOpen.map((open, piece) =>
    !open && volumes[piece] > unsignedVolumes[piece] * LEAST_VOLUME ? CLOSED_SOLID : OPEN_SURFACE,
  )
  const bounds = measurePieces(pieces)
  const lidCorners = new Map<number, number[]>()
  for (const [piece, loops] of findOpenLoops(pieces, (piece) => mayTakeLids(pieces, piece))) {
    const ownBounds = bounds.subarray(piece * BOUNDS_SIZE, (piece + 1) * BOUNDS_SIZE)
    const lids = makeLids(loops, ownBounds)
    if (!makesSolid(pieces, piece, lids)) continue
    kinds[piece] = LIDDED_SOLID
    lidCorners.set(piece, [...lids.flat, ...lids.skirts, ...raiseLids(lids, ownBounds)].flat(2))
  }

  const ofTriangle = new Uint8Array(pieces.ofTriangle.length)
  for (let triangle = 0; triangle < ofTriangle.length; triangle++)
    ofTriangle[triangle] = kinds[pieces.ofTriangle[triangle]]
  const positions = [...lidCorners.values()].flat()
  const lids = positions.length > 0 ? new Triangles(readSource({ positions }, new Float64Array(3)), true) : undefined
  return { ofTriangle, lids, caps: listCapVertices(pieces, ofTriangle, bounds, lidCorners) }
}

/** Lids are at least as large as the opening, which rules out most sheets before any edge is looked at. */
function mayTakeLids({ isOpen, openings, areas }: Pieces, piece: number): boolean {
  const opening = Math.hypot(openings[piece * 3], openings[piece * 3 + 1], openings[piece * 3 + 2])
  return isOpen[piece] === 1 && opening < areas[piece] * MOST_LID_SHARE
}

function makesSolid({ points, anchors, areas, volumes, unsignedVolumes }: Pieces, piece: number, lids: Lids): boolean {
  const anchor = points.subarray(anchors[piece] * 3, anchors[piece] * 3 + 3)
  let area = 0
  let volume = volumes[piece]
  for (const [a, b, c] of [...lids.flat, ...lids.skirts]) {
    const normal = vec3.cross([], vec3.sub([], b, a), vec3.sub([], c, a))
    area += vec3.length(normal) / 2
    volume += vec3.dot(normal, vec3.sub([], a, anchor))
  }
  return area < areas[piece] * MOST_LID_SHARE && volume > unsignedVolumes[piece] * LEAST_VOLUME
}

function measurePieces({ points, vertices, ofTriangle, anchors }: Pieces): Float32Array {
  const bounds = new Float32Array(anchors.length * BOUNDS_SIZE)
  for (let at = 0; at < bounds.length; at += BOUNDS_SIZE) clearBounds(bounds, at)
  for (let corner = 0; corner < vertices.length; corner++) {
    const at = ofTriangle[(corner / 3) | 0] * BOUNDS_SIZE
    for (let axis = 0; axis < 3; axis++) {
      const value = points[vertices[corner] * 3 + axis]
      if (value < bounds[at + axis]) bounds[at + axis] = value
      if (value > bounds[at + axis + TO_MAX]) bounds[at + axis + TO_MAX] = value
    }
  }
  return bounds
}

function listCapVertices(
  { points, vertices, ofTriangle }: Pieces,
  kindOfTriangle: Uint8Array,
  bounds: Float32Array,
  lidCorners: Map<number, number[]>,
): CapVertices {
  let lidVertexCount = 0
  for (const corners of lidCorners.values()) lidVertexCount += corners.length / 3
  const mostVertices = points.length / 3 + lidVertexCount
  const positions = new Float32Array(mostVertices * 3)
  const solidBounds = new Float32Array(mostVertices * BOUNDS_SIZE)
  const indices = new Uint32Array(vertices.length + lidVertexCount)
  let vertexCount = 0
  let indexCount = 0
  const addVertex = (from: Float32Array, at: number, piece: number) => {
    for (let axis = 0; axis < 3; axis++) positions[vertexCount * 3 + axis] = from[at + axis]
    copyBounds(solidBounds, vertexCount * BOUNDS_SIZE, bounds, piece * BOUNDS_SIZE)
    return vertexCount++
  }

  const numbers = new Int32Array(points.length / 3).fill(-1)
  for (let corner = 0; corner < vertices.length; corner++) {
    const triangle = (corner / 3) | 0
    if (kindOfTriangle[triangle] === OPEN_SURFACE) continue
    const vertex = vertices[corner]
    if (numbers[vertex] < 0) numbers[vertex] = addVertex(points, vertex * 3, ofTriangle[triangle])
    indices[indexCount++] = numbers[vertex]
  }
  for (const [piece, list] of lidCorners) {
    const corners = new Float32Array(list)
    for (let at = 0; at < corners.length; at += 3) indices[indexCount++] = addVertex(corners, at, piece)
  }
  return {
    positions: trimmed(positions, vertexCount * 3),
    solidBounds: trimmed(solidBounds, vertexCount * BOUNDS_SIZE),
    indices: trimmed(indices, indexCount),
  }
}
