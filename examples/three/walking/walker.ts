import { MathUtils, Vector3 } from 'three'
import { PERSONAL_SPACE, stepOutOf } from '../../common/make-way'
import { Figure } from '../figure'
import type { Floors, Place } from './floors'

/** Units a second. */
const SPEED = 3.8
/** Per second. */
const [TURN_RATE, CLIMB_RATE] = [12, 22]

/** A character that walks on a navigation mesh, so it cannot enter a solid or step off a ledge. */
export class Walker extends Figure {
  floors!: Floors
  place!: Place
  /** The corners still ahead of him. */
  way: Vector3[] = []
  /** From 0, standing, to 1. */
  stride = 0
  private walked = 0

  get spot(): [x: number, z: number] {
    return [this.place.point.x, this.place.point.z]
  }

  standAt(floors: Floors, place: Place): void {
    Object.assign(this, { floors, place, way: [] })
    this.position.copy(floors.footing(place))
  }

  /** Returns whether there is a way. */
  walkTo(goal: Place): boolean {
    const way = this.floors.findWay(this.place, goal)
    this.way = way ?? []
    return way !== undefined
  }

  /** `steering` is the x and z of a way to go, which replaces any goal. He goes round `obstacle`. */
  update([x, z]: [number, number], dt: number, obstacle?: Figure): void {
    if (x !== 0 || z !== 0) this.way = []
    const before = this.place.point
    if (this.way.length > 0) this.followWay(SPEED * dt)
    else if (x !== 0 || z !== 0) this.stepBy(new Vector3(x, 0, z).multiplyScalar(SPEED * dt))
    if (obstacle && this.position.distanceTo(obstacle.position) < 2 * PERSONAL_SPACE) this.goRound(obstacle, before)

    const moved = this.place.point.clone().sub(before).setY(0)
    const isMoving = moved.length() > 1e-4
    const feet = this.floors.footing(this.place)
    this.position.set(feet.x, MathUtils.damp(this.position.y, feet.y, CLIMB_RATE, dt), feet.z)
    if (isMoving) {
      const turn = Math.atan2(moved.x, moved.z) - this.rotation.y
      this.rotation.y += MathUtils.damp(0, Math.atan2(Math.sin(turn), Math.cos(turn)), TURN_RATE, dt)
    }
    this.walked += moved.length()
    this.stride = MathUtils.damp(this.stride, +isMoving, TURN_RATE, dt)
    this.swingLimbs(this.walked, this.stride)
  }

  /** Against a wall a step slides and falls short, so it takes a few. */
  keepClearOf({ position }: Figure): void {
    for (let tries = 0; tries < 4; tries++) {
      const [x, z] = stepOutOf(this.spot, [position.x, position.z])
      if (x !== 0 || z !== 0) this.stepBy(new Vector3(x, 0, z))
    }
  }

  /** A step straight at someone would only be undone, so what is lost of it is made up sideways. */
  private goRound(other: Figure, before: Vector3): void {
    const wanted = this.place.point
    this.keepClearOf(other)
    const lost = this.place.point.clone().sub(wanted).setY(0)
    if (lost.lengthSq() === 0) return
    const sideways = new Vector3(lost.z, 0, -lost.x)
    this.stepBy(sideways.dot(wanted.clone().sub(before)) < 0 ? sideways.negate() : sideways)
    // He cannot reach a corner that the other is standing on.
    if (this.way[0]?.distanceTo(other.position) < PERSONAL_SPACE) this.way.shift()
  }

  private followWay(distance: number): void {
    while (distance > 0 && this.way.length > 0) {
      const toCorner = this.way[0].clone().sub(this.place.point).setY(0)
      const length = toCorner.length()
      if (length <= distance) this.way.shift()
      this.stepBy(toCorner.clampLength(0, distance))
      distance -= length
    }
  }

  stepBy(step: Vector3): void {
    this.place = this.floors.step(this.place, step.add(this.place.point))
  }
}
