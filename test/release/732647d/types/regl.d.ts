import { Texture2D, Regl } from 'regl'
import { OcclusionWorld } from './index.js'
import { MaskLook, WallLook } from './types/look.js'
export { RaggedRim } from './types/look.js'

/** Create regl with `{ extensions: REGL_EXTENSIONS }`. */
declare const REGL_EXTENSIONS: string[]

interface ReglMaskOptions extends MaskLook {
  /** A texture that repeats, whose red channel shapes a ragged rim. Default `null`: the built-in noise. */
  noise?: Texture2D | null
}

interface MaskScopeProps {
  camera: number
  /** x, y, width, height in the render target's pixels. Default: the camera's, scaled to the target. */
  viewport?: ArrayLike<number>
}
interface MaskScope {
  /**
   * Commands drawn in `body` get the camera's viewport and the uniforms of `OCCLUSION_GLSL`, and may declare
   * `vec3 occlusionEye` and `mat4 occlusionViewProjection`, which takes eye-relative positions.
   */
  use(props: MaskScopeProps, body: () => void): void
  setOptions(options: ReglMaskOptions): void
  destroy(): void
}
/** Brings the mask to your own regl commands. */
declare function createMaskScope(regl: Regl, world: OcclusionWorld, options?: ReglMaskOptions): MaskScope

interface WallOptions extends WallLook, ReglMaskOptions {
  /**
   * GLSL ES 1.00 that defines `vec3 shade(Surface surface)`, in place of the plain lighting. A `Surface` has `color`,
   * `normal`, `position` and `fromEye`. Supply its uniforms from a regl scope around `draw`.
   */
  shade?: string
}
interface CameraPassProps extends MaskScopeProps {
  /**
   * Default `'color'`: all of it. `'opaque'` and `'translucent'` are its two halves, for drawing characters between
   * them when the rim is `'blend'`. `'depth'` writes the depth of exactly what `'opaque'` draws, and no colour.
   */
  pass?: 'color' | 'opaque' | 'translucent' | 'depth'
}
/** Every occluder whole, as a light sees it, into the current framebuffer and viewport. */
interface ShadowPassProps {
  pass: 'shadow'
  view: ArrayLike<number>
  projection: ArrayLike<number>
}
interface WallRenderer {
  draw(props: CameraPassProps | ShadowPassProps): void
  /** Changes the options given. */
  setOptions(options: Omit<WallOptions, 'shade'>): void
  /** Frees its buffers, textures and programs. */
  destroy(): void
}
/** A draw command for all of a world's occluders, with the holes cut. */
declare function createWallRenderer(regl: Regl, world: OcclusionWorld, options?: WallOptions): WallRenderer

export { MaskLook, REGL_EXTENSIONS, WallLook, createMaskScope, createWallRenderer }
export type { CameraPassProps, MaskScope, MaskScopeProps, ReglMaskOptions, ShadowPassProps, WallOptions, WallRenderer }
