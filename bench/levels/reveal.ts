// Judges what a hole shows, by rays that three-mesh-bvh casts at front faces. Caps are left out.
import { addEntity, removeEntity } from 'bitecs'
import { opacityAt, setCamera, setTarget, type TargetFields, updateOcclusion } from 'bitecs-occlusion-mask'
import { mat4 } from 'gl-matrix'
import { DoubleSide, FrontSide, type Intersection, Ray, Sphere, Vector3 } from 'three'
import { createRandom } from '../../examples/common/random'
import { BODY_HEIGHT, BODY_RADIUS, createLevelWorld, type Level } from './level'
import { surveyLevel } from './survey'

/** The shares that `cut: 'seen'` must reach, and those that it must stay under. */
export const LEAST = { body: 0.99, shown: 0.93 }
export const MOST = { leak: 0.06, void: 0.01, lost: 0.03, pops: 0.01 }
export type Figure = keyof typeof LEAST | keyof typeof MOST
export const FIGURES = Object.keys({ ...LEAST, ...MOST }) as Figure[]

/** A cut must be fully open after these, which last 0.75 s. */
const OPENING_FRAMES = 45

// In world units.
const RADIUS = 7
const CAMERA_DISTANCE = 20
const EYE_HEIGHT = 0.9 * BODY_HEIGHT
/** The hole's clear core, where pixels are judged, and the ground near the target. */
const CORE = 0.75 * RADIUS
const NEARBY = 0.7 * RADIUS
const STRIDE = 4 / 60

const PIXELS = 500
const WALK_FRAMES = 90
const WALK_PIXELS = 150
const POPPED_SHARE = 0.05

const UP = new Vector3(0, 1, 0)
const raised = (point: Vector3, by: number) => point.clone().addScaledVector(UP, by)

class Trial {
  readonly tally = Object.fromEntries(FIGURES.map((figure) => [figure, { hits: 0, count: 0 }]))
  private readonly random = createRandom(5)
  private readonly survey
  private readonly world
  private readonly camera: number
  private target = 0
  private feet = new Vector3()
  private readonly toCamera = new Vector3()

  constructor(
    level: Level,
    private readonly cut: TargetFields['cut'],
  ) {
    this.survey = surveyLevel(level)
    this.world = createLevelWorld(level).world
    this.camera = addEntity(this.world)
  }

  /** Stands a new target where the middle of its body is hidden, under a camera at a pitch of 35° to 70°. */
  startHidden(): void {
    const { world, random } = this
    for (let tries = 0; tries === 0 || this.isClear(raised(this.feet, BODY_HEIGHT / 2), this.cameraPlace()); tries++) {
      if (tries > 100_000) throw new Error('Nothing in this level hides a target.')
      this.feet.fromArray(this.survey.chooseSpot(random))
      this.toCamera.setFromSphericalCoords(1, ((20 + 35 * random()) * Math.PI) / 180, 2 * Math.PI * random())
    }
    if (this.target) removeEntity(world, this.target)
    this.target = addEntity(world)
    setTarget(world, this.target, { cut: this.cut, trigger: 'always', radius: RADIUS, radiusUnit: 'world' })
    for (let frame = 0; frame < OPENING_FRAMES; frame++) this.update(1 / 60)
  }

  judgeBody(): void {
    const spine = [BODY_RADIUS, BODY_HEIGHT - BODY_RADIUS].map((height) => raised(this.feet, height))
    for (let i = 0; i < PIXELS / 10; i++) {
      const { ray, hits } = this.castPixel(BODY_HEIGHT / 2)
      const nearest = new Vector3()
      if (ray.distanceSqToSegment(spine[0], spine[1], nearest) > (0.875 * BODY_RADIUS) ** 2) continue
      const toSkin = nearest.distanceTo(ray.origin) - BODY_RADIUS
      this.count('body', !hits.some((hit) => hit.distance < toSkin && this.isDrawn(hit)))
    }
  }

  judgeSurroundings(): void {
    const { feet } = this
    for (let i = 0; i < PIXELS; i++) {
      const { ray, hits } = this.castPixel(CORE)
      if (hits.length === 0 || ray.distanceToPoint(raised(feet, BODY_HEIGHT / 2)) < BODY_HEIGHT / 2) continue
      const justOff = ({ point }: Intersection) => point.clone().addScaledVector(ray.direction, -0.02)
      const drawn = hits.find((hit) => this.isDrawn(hit))
      const isCut = drawn !== hits[0]
      const isFair = drawn !== undefined && this.isWithinSight(justOff(drawn))
      if (isCut) this.count('void', !drawn)
      if (isCut) this.count('leak', drawn !== undefined && !isFair)

      const seen = hits.find((hit) => this.isClear(raised(feet, EYE_HEIGHT), justOff(hit)))
      if (!seen || seen.point.clone().setY(feet.y).distanceTo(feet) > NEARBY) continue
      const rise = seen.point.y - feet.y
      if (seen !== hits[0] && seen.face!.normal.y > 0.7 && Math.abs(rise) < 1) this.count('shown', isCut && isFair)
      if (rise > 0.3 && rise < EYE_HEIGHT) this.count('lost', !this.isDrawn(seen))
    }
  }

  judgeWalk(): void {
    const stride = new Vector3(STRIDE, 0, 0)
    for (let frame = 0, turns = 0; frame < WALK_FRAMES && turns < 100;) {
      const next = this.findFloor(this.feet.clone().add(stride))
      if (!next) {
        stride.applyAxisAngle(UP, 2 * Math.PI * this.random())
        turns++
        continue
      }
      const surfaces = Array.from({ length: WALK_PIXELS }, () => this.castPixel(CORE).hits.slice(0, 1)).flat()
      const before = surfaces.map((hit) => this.opacityOf(hit))
      this.feet = next
      this.update(1 / 60)
      const flipped = surfaces.filter((hit, i) => Math.abs(this.opacityOf(hit) - before[i]) > 0.5)
      this.count('pops', flipped.length > POPPED_SHARE * WALK_PIXELS)
      frame++
    }
  }

  private count(figure: Figure, isSo: boolean): void {
    this.tally[figure].hits += +isSo
    this.tally[figure].count++
  }

  private cameraPlace(): Vector3 {
    return this.feet.clone().addScaledVector(this.toCamera, CAMERA_DISTANCE)
  }

  private update(dt: number): void {
    const view = mat4.lookAt([], this.cameraPlace().toArray(), this.feet.toArray(), UP.toArray())
    const projection = mat4.perspective([], Math.PI / 4, 16 / 9, 0.1, 1000)
    setCamera(this.world, this.camera, { view, projection, width: 1280, height: 720 })
    setTarget(this.world, this.target, { position: this.feet.toArray() })
    updateOcclusion(this.world, dt)
  }

  private opacityOf({ point }: Intersection): number {
    return opacityAt(this.world, this.camera, point.toArray())
  }

  private isDrawn(hit: Intersection): boolean {
    return this.opacityOf(hit) >= 0.5
  }

  /** Through a random point of a disc that faces the camera, round the middle of the body. */
  private castPixel(radius: number) {
    const offset = new Vector3().crossVectors(UP, this.toCamera).setLength(radius * Math.sqrt(this.random()))
    offset.applyAxisAngle(this.toCamera, 2 * Math.PI * this.random())
    const ray = new Ray(this.cameraPlace()).lookAt(raised(this.feet, BODY_HEIGHT / 2).add(offset))
    return { ray, hits: this.survey.bvh.raycast(ray, FrontSide).sort((a, b) => a.distance - b.distance) }
  }

  private isClear(from: Vector3, to: Vector3): boolean {
    return !this.survey.bvh.raycastFirst(new Ray(from).lookAt(to), DoubleSide, 0, from.distanceTo(to))
  }

  /** Whether the target, with a lean of its head, would see a spot or someone who stood on it. */
  private isWithinSight(spot: Vector3): boolean {
    const leans = [new Vector3(), ...[0.35, -0.35].flatMap((by) => [new Vector3(by, 0, 0), new Vector3(0, 0, by)])]
    return [0.001, EYE_HEIGHT / 2, EYE_HEIGHT]
      .map((height) => raised(spot, height))
      .filter((part) => this.isClear(spot, part))
      .some((part) => leans.some((lean) => this.isClear(raised(this.feet, EYE_HEIGHT).add(lean), part)))
  }

  /** Within a step's height of a point, and with room for the body. */
  private findFloor(near: Vector3): Vector3 | undefined {
    const { bvh } = this.survey
    const hit = bvh.raycastFirst(new Ray(raised(near, 0.3), UP.clone().negate()), FrontSide, 0, 0.6)
    const isBlocked = (height: number) => bvh.intersectsSphere(new Sphere(raised(hit!.point, height), BODY_RADIUS))
    return hit && hit.face!.normal.y > 0.8 && ![0.55, 1, 1.4].some(isBlocked) ? hit.point : undefined
  }
}

/** Each figure as a share, which is NaN where the level gave nothing to count. */
export function judgeReveal(level: Level, cut: TargetFields['cut'], places: number): Record<Figure, number> {
  const trial = new Trial(level, cut)
  for (let place = 0; place < places; place++) {
    trial.startHidden()
    trial.judgeBody()
    trial.judgeSurroundings()
    if (place % 8 === 0) trial.judgeWalk()
  }
  const shares = FIGURES.map((figure) => [figure, trial.tally[figure].hits / trial.tally[figure].count])
  return Object.fromEntries(shares)
}

/** A figure that must be reached is also missed when there was nothing to count. */
export const findMisses = (shares: Record<Figure, number>) =>
  FIGURES.filter((figure) =>
    figure in LEAST
      ? !(shares[figure] >= LEAST[figure as keyof typeof LEAST])
      : shares[figure] > MOST[figure as keyof typeof MOST],
  )
