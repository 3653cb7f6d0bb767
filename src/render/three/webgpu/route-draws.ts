// Sends each draw of a renderer to the game's own material or to the masked view of it. Opening a hole must compile
// nothing, so whenever three readies one of the two for an object, it is made to ready the other as well.
import type { Camera, Material, Mesh, Object3D } from 'three'
import type { Renderer } from 'three/webgpu'
import { DrawHook, type DrawRouter } from './draw-hook'
import { type DrawState, drawStates } from './draws'
import { maskedMaterialOf, movesVertices, type Use } from './masked-material'

const hooks = new WeakMap<Renderer, { hook: DrawHook; users: number }>()

/** One hook serves all the adapters that a renderer draws. Returns the function that stops it. */
export function routeDraws(renderer: Renderer): () => void {
  if (!hooks.has(renderer)) hooks.set(renderer, { hook: new DrawHook(renderer, route), users: 0 })
  const entry = hooks.get(renderer)!
  entry.users++
  return () => {
    if (--entry.users > 0) return
    hooks.delete(renderer)
    entry.hook.remove()
  }
}

const route: DrawRouter = (hook, object, material, scene, camera) => {
  const state = drawStates.get(object)
  state?.views.atlas.uploadChanges(hook.renderer)
  const use = state?.isMaskable && useOf(material, object, scene.overrideMaterial, state)
  if (!use) return void hook.draw(material)

  const { cuts } = state.style
  // A `BundleGroup` replays what it recorded, wherever the holes go.
  if (hook.isRecording()) return void hook.draw(maskedMaterialOf(material, use, cuts))
  if (state.views.byCamera.get(camera)?.mask.reach.removes(state.masked, movesVertices(material))) return
  const isMasked = isReached(state, material, camera)
  const isNew = hook.draw(isMasked ? maskedMaterialOf(material, use, cuts) : material)
  if (state.takeUnready(hook.lastDrawn) || isNew)
    hook.ready(isMasked ? material : maskedMaterialOf(material, use, cuts))
}

/** A pass such as `toonOutlinePass` draws an object with a material that is neither its own nor the scene's override. */
function useOf(material: Material, object: Object3D, override: Material | null, { style }: DrawState): Use | undefined {
  if (material === override) return style.overrides.has(material) ? 'pass' : undefined
  const own = (object as Mesh).material
  return material === own || (Array.isArray(own) && own.includes(material)) ? style.look.rim : 'pass'
}

function isReached({ views, masked }: DrawState, material: Material, camera: Camera): boolean {
  const { cameras } = camera as { cameras?: Camera[] }
  for (let i = 0; i < (cameras?.length || 1); i++)
    if (views.byCamera.get(cameras?.[i] ?? camera)?.mask.reach.includes(masked!, movesVertices(material))) return true
  return false
}
