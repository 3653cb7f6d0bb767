import { trimmed } from './arrays'
import { BOUNDS_SIZE, copyBounds, TO_MAX } from './bounds'
import { dot, type Face, length, minus, normalOf, pointAt } from './faces'
import { findOpenLoops, makeLids } from './mesh-lids'
import { Pieces, UNUSED } from './mesh-pieces'
import { sliceBehindLids } from './mesh-slices'
import { type IndexedTriangles, readSource } from './mesh-source'
import { Triangles } from './triangles'

/** What a triangle belongs to. A lidded solid is an open piece whose small gaps have been closed with lids. */
export const OPEN_SURFACE = 0
export const CLOSED_SOLID = 1
export const LIDDED_SOLID = 2

/**
 * The most that lids may add to a piece's area. A wall with no bottom needs a tenth and a crate a fifth. A floor tile,
 * a roof or a landscape would need its whole area, and stays an open surface.
 */
const MOST_LID_SHARE = 0.5
/** As a share of the unsigned volume. A smaller volume is the rounding error of a two-sided sheet. */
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
  /** Lids are seen only as caps, and do not block sight. */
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
  const lidCorners = closeOpenPieces(pieces)
  for (const piece of lidCorners.keys()) kinds[piece] = LIDDED_SOLID

  const { caps, lidPositions } = listCapVertices(pieces, kinds, lidCorners)
  const lids =
    lidPositions.length > 0
      ? new Triangles(readSource({ positions: lidPositions }, new Float64Array(3)), true)
      : undefined
  return { ofTriangle: spreadOverTriangles(pieces, kinds), lids, caps }
}

/** For each open piece that lids can close: x, y, z of each corner of its lids and of the slices behind them. */
function closeOpenPieces(pieces: Pieces): Map<number, number[]> {
  const { bounds, vertices, ofVertex } = pieces
  const lidCorners = new Map<number, number[]>()
  const loopsByPiece = findOpenLoops(pieces, (piece) => mayTakeLids(pieces, piece))
  if (loopsByPiece.size === 0) return lidCorners
  const firstCorners = new Map<number, number[]>()
  for (const piece of loopsByPiece.keys()) firstCorners.set(piece, [])
  for (let first = 0; first < vertices.length; first += 3) firstCorners.get(ofVertex[vertices[first]])?.push(first)

  for (const [piece, loops] of loopsByPiece) {
    const extent = minus(pointAt(bounds, piece * BOUNDS_SIZE + TO_MAX), pointAt(bounds, piece * BOUNDS_SIZE))
    const lids = makeLids(loops, length(extent))
    if (!makesSolid(pieces, piece, lids.faces)) continue
    const corners: number[] = []
    for (const face of lids.faces.concat(sliceBehindLids(pieces, firstCorners.get(piece)!, extent, lids))) {
      for (const corner of face) corners.push(corner[0], corner[1], corner[2])
    }
    lidCorners.set(piece, corners)
  }
  return lidCorners
}

function makesSolid(
  { points, anchors, areas, volumes, unsignedVolumes }: Pieces,
  piece: number,
  lids: Face[],
): boolean {
  const anchor = pointAt(points, anchors[piece] * 3)
  let area = 0
  let volume = volumes[piece]
  for (const face of lids) {
    const normal = normalOf(face[0], face[1], face[2])
    area += length(normal) / 2
    volume += dot(normal, minus(face[0], anchor))
  }
  return area < areas[piece] * MOST_LID_SHARE && volume > unsignedVolumes[piece] * LEAST_VOLUME
}

/** Lids are at least as large as the opening, which rules out most sheets before any edge is looked at. */
function mayTakeLids({ isOpen, openings, areas }: Pieces, piece: number): boolean {
  const opening = Math.hypot(openings[piece * 3], openings[piece * 3 + 1], openings[piece * 3 + 2])
  return isOpen[piece] === 1 && opening < areas[piece] * MOST_LID_SHARE
}

function spreadOverTriangles({ vertices, ofVertex }: Pieces, byPiece: Uint8Array): Uint8Array {
  const byTriangle = new Uint8Array(vertices.length / 3)
  for (let triangle = 0; triangle < byTriangle.length; triangle++) {
    byTriangle[triangle] = byPiece[ofVertex[vertices[triangle * 3]]]
  }
  return byTriangle
}

function listCapVertices(pieces: Pieces, kinds: Uint8Array, lidCorners: Map<number, number[]>) {
  const { points, vertices, ofVertex, bounds } = pieces
  let lidVertexCount = 0
  for (const corners of lidCorners.values()) lidVertexCount += corners.length / 3
  const mostVertices = ofVertex.length + lidVertexCount
  const positions = new Float32Array(mostVertices * 3)
  const solidBounds = new Float32Array(mostVertices * BOUNDS_SIZE)
  let vertexCount = 0
  const addVertex = (from: ArrayLike<number>, at: number, piece: number) => {
    for (let axis = 0; axis < 3; axis++) positions[vertexCount * 3 + axis] = from[at + axis]
    copyBounds(solidBounds, vertexCount * BOUNDS_SIZE, bounds, piece * BOUNDS_SIZE)
    return vertexCount++
  }
  const numbers = new Int32Array(ofVertex.length)
  for (let vertex = 0; vertex < ofVertex.length; vertex++) {
    const piece = ofVertex[vertex]
    numbers[vertex] = piece === UNUSED || kinds[piece] === OPEN_SURFACE ? UNUSED : addVertex(points, vertex * 3, piece)
  }

  const indices = new Uint32Array(vertices.length + lidVertexCount)
  let indexCount = renumber(indices, vertices, numbers)
  for (const [piece, corners] of lidCorners) {
    for (let at = 0; at < corners.length; at += 3) indices[indexCount++] = addVertex(corners, at, piece)
  }
  const caps = {
    positions: trimmed(positions, vertexCount * 3),
    solidBounds: trimmed(solidBounds, vertexCount * BOUNDS_SIZE),
    indices: trimmed(indices, indexCount),
  }
  return { caps, lidPositions: caps.positions.subarray((vertexCount - lidVertexCount) * 3) }
}

/** Writes the new number of each vertex that has one, and returns how many it wrote. */
function renumber(out: Uint32Array, vertices: Int32Array, numbers: Int32Array): number {
  let count = 0
  for (let corner = 0; corner < vertices.length; corner++) {
    const number = numbers[vertices[corner]]
    if (number !== UNUSED) out[count++] = number
  }
  return count
}
