import RAPIER from '@dimforge/rapier3d-compat'
import { type BufferGeometry, DoubleSide, Mesh, MeshBasicMaterial, Ray, Raycaster, type Vector3 } from 'three'
import { MeshBVH, SAH } from 'three-mesh-bvh'
import { type Box, type Level, mergeLevel } from '../levels/level'

await RAPIER.init()

/** Whether a ray hits anything within `length`. The direction is of length 1. */
export type Caster = (origin: Vector3, direction: Vector3, length: number) => boolean

/** Its slowest build, which its docs say gives the fastest casts. */
export function meshBvhCaster(geometry: BufferGeometry): Caster {
  const bvh = new MeshBVH(geometry, { strategy: SAH })
  const ray = new Ray()
  return (origin, direction, length) => bvh.raycastFirst(ray.set(origin, direction), DoubleSide, 0, length) !== null
}

export function plainRaycaster(geometry: BufferGeometry): Caster {
  const mesh = new Mesh(geometry, new MeshBasicMaterial({ side: DoubleSide }))
  const raycaster = new Raycaster()
  return (origin, direction, length) => {
    raycaster.set(origin, direction)
    raycaster.far = length
    return raycaster.intersectObject(mesh).length > 0
  }
}

export const addRapierBox = (world: RAPIER.World, { position, scale }: Box) =>
  world.createCollider(RAPIER.ColliderDesc.cuboid(scale[0] / 2, scale[1] / 2, scale[2] / 2).setTranslation(...position))

/** Fixed colliders, and the one step after which they can be queried. */
export function createRapierWorld(level: Level) {
  const world = new RAPIER.World({ x: 0, y: 0, z: 0 })
  const colliders = level.boxes.map((box) => addRapierBox(world, box))
  if (level.pieces.length > 0) {
    const corners = mergeLevel({ ...level, boxes: [] })
    world.createCollider(
      RAPIER.ColliderDesc.trimesh(
        corners,
        new Uint32Array(corners.length / 3).map((_, i) => i),
      ),
    )
  }
  world.step()
  return { world, colliders }
}

export function rapierCaster(world: RAPIER.World): Caster {
  const ray = new RAPIER.Ray({ x: 0, y: 0, z: 0 }, { x: 0, y: 0, z: 0 })
  return (origin, direction, length) => {
    ray.origin = origin
    ray.dir = direction
    return world.castRay(ray, length, false) !== null
  }
}
