/* eslint-disable no-restricted-imports */
/** @deprecated Use `maskGlsl(cuts)` of cuts/mask-glsl and `opacityShader(cuts)` of cuts/shaders, and delete this file. */
export { OCCLUSION_GLSL } from '../cuts/mask-glsl'
export const WITHOUT_SEEN = '#define OCCLUSION_WITHOUT_SEEN\n'
