import { CUT_INTO, CUT_THROUGH, type HoleRule, UNTOUCHED } from '../../mask/cutter'
import { HOLE_SPACE, type Mask } from '../../mask/layout'
import { dot } from '../../spatial/compass'
import type { EyeBounds } from '../../spatial/eye-bounds'
import { seenCut } from './seen-cut'
import { HEADER_TEXELS, SeenField, type SeenVolume } from './seen-volume'

export class SeenRule implements HoleRule {
  /** `volumes` are those of the packed holes, in their order. */
  constructor(
    private readonly mask: Mask,
    private readonly volumes: readonly SeenVolume[],
  ) {}

  strengthAt(point: Float64Array, at: number): number {
    return seenCut(this.mask, this.volumeOf(at), point)
  }

  reachOf(bounds: EyeBounds, at: number): number {
    const { lens, compass } = this.mask
    const { header } = this.volumeOf(at)
    const top = dot(compass.up, bounds.middle) + bounds.spread(compass.up)
    const bottom = top - 2 * bounds.spread(compass.up)
    // From below, anything may be cut.
    if (lens.isPerspective ? top >= 0 : dot(lens.backward, compass.up) <= 0) return CUT_INTO
    // A view ray that runs downward is cut nowhere under the space and the body, and all alike over them.
    const lowest = Math.min(header[SeenField.bottom], header[SeenField.feetZ])
    const head = header[SeenField.feetZ] + header[SeenField.bodyHeight] + header[SeenField.bodyRadius]
    const highest = Math.max(header[SeenField.top], head)
    if (header[SeenField.eyeZ] + top * header[SeenField.cellsPerUnit] < lowest + 0.01) return UNTOUCHED
    return header[SeenField.eyeZ] + bottom * header[SeenField.cellsPerUnit] <= highest ? CUT_INTO : CUT_THROUGH
  }

  writeTexel(texels: Float32Array, to: number, at: number, firstTexel: number): void {
    const { volumes } = this
    const space = this.mask.packed.data[at + HOLE_SPACE]
    texels[to] = firstTexel + space * HEADER_TEXELS
    texels[to + 1] = firstTexel + volumes.length * HEADER_TEXELS
    for (let before = 0; before < space; before++) texels[to + 1] += volumes[before].count
  }

  private volumeOf(at: number): SeenVolume {
    return this.volumes[this.mask.packed.data[at + HOLE_SPACE]]
  }
}
