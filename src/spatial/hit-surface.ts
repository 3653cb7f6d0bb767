import { LID } from './cast-mesh'
import { castAtShape } from './cast-shape'
import { dot } from './compass'
import { CLOSED_SOLID, LIDDED_SOLID } from './mesh-solids'
import { ANY_DISTANCE, CameraAt, Hits, Rays } from './rays'
import { IS_FLAT, type Shapes } from './shapes'

/** What a renderer draws at a hit, before any hole is cut. */
export const HitSurface = Object.freeze({ none: 0, face: 1, cap: 2 })

/**
 * Judges the hit of one ray that was cast from a camera. `mayBeCap` says that it has passed a surface of this shape
 * already, and so may have entered it through a cut.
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

const plumb = new Rays()
const plumbHits = new Hits()

/**
 * Whether the first thing of this shape below a point is a lid. The point is then inside, so that the piece is no wall
 * but a hollow shell, such as a house with no floor, and its cap would cover the ground.
 */
export function standsOnLid(shapes: Shapes, id: number, point: Float64Array, up: Float64Array): boolean {
  if (!shapes.meshOf(id)?.solids.lids) return false
  for (let axis = 0; axis < 3; axis++) {
    plumb.centre[axis] = point[axis]
    plumb.apex[axis] = -up[axis]
  }
  plumb.camera = CameraAt.start
  plumb.reaches[0] = ANY_DISTANCE
  plumb.begin(1)
  plumbHits.reset(plumb)
  return castAtShape(plumbHits, plumb, shapes, id) !== 0 && plumbHits.triangles[0] === LID
}
