import {
  type BufferGeometry,
  DoubleSide,
  LoadingManager,
  type Material,
  type Mesh,
  type Object3D,
  type WebGLRenderer,
} from 'three'
import { MeshoptDecoder } from 'three/addons/libs/meshopt_decoder.module.js'
import { DRACOLoader } from 'three/addons/loaders/DRACOLoader.js'
import { GLTFLoader, type GLTFParser } from 'three/addons/loaders/GLTFLoader.js'
import { KTX2Loader } from 'three/addons/loaders/KTX2Loader.js'
import type { WebGPURenderer } from 'three/webgpu'
import { checkModel, findFile, findModel } from './check-files'

/** Loads the glTF file among some files. The others may be its buffers and images. An error names the file at fault. */
export async function loadModel(files: File[], renderer: WebGLRenderer | WebGPURenderer): Promise<Object3D> {
  const model = findModel(files)
  await checkModel(model, files)
  const addresses = new Map(files.map((file) => [file, URL.createObjectURL(file)]))
  const manager = new LoadingManager().setURLModifier((url) =>
    /^(data|blob):/.test(url) ? url : addresses.get(findFile(files, url)!)!,
  )
  // The site serves three's own decoders, which are fetched only for a file that needs them.
  const draco = new DRACOLoader().setDecoderPath('decoders/')
  const ktx2 = new KTX2Loader().setTranscoderPath('decoders/').detectSupport(renderer)
  try {
    const loader = new GLTFLoader(manager).setMeshoptDecoder(MeshoptDecoder).setDRACOLoader(draco).setKTX2Loader(ktx2)
    const { scene: chosen, scenes, parser } = await loader.parseAsync(await model.arrayBuffer(), '')
    const scene = chosen ?? scenes[0]
    if (!scene) throw new Error('it has no scene')
    if (parser.json.materials?.length) removeColliders(scene, parser)
    showBothSides(scene)
    return scene
  } catch (cause) {
    throw new Error(`${model.name} could not be read: ${describeFault(cause)}`, { cause })
  } finally {
    addresses.forEach((address) => URL.revokeObjectURL(address))
    draco.dispose()
    ktx2.dispose()
  }
}

/** The loader checks little, so a file that points at something it lacks gives an error about JavaScript. */
function describeFault(cause: unknown): string {
  if (!(cause instanceof Error)) return 'its compressed data is damaged.'
  if (cause.name !== 'Error') return 'it is damaged, or refers to a part that it does not hold.'
  return cause.message.replace(/^THREE\.\w+: /, '')
}

const COLLIDER_NAME = /^(trimesh|cuboid|hull|ucx)|colli(der|sion)/i

/** Shapes for a physics engine, which a game would not draw: named as such, and left with no material. */
function removeColliders(model: Object3D, { associations }: GLTFParser): void {
  for (const mesh of model.getObjectsByProperty('isMesh', true) as Mesh<BufferGeometry, Material>[]) {
    const hasMaterial = associations.get(mesh.material)?.materials !== undefined
    if (!hasMaterial && mesh.children.length === 0 && COLLIDER_NAME.test(mesh.name)) mesh.removeFromParent()
  }
}

/** Levels are often made of single sheets, which must show, and cast shadows, from both sides. */
function showBothSides(model: Object3D): void {
  model.traverse((object) => {
    for (const material of [(object as Mesh).material ?? []].flat()) material.side = DoubleSide
  })
}

export function disposeModel(model: Object3D): void {
  model.removeFromParent().traverse((object) => {
    const { geometry, material = [] } = object as Mesh
    geometry?.dispose()
    for (const each of [material].flat()) {
      for (const value of Object.values(each)) if (value?.isTexture) value.dispose()
      each.dispose()
    }
  })
}
