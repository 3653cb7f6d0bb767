import { IdList } from './arrays'
import { castAtTriangle } from './cast-triangle'
import { type Mesh, Side } from './mesh'
import { CameraAt, Hits, type Rays, Shaft } from './rays'
import { findInShaft } from './tree-query'
import type { Triangles } from './triangles'

/** In `Hits.triangles`: the hit was on a lid. */
export const LID = -1

/** Per ray of a bundle. If the shaft holds more nodes or triangles than this, casting the rays one by one is quicker. */
const MOST_SHARED = 16

const leaves = new IdList()
const shaft = new Shaft()
const ownHits = new Hits()

/** Casts rays, given in the mesh's own space, at its triangles. Returns the rays that came nearer, as bits. */
export function castAtMesh(hits: Hits, rays: Rays, mesh: Mesh): number {
  if (rays.camera === CameraAt.end && mesh.side !== Side.both) return castAtOneSided(hits, rays, mesh)
  const nearer = castAtTriangles(hits, rays, mesh.triangles, Side.both)
  const lids = rays.camera === CameraAt.start && mesh.solids.lids
  if (!lids) return nearer
  const onLids = castAtTriangles(hits, rays, lids, Side.both)
  for (let ray = 0; ray < rays.count; ray++) if (onLids & (1 << ray)) hits.triangles[ray] = LID
  return nearer | onLids
}

/** Lists the leaves in a shaft around some rays, and returns false instead if they are too many to share. */
function findSharedLeaves(found: IdList, { tree, leafStarts }: Triangles, around: Shaft, most: number): boolean {
  if (!findInShaft(found, tree, around, most)) return false
  let count = 0
  for (let i = 0; i < found.count; i++) count += leafStarts[found.ids[i] + 1] - leafStarts[found.ids[i]]
  return count <= most
}

/**
 * A ray is stopped only if it crosses a face that the camera draws. Its hit is still the first face of either side, since
 * the side of a wall that faces the body says best where the wall stands.
 */
function castAtOneSided(hits: Hits, rays: Rays, mesh: Mesh): number {
  ownHits.reset(rays)
  const hidden = castAtTriangles(ownHits, rays, mesh.triangles, mesh.side)
  let nearer = 0
  for (let ray = 0; hidden >> ray !== 0; ray++) {
    if (!(hidden & (1 << ray)) || ownHits.distances[ray] >= hits.distances[ray]) continue
    hits.copy(ownHits, ray)
    nearer |= 1 << ray
  }
  return nearer
}

function castAtTriangles(hits: Hits, rays: Rays, triangles: Triangles, side: number): number {
  const reaches = side === Side.both ? hits.distances : rays.reaches
  shaft.enclose(rays, reaches)
  if (rays.count > 1 && findSharedLeaves(leaves, triangles, shaft, rays.count * MOST_SHARED)) {
    return castAtLeaves(hits, rays, (1 << rays.count) - 1, triangles, side)
  }
  let found = 0
  for (let ray = 0; ray < rays.count; ray++) {
    shaft.enclose(rays, reaches, ray, ray + 1)
    findInShaft(leaves, triangles.tree, shaft)
    found |= castAtLeaves(hits, rays, 1 << ray, triangles, side)
  }
  return found
}

function castAtLeaves(
  hits: Hits,
  rays: Rays,
  chosen: number,
  { corners, leafStarts }: Triangles,
  side: number,
): number {
  let found = 0
  for (let i = 0; i < leaves.count; i++) {
    const leaf = leaves.ids[i]
    for (let triangle = leafStarts[leaf]; triangle < leafStarts[leaf + 1]; triangle++) {
      found |= castAtTriangle(hits, rays, chosen, corners, triangle, side)
    }
  }
  return found
}
