import { TO_MAX } from './bounds'
import { AXES_SIZE, type Shapes } from './shapes'

/** Writes the least and the greatest that a shape's own box reaches along a direction, in double precision. */
export function measureSpan(out: Float64Array, shapes: Shapes, id: number, direction: Float64Array): Float64Array {
  const { axes, origins } = shapes
  const local = shapes.meshOf(id)?.bounds
  out[0] = out[1] =
    origins[id * 3] * direction[0] + origins[id * 3 + 1] * direction[1] + origins[id * 3 + 2] * direction[2]
  for (let axis = 0, at = id * AXES_SIZE; axis < 3; axis++, at += 3) {
    const factor = axes[at] * direction[0] + axes[at + 1] * direction[1] + axes[at + 2] * direction[2]
    const one = factor * (local ? local[axis] : -0.5)
    const other = factor * (local ? local[axis + TO_MAX] : 0.5)
    out[0] += Math.min(one, other)
    out[1] += Math.max(one, other)
  }
  return out
}
