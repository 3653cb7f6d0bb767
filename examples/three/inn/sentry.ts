import { Figure } from '../figure'
import { groundHeight } from './hillside'
import { DEPTH } from './house'

/** His beat is a long, thin ring behind the house. */
const [MIDDLE_Z, HALF_LENGTH, HALF_WIDTH] = [-DEPTH / 2 - 1.7, 9.5, 0.4]
/** Radians round it in a second. */
const PACE = 0.2

/** Someone whom the house hides for most of his beat. */
export class Sentry extends Figure {
  private angle = -0.3
  private walked = 0

  constructor() {
    super({ tunic: 0xb04ad0, hair: 0x2a2020, hat: 0x8a867e })
    this.update(0)
  }

  /** `scale` is the level's. */
  update(dt: number, scale = 1): void {
    this.angle += PACE * dt
    const [sin, cos] = [Math.sin(this.angle), Math.cos(this.angle)]
    const [x, z] = [HALF_LENGTH * sin, MIDDLE_Z + HALF_WIDTH * cos]
    this.walked += PACE * dt * Math.hypot(HALF_LENGTH * cos, HALF_WIDTH * sin)
    this.position.set(x, groundHeight(x, z), z).multiplyScalar(scale)
    this.scale.setScalar(scale)
    this.rotation.y = Math.atan2(HALF_LENGTH * cos, -HALF_WIDTH * sin)
    this.swingLimbs(this.walked, Math.abs(cos))
  }
}
