// What the adapter costs in each frame, and in memory.
import { Group, Mesh, PlaneGeometry } from 'three'
import { bytesAFrame } from '../cpu/footprint'
import { liveBytes } from '../memory'
import { listTimes, ms, race, type Result, times } from '../timing'
import { createGame, createWalls } from './scenes'

const MANY = 10_000
/** Code that runs once a frame makes garbage, and is slow, until the engine has optimised it. */
const WARM_UP_FRAMES = 5000

function warmUp(frame: () => void): () => void {
  for (let i = 0; i < WARM_UP_FRAMES; i++) frame()
  return frame
}

export function benchStillScene(): Result[] {
  const rows = [
    { work: '10,000 still meshes', kinds: 20, dynamic: true },
    { work: 'The same, each with a geometry and a material of its own', kinds: MANY, dynamic: true },
    { work: '10,000 meshes with `dynamic: false`', kinds: 20, dynamic: false },
  ]
  const smallGame = createGame(createWalls(100))
  return rows.map(({ work, kinds, dynamic }) => {
    const { scene, update } = createGame(createWalls(MANY, kinds), { dynamic })
    // A small scene runs the same code, and gets through the frames sooner.
    warmUp(smallGame.update)
    const medians = race({ update, updateMatrixWorld: () => scene.updateMatrixWorld() })
    const garbage = Math.max(0, bytesAFrame(update) - bytesAFrame(() => {}))
    return {
      work: `three.js update: ${work}`,
      measured: listTimes(medians),
      figure: `${times(medians.update / medians.updateMatrixWorld)} the time, ${Math.round(garbage)} bytes of garbage`,
    }
  })
}

/** All that the module does on the CPU in a frame: following the scene, the three systems, the mask and the caps. */
export function benchOrdinaryGame(): Result {
  const play = (dynamic: boolean) => {
    const level = createWalls(2000)
    const { scene, hero, camera, occlusion, update } = createGame(level, { dynamic })
    const movers = createWalls(50).translateZ(-30)
    scene.add(movers)
    occlusion.addOccluders(movers)
    let time = 0
    return () => {
      time += 0.005
      hero.position.x = camera.position.x = 20 * Math.sin(time)
      for (const mover of movers.children) mover.rotation.y = time
      update()
    }
  }
  const medians = race({ 'as it is': warmUp(play(true)), 'with `dynamic: false` on the level': warmUp(play(false)) })
  return {
    work: 'A whole three.js update: a hero walks among 2,000 still meshes and 50 that move',
    measured: listTimes(medians),
    figure: `${ms(medians['as it is'])} a frame`,
  }
}

export function benchDeforming(): Result {
  const sea = new Mesh(new PlaneGeometry(50, 50, 100, 100)).translateX(200)
  const { update } = createGame(new Group().add(createWalls(100), sea), { mode: 'solid' })
  const { position } = sea.geometry.attributes
  let time = 0
  const wave = () => {
    time += 0.1
    for (let vertex = 0; vertex < position.count; vertex++) position.setZ(vertex, Math.sin(time + vertex))
    position.needsUpdate = true
  }
  const medians = race({ 'moving them and update': () => (wave(), update()), 'moving them alone': wave })
  return {
    work: "A far 'solid' mesh of 20,000 triangles whose vertices move",
    measured: listTimes(medians),
    figure: `${ms(medians['moving them and update'] - medians['moving them alone'])} a frame`,
  }
}

export function benchFadeMemory(): Result {
  const held: unknown[] = []
  const [hole, fade] = (['hole', 'fade'] as const).map((mode) => {
    const level = createWalls(MANY)
    const before = liveBytes()
    held.push(createGame(level, { mode }))
    return (liveBytes() - before) / 1e6
  })
  return {
    work: "Memory for 10,000 'fade' meshes",
    measured: `'fade' ${fade.toFixed(1)} MB, 'hole' ${hole.toFixed(1)} MB`,
    figure: `${times(fade / hole)} the heap`,
  }
}
