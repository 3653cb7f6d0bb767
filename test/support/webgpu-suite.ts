import { assertAtLeast, assertAtMost } from './assert'
import { browserSuite } from './browser'

/** Of 57,600. The renderers round their vertices differently, so a few on the edges of faces may differ. */
export const MOST_DIFFERING = 25

/** For the results of the kit's `compare`. */
export function assertSame(results, leastCut = 800) {
  assertAtLeast(results.length, 1, 'frames')
  results.forEach(({ differing }, i) => assertAtMost(differing, MOST_DIFFERING, `differing pixels in frame ${i}`))
  assertAtLeast(results[0].cut, leastCut, 'cut pixels')
}

/**
 * Runs the tests that `declare` adds on each back end of WebGPURenderer. A test is a function for the page, which gets
 * the back end and any `settings`, and a check of what that returns.
 */
export function onBothBackEnds(declare) {
  for (const backEnd of ['webgpu', 'webgl2']) {
    const suite = browserSuite('webgpu-kit.ts', { webgpu: backEnd === 'webgpu' })
    const test = (name, inPage, check = assertSame, settings = undefined) =>
      suite(`on ${backEnd}, ${name}`, async ({ page }) =>
        check(await page.evaluate(inPage, settings ? [backEnd, settings] : backEnd)),
      )
    declare(test, backEnd)
    suite.run()
  }
}
