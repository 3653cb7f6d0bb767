// The opacity rule for the CPU. `opacity-shader.ts` has the same rule for the GPU, and a browser test compares them.
import { CLIP_W, CLIP_X, CLIP_Y, clipCoordinate } from '../spatial/lens'
import { Shade } from './cutter'
import {
  HOLE_CUTTER,
  HoleField,
  type Mask,
  SPHERE_FARTHEST,
  SPHERE_NEAREST,
  SPHERE_RADIUS,
  SPHERE_SOFTNESS,
} from './layout'

function ramp(distance: number, radius: number, softness: number): number {
  if (distance >= radius) return 1
  const core = radius * (1 - softness)
  return distance <= core ? 0 : (distance - core) / (radius - core)
}

function sphereOpacity(sphere: Float64Array, point: Float64Array): number {
  const distance = Math.sqrt(point[0] * point[0] + point[1] * point[1] + point[2] * point[2])
  if (distance < sphere[SPHERE_NEAREST] || distance > sphere[SPHERE_FARTHEST]) return 1
  return ramp(distance, sphere[SPHERE_RADIUS], sphere[SPHERE_SOFTNESS])
}

/** Writes the opacity of an eye-relative point to `out[0]`. Returning a floating-point number would allocate. */
export function findOpacity(out: Float64Array, mask: Mask, point: Float64Array, layers: number): void {
  const { toClip } = mask.lens
  const w = clipCoordinate(toClip, CLIP_W, point)
  const x = 0.5 + clipCoordinate(toClip, CLIP_X, point) / w / 2
  const y = 0.5 - clipCoordinate(toClip, CLIP_Y, point) / w / 2
  const { data, count, stride } = mask.packed
  let opacity = sphereOpacity(mask.sphere, point)
  // A point behind the eye is nowhere on the screen, so no hole can reach it.
  for (let at = 0; w > 0 && at < count * stride; at += stride) {
    if (!(data[at + HoleField.layers] & layers)) continue
    const dx = x - data[at + HoleField.x]
    const dy = (y - data[at + HoleField.y]) * mask.aspect
    const rim = ramp(Math.sqrt(dx * dx + dy * dy), data[at + HoleField.radius], data[at + HoleField.softness])
    if (rim === 1) continue
    const cut = (1 - data[at + HoleField.minOpacity]) * (1 - rim)
    const strength = mask.cutters[data[at + HOLE_CUTTER]]!.inHole!.strengthAt(point, at, layers)
    opacity = Math.min(opacity, 1 - cut * strength)
  }
  for (const cutter of mask.cutters) opacity = Math.min(opacity, 1 - (cutter?.onScreen?.strengthAt(point, layers) ?? 0))
  out[0] = opacity
}

const shade = new Shade()

/** How a point, given relative to the eye, is shaded. The same object is returned each time. */
export function findShade({ cutters }: Mask, point: Float64Array, isSurface: boolean): Shade {
  shade.darkness = shade.exposure = shade.floorRadius = 0
  shade.isHidden = shade.isFloor = false
  for (let cut = 0; cut < cutters.length; cut++) cutters[cut]?.onScreen?.findShade(shade, point, isSurface)
  return shade
}
