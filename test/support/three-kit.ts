// What the three.js tests use in the page, on top of the regl kit.
import { createWorld } from 'bitecs'
import * as THREE from 'three'
import { withOcclusion } from 'bitecs-occlusion-mask'
import { createThreeOcclusion } from 'bitecs-occlusion-mask/three'
import { readFrame } from './pixels'
import { GREEN_FLOOR, RED_WALL, YELLOW } from './regl-kit'
import { CAMERA } from './stage'

export { CSM } from 'three/addons/csm/CSM.js'
export { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js'
export { OutlinePass } from 'three/addons/postprocessing/OutlinePass.js'
export { OutputPass } from 'three/addons/postprocessing/OutputPass.js'
export { RenderPass } from 'three/addons/postprocessing/RenderPass.js'
export { CSS2DObject, CSS2DRenderer } from 'three/addons/renderers/CSS2DRenderer.js'
export * from './figures'
export * from './raw-webgl2'
export * from './regl-kit'
export { createThreeOcclusion, THREE }

const renderers = new Map()

/** So near the target that the hole cuts into it, and shows its cap. */
export const NEAR_WALL = { ...RED_WALL, position: [0, 2, 0.75] }

export const flat = (color) => new THREE.MeshBasicMaterial({ color: new THREE.Color(...color) })

export function boxMesh({ position = [0, 0, 0], scale = [1, 1, 1], color }, material = flat(color)) {
  const mesh = new THREE.Mesh(new THREE.BoxGeometry(), material)
  mesh.position.set(...position)
  mesh.scale.set(...scale)
  return mesh
}

export function threeCamera(settings = {}, aspect = 16 / 9) {
  const { eye, at, fovY, orthoWidth } = { ...CAMERA, ...settings }
  const half = orthoWidth / 2
  const camera = orthoWidth
    ? new THREE.OrthographicCamera(-half, half, half / aspect, -half / aspect, 0.1, 1000)
    : new THREE.PerspectiveCamera(fovY, aspect, 0.1, 1000)
  camera.position.set(...eye)
  camera.lookAt(...at)
  return camera
}

/** The three.js twin of `createView`. An occluder is an `Object3D`, or the fields of a box. */
export function createThreeView({
  width = 480,
  height = 270,
  antialias = false,
  context = {},
  look,
  camera: lens,
  occluders = [GREEN_FLOOR, RED_WALL],
  targets = [{}],
} = {}) {
  const key = JSON.stringify([antialias, context])
  if (!renderers.has(key))
    renderers.set(key, new THREE.WebGLRenderer({ antialias, preserveDrawingBuffer: true, ...context }))
  const renderer = renderers.get(key)
  renderer.setDrawingBufferSize(width, height, 1)
  renderer.setScissorTest(false)

  const warnings = []
  const world = withOcclusion(createWorld(), { onWarning: (message) => warnings.push(message) })
  // Red, so that a lit red wall gets no white sheen.
  const scene = new THREE.Scene().add(new THREE.AmbientLight(0xff0000, 3))
  const camera = threeCamera(lens, width / height)
  const occlusion = createThreeOcclusion(world, scene, { capColor: YELLOW, ...look })
  const objects = occluders.map((each) => {
    const object = each.isObject3D ? each : boxMesh(each)
    const { mode, layers, fadeOpacity } = each.isObject3D ? each.userData : each
    occlusion.addOccluders(object, { mode, layers, fadeOpacity })
    scene.add(object)
    return object
  })
  const heroes = targets.map(({ position = [0, 0, 0], ...fields }) => {
    const hero = new THREE.Object3D().translateOnAxis(new THREE.Vector3(...position), 1)
    occlusion.addTarget(hero, fields)
    return hero
  })
  occlusion.addCamera(camera, { sphereMask: lens?.sphereMask })
  const frame = (draw = () => renderer.render(scene, camera), dt = 1) => (
    occlusion.update(dt),
    draw(scene, camera),
    readFrame(renderer.getContext())
  )
  return { renderer, world, scene, camera, occlusion, objects, heroes, warnings, frame }
}

export function shootThree(scene) {
  const view = createThreeView(scene)
  const frame = view.frame()
  view.occlusion.dispose()
  return frame
}

/** The arguments of each call of a WebGL method while `work` runs. */
export async function glCalls(renderer, method, work) {
  const gl = renderer.getContext()
  const calls = []
  gl[method] = (...args) => (calls.push(args), Object.getPrototypeOf(gl)[method].apply(gl, args))
  await work()
  delete gl[method]
  return calls
}

/** Gives the scene white light in place of its red one. */
export function lightUp({ scene }, intensity = Math.PI) {
  Object.assign(scene.children[0], { color: new THREE.Color(0xffffff), intensity })
}

/** The name under which the tests for all renderers make a scene. */
export const open = (_backEnd, settings) => createThreeView({ width: 320, height: 180, ...settings })
