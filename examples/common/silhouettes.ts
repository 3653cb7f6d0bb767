import type { Regl } from 'regl'

/** Returns a function that turns a draw into silhouettes. Call it after the walls and before the characters. */
export function createSilhouettes(regl: Regl): (draw: () => void) => void {
  const pass = (color: string, srcRGB: 'zero' | 'one minus dst alpha', dstRGB: 'one' | 'dst alpha') =>
    regl({
      frag: `precision mediump float; varying vec4 silhouette; void main() { gl_FragColor = ${color}; }`,
      depth: { func: 'gequal', mask: false },
      blend: { enable: true, func: { srcRGB, dstRGB, srcAlpha: 'one', dstAlpha: 'zero' } },
    })
  // The picture's alpha serves as a stencil, so that overlapping limbs are tinted only once.
  const mark = pass('vec4(1.0 - silhouette.a)', 'zero', 'one')
  const fill = pass('vec4(silhouette.rgb, 1.0)', 'one minus dst alpha', 'dst alpha')
  return (draw) => {
    mark(draw)
    fill(draw)
  }
}
