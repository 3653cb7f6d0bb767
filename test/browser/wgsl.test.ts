import { assertAtLeast, assertAtMost } from '../support/assert'
import { TWO_ROOMS } from '../support/buildings'
import { browserSuite } from '../support/browser'

const test = browserSuite('chunk-kit.ts', { webgpu: true })

/** Of 129,600. The two APIs give a pixel that lies on the edge of a face to different sides. */
const MOST_DIFFERING = 15

const SCENES = {
  'one hole': {},
  'an orthographic camera': { camera: { orthoWidth: 14, near: -1000, eye: [3, 11, 10] } },
  'several holes on several layers': {
    targets: [
      { position: [-2, 0, 0], minOpacity: 0.3 },
      { position: [1, 0.5, 0], softness: 1 },
      { position: [3, 0, 0], layers: 2, trigger: 'always' },
    ],
  },
  'a ragged, noisy, glowing rim': { look: { ragged: { strength: 0.5 }, pattern: 'noise', glow: [0, 0, 1] } },
  "the 'seen' cut": { targets: [{ cut: 'seen', radius: 0.2 }] },
  'a room and its lids': { occluders: TWO_ROOMS, targets: [{ cut: 'room', position: [-2, 0, 0] }] },
  'the sphere mask': { camera: { sphereMask: { radius: 13, softness: 0.1 } }, targets: [] },
}

for (const [name, settings] of Object.entries(SCENES)) {
  test(`raw WebGPU cuts the same pixels as raw WebGL 2 with ${name}`, async ({ page }) => {
    const { cut, differing } = await page.evaluate(async (settings) => {
      const occluders = settings.occluders ?? [kit.GREEN_FLOOR, kit.RED_WALL, kit.BLUE_WALL]
      const camera = { width: 480, height: 270, ...settings.camera }
      const stage = kit.createStage({ ...settings, occluders, camera }).run()
      const whole = kit.createStage({ occluders, targets: [], camera: { ...camera, sphereMask: null } }).run()
      const frame = await kit.drawInWebGPU(stage, occluders, settings.look)
      return {
        cut: kit.countHueChanges(frame, await kit.drawInWebGPU(whole, occluders)),
        differing: kit.changed(frame, kit.drawInWebGL2(stage, occluders, settings.look), 3).length,
      }
    }, settings)
    assertAtLeast(cut, 2000, 'cut pixels')
    assertAtMost(differing, MOST_DIFFERING)
  })
}

test('in WebGPU the hole follows a viewport that counts from the top left', async ({ page }) => {
  const differing = await page.evaluate(async () => {
    const occluders = [kit.GREEN_FLOOR, kit.RED_WALL]
    const stage = kit.createStage({ occluders, camera: { width: 480, height: 270 } }).run()
    const alone = kit.hues(await kit.drawInWebGPU(stage, occluders))
    const inCorner = kit.hues(
      await kit.drawInWebGPU(stage, occluders, {}, { size: [520, 350], viewport: [40, 80, 480, 270] }),
    )
    return alone.filter((hue, i) => hue !== inCorner[Math.floor(i / 480) * 520 + 40 + (i % 480)]).length
  })
  assertAtMost(differing, MOST_DIFFERING)
})

test("the source's matrix keeps the depth range that the camera was given", async ({ page }) => {
  const differing = await page.evaluate(async () => {
    const occluders = [kit.GREEN_FLOOR, kit.RED_WALL]
    const size = { width: 480, height: 270 }
    // With a near plane this far out, a matrix for the wrong range would clip the wall.
    const projection = kit.mat4.perspectiveZO([], Math.PI / 4, 480 / 270, 9, 100)
    const given = kit.createStage({ occluders, camera: { ...size, projection, clipDepth: 'zeroToOne' } }).run()
    const usual = kit.createStage({ occluders, camera: { ...size, near: 9, far: 100 } }).run()
    return kit.countHueChanges(await kit.drawInWebGPU(given, occluders), kit.drawInWebGL2(usual, occluders))
  })
  assertAtMost(differing, MOST_DIFFERING)
})

test.run()
