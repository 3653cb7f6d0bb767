/** @jsxRuntime classic @jsx kit.createElement */
import * as assert from 'uvu/assert'
import { browserSuite } from '../support/browser'

const test = browserSuite('react-webgpu-kit.ts', { webgpu: true })

for (const [backEnd, forceWebGL] of [
  ['WebGPU', false],
  ['WebGL 2', true],
]) {
  test(`with its adapter, a hole opens on WebGPURenderer's ${backEnd} back end`, async ({ page }) => {
    const seen = await page.evaluate(async (forceWebGL) => {
      const gl = ({ canvas }) => new kit.WebGPURenderer({ canvas, forceWebGL }).init()
      const game = await kit.start(<kit.Scene adapter={kit.forWebGPU} fields={{ trigger: 'never' }} />, { gl })
      const shut = game.play().hueAt()
      await game.show(<kit.Scene adapter={kit.forWebGPU} />)
      return [!!game.get().gl.backend.isWebGLBackend, shut, game.play().hueAt(), game.hueAt([4, 2, 1.65])]
    }, forceWebGL)
    assert.equal(seen, [forceWebGL, 'r', 'b', 'r'])
  })
}

test('without it, the error names the import and the prop', async ({ page, complaints }) => {
  const [error] = await page.evaluate(async () => {
    const gl = ({ canvas }) => new kit.WebGPURenderer({ canvas }).init()
    return (await kit.start(<kit.Scene />, { gl })).errors
  })
  assert.match(error, /bitecs-occlusion-mask\/three\/webgpu.*`adapter`/)
  // React also logs each error that it catches.
  complaints.length = 0
})

test.run()
