import { HoleField, type Mask, SPHERE_RADIUS } from '../mask/layout'
import { CLIP_W, CLIP_X, CLIP_Y, type Lens } from '../spatial/lens'
import { PLANE_SIZE } from '../spatial/tree-query'

/** The camera's frustum with its four sides narrowed to the holes, so that a search skips most of what is in view. */
export function findHoleFrustum(out: Float64Array, lens: Lens, { packed, aspect, sphere }: Mask): Float64Array {
  const { data, count, stride } = packed
  const { toClip, eye } = lens
  out.set(lens.frustum)
  if (sphere[SPHERE_RADIUS] > 0) return out
  // Left, right, bottom, top. Each keeps what has `sign × clip ≥ least × w`.
  for (let side = 0; side < 4; side++) {
    const row = side < 2 ? CLIP_X : CLIP_Y
    const sign = side % 2 === 0 ? 1 : -1
    let least = 1
    for (let at = 0; at < count * stride; at += stride) {
      const centre = row === CLIP_X ? 2 * data[at + HoleField.x] - 1 : 1 - 2 * data[at + HoleField.y]
      least = Math.min(least, sign * centre - (2 * data[at + HoleField.radius]) / (row === CLIP_X ? 1 : aspect))
    }
    if (least <= -1) continue
    const at = side * PLANE_SIZE
    for (let i = 0; i < PLANE_SIZE; i++) out[at + i] = sign * toClip[i * 4 + row] - least * toClip[i * 4 + CLIP_W]
    out[at + 3] -= out[at] * eye[0] + out[at + 1] * eye[1] + out[at + 2] * eye[2]
  }
  return out
}
