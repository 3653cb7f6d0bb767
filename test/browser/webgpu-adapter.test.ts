// three's WebGPURenderer, on both of its back ends, against the WebGL adapter.
import { assertAtLeast, assertAtMost } from '../support/assert'
import { browserSuite } from '../support/browser'

/** Of 57,600. The renderers round their vertices differently, so a few on the edges of faces may differ. */
const MOST_DIFFERING = 25

function assertSame(results, leastCut = 800) {
  assertAtLeast(results.length, 1, 'frames')
  results.forEach(({ differing }, i) => assertAtMost(differing, MOST_DIFFERING, `differing pixels in frame ${i}`))
  assertAtLeast(results[0].cut, leastCut, 'cut pixels')
}

const FLOOR = { position: [0, -0.1, 0], scale: [40, 0.2, 40], color: [0, 1, 0] }
const WALL = { position: [0, 2, 1.75], scale: [8, 4, 0.5], color: [1, 0, 0] }
const NEAR_WALL = { ...WALL, position: [0, 2, 0.75] }

const SCENES = {
  'one hole': {},
  'an orthographic camera': { camera: { orthoWidth: 14, eye: [3, 11, 10] } },
  'several holes on several layers': {
    occluders: [
      FLOOR,
      { ...WALL, position: [-2, 2, 1.75], scale: [4, 4, 0.5] },
      { ...WALL, position: [2, 2, 1.75], scale: [4, 4, 0.5], layers: 2 },
    ],
    targets: [
      { position: [-1, 0, 0], minOpacity: 0.3, layers: 1 },
      { position: [3, 0.5, 0], softness: 1, layers: 2 },
    ],
  },
  'a ragged, noisy rim': { look: { ragged: { strength: 0.5 }, pattern: 'noise' } },
  'a glow': { look: { glow: [0, 0, 1] } },
  'the sphere mask': { camera: { sphereMask: { radius: 13, softness: 0.1 } }, targets: [] },
  'a fade': { occluders: [FLOOR, { ...WALL, mode: 'fade', fadeOpacity: 0.4 }] },
  caps: { occluders: [FLOOR, NEAR_WALL] },
  'mirrored caps': { occluders: [FLOOR, { ...NEAR_WALL, scale: [-8, 4, 0.5] }] },
  'orthographic caps': { occluders: [FLOOR, NEAR_WALL], camera: { orthoWidth: 14 } },
  'a logarithmic depth buffer': { occluders: [FLOOR, NEAR_WALL], renderer: { logarithmicDepthBuffer: true } },
}

for (const backEnd of ['webgpu', 'webgl2']) {
  const suite = browserSuite('webgpu-kit.ts', { webgpu: backEnd === 'webgpu' })
  /** `inPage` gets the back end, and `check` what it returns. */
  const test = (name, inPage, check = assertSame, settings = undefined) =>
    suite(`on ${backEnd}, ${name}`, async ({ page }) => {
      const result = await page.evaluate(inPage, settings ? [backEnd, settings] : backEnd)
      check(result)
    })

  for (const [name, settings] of Object.entries(SCENES))
    test(
      `it cuts the same pixels as the WebGL adapter with ${name}`,
      (given) => kit.compare(...given),
      assertSame,
      settings,
    )

  suite.run()
}
