// What an open hole costs three's renderers, in figures that hold on any GPU. They run in the browser.
import { createThreeOcclusion as forWebGL, type ThreeTargetFields } from 'bitecs-occlusion-mask/three'
import { createThreeOcclusion as forWebGPU } from 'bitecs-occlusion-mask/three/webgpu'
import { AmbientLight, BoxGeometry, DirectionalLight, Mesh, MeshStandardMaterial, WebGLRenderer } from 'three'
import { WebGPURenderer } from 'three/webgpu'
import { houseLevel } from '../levels/storeys'
import { listTimes, race, type Result, times } from '../timing'
import { countDraws, countUploads } from './probes'
import { createGame, createWalls } from './scenes'

type Renderer = WebGLRenderer | WebGPURenderer

const WALK_FRAMES = 30

/** The walls fill the view. A hero with a room stands in a house, which takes the place of the nearest walls. */
function createOverview(renderer: Renderer, count: number, fields?: ThreeTargetFields) {
  const level = createWalls(count)
  if (fields?.cut === 'room') {
    level.remove(...level.children.filter(({ position }) => Math.abs(position.x) < 10 && Math.abs(position.z) < 8))
    const material = new MeshStandardMaterial()
    for (const { position, scale } of houseLevel().boxes)
      level.add(new Mesh(new BoxGeometry(...scale).translate(...position), material))
  }
  const game = createGame(level, undefined, 'backend' in renderer ? forWebGPU : forWebGL)
  const { scene, camera, occlusion, hero } = game
  scene.add(new AmbientLight(), new DirectionalLight())
  camera.position.multiplyScalar(Math.sqrt(count) / 6)
  camera.far = 1000
  camera.updateProjectionMatrix()
  occlusion.addTarget(hero, fields)
  const render = () => void renderer.render(scene, camera)
  for (let frame = 0; frame < 60; frame++) game.update()
  const step = () => (game.update(), render())
  for (let frame = 0; frame < 3; frame++) step()
  if (!game.isOpen()) throw new Error('No hole is open.')
  return { ...game, render, step }
}

async function countWork(name: string, renderer: Renderer, cut: ThreeTargetFields['cut']): Promise<Result> {
  const { hero, step, render, occlusion } = createOverview(renderer, 400, { cut })
  const { draws, masked } = await countDraws(renderer, render)
  const bytes = await countUploads(renderer, () => {
    for (let frame = 0; frame < WALK_FRAMES; frame++) {
      hero.translateX(0.02)
      step()
    }
  })
  occlusion.dispose()
  return {
    work: `${name}: the draws on screen, with 400 walls and one walking '${cut}' target`,
    measured: `${masked} of ${draws} draws masked`,
    figure: `${((100 * masked) / draws).toFixed(1)}% masked, ${(bytes / WALK_FRAMES / 1024).toFixed(1)} KB uploaded a frame`,
  }
}

/** Each contender has a renderer of its own, since the adapter hooks into a `WebGPURenderer`. */
async function timeRender(name: string, create: () => Promise<Renderer>): Promise<Result> {
  const renderers = [await create(), await create()]
  const [ours, plain] = renderers.map((renderer) => createOverview(renderer, 2000))
  plain.occlusion.dispose()
  // This times the cost for each draw, so all walls are drawn.
  for (const { scene } of [ours, plain]) scene.traverse((object) => (object.frustumCulled = false))
  const medians = race({ ours: ours.render, unmasked: plain.render }, 41)
  return {
    work: `${name}: the CPU's share of \`render\` for 2,000 meshes with a hole open`,
    measured: `${listTimes(medians)}, ${(await countDraws(renderers[0], ours.render)).masked} draws masked`,
    figure: `${times(medians.ours / medians.unmasked)} the time`,
  }
}

export async function benchMasking(): Promise<Result[]> {
  // The commands that draw do nothing, or a software rasteriser would hold the CPU up.
  WebGL2RenderingContext.prototype.drawElements = WebGL2RenderingContext.prototype.drawElementsInstanced = () => {}
  if ('GPURenderPassEncoder' in globalThis) GPURenderPassEncoder.prototype.drawIndexed = () => undefined
  const renderers = {
    WebGLRenderer: async () => new WebGLRenderer(),
    WebGPURenderer: () => new WebGPURenderer().init(),
  }
  const results = []
  for (const [name, create] of Object.entries<() => Promise<Renderer>>(renderers)) {
    for (const cut of ['front', 'seen', 'room'] as const) results.push(await countWork(name, await create(), cut))
    results.push(await timeRender(name, create))
  }
  return results
}
