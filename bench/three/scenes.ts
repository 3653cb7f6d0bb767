// The three.js scenes that the adapter's benchmarks share.
import { createWorld } from 'bitecs'
import { readHole, withOcclusion } from 'bitecs-occlusion-mask'
import { createThreeOcclusion, type ThreeOccluderTraits } from 'bitecs-occlusion-mask/three'
import { BoxGeometry, Group, Mesh, MeshStandardMaterial, Object3D, PerspectiveCamera, Scene } from 'three'

export const FRAME = 1 / 60
const SPACING = 4

/** A hero at the origin and a camera that looks down at it, in a scene that holds `level`. */
export function createGame(level: Object3D, traits?: ThreeOccluderTraits, createAdapter = createThreeOcclusion) {
  const [hero, camera] = [new Object3D(), new PerspectiveCamera(45, 16 / 9, 0.1, 200)]
  const scene = new Scene().add(level, hero)
  camera.position.set(0, 11, 10)
  camera.lookAt(0, 1, 0)
  const world = withOcclusion(createWorld())
  const occlusion = createAdapter(world, scene)
  occlusion.addOccluders(level, traits)
  const [target, cameraId] = [occlusion.addTarget(hero), occlusion.addCamera(camera)]
  occlusion.update(1)
  const update = () => occlusion.update(FRAME)
  const isOpen = () => readHole(world, cameraId, target).open > 0
  return { world, scene, hero, camera, cameraId, occlusion, update, isOpen }
}

/** Puts the `index`th of `count` on a square grid, on which one stands between the hero and the camera. */
export function placeOnGrid<Placed extends Object3D>(object: Placed, index: number, count: number): Placed {
  const side = Math.ceil(Math.sqrt(count))
  const [column, row] = [index % side, Math.floor(index / side)].map((each) => each - (side >> 1))
  object.position.set(column * SPACING, 2, row * SPACING + 1.5)
  object.updateMatrix()
  return object
}

export const createWallGeometry = () => new BoxGeometry(3, 4, 0.5)

/** `kinds`: how many geometries and materials they share. */
export function createWalls(count: number, kinds = 20): Group {
  const geometries = Array.from({ length: kinds }, createWallGeometry)
  const materials = Array.from({ length: kinds }, () => new MeshStandardMaterial())
  const level = new Group()
  for (let i = 0; i < count; i++)
    level.add(placeOnGrid(new Mesh(geometries[i % kinds], materials[i % kinds]), i, count))
  return level
}
