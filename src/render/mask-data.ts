import { rule, isListOf, isFiniteNumber } from '../input/rules'
import { HoleTexture } from '../mask/hole-texture'
import { SPHERE_FARTHEST, SPHERE_RADIUS, SPHERE_SIZE } from '../mask/layout'
import { DEFAULT_RAGGED, type MaskLook, type WholeLook } from '../mask/look'
import { createMaskUniforms } from '../mask/uniforms'
import { dot } from '../spatial/compass'
import type { Clock } from '../world/clock'
import type { View } from '../world/view'

/** The `vec4` uniforms that `OCCLUSION_GLSL` declares. Upload them as they are: their meaning is private. */
export type MaskUniforms = Record<string, Float32Array>

export const VIEWPORT = rule(
  'x, y, width and height in pixels, the last two above 0',
  (value) => isListOf(value, 4, isFiniteNumber) && value[2] > 0 && value[3] > 0,
)

/** Steps by the golden ratio, so that any run of frames covers the thresholds evenly. */
const TEMPORAL_STEP = 0.6180339887498949
/** Not every driver accepts Infinity in a uniform. */
const FARTHEST = 1e30

/** What the mask's shader code reads for one camera, as plain arrays. */
export class MaskData {
  readonly texture = new HoleTexture()
  readonly uniforms = createMaskUniforms()
  private sorted = new Float32Array(0)
  private sortedLength = 0
  private sortedAspect = 0

  /** Returns whether the texture changed. */
  update(view: View, look: Required<MaskLook> & Partial<WholeLook>, clock: Clock): boolean {
    const changed = this.sortHoles(view)
    const { occlusionTiles, occlusionUp, occlusionSphere, occlusionDither, occlusionGlowColor } = this.uniforms
    occlusionTiles[0] = this.texture.columns
    occlusionTiles[1] = this.texture.rows
    occlusionTiles[2] = view.aspect
    occlusionTiles[3] = this.texture.screenTexel + 1
    occlusionUp.set(view.compass.up)
    this.updateDirections(view)
    for (let i = 0; i < SPHERE_SIZE; i++) occlusionSphere[i] = view.usable ? view.sphere[i] : 0
    occlusionSphere[SPHERE_FARTHEST] = Math.min(occlusionSphere[SPHERE_FARTHEST], FARTHEST)
    occlusionDither[0] = look.pattern === 'noise' ? 1 : 0
    occlusionDither[1] = look.temporal ? (clock.frame * TEMPORAL_STEP) % 1 : 0
    for (let i = 0; i < 3; i++) occlusionGlowColor[i] = look.glow?.[i] ?? 0
    occlusionGlowColor[3] = look.glow ? 0 : 1
    const { occlusionCapColor } = this.uniforms
    for (let i = 0; i < 3; i++) occlusionCapColor[i] = look.capColor?.[i] ?? 0
    occlusionCapColor[3] = look.caps === false ? -1 : look.capColor ? 1 : 0
    this.updateRagged(look, clock)
    return changed
  }

  cutsNothing(): boolean {
    return this.texture.usedRows === 0 && this.uniforms.occlusionSphere[SPHERE_RADIUS] === 0
  }

  /** Whether the shader that `BASIC_ONLY` gives can draw this frame with a dithered rim. */
  isBasic(): boolean {
    const { occlusionSphere, occlusionRagged, occlusionDither, occlusionGlowColor } = this.uniforms
    const isZero = (value: number) => value === 0
    const isPlainRim =
      occlusionRagged[0] === 0 &&
      occlusionDither.every(isZero) &&
      occlusionGlowColor[0] + occlusionGlowColor[1] + occlusionGlowColor[2] === 0
    return isPlainRim && occlusionSphere[SPHERE_RADIUS] === 0 && this.texture.cutsAllLayers
  }

  private updateDirections({ compass, lens }: View): void {
    const { occlusionEast, occlusionForward } = this.uniforms
    const parallel = lens.isPerspective ? 0 : -1
    occlusionEast.set(compass.east)
    occlusionForward[0] = parallel * dot(lens.backward, compass.east)
    occlusionForward[1] = parallel * dot(lens.backward, compass.north)
    occlusionForward[2] = parallel * dot(lens.backward, compass.up)
    occlusionForward[3] = 1 + parallel
  }

  private updateRagged({ ragged }: Required<MaskLook>, { time }: Clock): void {
    const { occlusionRagged } = this.uniforms
    const scale = ragged?.scale ?? DEFAULT_RAGGED.scale
    const speed = ragged?.speed ?? DEFAULT_RAGGED.speed
    occlusionRagged[0] = ragged ? (ragged.strength ?? DEFAULT_RAGGED.strength) : 0
    occlusionRagged[1] = scale
    // Wrapped here in double precision, so that the noise still pans smoothly after hours.
    occlusionRagged[2] = (speed[0] * scale * time) % 1
    occlusionRagged[3] = (speed[1] * scale * time) % 1
  }

  private sortHoles(view: View): boolean {
    const { data, count, stride } = view.packed
    const length = count * stride
    let isSame = length === this.sortedLength && view.aspect === this.sortedAspect
    isSame &&= this.texture.holdsBlocksOf(view)
    if (this.sorted.length < length) this.sorted = new Float32Array(data.length)
    for (let i = 0; i < length; i++) {
      if (this.sorted[i] !== data[i]) isSame = false
      this.sorted[i] = data[i]
    }
    if (isSame) return false
    this.sortedLength = length
    this.sortedAspect = view.aspect
    this.texture.fill(view)
    return true
  }
}
