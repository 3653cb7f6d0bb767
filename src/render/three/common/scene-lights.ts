// Sums up a scene's lights for the caps that a room paints, in the form that `mask/paint-light.ts` describes.
import {
  type AmbientLight,
  Color,
  type HemisphereLight,
  type Light,
  type LightProbe,
  type Object3D,
  type Scene,
  type SpotLight,
  Vector3,
} from 'three'
import { MOST_LAMPS } from '../../../mask/paint-light'
import { rootOf } from './render-hooks'

/** What an environment map of intensity 1 is taken to give, since only the GPU can read one. */
const ENVIRONMENT_LIGHT = 0.8

type AnyLight = Partial<AmbientLight & HemisphereLight & Omit<LightProbe, 'type'>> &
  Partial<Omit<SpotLight, 'type'>> &
  Light

const place = /* @__PURE__ */ new Vector3()
const aim = /* @__PURE__ */ new Vector3()
const color = /* @__PURE__ */ new Color()

export class SceneLights {
  private readonly up: Vector3
  private readonly focus = new Vector3()
  private readonly general = new Color()
  private count = 0
  /** The lamps that give the most light at the focus, the strongest first, and how much. One more is kept than is used. */
  private readonly lamps: AnyLight[] = []
  private readonly strengths = new Float64Array(MOST_LAMPS + 1)
  private readonly visit = (object: Object3D) => {
    if ('isLight' in object) this.add(object as AnyLight)
  }

  constructor(
    private readonly scene: Object3D,
    up: ArrayLike<number>,
  ) {
    this.up = new Vector3().fromArray(up)
  }

  /** `focus` is the place whose lamps matter most. */
  write(out: Float32Array, eye: Float64Array, focus: Float64Array): void {
    const { general, lamps, strengths } = this
    const root = rootOf(this.scene) as Partial<Scene> & Object3D
    this.focus.fromArray(focus)
    general.setScalar(0)
    strengths.fill(0)
    this.count = 0
    root.traverseVisible(this.visit)
    general.multiplyScalar(1 / Math.PI)
    if (root.environment) general.addScalar(ENVIRONMENT_LIGHT * (root.environmentIntensity ?? 1))
    // A scene with no light at all has its light in its materials.
    else if (this.count === 0) general.setScalar(1)
    general.toArray(out)
    let used = 0
    for (; used < MOST_LAMPS && strengths[used] > 0; used++) {
      const lamp = lamps[used]
      const at = 4 + 8 * used
      place.setFromMatrixPosition(lamp.matrixWorld).sub(aim.fromArray(eye)).toArray(out, at)
      out[at + 3] = lamp.distance!
      // A lamp fades out as the next one is about to take its place.
      const share = (1 - strengths[MOST_LAMPS] / strengths[used]) * this.coneAtFocus(lamp)
      color
        .copy(lamp.color)
        .multiplyScalar((share * lamp.intensity) / Math.PI)
        .toArray(out, at + 4)
      out[at + 7] = lamp.decay!
    }
    out[3] = used
  }

  private add(light: AnyLight): void {
    const { up } = this
    this.count++
    // three does that only when it renders, which is after this.
    light.updateWorldMatrix(true, false)
    light.target?.updateWorldMatrix(true, false)
    if (light.decay !== undefined) return this.addLamp(light)
    place.setFromMatrixPosition(light.matrixWorld)
    if (light.target) place.sub(aim.setFromMatrixPosition(light.target.matrixWorld))
    const rise = place.normalize().dot(up)
    if (light.sh) color.setFromVector3(light.sh.getIrradianceAt(up, aim))
    else if (light.groundColor) color.lerpColors(light.groundColor, light.color, 0.5 + rise / 2)
    else color.copy(light.color).multiplyScalar(light.isAmbientLight ? 1 : light.target ? Math.max(0, rise) : 0)
    this.general.add(color.multiplyScalar(light.intensity))
  }

  private addLamp(lamp: AnyLight): void {
    const { lamps, strengths } = this
    const { r, g, b } = lamp.color
    const distance = place.setFromMatrixPosition(lamp.matrixWorld).distanceTo(this.focus)
    const strength = (lamp.intensity * (r + g + b) * this.coneAtFocus(lamp)) / Math.max(distance, 1e-6) ** 2
    let rank = strengths.length
    for (; rank > 0 && strengths[rank - 1] < strength; rank--) {
      if (rank === strengths.length) continue
      strengths[rank] = strengths[rank - 1]
      lamps[rank] = lamps[rank - 1]
    }
    if (rank === strengths.length) return
    strengths[rank] = strength
    lamps[rank] = lamp
  }

  /** A spot light counts as a lamp that shines to all sides, as far as its cone holds the focus. */
  private coneAtFocus({ target, matrixWorld, angle }: AnyLight): number {
    if (!target) return 1
    place.setFromMatrixPosition(matrixWorld)
    aim.setFromMatrixPosition(target.matrixWorld).sub(place)
    return Math.max(0, 1 - aim.angleTo(place.subVectors(this.focus, place)) / angle!)
  }
}
