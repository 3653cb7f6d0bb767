// Decides what a gate lets a hole cut. `gate-shader.ts` has the same rule for the GPU.
//
// For foliage the wall plane leans back by 45°. Upright, it would slice the crowns overhead, and leave scraps of them
// in the upper half of the hole.
import { CUT_INTO, CUT_THROUGH, type HoleRule, UNTOUCHED } from '../../mask/cutter'
import { FOLIAGE_MARK, HoleField, type Mask } from '../../mask/layout'
import { dot } from '../../spatial/compass'
import type { EyeBounds } from '../../spatial/eye-bounds'

const normal = new Float64Array(3)

const isBeyond = (data: Float32Array, plane: number, point: Float64Array, slack: number) =>
  data[plane] * point[0] + data[plane + 1] * point[1] + data[plane + 2] * point[2] > data[plane + 3] - slack

export class GateRule implements HoleRule {
  constructor(private readonly mask: Mask) {}

  strengthAt(point: Float64Array, at: number, layers: number): number {
    const { data } = this.mask.packed
    const height = dot(this.mask.compass.up, point)
    if (height <= data[at + HoleField.keepBelow] || !isBeyond(data, at + HoleField.groundX, point, 0)) return 0
    const lean = layers & FOLIAGE_MARK ? height - data[at + HoleField.keepBelow] : 0
    if (isBeyond(data, at + HoleField.leftX, point, lean) && isBeyond(data, at + HoleField.rightX, point, lean))
      return 1
    return Math.max(
      height >= data[at + HoleField.ceiling] ? data[at + HoleField.ceilingStrength] : 0,
      height >= data[at + HoleField.formerCeiling] ? data[at + HoleField.formerCeilingStrength] : 0,
    )
  }

  /** Most of what lies in a hole's circle is floor or far wall, which its gate spares. */
  reachOf(bounds: EyeBounds, at: number, layers: number): number {
    const { data } = this.mask.packed
    const { up } = this.mask.compass
    const top = dot(up, bounds.middle) + bounds.spread(up)
    const bottom = top - 2 * bounds.spread(up)
    if (top < data[at + HoleField.keepBelow]) return UNTOUCHED
    if (layers & FOLIAGE_MARK) return CUT_INTO

    for (let axis = 0; axis < 3; axis++) normal[axis] = data[at + HoleField.normalX + axis]
    const ahead = dot(normal, bounds.middle) - data[at + HoleField.planeOffset]
    const depth = bounds.spread(normal)
    const ceiling = data[at + HoleField.ceilingStrength] > 0 ? data[at + HoleField.ceiling] : Infinity
    const former = data[at + HoleField.formerCeilingStrength] > 0 ? data[at + HoleField.formerCeiling] : Infinity
    if (ahead < -depth && top < ceiling && top < former) return UNTOUCHED
    const isAboveCeiling = bottom > ceiling && data[at + HoleField.ceilingStrength] === 1
    const isAllCut = bottom >= data[at + HoleField.keepBelow] && (ahead > depth || isAboveCeiling)
    return isAllCut && !data[at + HoleField.isBent] ? CUT_THROUGH : CUT_INTO
  }
}
