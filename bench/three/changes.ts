// What the adapter costs when a scene changes.
import { pick } from 'bitecs-occlusion-mask'
import {
  BatchedMesh,
  BoxGeometry,
  BufferAttribute,
  Group,
  InstancedMesh,
  Mesh,
  MeshStandardMaterial,
  Object3D,
  SphereGeometry,
} from 'three'
import { collectGarbage } from '../memory'
import { listTimes, median, ms, race, type Result, timeOnce, times } from '../timing'
import { createGame, createWallGeometry, createWalls, placeOnGrid } from './scenes'

const MANY = 10_000

/** Runs `round` several times, and gives the median of each time that it returns. */
function mediansOf<Name extends string>(rounds: number, round: () => Record<Name, number>): Record<Name, number> {
  const samples = Array.from({ length: rounds }, round)
  const names = Object.keys(samples[0]) as Name[]
  return Object.fromEntries(names.map((name) => [name, median(samples.map((each) => each[name]))])) as never
}

export function benchOneAmongMany(): Result {
  const games = [MANY, MANY / 10].map((count) => {
    const level = createWalls(count)
    return { level, ...createGame(level, { dynamic: false }) }
  })
  let next = 0
  const { removeMany, addMany, removeFew, addFew } = mediansOf(2001, () => {
    const [[removeMany, addMany], [removeFew, addFew]] = games.map(({ level, occlusion, update }) => {
      const mesh = level.children[(next += 37) % level.children.length]
      return [
        timeOnce(() => (occlusion.remove(mesh), update())),
        timeOnce(() => (occlusion.addOccluders(mesh), update())),
      ]
    })
    return { removeMany, addMany, removeFew, addFew }
  })
  return {
    work: 'Removing or adding one mesh among 10,000 still ones, and among 1,000, with the next update',
    measured: `removing ${ms(removeMany)} and ${ms(removeFew)}, adding ${ms(addMany)} and ${ms(addFew)}`,
    figure: `${times(removeMany / removeFew)} to remove, ${times(addMany / addFew)} to add`,
  }
}

export function benchInstances(): Result {
  const mesh = new InstancedMesh(createWallGeometry(), new MeshStandardMaterial(), MANY)
  for (let i = 0; i < MANY; i++) mesh.setMatrixAt(i, placeOnGrid(new Object3D(), i, MANY).matrix)
  const { update } = createGame(mesh)
  const medians = mediansOf(41, () => ({
    hiding: timeOnce(() => ((mesh.visible = false), update())),
    showing: timeOnce(() => ((mesh.visible = true), update())),
    moving: timeOnce(() => (mesh.translateX(0.5), update())),
  }))
  return {
    work: 'An `InstancedMesh` of 10,000',
    measured: listTimes(medians),
    figure: `at most ${ms(Math.max(...Object.values(medians)))}`,
  }
}

export function benchBatch(): Result {
  const geometry = new SphereGeometry(1, 32, 16)
  const timeAdding = (count: number) => {
    const room = count + 1
    const batch = new BatchedMesh(room, room * geometry.attributes.position.count, room * geometry.index!.count)
    const add = (i: number) =>
      batch.setMatrixAt(batch.addInstance(batch.addGeometry(geometry)), placeOnGrid(new Object3D(), i, room).matrix)
    for (let i = 0; i < count; i++) add(i)
    const { update } = createGame(batch.translateX(100))
    return timeOnce(() => (add(count), update()))
  }
  const medians = mediansOf(15, () => ({ 'of 100': timeAdding(100), 'of 10': timeAdding(10) }))
  return {
    work: 'Adding a geometry to a `BatchedMesh`',
    measured: listTimes(medians),
    figure: `${times(medians['of 100'] / medians['of 10'])} the time`,
  }
}

export function benchFirstTouch(): Result {
  const medians = mediansOf(5, () => {
    const { world, scene, hero, cameraId, occlusion, update, isOpen } = createGame(createWalls(1))
    const rock = new Mesh(new SphereGeometry(2, 250, 201), new MeshStandardMaterial())
    const level = new Group().add(rock.translateX(-5).translateY(2).translateZ(2.5))
    scene.add(level)
    const slowestOfWalk = () => {
      let [slowest, hasOpened] = [0, false]
      for (hero.position.x = -12; hero.position.x < -4; hero.position.x += 0.1) {
        slowest = Math.max(slowest, timeOnce(update))
        hasOpened ||= isOpen()
      }
      if (!hasOpened) throw new Error('No hole opened.')
      return slowest
    }
    const firstPick = () =>
      timeOnce(() => {
        if (!pick(world, cameraId, 0.22, 0.45)) throw new Error('The pick missed.')
      })
    const registering = timeOnce(() => (occlusion.addOccluders(level), update()))
    collectGarbage()
    const touch = () => Math.max(firstPick(), slowestOfWalk())
    const first = touch()
    rock.visible = false
    update()
    rock.visible = true
    return { registering, first, 'after hiding and showing': Math.max(timeOnce(update), touch()) }
  })
  const slowest = Math.max(medians.first, medians['after hiding and showing'])
  return {
    work: 'The slowest of a first `pick` and the frames of a first walk past a mesh of 100,000 triangles',
    measured: listTimes(medians),
    figure: `${times(slowest / medians.registering)} the time of registering it`,
  }
}

export function benchRefusal(): Result {
  const geometry = new BoxGeometry().setIndex(new BufferAttribute(new Uint16Array(5_000_001 * 3), 1))
  const { occlusion } = createGame(new Group())
  const { refusing } = race({
    refusing() {
      try {
        occlusion.addOccluders(new Mesh(geometry))
      } catch {
        return
      }
      throw new Error('The mesh was not refused.')
    },
  })
  return { work: 'Refusing a mesh of 5,000,001 triangles', measured: listTimes({ refusing }), figure: ms(refusing) }
}
