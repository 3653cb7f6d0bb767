import { MathUtils, PerspectiveCamera, Spherical, Vector3 } from 'three'
import { fieldOfViewFor, LONGEST_LAG } from '../common/framing'

/** Degrees. */
const FIELD_OF_VIEW = 36
/** Per second. */
const FOLLOW_RATE = 2.5

/** Orbits a focus that trails a little behind the hero. */
export class FollowCamera extends PerspectiveCamera {
  readonly orbit = new Spherical(28, MathUtils.degToRad(48), MathUtils.degToRad(24))
  readonly aim = new Vector3()
  /** 0 holds the camera still. */
  followRate = FOLLOW_RATE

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
    this.lookAt(this.aim.x, this.aim.y + 2.4, this.aim.z)
    this.aspect = aspect
    this.fov = fieldOfViewFor(FIELD_OF_VIEW, aspect)
    this.updateProjectionMatrix()
  }

  /** By a drag, in CSS pixels. */
  turn(dx: number, dy: number): void {
    this.orbit.theta -= dx * 0.005
    this.orbit.phi = MathUtils.clamp(this.orbit.phi - dy * 0.004, 0.03, 1.3)
  }

  dolly(factor: number): void {
    this.orbit.radius = MathUtils.clamp(this.orbit.radius * factor, 6, 120)
  }
}
