import type { Regl } from 'regl'
import type { OcclusionWorld } from '../../index'
import { check, checkFields } from '../../input/check'
import { MATRIX, OBJECT, oneOf, rule, type Rules } from '../../input/rules'
import { changeLook, createLook, WALL_LOOK_RULES, type WallLook } from '../../mask/look'
import { Frame } from '../frame'
import { checkRegl, refuseAfterDestroy, REGL_EXTENSIONS } from './context'
import { DrawList } from './draw-list'
import { MaskBinding, REGL_MASK_RULES, type ReglMaskOptions } from './mask-binding'
import { type MaskScopeProps, SCOPE_PROP_RULES } from './mask-scope'
import { WallCommands } from './wall-commands'

export interface WallOptions extends WallLook, ReglMaskOptions {
  /**
   * GLSL ES 1.00 that defines `vec3 shade(Surface surface)`, in place of the plain lighting. A `Surface` has `color`,
   * `normal`, `position` and `fromEye`. Supply its uniforms from a regl scope around `draw`.
   */
  shade?: string
}

export interface CameraPassProps extends MaskScopeProps {
  /**
   * Default `'color'`: all of it. `'opaque'` and `'translucent'` are its two halves, for drawing characters between
   * them when the rim is `'blend'`. `'depth'` writes the depth of exactly what `'opaque'` draws, and no colour.
   */
  pass?: 'color' | 'opaque' | 'translucent' | 'depth'
}

/** Every occluder whole, as a light sees it, into the current framebuffer and viewport. */
export interface ShadowPassProps {
  pass: 'shadow'
  view: ArrayLike<number>
  projection: ArrayLike<number>
}

export interface WallRenderer {
  draw(props: CameraPassProps | ShadowPassProps): void
  /** Changes the options given. */
  setOptions(options: Omit<WallOptions, 'shade'>): void
  /** Frees the renderer's buffers, textures and programs. */
  destroy(): void
}

const LOOK_RULES: Rules<Omit<WallOptions, 'shade'>> = { ...WALL_LOOK_RULES, ...REGL_MASK_RULES }
const OPTION_RULES: Rules<WallOptions> = {
  ...LOOK_RULES,
  shade: rule(
    'GLSL that defines vec3 shade(Surface)',
    (value) => typeof value === 'string' && /\bshade\s*\(/.test(value),
  ),
}
const PASS = oneOf(['color', 'opaque', 'translucent', 'depth', 'shadow'])
const CAMERA_PASS_RULES: Rules<CameraPassProps> = { ...SCOPE_PROP_RULES, pass: PASS }
const SHADOW_PASS_RULES: Rules<ShadowPassProps> = { pass: PASS, view: MATRIX, projection: MATRIX }

/** Creates a draw command for all of a world's occluders, with the holes cut. */
export function createWallRenderer(regl: Regl, world: OcclusionWorld, options: WallOptions = {}): WallRenderer {
  checkRegl('createWallRenderer', regl, REGL_EXTENSIONS)
  const frame = new Frame('createWallRenderer', world)
  checkFields('createWallRenderer', 'options', options, OPTION_RULES)
  const look = createLook(options)
  const list = new DrawList(regl)
  let commands: WallCommands
  try {
    commands = new WallCommands(regl, list.table, look, options.shade)
  } catch (shaderError) {
    list.destroy()
    throw shaderError
  }
  const mask = new MaskBinding(regl, frame, look)
  let isDestroyed = false

  function drawForCamera(props: CameraPassProps): void {
    checkFields('draw', 'props', props, CAMERA_PASS_RULES)
    const { camera, viewport, pass = 'color' } = props
    const isBlended = look.rim === 'blend'
    mask.use('draw', camera, viewport, () => {
      if (pass === 'translucent' && !isBlended) return
      list.prepare(frame, isBlended)
      commands.aim(frame.lens, frame.compass)
      commands.chooseMask(frame.chooseCuts(), look.rim === 'dither' && frame.mask.isBasic())
      if (pass === 'depth') commands.drawDepth(list.runs)
      if (pass === 'color' || pass === 'opaque') commands.drawOpaque(list.runs)
      if (pass === 'color' || pass === 'translucent') commands.drawTranslucent(list.translucentRuns)
    })
  }

  function drawForLight(props: ShadowPassProps): void {
    checkFields('draw', 'props', props, SHADOW_PASS_RULES)
    check('draw', 'view', props.view, MATRIX)
    check('draw', 'projection', props.projection, MATRIX)
    frame.readLight('draw', props.view, props.projection)
    if (!frame.usable || regl._gl.isContextLost()) return
    list.prepare(frame, false)
    commands.aim(frame.lens, frame.compass)
    commands.drawShadow(list.runs)
  }

  return {
    draw(props) {
      if (isDestroyed) refuseAfterDestroy('draw')
      check('draw', 'props', props, OBJECT)
      if (props.pass === 'shadow') drawForLight(props)
      else drawForCamera(props)
      frame.deliverWarnings()
    },
    setOptions(changes) {
      checkFields('setOptions', 'options', changes, LOOK_RULES)
      changeLook(look, changes)
    },
    destroy() {
      if (isDestroyed) return
      isDestroyed = true
      list.destroy()
      mask.destroy()
      commands.destroy()
    },
  }
}
