import { type Material, type Scene, Vector4 } from 'three'
import type { Node, NodeBuilder, Renderer } from 'three/webgpu'
import { defineAccessor, defineValue, gamesBlendingOf, isOpaque } from '../common/cover'
import { WEBGPU_REVERSES_OFFSETS } from '../internals'
import { chooseByView, subCamerasOf } from '../webgpu/mask-node'
import { TSL } from '../webgpu/release'
import type { Echo, FlatPaint } from './silhouettes'

export class WebGPUFlatPaint implements FlatPaint {
  readonly offsetSigns = { factor: 1, units: 1 }

  beginRender(renderer: Renderer, scene: Scene): boolean {
    this.offsetSigns.factor = this.offsetSigns.units = renderer.reversedDepthBuffer && !WEBGPU_REVERSES_OFFSETS ? -1 : 1
    return !('isWebGLRenderer' in renderer) && !scene.overrideMaterial
  }

  flatten(standIn: Material, original: Material): void {
    const isCutOut = () => !isOpaque(gamesBlendingOf(original))
    const setupOutput = (builder: NodeBuilder, color: Node<'vec4'>) => {
      const tint = tintOf(builder)
      TSL.Discard(isCutOut() ? tint.a.lessThan(0).or(TSL.vec4(color).a.lessThan(0.5)) : tint.a.lessThan(0))
      return tint
    }
    // With a node among its properties, three refreshes a material's uniforms at every draw.
    const own = { setupOutput, lights: false, outputNode: null, occlusionNode: (refresher ??= TSL.float(0)) }
    for (const [name, value] of Object.entries(own)) defineValue(standIn, name, value)
    // three tells shaders apart by the values of their materials' properties.
    defineAccessor(
      standIn,
      'occlusionKey',
      () => `silhouette ${isCutOut()}`,
      () => {},
    )
  }
}

let refresher: Node | undefined

/** An `ArrayCamera` draws all its views with one set of uniforms, so each has a tint of its own. */
function tintOf({ camera: built }: NodeBuilder): Node<'vec4'> {
  const tints = (subCamerasOf(built!) ?? [built]).map((_, i) => {
    const tint = new Vector4()
    return TSL.uniform(tint).onObjectUpdate(({ object, camera }) =>
      (object as Echo).readTint(tint, subCamerasOf(camera!)?.[i] ?? camera!),
    ) as Node<'vec4'>
  })
  return chooseByView(built!, tints)
}
