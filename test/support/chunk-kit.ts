// What the tests of the GLSL and WGSL chunks use in the page.
export * from './raw-webgl2'
export * from './raw-webgpu'
export * from './regl-kit'

export const FULL_SCREEN = {
  vert: 'attribute vec2 corner; void main() { gl_Position = vec4(corner, 0.0, 1.0); }',
  attributes: { corner: [-1, -1, 3, -1, -1, 3] },
  count: 3,
}
