/**
 * The `vec4` uniforms of the opacity rule. The GLSL declarations, the WGSL struct, three's nodes and the arrays that
 * feed them all come from this list, in this order.
 */
export const MASK_UNIFORMS = [
  'occlusionViewport', // x, y, width, height in pixels of the render target
  'occlusionTiles', // columns, rows (0 with no hole open), viewport height over width, the screen rule's first texel plus 1
  'occlusionUp',
  'occlusionSphere', // radius, softness, nearest, farthest
  'occlusionRagged', // strength, repeats a viewport width, pan
  'occlusionGlowColor',
  'occlusionDither', // 1 for noise and 0 for ordered, this frame's shift
  'occlusionEast',
  'occlusionForward', // east, north and up of an orthographic camera's direction, or else 0, 0, 0, 1
  'occlusionCapColor', // RGB, and 1 if a painted cap is to have it, 0 if a tone of its own, or −1 for no caps
] as const

export type MaskUniformName = (typeof MASK_UNIFORMS)[number]

export const createMaskUniforms = () =>
  Object.fromEntries(MASK_UNIFORMS.map((name) => [name, new Float32Array(4)])) as Record<MaskUniformName, Float32Array>
