// From the attributes of a three.js geometry to the triangles that rays are cast at.
import { BackSide, type BufferGeometry, DoubleSide, FrontSide, type Side } from 'three'
import { createOccluderMesh, LIMITS, type MeshSource } from '../../../index'
import { refuse } from '../../../input/check'

/** A run of triangles, counted in indices, or in vertices where there are none, and the side of them that is drawn. */
export interface Part {
  start: number
  count: number
  side: Side
}

/** What an object is made of while it hides nothing. */
export const NO_TRIANGLES = /* @__PURE__ */ createOccluderMesh({ positions: [] })

/** Which triangles of a geometry to read, and how. */
export interface Selection {
  readonly side: NonNullable<MeshSource['side']>
  readonly runs: { first: number; end: number; isTurned: boolean }[]
  readonly cornerCount: number
}

const SIDE_NAMES = { [FrontSide]: 'front', [BackSide]: 'back', [DoubleSide]: 'both' } as const

/**
 * A mesh has one side for all its triangles. Where the parts differ that is the front: a part drawn from the back is
 * turned over, and one drawn from both sides gets a sheet of both windings on top, which leaves a closed shape closed.
 */
const TURNS = { [FrontSide]: [false], [BackSide]: [true], [DoubleSide]: [false, true, false] }

/** Throws if there are too many, before anything is copied. */
export function selectTriangles(geometry: BufferGeometry, parts: Part[]): Selection {
  const isMixed = parts.some(({ side }) => side !== parts[0].side)
  const runs = parts.flatMap((part) =>
    (isMixed ? TURNS[part.side] : [false]).map((isTurned) => ({ ...clip(geometry, part), isTurned })),
  )
  const cornerCount = runs.reduce((sum, { first, end }) => sum + end - first, 0)
  if (cornerCount / 3 > LIMITS.trianglesPerMesh)
    refuse('createOccluderMesh', 'the number of triangles', cornerCount / 3, `at most ${LIMITS.trianglesPerMesh}`)
  return { side: isMixed ? 'front' : SIDE_NAMES[parts[0].side], runs, cornerCount }
}

/** Copies only the vertices in use, through the getters that undo interleaving, quantization and half floats. */
export function readTriangles(geometry: BufferGeometry, selection: Selection) {
  const { position } = geometry.attributes
  const indices = readIndices(geometry, selection)
  const vertexCount = position?.count ?? 0
  let least = vertexCount
  let most = 0
  for (let i = 0; i < indices.length; i++) {
    least = Math.min(least, indices[i])
    most = Math.max(most, indices[i])
  }
  const positions = new Float32Array(Math.max(0, Math.min(most + 1, vertexCount) - least) * 3)
  for (let i = 0; i < indices.length; i++) {
    const vertex = indices[i]
    const at = (indices[i] -= least) * 3
    positions[at] = position.getX(vertex)
    positions[at + 1] = position.getY(vertex)
    positions[at + 2] = position.itemSize > 2 ? position.getZ(vertex) : 0
  }
  return { positions, indices, side: selection.side }
}

function readIndices({ index }: BufferGeometry, { runs, cornerCount }: Selection): Uint32Array {
  const indices = new Uint32Array(cornerCount)
  let at = 0
  for (const { first, end, isTurned } of runs) {
    for (let corner = first; corner < end; corner++) indices[at++] = index ? index.getX(corner) : corner
    if (isTurned) indices.subarray(at - (end - first), at).reverse()
  }
  return indices
}

/** The whole triangles of a part that three really draws. */
function clip({ attributes: { position }, index, drawRange }: BufferGeometry, { start, count }: Part) {
  const first = Math.max(start, drawRange.start)
  const end = position ? Math.min(start + count, drawRange.start + drawRange.count, (index ?? position).count) : 0
  return { first, end: end > first ? end - ((end - first) % 3) : first }
}

/** The least x, y and z of all vertices, then the greatest. Not finite if any vertex is not, or if there is none. */
export function measureVertices({ attributes: { position } }: BufferGeometry): number[] {
  let [minX, minY, minZ, maxX, maxY, maxZ] = [Infinity, Infinity, Infinity, -Infinity, -Infinity, -Infinity]
  for (let vertex = 0; vertex < position?.count; vertex++) {
    const x = position.getX(vertex)
    const y = position.getY(vertex)
    const z = position.itemSize > 2 ? position.getZ(vertex) : 0
    minX = Math.min(minX, x)
    minY = Math.min(minY, y)
    minZ = Math.min(minZ, z)
    maxX = Math.max(maxX, x)
    maxY = Math.max(maxY, y)
    maxZ = Math.max(maxZ, z)
  }
  return [minX, minY, minZ, maxX, maxY, maxZ]
}
