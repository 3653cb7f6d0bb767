import { lineOfSight, type OcclusionWorld } from 'bitecs-occlusion-mask'
import { BoxGeometry, CapsuleGeometry, ConeGeometry, Group, PointLight, SphereGeometry, Vector3 } from 'three'
import { paint, put } from './village'

const SPEED = 4
const HIGHEST_STEP = 0.6
const DEEPEST_DROP = 4
const CLEARANCE = 0.4

/** A character that walks on any level. It needs no physics: `lineOfSight` finds both the walls and the floor. */
export class Walker extends Group {
  /** Where it is heading by itself. */
  goal: Vector3 | null = null
  private readonly legs
  private walked = 0

  constructor(private readonly world: OcclusionWorld) {
    super()
    put(this, new CapsuleGeometry(0.3, 0.35), paint(0xe0492f), 0, 0.95, 0)
    put(this, new SphereGeometry(0.22), paint(0xffd2a8), 0, 1.5, 0.03)
    put(this, new ConeGeometry(0.36, 0.3), paint(0xf2c84b), 0, 1.74, 0)
    this.legs = [-0.13, 0.13].map((x) =>
      put(this, new BoxGeometry(0.17, 0.6, 0.2).translate(0, -0.3, 0), paint(0x39435c), x, 0.6, 0),
    )
    this.traverse((part) => (part.castShadow = true))
    // Indoors, this is all the light there is.
    const lantern = new PointLight(0xffb066, 7, 9)
    lantern.position.set(0, 2.6, 0)
    this.add(lantern)
  }

  /** `steering` is the x and z of the way that the player's keys point. */
  update([x, z]: [number, number], dt: number): void {
    const step = new Vector3(x, 0, z).multiplyScalar(SPEED * dt)
    if (x !== 0 || z !== 0) this.goal = null
    if (this.goal)
      step
        .subVectors(this.goal, this.position)
        .setY(0)
        .clampLength(0, SPEED * dt)

    const hasMoved = this.tryStep(step.x, step.z) || this.tryStep(step.x, 0) || this.tryStep(0, step.z)
    if (hasMoved) this.rotation.y = Math.atan2(step.x, step.z)
    else if (dt > 0) this.goal = null
    if (dt > 0) this.walked = hasMoved ? this.walked + step.length() : 0
    this.legs.forEach((leg, i) => (leg.rotation.x = 0.7 * Math.sin(this.walked * 4 + i * Math.PI)))
  }

  private tryStep(dx: number, dz: number): boolean {
    const length = Math.hypot(dx, dz)
    if (length < 1e-3) return false
    const { x, y, z } = this.position
    const ahead = 1 + CLEARANCE / length
    if (!lineOfSight(this.world, [x, y + 1, z], [x + dx * ahead, y + 1, z + dz * ahead])) return false
    const ground = this.groundBelow(x + dx, y + HIGHEST_STEP, z + dz)
    if (ground === undefined) return false
    this.position.set(x + dx, ground, z + dz)
    return true
  }

  /** By halving: the longest line straight down that is still clear. */
  private groundBelow(x: number, top: number, z: number): number | undefined {
    const isClearTo = (y: number) => lineOfSight(this.world, [x, top, z], [x, y, z])
    let [clear, blocked] = [top, top - DEEPEST_DROP]
    if (isClearTo(blocked)) return undefined
    while (clear - blocked > 0.002) {
      const middle = (clear + blocked) / 2
      if (isClearTo(middle)) clear = middle
      else blocked = middle
    }
    return clear
  }
}
