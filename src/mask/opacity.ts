// The opacity rule. `opacity-shader.ts` is its twin, and a browser test holds the two together.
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

/** The opacity of a point, given relative to the eye, that is seen at `x`, `y` of the viewport. */
export function maskOpacity(mask: Mask, x: number, y: number, point: Float64Array, layers: number): number {
  if (layers === 0) return 1
  const { data, count, stride } = mask.packed
  let opacity = sphereOpacity(mask.sphere, point)
  for (let at = 0; at < count * stride; at += stride) {
    if (!(data[at + HoleField.layers] & layers)) continue
    const dx = x - data[at + HoleField.x]
    const dy = (y - data[at + HoleField.y]) * mask.aspect
    const rim = ramp(Math.sqrt(dx * dx + dy * dy), data[at + HoleField.radius], data[at + HoleField.softness])
    if (rim === 1) continue
    const cut = (1 - data[at + HoleField.minOpacity]) * (1 - rim)
    const strength = mask.cutters[data[at + HOLE_CUTTER]]!.inHole!.strengthAt(point, at)
    opacity = Math.min(opacity, 1 - cut * strength)
  }
  for (const cutter of mask.cutters) opacity = Math.min(opacity, 1 - (cutter?.onScreen?.strengthAt(point, layers) ?? 0))
  return opacity
}

/** Whether something that a cut paints hides a point, given relative to the eye. */
export const isCovered = ({ cutters }: Mask, point: Float64Array) =>
  cutters.some((cutter) => cutter?.onScreen?.covers(point))
