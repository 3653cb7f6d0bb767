// The adapter where numbers have less than single precision.
import * as assert from 'uvu/assert'
import { assertAtLeast, assertAtMost } from '../support/assert'
import { browserSuite } from '../support/browser'

const test = browserSuite('three-kit.ts')

test('alpha stays within 1 in a half-float target', async ({ page }) => {
  const alphas = await page.evaluate(() =>
    ['dither', 'coverage', 'blend'].map((rim) => {
      const { THREE } = kit
      const { renderer, frame } = kit.createThreeView({ occluders: [kit.GREEN_FLOOR, kit.NEAR_WALL], look: { rim } })
      const target = new THREE.WebGLRenderTarget(480, 270, { type: THREE.HalfFloatType, samples: 4 })
      const texels = new Uint16Array(480 * 270 * 4)
      frame((scene, camera) => {
        renderer.setRenderTarget(target)
        renderer.render(scene, camera)
        renderer.setRenderTarget(null)
      })
      renderer.readRenderTargetPixels(target, 0, 0, 480, 270, texels)
      return THREE.DataUtils.fromHalfFloat(
        texels.reduce((most, value, i) => Math.max(most, i % 4 === 3 ? value : 0), 0),
      )
    }),
  )
  assert.equal(alphas, [1, 1, 1])
})

test('a material of medium precision gets the same dither far across a wide canvas', async ({ page }) => {
  const [stock, raw, cut] = await page.evaluate(() => {
    const { THREE } = kit
    const shoot = (material, targets = [{ position: [4, 0, 0], minOpacity: 0.25 }]) =>
      kit.shootThree({
        width: 2400,
        height: 120,
        camera: kit.FACING_A_WALL.camera,
        occluders: [kit.boxMesh({ position: [0, 0, 2], scale: [50, 50, 0.1] }, material)],
        look: { caps: false },
        targets,
      })
    const expected = shoot(kit.flat([1, 0, 0]))
    return [
      shoot(new THREE.MeshBasicMaterial({ color: 0xff0000, precision: 'mediump' })),
      shoot(
        new THREE.RawShaderMaterial({
          vertexShader: `attribute vec3 position; uniform mat4 projectionMatrix, modelViewMatrix;
            void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }`,
          fragmentShader: 'precision mediump float; void main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }',
        }),
      ),
      shoot(kit.flat([1, 0, 0]), []),
    ].map((frame) => kit.countHueChanges(frame, expected))
  })
  assertAtLeast(cut, 5000)
  assertAtMost(Math.max(stock, raw), 15)
})

test.run()
