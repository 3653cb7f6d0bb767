import type { Regl } from 'regl'

/**
 * Returns a function that turns a draw into flat shapes, wherever something nearer has been drawn. The commands of that
 * draw have no `frag`, and write `varying vec4 silhouette`. The manual's page on actors explains the two passes.
 */
export function createSilhouettes(regl: Regl): (draw: () => void) => void {
  const passes = (
    [
      ['vec4(1.0 - silhouette.a)', 'zero', 'one'],
      ['vec4(silhouette.rgb, 1.0)', 'one minus dst alpha', 'dst alpha'],
    ] as const
  ).map(([color, srcRGB, dstRGB]) =>
    regl({
      frag: `precision mediump float; varying vec4 silhouette; void main() { gl_FragColor = ${color}; }`,
      depth: { func: 'gequal', mask: false },
      blend: { enable: true, func: { srcRGB, dstRGB, srcAlpha: 'one', dstAlpha: 'zero' } },
    }),
  )
  return (draw) => passes.forEach((pass) => pass(draw))
}
