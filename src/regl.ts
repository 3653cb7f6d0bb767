export { REGL_EXTENSIONS } from './render/regl/context'
export { createMaskScope } from './render/regl/mask-scope'
export { createWallRenderer } from './render/regl/wall-renderer'

export type { MaskLook, RaggedRim, WallLook } from './mask/look'
export type { ReglMaskOptions } from './render/regl/mask-binding'
export type { MaskScope, MaskScopeProps } from './render/regl/mask-scope'
export type { CameraPassProps, ShadowPassProps, WallOptions, WallRenderer } from './render/regl/wall-renderer'
