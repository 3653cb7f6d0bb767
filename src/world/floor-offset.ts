// Voxels tell a floor's height only roughly. Where the exact height matters, short rays find it.
import { isBlocking } from '../components/occluder'
import type { Vector3 } from '../input/rules'
import { Hits, Rays } from '../spatial/rays'
import { castRay } from './cast-ray'
import type { State } from './state'

const ray = new Rays()
const hits = new Hits()

/**
 * The median height of the floor over some points, from −1 to 1 times the vector `rise`. It is undefined if fewer than
 * half of the points have a surface that near.
 */
export function findFloorOffset({ occluders }: State, points: Vector3[], rise: Vector3): number | undefined {
  const blocksSight = (slot: number) => isBlocking(occluders.modeOf(occluders.eids[slot]))
  const offsets = points.flatMap((point) => {
    for (let axis = 0; axis < 3; axis++) {
      ray.centre[axis] = point[axis] + rise[axis]
      ray.apex[axis] = -rise[axis]
    }
    ray.reaches[0] = 2
    return castRay(hits, ray, occluders, blocksSight) ? [1 - hits.distances[0]] : []
  })
  return 2 * offsets.length < points.length ? undefined : offsets.sort((a, b) => a - b)[(offsets.length - 1) >> 1]
}
