import { type Box3, MathUtils, PerspectiveCamera, Spherical, Vector3 } from 'three'
import { fieldOfViewFor, LONGEST_LAG } from '../common/framing'

/** Degrees. */
const FIELD_OF_VIEW = 36
const USUAL_DISTANCE = 28
/** Per second. */
const FOLLOW_RATE = 2.5
/** The view is centred this far above his feet, to take in the house, or by this share of a short distance. */
const [LOOK_HEIGHT, LOOK_HEIGHT_SHARE] = [1.6, 0.12]
/** More than the near plane needs. */
const ABOVE_GROUND = 2

/** Orbits a focus that trails a little behind the hero. */
export class FollowCamera extends PerspectiveCamera {
  readonly orbit = new Spherical(USUAL_DISTANCE, MathUtils.degToRad(48), MathUtils.degToRad(24))
  readonly aim = new Vector3()
  /** 0 holds the camera still. */
  followRate = FOLLOW_RATE
  /** The height of the land, which the camera stays above. */
  groundAt: (x: number, z: number) => number = () => -Infinity

  constructor() {
    super(FIELD_OF_VIEW, 1, 1, 400)
  }

  follow(feet: Vector3, aspect: number, dt: number): void {
    if (this.followRate > 0) {
      const lag = this.aim
        .clone()
        .sub(feet)
        .multiplyScalar(Math.exp(-this.followRate * dt))
      this.aim.addVectors(feet, lag.clampLength(0, LONGEST_LAG * this.orbit.radius))
    }
    this.position.setFromSpherical(this.orbit).add(this.aim)
    this.position.y = Math.max(this.position.y, this.groundAt(this.position.x, this.position.z) + ABOVE_GROUND)
    this.lookAt(this.aim.x, this.aim.y + Math.min(LOOK_HEIGHT, LOOK_HEIGHT_SHARE * this.orbit.radius), this.aim.z)
    this.aspect = aspect
    this.fov = fieldOfViewFor(FIELD_OF_VIEW, aspect)
    this.updateProjectionMatrix()
  }

  /** By a drag, in CSS pixels. */
  turn(dx: number, dy: number): void {
    this.orbit.theta -= dx * 0.005
    this.orbit.phi = MathUtils.clamp(this.orbit.phi - dy * 0.004, 0.03, 1.3)
  }

  /** Comes closer for a level as small as a flat. */
  takeIn(floors: Box3): void {
    this.orbit.radius = MathUtils.clamp(2 * floors.getSize(new Vector3()).length(), USUAL_DISTANCE / 2, USUAL_DISTANCE)
  }

  dolly(factor: number): void {
    this.orbit.radius = MathUtils.clamp(this.orbit.radius * factor, 6, 120)
  }
}
