import { MAX_X, MAX_Y, MAX_Z, MIN_X, MIN_Y, MIN_Z } from './bounds'
import type { Hits, Rays } from './rays'

/**
 * Casts rays at the faces of an axis-aligned box, given relative to the rays' centre. A ray that starts inside hits the
 * face it leaves by. Returns the rays whose hit came nearer, as bits.
 */
export function castAtBox(hits: Hits, rays: Rays, box: Float64Array): number {
  const { offsets, start, count } = rays
  const inverses = rays.inverseDirections()
  const { distances, normals } = hits
  let nearer = 0
  for (let ray = 0, at = 0; ray < count; ray++, at += 3) {
    const perX = inverses[at]
    const perY = inverses[at + 1]
    const perZ = inverses[at + 2]
    const inX = (box[perX > 0 ? MIN_X : MAX_X] - offsets[at]) * perX
    const inY = (box[perY > 0 ? MIN_Y : MAX_Y] - offsets[at + 1]) * perY
    const inZ = (box[perZ > 0 ? MIN_Z : MAX_Z] - offsets[at + 2]) * perZ
    let enter = inX > inZ ? inX : inZ
    if (inY > enter) enter = inY
    if (enter >= distances[ray]) continue

    const outX = (box[perX > 0 ? MAX_X : MIN_X] - offsets[at]) * perX
    const outY = (box[perY > 0 ? MAX_Y : MIN_Y] - offsets[at + 1]) * perY
    const outZ = (box[perZ > 0 ? MAX_Z : MIN_Z] - offsets[at + 2]) * perZ
    let leave = outX < outZ ? outX : outZ
    if (outY < leave) leave = outY
    if (enter > leave || leave <= start) continue

    const entering = enter > start
    if (!entering && leave >= distances[ray]) continue
    const axis = entering ? (enter === inX ? 0 : enter === inY ? 1 : 2) : leave === outX ? 0 : leave === outY ? 1 : 2
    distances[ray] = entering ? enter : leave
    normals[at] = normals[at + 1] = normals[at + 2] = 0
    normals[at + axis] = inverses[at + axis] > 0 === entering ? -1 : 1
    nearer |= 1 << ray
  }
  return nearer
}
