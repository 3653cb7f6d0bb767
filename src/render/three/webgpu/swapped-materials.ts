import type { Material, Object3D } from 'three'
import type { Renderer } from 'three/webgpu'
import { materialsOf } from '../objects'

/**
 * A pass such as `toonOutlinePass` draws each object again with a material of its own, which it hands straight to
 * `renderer.renderObject`. This tells of each such draw just before it. Returns the function that stops it.
 */
export function watchSwappedMaterials(
  renderer: Renderer,
  onSwap: (object: Object3D, material: Material) => void,
): () => void {
  const { renderObject } = renderer
  const wasOwn = Object.hasOwn(renderer, 'renderObject')
  let isWatching = true
  const wrapper: Renderer['renderObject'] = (...given) => {
    const [object, scene, , , material] = given
    const isSwapped = material !== Reflect.get(object, 'material') && !materialsOf(object).includes(material)
    if (isWatching && isSwapped && !scene.overrideMaterial) onSwap(object, material)
    renderObject.apply(renderer, given)
  }
  renderer.renderObject = wrapper
  return () => {
    isWatching = false
    // Another adapter may have wrapped this wrapper, which then only passes calls on.
    if (renderer.renderObject !== wrapper) return
    if (wasOwn) renderer.renderObject = renderObject
    else Reflect.deleteProperty(renderer, 'renderObject')
  }
}
