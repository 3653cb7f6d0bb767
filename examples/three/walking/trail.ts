import {
  CircleGeometry,
  Group,
  InstancedMesh,
  Matrix4,
  Mesh,
  MeshBasicMaterial,
  RingGeometry,
  type Vector3,
} from 'three'
import type { Hero } from './hero'

const MOST_DOTS = 300
const SPACING = 0.55
/** Above the floor, clear of rugs and of gentle slopes. */
const LIFT = 0.08
const [GOING, BLOCKED] = [0xfff3b0, 0xff5a4d]

/** Dots along the hero's way, and a ring where it ends. The ring shows through roofs. */
export class Trail extends Group {
  readonly dots = new InstancedMesh(
    new CircleGeometry(0.085, 8).rotateX(-Math.PI / 2),
    new MeshBasicMaterial({ color: GOING }),
    MOST_DOTS,
  )
  readonly ring = new Mesh(
    new RingGeometry(0.3, 0.42, 24).rotateX(-Math.PI / 2),
    new MeshBasicMaterial({ depthTest: false, transparent: true }),
  )
  /** From the goal back to the hero, so that the dots he has passed are the last instances. */
  private points: Vector3[] = []
  private isBlocked = false

  constructor() {
    super()
    this.dots.frustumCulled = this.visible = false
    this.add(this.dots, this.ring)
  }

  /** With no way there, the ring is red. */
  show({ floors, place, way }: Hero, goal: Vector3, hasWay: boolean): void {
    this.points = []
    for (const corner of way) {
      const leg = corner.clone().sub(place.point).setY(0)
      const steps = Math.max(1, Math.round(leg.length() / SPACING))
      leg.divideScalar(steps)
      for (let step = 0; step < steps; step++) {
        place = floors.step(place, place.point.clone().add(leg))
        this.points.push(floors.footing(place))
      }
    }
    this.points = this.points.slice(0, -1).slice(0, MOST_DOTS).reverse()
    this.points.forEach(({ x, y, z }, i) => this.dots.setMatrixAt(i, new Matrix4().setPosition(x, y + LIFT, z)))
    this.dots.instanceMatrix.needsUpdate = this.visible = true
    this.isBlocked = !hasWay
    this.ring.position.copy(goal).y += LIFT
    this.ring.material.color.set(this.isBlocked ? BLOCKED : GOING)
  }

  update({ position, way }: Hero): void {
    while (this.points.length > 0 && this.points.at(-1)!.distanceTo(position) < SPACING) this.points.pop()
    this.dots.count = this.points.length
    if (way.length === 0 && !this.isBlocked) this.visible = false
  }
}
