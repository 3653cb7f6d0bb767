import { fileURLToPath } from 'node:url'
import { suite } from 'uvu'
import * as assert from 'uvu/assert'
import { findBrowser, launchBrowser } from '../../scripts/lib/browser'
import { injectModule, NAME_HELPER } from '../../scripts/lib/bundle'

let browser

/**
 * A suite whose tests get a `page`, and fail on any error or WebGL warning that it logs. `kit` names a module in this
 * folder, whose exports the page then has as the global `kit`. With no browser, the tests are skipped.
 */
export function browserSuite(kit) {
  const test = suite()
  if (!findBrowser()) return Object.assign((name) => test.skip(name), { run: test.run, before() {}, after() {} })

  test.before(async (context) => {
    browser ??= await launchBrowser()
    context.page = await browser.newPage({ viewport: { width: 640, height: 360 } })
    await context.page.addInitScript(NAME_HELPER)
    context.complaints = []
    context.page.on('pageerror', (error) => context.complaints.push(error.message))
    context.page.on('console', (message) => {
      if (message.type() === 'error' || /GL_INVALID|INVALID_[A-Z]+|bitecs-occlusion-mask:/.test(message.text()))
        context.complaints.push(message.text())
    })
    if (kit) await injectModule(context.page, fileURLToPath(new URL(kit, import.meta.url)), 'kit')
  })
  test.after((context) => context.page?.close())

  const add = (name, body) =>
    test(name, async (context) => {
      context.complaints.length = 0
      await body(context)
      assert.equal(context.complaints, [])
    })
  return Object.assign(add, { run: test.run, before: test.before, after: test.after })
}
