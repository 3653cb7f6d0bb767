import * as assert from 'uvu/assert'
import { browserSuite } from '../support/browser'

const test = browserSuite('chunk-kit.ts')

test('the dither keeps the right share of a wall all across a wide screen, in a mediump shader too', async ({
  page,
}) => {
  const shares = await page.evaluate(() => {
    const view = kit.createView({ width: 4096, height: 32 }).run()
    return ['ordered', 'noise'].map((pattern) => {
      const draw = view.regl({
        ...kit.FULL_SCREEN,
        frag: `${kit.OCCLUSION_GLSL} precision mediump float;
          void main() { occlusionDiscard(0.25); gl_FragColor = vec4(1.0); }`,
      })
      const mask = kit.createMaskScope(view.regl, view.world, { pattern })
      const kept = new Array(8).fill(0)
      for (const { x, r } of kit.pixelsOf(view.frame(() => mask.use({ camera: view.camera }, () => draw()))))
        if (r > 0) kept[Math.floor(x * 8)]++
      return kept.map((count) => Math.round((count / (512 * 32)) * 100))
    })
  })
  assert.equal(shares, [new Array(8).fill(25), new Array(8).fill(25)])
})

test('mediump has half precision exactly when the tests are run on Mesa', async ({ page }) => {
  const isExact = await page.evaluate(() => {
    const view = kit.createView({ width: 8, height: 8 })
    const draw = view.regl({
      ...kit.FULL_SCREEN,
      frag: `precision mediump float; uniform float large, small;
        void main() { gl_FragColor = vec4(fract(large + small)); }`,
      uniforms: { large: 4096, small: 0.5 },
    })
    return view.frame(() => draw()).data[0] > 0
  })
  assert.is(isExact, process.env.BROWSER_GL !== 'mesa')
})

test.run()
