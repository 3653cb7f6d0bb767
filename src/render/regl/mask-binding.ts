import type { DefaultContext, DrawCommand, Regl, Texture2D } from 'regl'
import { orNull, rule, type Rules } from '../../input/rules'
import { TEXEL_SIZE, TEXTURE_HEIGHT, TEXTURE_WIDTH } from '../../mask/hole-texture'
import { MASK_LOOK_RULES, type MaskLook } from '../../mask/look'
import { createNoise, NOISE_SIZE } from '../../mask/noise'
import type { Frame } from '../frame'

export interface ReglMaskOptions extends MaskLook {
  /** A texture that repeats, whose red channel shapes a ragged rim. Default `null`: the built-in noise. */
  noise?: Texture2D | null
}

export const REGL_MASK_RULES: Rules<ReglMaskOptions> = {
  ...MASK_LOOK_RULES,
  noise: orNull(rule('a regl texture', (value) => typeof value === 'function' && 'subimage' in value)),
}

const ROW_SIZE = TEXTURE_WIDTH * TEXEL_SIZE

/** regl's types leave these two out. */
type TargetContext = DefaultContext & { framebufferWidth: number; framebufferHeight: number }

/** The mask's textures on the GPU, and a regl scope that sets its uniforms and the camera's viewport. */
export class MaskBinding {
  private readonly gl: WebGLRenderingContext
  private readonly holes: Texture2D
  private readonly uploadRows = (firstRow: number, height: number) => {
    const texels = this.frame.mask.texture.data.subarray(firstRow * ROW_SIZE, (firstRow + height) * ROW_SIZE)
    this.holes.subimage({ width: TEXTURE_WIDTH, height, data: texels }, 0, firstRow)
  }
  private readonly builtInNoise: Texture2D
  private readonly scope: DrawCommand
  /** This scope sets nothing. regl reports the size of the current framebuffer only inside a scope. */
  private readonly withContext: DrawCommand
  private readonly eye = new Float32Array(3)
  private readonly viewProjection = new Float32Array(16)
  private readonly box = { x: 0, y: 0, width: 0, height: 0 }

  /** `look` is read at each use. */
  constructor(
    regl: Regl,
    private readonly frame: Frame,
    private readonly look: Required<MaskLook> & ReglMaskOptions,
  ) {
    this.gl = regl._gl
    this.holes = regl.texture({ width: TEXTURE_WIDTH, height: TEXTURE_HEIGHT, format: 'rgba', type: 'float' })
    this.builtInNoise = regl.texture({
      radius: NOISE_SIZE,
      data: createNoise(),
      wrap: 'repeat',
      min: 'linear',
      mag: 'linear',
    })
    const vectors = Object.entries(this.frame.mask.uniforms).map(([name, value]) => [name, () => value])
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

  /** Reads a camera into the frame and, if it is usable, runs `body` with its mask bound. */
  use(
    caller: string,
    camera: number,
    viewport: ArrayLike<number> | undefined,
    body: (context: DefaultContext) => void,
  ): void {
    const { frame } = this
    const { texture } = frame.mask
    frame.readCamera(caller, camera, this.look)
    if (!frame.usable || this.gl.isContextLost()) return
    texture.forEachChange(this.uploadRows)
    texture.isChanged.fill(0)
    this.eye.set(frame.lens.eye)
    this.viewProjection.set(frame.lens.toGivenClip)
    this.withContext((context) => this.placeViewport(viewport, context as TargetContext))
    this.scope(body)
  }

  destroy(): void {
    this.holes.destroy()
    this.builtInNoise.destroy()
  }

  /**
   * A camera's viewport is in drawing-buffer pixels, and covers the same share of a framebuffer of another size. A
   * viewport of exactly the framebuffer's size is not scaled, unless it is part of a split screen.
   */
  private placeViewport(given: ArrayLike<number> | undefined, context: TargetContext): void {
    const { box } = this
    const { framebufferWidth, framebufferHeight, drawingBufferWidth, drawingBufferHeight } = context
    const viewport = given ?? this.frame.viewport
    const isInTargetPixels =
      given || (viewport[2] === framebufferWidth && viewport[3] === framebufferHeight && !this.frame.isSplitScreen)
    const scaleX = isInTargetPixels ? 1 : framebufferWidth / drawingBufferWidth
    const scaleY = isInTargetPixels ? 1 : framebufferHeight / drawingBufferHeight
    box.x = Math.round(viewport[0] * scaleX)
    box.y = Math.round(viewport[1] * scaleY)
    box.width = Math.round((viewport[0] + viewport[2]) * scaleX) - box.x
    box.height = Math.round((viewport[1] + viewport[3]) * scaleY) - box.y
    const { occlusionViewport } = this.frame.mask.uniforms
    occlusionViewport[0] = box.x
    occlusionViewport[1] = box.y
    occlusionViewport[2] = box.width
    occlusionViewport[3] = box.height
  }
}
