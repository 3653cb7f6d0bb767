// Sends each draw of a renderer to the game's own material or to the masked view of it. Opening a hole must compile
// nothing, so whenever three readies one of the two for an object, it is made to ready the other as well.
import type { Camera, Material, Mesh, Object3D } from 'three'
import type { Renderer } from 'three/webgpu'
import { DrawHook, type DrawRouter } from './draw-hook'
import { type Drawn, drawnObjects } from './draws'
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
  const drawn = drawnObjects.get(object)
  drawn?.views.atlas.uploadChanges(hook.renderer)
  const use = drawn?.isMaskable && useOf(material, object, scene.overrideMaterial, drawn)
  if (!use) return void hook.draw(material)

  const { cuts } = drawn.style
  // A `BundleGroup` replays what it recorded, wherever the holes go.
  if (hook.isRecording()) return void hook.draw(maskedMaterialOf(material, use, cuts))
  if (drawn.views.byCamera.get(camera)?.mask.reach.removes(drawn.masked, movesVertices(material))) return
  const isMasked = isReached(drawn, material, camera)
  const isNew = hook.draw(isMasked ? maskedMaterialOf(material, use, cuts) : material)
  if (drawn.takeUnready(hook.lastDrawn) || isNew)
    hook.ready(isMasked ? material : maskedMaterialOf(material, use, cuts))
}

/** A pass such as `toonOutlinePass` draws an object with a material that is neither its own nor the scene's override. */
function useOf(material: Material, object: Object3D, override: Material | null, { style }: Drawn): Use | undefined {
  if (material === override) return style.overrides.has(material) ? 'pass' : undefined
  const own = (object as Mesh).material
  return material === own || (Array.isArray(own) && own.includes(material)) ? style.look.rim : 'pass'
}

function isReached({ views, masked }: Drawn, material: Material, camera: Camera): boolean {
  const { cameras } = camera as { cameras?: Camera[] }
  for (let i = 0; i < (cameras?.length || 1); i++)
    if (views.byCamera.get(cameras?.[i] ?? camera)?.mask.reach.includes(masked!, movesVertices(material))) return true
  return false
}
