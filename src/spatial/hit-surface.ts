import { LID } from './cast-mesh'
import { castAtShape } from './cast-shape'
import { dot } from './compass'
import { CLOSED_SOLID, LIDDED_SOLID } from './mesh-solids'
import { ANY_DISTANCE, CameraAt, Hits, Rays } from './rays'
import { IS_FLAT, type Shapes } from './shapes'

/** What a renderer draws at a hit, before any hole is cut. */
export const HitSurface = Object.freeze({ none: 0, face: 1, cap: 2 })

/**
 * Classifies the hit of one ray that was cast from a camera. `mayBeCap` says that the ray has passed a surface of this
 * shape already, and so may have entered it through a cut.
 */
export function surfaceOfHit(
  shapes: Shapes,
  id: number,
  ray: Rays,
  hits: Hits,
  mayBeCap: boolean,
  hasCaps = true,
): number {
  const mesh = shapes.meshOf(id)
  const triangle = hits.triangles[0]
  const isLid = mesh !== undefined && triangle === LID
  const away = dot(hits.normals, ray.apex)
  if (mayBeCap && away > 0 && !(shapes.kinds[id] & IS_FLAT)) {
    const solid = isLid ? LIDDED_SOLID : mesh ? mesh.solids.ofTriangle[triangle] : CLOSED_SOLID
    if (solid === CLOSED_SOLID) return hasCaps ? HitSurface.cap : HitSurface.none
    if (solid === LIDDED_SOLID && hasCaps) return HitSurface.cap
  }
  return isLid || (mesh && away * mesh.side > 0) ? HitSurface.none : HitSurface.face
}

const downRay = new Rays()
const downHits = new Hits()

/** Whether a point lies inside a lidded piece of a mesh: that is so if a ray cast downward hits a lid first. */
export function isOverLid(shapes: Shapes, id: number, point: Float64Array, up: Float64Array): boolean {
  const { ofTriangle } = shapes.meshOf(id)!.solids
  for (let axis = 0; axis < 3; axis++) {
    downRay.centre[axis] = point[axis]
    downRay.apex[axis] = -up[axis]
  }
  downRay.camera = CameraAt.start
  downRay.reaches[0] = ANY_DISTANCE
  downRay.begin(1)
  for (downRay.start = 0; ; downRay.start = downHits.distances[0]) {
    downHits.reset(downRay)
    if (!castAtShape(downHits, downRay, shapes, id)) return false
    const triangle = downHits.triangles[0]
    if (triangle === LID || ofTriangle[triangle] === LIDDED_SOLID) return triangle === LID
  }
}
