import { type Material, type Scene, Vector4 } from 'three'
import { type Node, type NodeBuilder, NodeMaterial, type Renderer } from 'three/webgpu'
import { defineAccessor, defineValue, gamesBlendingOf, isOpaque } from '../common/replaced-properties'
import { WEBGPU_REVERSES_OFFSETS } from '../internals'
import { chooseByView, subCamerasOf } from '../webgpu/mask-node'
import { TSL } from '../webgpu/release'
import type { FlatCopy, FlatPaint } from './flat-copies'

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
    // An observer that knows of a node has three refresh the uniforms at every draw.
    const setupObserver = (builder: NodeBuilder) =>
      Object.assign(NodeMaterial.prototype.setupObserver(builder), { hasNode: true })
    const own = { setupOutput, setupObserver, lights: false, outputNode: null }
    // three copies a classic material's properties to a node material, whose id cannot be written.
    Object.defineProperty(standIn, 'id', { enumerable: false })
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

/** An `ArrayCamera` draws all its views with one set of uniforms, so each has a tint of its own. */
function tintOf({ camera: built }: NodeBuilder): Node<'vec4'> {
  const tints = (subCamerasOf(built!) ?? [built]).map((_, i) => {
    const tint = new Vector4()
    return TSL.uniform(tint).onObjectUpdate(({ object, camera }) =>
      (object as FlatCopy).readTint(tint, subCamerasOf(camera!)?.[i] ?? camera!),
    ) as Node<'vec4'>
  })
  return chooseByView(built!, tints)
}
