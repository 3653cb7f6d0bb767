// Meshes of very many triangles, and input that is too large.
import { addEntity, createWorld } from 'bitecs'
import {
  addGridOccluders,
  createOccluderMesh,
  describeSight,
  readHole,
  setCamera,
  setOccluder,
  setTarget,
  updateOcclusion,
  withOcclusion,
} from 'bitecs-occlusion-mask'
import { mat4 } from 'gl-matrix'
import { type BufferGeometry, SphereGeometry, Vector3 } from 'three'
import { MeshBVH } from 'three-mesh-bvh'
import { meshBvhCaster } from '../peers/peers'
import { listTimes, ms, race, raceOnce, type Result, times } from '../timing'

const RADIUS = 2

/** Of about this many triangles. */
function createSphere(triangleCount: number): BufferGeometry {
  const rings = Math.round(Math.sqrt(triangleCount / 4))
  return new SphereGeometry(RADIUS, 2 * rings, rings + 1)
}

const register = ({ attributes, index }: BufferGeometry) =>
  createOccluderMesh({ positions: attributes.position.array, indices: index?.array })

export function benchLargeMesh(): Result[] {
  const sphere = createSphere(1_000_000)
  return Object.entries({ indexed: sphere, unindexed: sphere.toNonIndexed() }).map(([kind, geometry]) => {
    const medians = raceOnce({
      ours: () => () => register(geometry),
      // Its default and fastest build. It reorders the geometry, so each round gets a copy.
      'three-mesh-bvh'() {
        const copy = geometry.clone()
        return () => new MeshBVH(copy)
      },
    })
    return {
      work: `Registering a mesh of a million triangles, ${kind}`,
      measured: listTimes(medians),
      figure: `${times(medians.ours / medians['three-mesh-bvh'])} the time`,
    }
  })
}

export function benchDenseMesh(): Result {
  const geometry = createSphere(500_000).translate(0, 3.5, 3)
  const world = withOcclusion(createWorld())
  const [camera, target] = [addEntity(world), addEntity(world)]
  setOccluder(world, addEntity(world), { mesh: register(geometry) })
  setOccluder(world, addEntity(world), { position: [0, -0.1, 0], scale: [40, 0.2, 40] })
  const view = mat4.lookAt([], [0, 11, 10], [0, 1, 0], [0, 1, 0])
  setCamera(world, camera, { view, projection: mat4.perspective([], 0.8, 16 / 9, 0.1, 100), width: 1280, height: 720 })
  setTarget(world, target)

  let frame = 0
  const walk = () => {
    world.occlusion.OcclusionTarget.x[target] = 0.3 * Math.sin(frame++ / 5)
    updateOcclusion(world, 1 / 60)
  }
  const raysByFrame = Array.from({ length: 32 }, () => {
    walk()
    return describeSight(world, camera, target).rays.map(({ from, to }) => {
      const way = new Vector3(...to).sub(new Vector3(...from))
      return { origin: new Vector3(...from), length: way.length(), direction: way.normalize() }
    })
  })
  const cast = meshBvhCaster(geometry)
  const castRays = () =>
    raysByFrame[frame++ % raysByFrame.length].every(({ origin, direction, length }) => cast(origin, direction, length))
  if (!castRays() || readHole(world, camera, target).hidden < 1) throw new Error('The sphere does not hide the target.')

  const medians = race({ ours: walk, 'three-mesh-bvh, ten rays': castRays })
  return {
    work: 'A frame with one target behind a sphere of 500,000 triangles',
    measured: listTimes(medians),
    figure: `${times(medians.ours / medians['three-mesh-bvh, ten rays'])} the time`,
  }
}

export function benchGridRefusal(): Result {
  const side = 2048
  const blocked = new Uint8Array(side * side).map((_, cell) => (cell + Math.floor(cell / side)) % 2)
  const refuse = () => {
    try {
      addGridOccluders(withOcclusion(createWorld()), { columns: side, rows: side, blocked })
    } catch (error) {
      if (/number of occluders/.test(String(error))) return
    }
    throw new Error('The checkerboard was not refused for its size.')
  }
  const { ours } = raceOnce({ ours: () => refuse })
  return { work: 'Refusing a 2048 × 2048 checkerboard grid', measured: listTimes({ ours }), figure: ms(ours) }
}
