import { REVISION } from 'three'
import * as assert from 'uvu/assert'
import { browserSuite } from '../support/browser'

const test = browserSuite('../scripts/three-revision.ts')

test('a page gets the release of three.js that the run was given', async ({ page }) => {
  assert.is(await page.evaluate(() => kit.REVISION), REVISION)
  assert.match(process.env.THREE_PACKAGE ?? REVISION, REVISION)
})

test.run()
