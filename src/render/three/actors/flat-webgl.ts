import { type Material, type Scene, Vector4, type WebGLRenderer } from 'three'
import { defineValue, gamesBlendingOf, isOpaque } from '../common/cover'
import { offsetSignsOf, uploadUniformsAgain } from '../internals'
import { outputOf, wrapMain } from '../webgl/shader-patch'
import { drawsColor } from '../webgl/shading'
import type { Echo, FlatPaint } from './silhouettes'

type Hooks = Pick<Material, 'onBeforeCompile' | 'onBeforeRender' | 'customProgramCacheKey'>

const next = /* @__PURE__ */ new Vector4()

/** The game's shader runs first, for its discards and its alpha. The compiler then drops the lighting, which is unused. */
export class WebGLFlatPaint implements FlatPaint {
  offsetSigns = { factor: 1, units: 1 }
  private readonly tint = { value: new Vector4() }

  beginRender(renderer: WebGLRenderer, scene: Scene): boolean {
    if (!('isWebGLRenderer' in renderer)) return false
    this.offsetSigns = offsetSignsOf(renderer)
    return drawsColor(renderer, scene)
  }

  flatten(standIn: Material, original: Material): void {
    const { tint } = this
    const isCutOut = () => !isOpaque(gamesBlendingOf(original))
    const hooks: Hooks = {
      onBeforeCompile(shader, renderer) {
        original.onBeforeCompile.call(standIn, shader, renderer)
        const output = outputOf(shader)
        const color = shader.isRawShaderMaterial ? 'occlusionTint' : 'linearToOutputTexel(occlusionTint)'
        shader.uniforms = Object.assign(Object.create(shader.uniforms), { occlusionTint: tint })
        shader.fragmentShader = wrapMain(
          shader.fragmentShader,
          'uniform vec4 occlusionTint;',
          output
            ? `if (occlusionTint.a < 0.0${isCutOut() ? ` || ${output}.a < 0.5` : ''}) discard;\n${output} = ${color};`
            : 'discard;',
        )
      },
      onBeforeRender(renderer, scene, camera, geometry, object, group) {
        original.onBeforeRender.call(standIn, renderer, scene, camera, geometry, (object as Echo).source, group)
        if ((object as Echo).readTint(next.copy(tint.value), camera).equals(tint.value)) return
        tint.value.copy(next)
        uploadUniformsAgain(renderer)
      },
      customProgramCacheKey: () => `${original.customProgramCacheKey()}|silhouette ${isCutOut()}`,
    }
    for (const [name, hook] of Object.entries(hooks)) defineValue(standIn, name, hook)
  }
}
