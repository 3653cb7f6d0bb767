import { addEntity, createWorld, removeEntity } from 'bitecs'
import { setOccluder, updateOcclusion, withOcclusion } from 'bitecs-occlusion-mask'
import { MeshBVH } from 'three-mesh-bvh'
import { createRandom } from '../../examples/common/random'
import { caveLevel, caveSide } from '../levels/generate'
import { type Box, createLevelWorld, type Level } from '../levels/level'
import { mergedGeometry } from '../levels/survey'
import { collectGarbage } from '../memory'
import { addRapierBox, createRapierWorld } from '../peers/peers'
import { listTimes, median, ms, race, type Result, timeOnce, times } from '../timing'

const LARGE = 100_000
const BUILD_ROUNDS = 7

function timeOurBuild({ boxes }: Level): number {
  const world = withOcclusion(createWorld())
  const entities = boxes.map(() => addEntity(world))
  collectGarbage()
  return timeOnce(() => {
    boxes.forEach((box, i) => setOccluder(world, entities[i], box))
    updateOcclusion(world, 0)
  })
}

export function benchBuild(): Result {
  const [small, large] = [caveLevel(LARGE / 10), caveLevel(LARGE)]
  const geometry = mergedGeometry(large)
  const contenders = {
    ours: () => timeOurBuild(large),
    'ours for 10,000': () => timeOurBuild(small),
    // Its default and fastest build. Merging the level is not counted.
    'three-mesh-bvh': () => timeOnce(() => new MeshBVH(geometry.setIndex(null))),
    Rapier() {
      const start = performance.now()
      const { world } = createRapierWorld(large)
      const time = performance.now() - start
      world.free()
      return time
    },
  }
  const rounds = Array.from({ length: BUILD_ROUNDS + 1 }, () =>
    Object.values(contenders).map((build) => build()),
  ).slice(1)
  const medians = Object.fromEntries(
    Object.keys(contenders).map((name, i) => [name, median(rounds.map((round) => round[i]))]),
  )
  const lead = Math.min(medians['three-mesh-bvh'], medians.Rapier) / medians.ours
  return {
    work: 'Building 100,000 boxes',
    measured: listTimes(medians),
    figure: `${times(lead)} faster than the faster peer; ${times(medians.ours / medians['ours for 10,000'])} the time of 10,000`,
  }
}

function compareFrames(work: string, ours: () => void, Rapier: () => void): Result {
  const medians = race({ ours, Rapier }, 11)
  // Or the slowest frame is the one that happens to collect the levels of earlier benchmarks.
  collectGarbage()
  const slowest = Math.max(...Array.from({ length: 2000 }, () => timeOnce(ours)))
  return {
    work,
    measured: `${listTimes(medians)}; our slowest of 2,000 frames ${ms(slowest)}`,
    figure: `${times(medians.Rapier / medians.ours)} faster than Rapier`,
  }
}

export function benchMoving(): Result {
  const level = caveLevel(LARGE)
  const { world, boxEntities } = createLevelWorld(level)
  const rapier = createRapierWorld(level)
  const movers = Array.from({ length: 1000 }, (_, i) => 1 + i * Math.floor(level.boxes.length / 1001))
  for (const i of movers) setOccluder(world, boxEntities[i], { dynamic: true })

  // Each circles at 6 units a second, through and past its neighbours.
  const moveAll = (place: (index: number, x: number, y: number, z: number) => void, finish: () => void) => {
    let angle = 0
    return () => {
      angle += 0.025
      for (const i of movers) {
        const [x, y, z] = level.boxes[i].position
        place(i, x + 4 * Math.cos(angle + i), y, z + 4 * Math.sin(angle + i))
      }
      finish()
    }
  }
  const { Occluder } = world.occlusion
  const ours = moveAll(
    (i, x, _y, z) => {
      Occluder.x[boxEntities[i]] = x
      Occluder.z[boxEntities[i]] = z
    },
    () => updateOcclusion(world, 1 / 60),
  )
  const theirs = moveAll(
    (i, x, y, z) => rapier.colliders[i].setTranslation({ x, y, z }),
    () => rapier.world.step(),
  )
  const result = compareFrames('1,000 of 100,000 moving', ours, theirs)
  rapier.world.free()
  return result
}

export function benchChurn(): Result {
  const level = caveLevel(LARGE)
  const { world, boxEntities } = createLevelWorld(level)
  const rapier = createRapierWorld(level)

  const replaceSome = <Handle>(handles: Handle[], replace: (old: Handle, box: Box) => Handle, finish: () => void) => {
    const random = createRandom(4)
    return () => {
      for (let i = 0; i < 100; i++) {
        const index = 1 + Math.floor(random() * (handles.length - 1))
        const box: Box = { position: [random() * caveSide(LARGE), 1.5, random() * caveSide(LARGE)], scale: [1, 3, 1] }
        handles[index] = replace(handles[index], box)
      }
      finish()
    }
  }
  const replaceEntity = (old: number, box: Box) => {
    removeEntity(world, old)
    const eid = addEntity(world)
    setOccluder(world, eid, box)
    return eid
  }
  const ours = replaceSome(boxEntities, replaceEntity, () => updateOcclusion(world, 1 / 60))
  const theirs = replaceSome(
    rapier.colliders,
    (old, box) => (rapier.world.removeCollider(old, false), addRapierBox(rapier.world, box)),
    () => rapier.world.step(),
  )
  const result = compareFrames('100 added and 100 removed, of 100,000', ours, theirs)
  rapier.world.free()
  return result
}
