import { MathUtils, type Object3D, Vector3 } from 'three'
import { Figure } from '../figure'
import { groundHeight } from './hillside'
import { DEPTH } from './house'

/** His beat is a long, thin ring behind the house. */
const [MIDDLE_Z, HALF_LENGTH, HALF_WIDTH] = [-DEPTH / 2 - 1.7, 9.5, 0.4]
/** Radians round it in a second. */
const PACE = 0.2
/** He waits while anyone ahead of him is this near. */
const COURTESY = 1.5
/** Per second. */
const HALTING_RATE = 10

/** Someone whom the house hides for most of his beat. */
export class Sentry extends Figure {
  private angle = -0.3
  private walked = 0
  /** From 0, standing, to 1. */
  private stride = 1

  constructor() {
    super({ tunic: 0xb04ad0, hair: 0x2a2020, hat: 0x8a867e })
    this.update(0)
  }

  /** `scale` is the level's. */
  update(dt: number, scale = 1, others: Object3D[] = []): void {
    const facing = this.getWorldDirection(new Vector3())
    const isBlocked = others.some(({ position }) => {
      const toOther = position.clone().sub(this.position)
      return toOther.length() < COURTESY && toOther.dot(facing) > 0
    })
    this.stride = MathUtils.damp(this.stride, +!isBlocked, HALTING_RATE, dt)
    const turn = PACE * this.stride * dt
    this.angle += turn
    const [sin, cos] = [Math.sin(this.angle), Math.cos(this.angle)]
    const [x, z] = [HALF_LENGTH * sin, MIDDLE_Z + HALF_WIDTH * cos]
    this.walked += turn * Math.hypot(HALF_LENGTH * cos, HALF_WIDTH * sin)
    this.position.set(x, groundHeight(x, z), z).multiplyScalar(scale)
    this.scale.setScalar(scale)
    this.rotation.y = Math.atan2(HALF_LENGTH * cos, -HALF_WIDTH * sin)
    this.swingLimbs(this.walked, this.stride * Math.abs(cos))
  }
}
