import { type Material, type Object3D, type Scene, Vector4, type WebGLRenderer } from 'three'
import { defineValue, gamesBlendingOf, isOpaque } from '../common/replaced-properties'
import { setDrawBuffers } from '../common/extra-outputs'
import { sourceOf } from '../common/object-copy'
import { countOutputs, offsetSignsOf, uploadUniformsAgain } from '../internals'
import { followHookUniforms, gamesKeyOf, shareHookUniforms } from '../webgl/hook-uniforms'
import { outputOf, wrapMain } from '../webgl/shader-patch'
import type { FlatCopy, FlatPaint } from './flat-copies'

type Hooks = Pick<Material, 'onBeforeCompile' | 'onBeforeRender' | 'customProgramCacheKey'>

const next = /* @__PURE__ */ new Vector4()

/** The game's shader runs first, for its discards and its alpha. The compiler then drops the lighting, which is unused. */
export class WebGLFlatPaint implements FlatPaint {
  offsetSigns = { factor: 1, units: 1 }
  private readonly tint = { value: new Vector4() }

  beginRender(renderer: WebGLRenderer, scene: Scene): boolean {
    if (!('isWebGLRenderer' in renderer)) return false
    this.offsetSigns = offsetSignsOf(renderer)
    return !scene.overrideMaterial
  }

  flatten(standIn: Material, original: Material): void {
    const { tint } = this
    const isCutOut = () => !isOpaque(gamesBlendingOf(original))
    const hooks: Hooks = {
      onBeforeCompile(shader, renderer) {
        shareHookUniforms(original, shader, renderer, () => original.onBeforeCompile.call(standIn, shader, renderer))
        const output = outputOf(shader)
        const color = shader.isRawShaderMaterial ? 'occlusionTint' : 'linearToOutputTexel(occlusionTint)'
        shader.uniforms = Object.assign(Object.create(shader.uniforms), { occlusionTint: tint })
        shader.fragmentShader = wrapMain(
          shader.fragmentShader,
          'uniform vec4 occlusionTint;',
          output
            ? `if (occlusionTint.a < 0.0${isCutOut() ? ` || ${output}.a < 0.5` : ''}) discard;\n${output} = ${color};`
            : 'discard;',
          'occlusionShadedMain',
        )
      },
      onBeforeRender(renderer, scene, camera, geometry, object, group) {
        original.onBeforeRender.call(standIn, renderer, scene, camera, geometry, sourceOf(object), group)
        followHookUniforms(original, renderer)
        writeFirstOutputOnly(renderer, object)
        if ((object as FlatCopy).readTint(next.copy(tint.value), camera).equals(tint.value)) return
        tint.value.copy(next)
        uploadUniformsAgain(renderer)
      },
      customProgramCacheKey: () => `${gamesKeyOf(original)}|silhouette ${isCutOut()}`,
    }
    for (const [name, hook] of Object.entries(hooks)) defineValue(standIn, name, hook)
  }
}

/** It lasts until the copy has been drawn. */
function writeFirstOutputOnly(renderer: WebGLRenderer, copy: Object3D): void {
  const count = countOutputs(renderer)
  if (count === 1) return
  const gl = renderer.getContext() as WebGL2RenderingContext
  const { onAfterRender } = copy
  setDrawBuffers(gl, 1, count)
  copy.onAfterRender = () => {
    copy.onAfterRender = onAfterRender
    setDrawBuffers(gl, count, count)
  }
}
