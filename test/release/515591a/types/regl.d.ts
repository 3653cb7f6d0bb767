import { Texture2D, Regl } from 'regl'
import { OcclusionWorld } from './index.js'
import { MaskLook, WallLook } from './types/look.js'
export { RaggedRim } from './types/look.js'
declare const REGL_EXTENSIONS: string[]
interface ReglMaskOptions extends MaskLook {
  noise?: Texture2D | null
}
interface MaskScopeProps {
  camera: number
  viewport?: ArrayLike<number>
}
interface MaskScope {
  use(props: MaskScopeProps, body: () => void): void
  setOptions(options: ReglMaskOptions): void
  destroy(): void
}
declare function createMaskScope(regl: Regl, world: OcclusionWorld, options?: ReglMaskOptions): MaskScope
interface WallOptions extends WallLook, ReglMaskOptions {
  shade?: string
}
interface CameraPassProps extends MaskScopeProps {
  pass?: 'color' | 'opaque' | 'translucent' | 'depth'
}
interface ShadowPassProps {
  pass: 'shadow'
  view: ArrayLike<number>
  projection: ArrayLike<number>
}
interface WallRenderer {
  draw(props: CameraPassProps | ShadowPassProps): void
  setOptions(options: Omit<WallOptions, 'shade'>): void
  destroy(): void
}
declare function createWallRenderer(regl: Regl, world: OcclusionWorld, options?: WallOptions): WallRenderer
export { MaskLook, REGL_EXTENSIONS, WallLook, createMaskScope, createWallRenderer }
export type { CameraPassProps, MaskScope, MaskScopeProps, ReglMaskOptions, ShadowPassProps, WallOptions, WallRenderer }
