import { Box3, DoubleSide, LoadingManager, type Mesh, type Object3D, Raycaster, Vector3 } from 'three'
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js'
import { GLTFLoader } from 'three/addons/loaders/GLTFLoader.js'
import { createRandom } from '../common/random'

const HEADROOM = 2

/** Loads the glTF file among some dropped files. The others may be its buffers and images. */
export async function loadLevel(files: File[]): Promise<Object3D> {
  const model = files.find(({ name }) => /\.(gltf|glb)$/i.test(name))
  if (!model) throw new Error('drop a .gltf or a .glb file.')
  const addresses = new Map(files.map((file) => [file.name, URL.createObjectURL(file)]))
  const manager = new LoadingManager().setURLModifier((url) => {
    if (/^(data|blob):/.test(url)) return url
    const name = decodeURIComponent(url.split('/').at(-1)!)
    if (!addresses.has(name)) throw new Error(`it needs ${name}. Drop them together.`)
    return addresses.get(name)!
  })
  try {
    const { scene } = await new GLTFLoader(manager)
      .setMeshoptDecoder(MeshoptDecoder)
      .parseAsync(await model.arrayBuffer(), '')
    if (!scene) throw new Error('it has no scene.')
    return scene
  } finally {
    addresses.forEach((address) => URL.revokeObjectURL(address))
  }
}

/** A floor with headroom, under a roof if there is one, as near the level's middle as a few tries find. */
export function findStart(level: Object3D): Vector3 {
  const bounds = new Box3().setFromObject(level)
  const [middle, size] = [bounds.getCenter(new Vector3()), bounds.getSize(new Vector3())]
  const random = createRandom(1)
  const floors = Array.from({ length: 60 }, (_, tries) => {
    const offset = new Vector3(random() - 0.5, 0, random() - 0.5).multiply(size).multiplyScalar(tries / 60)
    const hits = new Raycaster(offset.add(middle).setY(bounds.max.y + 1), new Vector3(0, -1, 0)).intersectObject(level)
    return hits
      .filter(({ face }) => face)
      .map(({ point }, i, all) => ({ point, headroom: (all[i - 1]?.point.y ?? Infinity) - point.y }))
      .filter(({ headroom }) => headroom > HEADROOM)
  }).flat()
  return (floors.find(({ headroom }) => headroom < Infinity) ?? floors[0])?.point ?? middle
}

/** Levels are often made of single sheets, which must show, and cast shadows, from both sides. */
export function showBothSides(level: Object3D): void {
  level.traverse((object) => {
    for (const material of [(object as Mesh).material ?? []].flat()) material.side = DoubleSide
  })
}

export function disposeLevel(level: Object3D): void {
  level.removeFromParent().traverse((object) => {
    const { geometry, material = [] } = object as Mesh
    geometry?.dispose()
    for (const each of [material].flat()) {
      for (const value of Object.values(each)) if (value?.isTexture) value.dispose()
      each.dispose()
    }
  })
}
