import * as assert from 'uvu/assert'
import { assertAtLeast, assertAtMost } from '../support/assert'
import { siteSuite } from '../support/site'

const test = siteSuite()

test('on a phone, the speed page times each cut, and copies a table that names the device', async ({ page, site }) => {
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write'])
  await page.setViewportSize({ width: 320, height: 200 })
  await page.goto(`${site.address}benchmark/?rounds=1`)
  await page.click('#run')
  await page.click('#copy', { timeout: 300_000 })
  await page.getByText('Copied').waitFor()

  const text = await page.evaluate(() => navigator.clipboard.readText())
  const rows = [...text.matchAll(/^\| (.+) \| ([\d.]+) \(.+×\) \| ([\d.]+) \(.+×\) \| -?\d+ \|$/gm)]
  assert.equal(
    rows.map(([, name]) => name),
    ['Unmasked', 'No hole', 'Round hole', "'seen' hole", 'Room'],
  )
  // SwiftShader has a GPU timer too.
  for (const [, name, frame, gpu] of rows) assertAtLeast(Math.min(+frame, +gpu), 0.01, name)
  assert.match(text, /320 × 200 pixels.*\n- Mozilla/)
  const { x, width } = await page.locator('table').boundingBox()
  assertAtMost(x + width, 310, "the table's right edge")
})

test('the picture takes the shape of a phone that is turned', async ({ page }) => {
  await page.setViewportSize({ width: 200, height: 320 })
  await page.waitForFunction(() => game.width === 200 && game.height === 320)
  assert.is(await page.evaluate(() => getComputedStyle(game).objectFit), 'cover', 'for a turn during a run')
})

test.run()
