// The opacity rule. `opacity-glsl.ts` is its twin, and a browser test holds the two together.
import { dot } from '../spatial/compass'
import {
  HoleField,
  type Mask,
  SEEN_NUMBER,
  SPHERE_FARTHEST,
  SPHERE_NEAREST,
  SPHERE_RADIUS,
  SPHERE_SOFTNESS,
} from './layout'
import { seenCut } from './seen-cut'

function ramp(distance: number, radius: number, softness: number): number {
  if (distance >= radius) return 1
  const core = radius * (1 - softness)
  return distance <= core ? 0 : (distance - core) / (radius - core)
}

const isBeyond = (data: Float32Array, plane: number, point: Float64Array) =>
  data[plane] * point[0] + data[plane + 1] * point[1] + data[plane + 2] * point[2] > data[plane + 3]

/** How strongly the hole that starts at `at` may cut a point: 0 not at all, 1 fully. */
function gate(data: Float32Array, at: number, point: Float64Array, height: number): number {
  if (height <= data[at + HoleField.keepBelow] || !isBeyond(data, at + HoleField.groundX, point)) return 0
  if (isBeyond(data, at + HoleField.leftX, point) && isBeyond(data, at + HoleField.rightX, point)) return 1
  return Math.max(
    height >= data[at + HoleField.ceiling] ? data[at + HoleField.ceilingStrength] : 0,
    height >= data[at + HoleField.formerCeiling] ? data[at + HoleField.formerCeilingStrength] : 0,
  )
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
  const height = dot(mask.compass.up, point)
  let opacity = sphereOpacity(mask.sphere, point)
  for (let at = 0; at < count * stride; at += stride) {
    if (!(data[at + HoleField.layers] & layers)) continue
    const dx = x - data[at + HoleField.x]
    const dy = (y - data[at + HoleField.y]) * mask.aspect
    const rim = ramp(Math.sqrt(dx * dx + dy * dy), data[at + HoleField.radius], data[at + HoleField.softness])
    if (rim === 1) continue
    const cut = (1 - data[at + HoleField.minOpacity]) * (1 - rim)
    const seen = data[at + SEEN_NUMBER]
    const strength = seen > 0 ? seenCut(mask, mask.seenVolumes[seen - 1], point) : gate(data, at, point, height)
    opacity = Math.min(opacity, 1 - cut * strength)
  }
  return opacity
}
