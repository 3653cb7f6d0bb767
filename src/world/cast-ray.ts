import { IdList } from '../spatial/arrays'
import { castAtShape } from '../spatial/cast-shape'
import type { Hits, Rays } from '../spatial/rays'
import { findAlongRays } from '../spatial/tree-query'
import type { OccluderIndex } from './occluder-index'

const candidates = new IdList()

/** Casts one aimed ray at the occluders that `isWanted` accepts. If it returns true, `hits` holds the nearest hit. */
export function castRay(
  hits: Hits,
  ray: Rays,
  { tree, shapes }: OccluderIndex,
  isWanted: (slot: number) => boolean,
): boolean {
  ray.begin(1)
  hits.reset(ray)
  findAlongRays(candidates, tree, ray)
  let isHit = false
  for (const slot of candidates.ids.subarray(0, candidates.count))
    if (isWanted(slot) && castAtShape(hits, ray, shapes, slot)) isHit = true
  return isHit
}
