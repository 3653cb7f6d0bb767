import { addEntity } from 'bitecs'
import { describeSight, readHole, setCamera, setTarget, updateOcclusion } from 'bitecs-occlusion-mask'
import { mat4, vec3 } from 'gl-matrix'
import { Vector3 } from 'three'
import { createRandom } from '../../examples/common/random'
import { BODY_HEIGHT, createLevelWorld, type Level, type Point } from '../levels/level'
import { mergedGeometry, surveyLevel } from '../levels/survey'
import { type Caster, meshBvhCaster } from '../peers/peers'
import { listTimes, race, type Result, times } from '../timing'
import { bytesAFrame } from './footprint'

export const RADIUS = 7
/** Frames before any timing starts, in which the level is surveyed and the hole opens. */
export const SETTLING = 90
/** Units a frame: 4 a second. */
const STEP = 4 / 60
const STEPS_A_STRETCH = 60
/** There and back. */
export const FRAMES_A_STRETCH = 2 * STEPS_A_STRETCH
const STRETCHES = 8
const MOST_TRIES = 5000
export const FROM_FEET_TO_EYE = [5, 11, 9]
/** What a game might cast for itself: a level fan from the eye, and probes for the ground under it. */
const FAN_RAYS = 128
const GROUND_RAYS = 72
const DOWN = new Vector3(0, -1, 0)

/** The feet in each frame, along straight stretches of level floor at seeded places, each walked there and back. */
export function planWalk(level: Level, cast: Caster): Point[] {
  const chooseSpot = level.chooseSpot ?? surveyLevel(level).chooseSpot
  const random = createRandom(5)
  const stretches: Point[][] = []
  for (let tries = 0; stretches.length < STRETCHES; tries++) {
    if (tries === MOST_TRIES) throw new Error(`${level.name} has no level floor to walk on.`)
    const start = new Vector3(...chooseSpot(random))
    const way = new Vector3().setFromCylindricalCoords(1, random() * 2 * Math.PI, 0)
    const steps = Array.from({ length: STEPS_A_STRETCH }, (_, i) => start.clone().addScaledVector(way, i * STEP))
    const atKnee = (feet: Vector3) => feet.clone().setY(feet.y + 0.4)
    if (cast(atKnee(start), way, STEPS_A_STRETCH * STEP + 0.4)) continue
    if (!steps.every((feet) => cast(atKnee(feet), DOWN, 0.5))) continue
    stretches.push([...steps, ...steps.toReversed()].map((feet) => feet.toArray()))
  }
  return stretches.flat()
}

/** Returns the work of one frame: the target takes the next step, and the camera follows it. */
function follow(level: Level, walk: Point[], cut: 'seen' | 'front'): () => void {
  const { world } = createLevelWorld(level)
  const [camera, target] = [addEntity(world), addEntity(world)]
  const views = walk.map((feet) => mat4.lookAt([], vec3.add([], feet, FROM_FEET_TO_EYE), feet, [0, 1, 0]))
  const projection = mat4.perspective([], Math.PI / 4, 16 / 9, 0.1, 200)
  setCamera(world, camera, { view: views[0], projection, width: 1280, height: 720 })
  setTarget(world, target, { position: walk[0], cut, radius: RADIUS, radiusUnit: 'world', trigger: 'always' })
  for (let frame = 0; frame < SETTLING; frame++) updateOcclusion(world, 1 / 60)
  if (readHole(world, camera, target).open < 1 || !describeSight(world, camera, target).seen !== (cut === 'front')) {
    throw new Error(`The '${cut}' hole did not open in ${level.name}.`)
  }

  const { Camera, OcclusionTarget } = world.occlusion
  let frame = 0
  return () => {
    frame = (frame + 1) % walk.length
    OcclusionTarget.x[target] = walk[frame][0]
    OcclusionTarget.y[target] = walk[frame][1]
    OcclusionTarget.z[target] = walk[frame][2]
    Camera.view[camera].set(views[frame])
    updateOcclusion(world, 1 / 60)
  }
}

export function castAround(walk: Point[], cast: Caster): () => void {
  const around = (count: number, radiusOf: (ray: number) => number) =>
    Array.from({ length: count }, (_, i) =>
      new Vector3().setFromCylindricalCoords(radiusOf(i), (2 * Math.PI * i) / count, 0),
    )
  const [fan, ground] = [around(FAN_RAYS, () => 1), around(GROUND_RAYS, (i) => (RADIUS * ((i % 4) + 1)) / 4)]
  const [eye, origin] = [new Vector3(), new Vector3()]
  let frame = 0
  return () => {
    eye.fromArray(walk[frame++ % walk.length]).y += 0.9 * BODY_HEIGHT
    for (const direction of fan) cast(eye, direction, RADIUS)
    for (const offset of ground) cast(origin.addVectors(eye, offset), DOWN, 2 * BODY_HEIGHT)
  }
}

export function benchSeen(level: Level): Result[] {
  const cast = meshBvhCaster(mergedGeometry(level))
  const walk = planWalk(level, cast)
  // One sample is one whole walk, since some places cost far more than others.
  const wholeWalk = (frame: () => void) => () => {
    for (let i = 0; i < walk.length; i++) frame()
  }
  const walkSeen = follow(level, walk, 'seen')
  const totals = race(
    {
      walking: wholeWalk(walkSeen),
      standing: wholeWalk(follow(level, [walk[0]], 'seen')),
      front: wholeWalk(follow(level, [walk[0]], 'front')),
      peer: wholeWalk(castAround(walk, cast)),
    },
    7,
  )
  const [walking, standing, front, peer] = Object.values(totals).map((total) => total / walk.length)
  const garbage = Math.max(0, Math.round(bytesAFrame(walkSeen) - bytesAFrame(() => {})))
  return [
    {
      work: `One walking 'seen' target of radius ${RADIUS}: ${level.name}`,
      measured: `${listTimes({ ours: walking, 'three-mesh-bvh, 200 rays': peer })}; ${garbage} bytes of garbage a frame`,
      figure: `${times(walking / peer)} the time`,
    },
    {
      work: `The same standing still: ${level.name}`,
      measured: listTimes({ ours: standing, "with 'front'": front }),
      figure: `${times(standing / peer)} the time of the 200 rays`,
    },
  ]
}
