import { ALL_SHADERS } from './all-shaders'
import { wrapInGlsl } from './mask-glsl'
import { joinShaders } from './shaders'

/**
 * The mask for a fragment shader, valid in GLSL ES 1.00 and 3.00. Every name in it starts with `occlusion`.
 * It sets the default float precision to `highp`.
 */
export const OCCLUSION_GLSL: string = wrapInGlsl(
  joinShaders(ALL_SHADERS, (piece, { leftOutBy }) =>
    piece && leftOutBy ? `#ifndef ${leftOutBy}\n${piece}\n#endif` : piece,
  ),
)
