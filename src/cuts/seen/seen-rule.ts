import { CUT_INTO, CUT_THROUGH, type HoleRule, UNTOUCHED } from '../../mask/cutter'
import { HOLE_SPACE, type Mask } from '../../mask/layout'
import { dot } from '../../spatial/compass'
import type { EyeBounds } from '../../spatial/eye-bounds'
import { GateRule } from '../front/gate-rule'
import { seenStrength } from './seen-cut'
import { HEADER_TEXELS, SeenField, type SeenVolume } from './seen-volume'

export class SeenRule implements HoleRule {
  /** The first `count` volumes belong to the packed holes, in their order. */
  readonly volumes: SeenVolume[] = []
  count = 0
  private readonly gate: GateRule

  constructor(private readonly mask: Mask) {
    this.gate = new GateRule(mask)
  }

  strengthAt(point: Float64Array, at: number, layers: number): number {
    const volume = this.volumeOf(at)
    const share = volume.header[SeenField.share]
    return share * seenStrength(this.mask, volume, point) + (1 - share) * this.gate.strengthAt(point, at, layers)
  }

  reachOf(bounds: EyeBounds, at: number, layers: number): number {
    const reach = this.reachOfSpace(bounds, at)
    return this.volumeOf(at).header[SeenField.share] < 1
      ? Math.max(reach, this.gate.reachOf(bounds, at, layers))
      : reach
  }

  private reachOfSpace(bounds: EyeBounds, at: number): number {
    const { lens } = this.mask
    const { header, axes } = this.volumeOf(at)
    const up = axes[2]
    const top = dot(up, bounds.middle) + bounds.spread(up)
    const bottom = top - 2 * bounds.spread(up)
    // From below, anything may be cut.
    if (lens.isPerspective ? top >= 0 : dot(lens.backward, up) <= 0) return CUT_INTO
    // A downward view ray is never cut under the space and the body, and is cut equally at all heights over them.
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
    texels[to + 1] = firstTexel + this.count * HEADER_TEXELS
    for (let before = 0; before < space; before++) texels[to + 1] += volumes[before].cells.count
  }

  private volumeOf(at: number): SeenVolume {
    return this.volumes[this.mask.packed.data[at + HOLE_SPACE]]
  }
}
