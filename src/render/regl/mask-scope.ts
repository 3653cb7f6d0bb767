import type { Regl } from 'regl'
import type { OcclusionWorld } from '../../index'
import { check, checkFields } from '../../input/check'
import { FUNCTION, rule, type Rules } from '../../input/rules'
import { changeLook, createLook } from '../../mask/look'
import { Frame } from '../frame'
import { VIEWPORT } from '../mask-data'
import { checkRegl, MASK_EXTENSIONS, refuseAfterDestroy } from './context'
import { MaskBinding, REGL_MASK_RULES, type ReglMaskOptions } from './mask-binding'

export interface MaskScopeProps {
  camera: number
  /** x, y, width, height in the render target's pixels. Default: the camera's, scaled to the target. */
  viewport?: ArrayLike<number>
}

export interface MaskScope {
  /**
   * Commands drawn in `body` get the camera's viewport and the uniforms of `OCCLUSION_GLSL`, and may declare
   * `vec3 occlusionEye` and `mat4 occlusionViewProjection`, which takes eye-relative positions.
   */
  use(props: MaskScopeProps, body: () => void): void
  setOptions(options: ReglMaskOptions): void
  destroy(): void
}

export const SCOPE_PROP_RULES: Rules<MaskScopeProps> = {
  camera: rule('an entity', Number.isInteger),
  viewport: VIEWPORT,
}

/** Lets your own regl commands use the mask. */
export function createMaskScope(regl: Regl, world: OcclusionWorld, options: ReglMaskOptions = {}): MaskScope {
  checkRegl('createMaskScope', regl, MASK_EXTENSIONS)
  const frame = new Frame('createMaskScope', world)
  checkFields('createMaskScope', 'options', options, REGL_MASK_RULES)
  const look = createLook(options)
  let binding: MaskBinding | undefined = new MaskBinding(regl, frame, look)

  return {
    use(props, body) {
      if (!binding) refuseAfterDestroy('use')
      checkFields('use', 'props', props, SCOPE_PROP_RULES)
      check('use', 'body', body, FUNCTION)
      binding.use('use', props.camera, props.viewport, body)
    },
    setOptions(changes) {
      checkFields('setOptions', 'options', changes, REGL_MASK_RULES)
      changeLook<ReglMaskOptions>(look, changes)
    },
    destroy() {
      binding?.destroy()
      binding = undefined
    },
  }
}
