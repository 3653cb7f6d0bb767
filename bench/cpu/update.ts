import { getHoles, lineOfSight } from 'bitecs-occlusion-mask'
import { Vector3 } from 'three'
import { caveLevel, caveSide } from '../levels/generate'
import { createLevelWorld, type Level } from '../levels/level'
import { mergedGeometry, surveyLevel } from '../levels/survey'
import { type Caster, createRapierWorld, meshBvhCaster, plainRaycaster, rapierCaster } from '../peers/peers'
import { listTimes, race, type Result, times } from '../timing'
import { createCrowd, type Crowd, CROWD_SIZE } from './crowd'

/** Sideways and up from the feet: middle, legs, head, and both sides. */
const PEER_SAMPLES = [
  [0, 0.9],
  [0, 0.4],
  [0, 1.5],
  [-0.3, 0.9],
  [0.3, 0.9],
]
/** Triangles. three's own Raycaster tries every one, so it runs on small levels only. */
const SMALL_LEVEL = 12_000
/** A ray that grazes an edge may go either way in single precision. */
const MOST_DISAGREEMENT = 0.002

/** Returns the work of one frame for a peer: five rays a target. That work returns which rays hit. */
function castFrames({ eye, frames }: Crowd, cast: Caster) {
  const hits = new Uint8Array(CROWD_SIZE * PEER_SAMPLES.length)
  const [origin, direction] = [new Vector3(), new Vector3()]
  let frame = 0
  return () => {
    const feet = frames[frame++ % frames.length]
    for (let ray = 0; ray < hits.length; ray++) {
      const sample = PEER_SAMPLES[ray % PEER_SAMPLES.length]
      origin.fromArray(feet, Math.floor(ray / PEER_SAMPLES.length) * 3)
      origin.x += sample[0]
      origin.y += sample[1]
      const length = direction.subVectors(eye, origin).length()
      hits[ray] = +cast(origin, direction.divideScalar(length), length)
    }
    return hits
  }
}

export function benchUpdate(level: Level): Result {
  const crowd = createCrowd(level.chooseSpot ?? surveyLevel(level).chooseSpot)
  const { world } = createLevelWorld(level)
  const { update, camera } = crowd.addTo(world)
  const geometry = mergedGeometry(level)
  const rapier = createRapierWorld(level).world
  const casters: Record<string, Caster> = { 'three-mesh-bvh': meshBvhCaster(geometry), Rapier: rapierCaster(rapier) }
  if (geometry.getAttribute('position').count / 3 <= SMALL_LEVEL) casters.Raycaster = plainRaycaster(geometry)

  const expected = castFrames(crowd, (origin) => !lineOfSight(world, origin.toArray(), crowd.eye.toArray()))()
  for (const [name, cast] of Object.entries(casters)) {
    const differing = castFrames(crowd, cast)().filter((hit, ray) => hit !== expected[ray]).length
    if (differing > expected.length * MOST_DISAGREEMENT)
      throw new Error(`${name} disagrees on ${differing} rays in ${level.name}.`)
  }

  const peers = Object.fromEntries(Object.entries(casters).map(([name, cast]) => [name, castFrames(crowd, cast)]))
  const medians = race<string>({ ours: update, ...peers })
  rapier.free()
  const { ours, ...theirs } = medians
  const figure =
    level.pieces.length > 0
      ? `${times(theirs['three-mesh-bvh'] / ours)} faster than three-mesh-bvh`
      : `${times(Math.min(...Object.values(theirs)) / ours)} faster than the faster peer`
  return {
    work: `256 running targets, ${getHoles(world, camera).count} holes: ${level.name}`,
    measured: listTimes(medians),
    figure,
  }
}

export function benchLevelSize(): Result {
  const [small, large] = [10_000, 100_000].map((count) => caveLevel(count, caveSide(10_000) - 4))
  const crowd = createCrowd(small.chooseSpot!)
  const medians = race({
    '10,000': crowd.addTo(createLevelWorld(small).world).update,
    '100,000': crowd.addTo(createLevelWorld(large).world).update,
  })
  return {
    work: 'The same targets among 10 times the boxes',
    measured: listTimes(medians),
    figure: `${times(medians['100,000'] / medians['10,000'])} the time`,
  }
}
