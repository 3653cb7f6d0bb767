import { CUT_AWAY, CUT_INTO, UNTOUCHED } from '../mask/cutter'
import type { HoleTexture } from '../mask/hole-texture'
import { HOLE_CUTTER, HoleField, type Mask, SPHERE_RADIUS } from '../mask/layout'
import type { EyeBounds } from '../spatial/eye-bounds'

/** Left, top, right and bottom, from 0 to 1 across the viewport. */
const rectangle = new Float64Array(4)

/** The most that the mask may do to an occluder: from `UNTOUCHED` to `CUT_AWAY`. */
export function findCut(bounds: EyeBounds, mask: Mask, holes: HoleTexture, layers: number): number {
  const { cutters, aspect, sphere } = mask
  let cut = UNTOUCHED
  for (let i = 0; i < cutters.length; i++)
    cut = Math.max(cut, cutters[i]?.onScreen?.reachOf(bounds, layers) ?? UNTOUCHED)
  if (layers === 0 || cut === CUT_AWAY) return cut
  if (sphere[SPHERE_RADIUS] > 0 && bounds.distance() < sphere[SPHERE_RADIUS]) return CUT_INTO
  if (holes.rows === 0) return cut
  bounds.project(rectangle, mask.lens)
  if (!holes.touches(rectangle)) return cut

  const { data, count, stride } = mask.packed
  for (let at = 0; at < count * stride && cut !== CUT_INTO; at += stride) {
    const x = data[at + HoleField.x]
    const y = data[at + HoleField.y]
    const dx = Math.max(0, rectangle[0] - x, x - rectangle[2])
    const dy = Math.max(0, rectangle[1] - y, y - rectangle[3]) * aspect
    if (dx * dx + dy * dy > data[at + HoleField.radius] ** 2 || !(data[at + HoleField.layers] & layers)) continue
    cut = Math.max(cut, cutters[data[at + HOLE_CUTTER]]!.inHole!.reachOf(bounds, at, layers))
  }
  return cut
}
