import type { Regl } from 'regl'

/**
 * Returns a function that turns a draw into silhouettes. Call it after the walls and before the characters, which then
 * cover it wherever they are in sight. The draw's commands have no `frag`, and their vertex shader writes
 * `varying vec4 silhouette`: the colour and its opacity.
 */
export function createSilhouettes(regl: Regl): (draw: () => void) => void {
  const pass = (color: string, srcRGB: 'zero' | 'one minus dst alpha', dstRGB: 'one' | 'dst alpha') =>
    regl({
      frag: `precision mediump float; varying vec4 silhouette; void main() { gl_FragColor = ${color}; }`,
      depth: { func: 'gequal', mask: false },
      blend: { enable: true, func: { srcRGB, dstRGB, srcAlpha: 'one', dstAlpha: 'zero' } },
    })
  // The first pass notes in the picture's alpha how much of the wall stays. The second mixes the colour in by that
  // much and sets the alpha back to 1, so limbs that overlap add nothing more.
  const mark = pass('vec4(1.0 - silhouette.a)', 'zero', 'one')
  const fill = pass('vec4(silhouette.rgb, 1.0)', 'one minus dst alpha', 'dst alpha')
  return (draw) => {
    mark(draw)
    fill(draw)
  }
}
