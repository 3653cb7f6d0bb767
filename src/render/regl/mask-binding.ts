import type { DefaultContext, DrawCommand, Regl, Texture2D } from 'regl'
import { orNull, rule, type Rules } from '../../input/rules'
import { TEXEL_SIZE, TEXTURE_HEIGHT, TEXTURE_WIDTH } from '../../mask/hole-texture'
import { MASK_LOOK_RULES, type MaskLook } from '../../mask/look'
import { createNoise, NOISE_SIZE } from '../../mask/noise'
import type { State } from '../../world/state'
import type { View } from '../../world/view'
import { MaskData } from '../mask-data'

export interface ReglMaskOptions extends MaskLook {
  /** A texture that repeats, whose red channel shapes a ragged rim. Default `null`: the built-in noise. */
  noise?: Texture2D | null
}

export const REGL_MASK_RULES: Rules<ReglMaskOptions> = {
  ...MASK_LOOK_RULES,
  noise: orNull(rule('a regl texture', (value) => typeof value === 'function' && 'subimage' in value)),
}

/** regl's types leave these two out. */
type TargetContext = DefaultContext & { framebufferWidth: number; framebufferHeight: number }

const isOffset = ({ viewport }: View) => viewport[0] > 0 || viewport[1] > 0

/** The mask's textures on the GPU, and a regl scope that sets its uniforms and the camera's viewport. */
export class MaskBinding {
  readonly data = new MaskData()
  private readonly holes: Texture2D
  private readonly builtInNoise: Texture2D
  private readonly scope: DrawCommand
  /** A scope that sets nothing, which is how regl tells the size of the current framebuffer. */
  private readonly withContext: DrawCommand
  private readonly eye = new Float32Array(3)
  private readonly viewProjection = new Float32Array(16)
  private readonly box = { x: 0, y: 0, width: 0, height: 0 }

  /** `look` is read at each use. */
  constructor(
    regl: Regl,
    private readonly look: Required<MaskLook> & ReglMaskOptions,
  ) {
    this.holes = regl.texture({ width: TEXTURE_WIDTH, height: TEXTURE_HEIGHT, format: 'rgba', type: 'float' })
    this.builtInNoise = regl.texture({
      radius: NOISE_SIZE,
      data: createNoise(),
      wrap: 'repeat',
      min: 'linear',
      mag: 'linear',
    })
    const vectors = Object.entries(this.data.uniforms).map(([name, value]) => [name, () => value])
    this.withContext = regl({})
    this.scope = regl({
      viewport: () => this.box,
      scissor: { enable: true, box: () => this.box },
      uniforms: {
        ...Object.fromEntries(vectors),
        occlusionHoles: this.holes,
        occlusionNoise: () => look.noise ?? this.builtInNoise,
        occlusionEye: () => this.eye,
        occlusionViewProjection: () => this.viewProjection,
      },
    })
  }

  /** Runs `body` with the mask of a usable view bound. */
  use(
    { clock, views }: State,
    view: View,
    viewport: ArrayLike<number> | undefined,
    body: (context: DefaultContext) => void,
  ): void {
    const { data } = this
    if (data.update(view, this.look, clock) && data.texture.usedRows > 0) {
      const height = data.texture.usedRows
      const texels = data.texture.data.subarray(0, TEXTURE_WIDTH * height * TEXEL_SIZE)
      this.holes.subimage({ width: TEXTURE_WIDTH, height, data: texels })
    }
    this.eye.set(view.lens.eye)
    this.viewProjection.set(view.lens.toClip)
    this.withContext((context) => this.placeViewport(view, views, viewport, context as TargetContext))
    this.scope(body)
  }

  destroy(): void {
    this.holes.destroy()
    this.builtInNoise.destroy()
  }

  /**
   * A camera's viewport is in drawing-buffer pixels, and covers the same share of a framebuffer of another size. One
   * of just the framebuffer's size was made for it and fills it, unless it is a part of a split screen.
   */
  private placeViewport(view: View, views: View[], given: ArrayLike<number> | undefined, context: TargetContext): void {
    const { box } = this
    const { framebufferWidth, framebufferHeight, drawingBufferWidth, drawingBufferHeight } = context
    const viewport = given ?? view.viewport
    const isInTargetPixels =
      given || (viewport[2] === framebufferWidth && viewport[3] === framebufferHeight && !views.some(isOffset))
    const scaleX = isInTargetPixels ? 1 : framebufferWidth / drawingBufferWidth
    const scaleY = isInTargetPixels ? 1 : framebufferHeight / drawingBufferHeight
    box.x = Math.round(viewport[0] * scaleX)
    box.y = Math.round(viewport[1] * scaleY)
    box.width = Math.round((viewport[0] + viewport[2]) * scaleX) - box.x
    box.height = Math.round((viewport[1] + viewport[3]) * scaleY) - box.y
    const { occlusionViewport } = this.data.uniforms
    occlusionViewport[0] = box.x
    occlusionViewport[1] = box.y
    occlusionViewport[2] = box.width
    occlusionViewport[3] = box.height
  }
}
