// What the tests of three's WebGPURenderer use in the page. Each scene can also be drawn by the WebGL adapter.
import { createWorld } from 'bitecs'
import { withOcclusion } from 'bitecs-occlusion-mask'
import { createThreeOcclusion as forWebGL } from 'bitecs-occlusion-mask/three'
import { createThreeOcclusion as forWebGPU } from 'bitecs-occlusion-mask/three/webgpu'
import { WebGLRenderer } from 'three'
import * as THREE from 'three/webgpu'
import { countHueChanges } from './pixels'
import { GREEN_FLOOR, RED_WALL, YELLOW } from './regl-kit'
import { boxMesh, threeCamera } from './three-kit'

export * from './figures'
export { opacityAt } from 'bitecs-occlusion-mask'
export * from './webgpu-objects'
export * from './reach-cases'
export * from './regl-kit'
export { boxMesh, CSS2DObject, CSS2DRenderer, flat, threeCamera } from './three-kit'
export { forWebGL, forWebGPU, THREE }
export const { TSL } = THREE

export const [WIDTH, HEIGHT] = [320, 180]
const renderers = new Map()
const copy = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true })

/** `backEnd` is `'webgpu'` or `'webgl2'` for WebGPURenderer, or `'classic'` for WebGLRenderer. */
export async function rendererFor(backEnd, options = {}) {
  const key = JSON.stringify([backEnd, options])
  if (!renderers.has(key)) {
    const forceWebGL = backEnd === 'webgl2'
    const renderer =
      backEnd === 'classic'
        ? new WebGLRenderer(options)
        : await new THREE.WebGPURenderer({ ...options, forceWebGL }).init()
    if (backEnd === 'webgpu' && !renderer.backend.isWebGPUBackend) throw new Error('The browser has no WebGPU.')
    renderers.set(key, renderer)
  }
  const renderer = renderers.get(key)
  renderer.setDrawingBufferSize(WIDTH, HEIGHT, 1)
  renderer.setScissorTest(false)
  renderer.setClearColor(0, 1)
  renderer.shadowMap.enabled = true
  return renderer
}

/** Call it in the task that drew, while the canvas still holds the picture. */
function readCanvas(canvas) {
  const { width, height } = canvas
  Object.assign(copy.canvas, { width, height })
  copy.setTransform(1, 0, 0, -1, 0, height)
  copy.drawImage(canvas, 0, 0)
  return copy.getImageData(0, 0, width, height)
}

/** A floor, a wall and a hero behind it, unless told otherwise. An occluder is the fields of a box, or makes an object. */
export async function createPlay(backEnd, settings = {}) {
  const { occluders = [GREEN_FLOOR, RED_WALL], targets = [{}], look, adapter } = settings
  const renderer = await rendererFor(backEnd, settings.renderer)
  const play = {
    renderer,
    scene: settings.root ?? new THREE.Scene(),
    camera: threeCamera(settings.camera),
    warnings: [],
  }
  play.world = withOcclusion(createWorld(), { onWarning: (message) => play.warnings.push(message) })
  const create = adapter ?? (backEnd === 'classic' ? forWebGL : forWebGPU)
  const occlusion = create(play.world, play.scene, { capColor: YELLOW, ...look })
  occlusion.addCamera(play.camera, { sphereMask: settings.camera?.sphereMask })
  const objects = occluders.map((each) =>
    typeof each === 'function' ? each(backEnd) : Object.assign(boxMesh(each), { userData: each }),
  )
  for (const object of objects) {
    play.scene.add(object)
    const { mode, layers, fadeOpacity } = object.userData
    occlusion.addOccluders(object, { mode, layers, fadeOpacity })
  }
  const heroes = targets.map(() => new THREE.Object3D())
  targets.forEach(({ position = [0, 0, 0], ...fields }, i) => {
    heroes[i].position.fromArray(position)
    occlusion.addTarget(heroes[i], fields)
  })
  /** three renders shadows and passes once an animation frame, so each picture waits for one. */
  async function frame(draw = () => renderer.render(play.scene, play.camera)) {
    await new Promise(requestAnimationFrame)
    occlusion.update(1)
    draw()
    return readCanvas(renderer.domElement)
  }
  return { ...play, occlusion, objects, heroes, frame }
}

/**
 * Runs `steps` on one back end and on WebGLRenderer. For each frame that it returns, this gives how many pixels differ
 * between the two, and how many differ from the scene before the first update, in which nothing is cut.
 */
export async function compare(
  backEnd,
  settings,
  steps = async ({ frame }) => [await frame()],
  differ = countHueChanges,
) {
  const results = []
  for (const each of [backEnd, 'classic']) {
    const play = await createPlay(each, settings)
    settings.prepare?.(play, each)
    play.renderer.render(play.scene, play.camera)
    const whole = readCanvas(play.renderer.domElement)
    results.push({ whole, frames: await steps(play, each), warnings: play.warnings })
    play.occlusion.dispose()
  }
  const [{ whole, frames, warnings }, expected] = results
  if (warnings.length > 0) throw new Error(warnings.join('\n'))
  return frames.map((frame, i) => ({
    differing: differ(frame, expected.frames[i]),
    cut: countHueChanges(frame, whole),
  }))
}

/** Records a method's calls, until the function that it returns is asked for them. */
export function spyOn(owner, name) {
  const [method, calls] = [owner[name], []]
  owner[name] = function (...given) {
    calls.push(given)
    return method.apply(this, given)
  }
  return () => ((owner[name] = method), calls)
}

export function countCompiles(names = ['createShaderModule', 'createRenderPipeline', 'createRenderPipelineAsync']) {
  const spies = globalThis.GPUDevice ? names.map((name) => spyOn(GPUDevice.prototype, name)) : []
  spies.push(spyOn(WebGL2RenderingContext.prototype, 'linkProgram'))
  return () => spies.flatMap((calls) => calls()).length
}

/** The name under which the tests for all renderers make a scene. */
export const open = createPlay
