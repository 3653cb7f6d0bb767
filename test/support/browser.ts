import { fileURLToPath } from 'node:url'
import { suite } from 'uvu'
import * as assert from 'uvu/assert'
import { findBrowser, launchBrowser } from '../../scripts/lib/browser'
import { injectModule, NAME_HELPER } from '../../scripts/lib/bundle'

const COMPLAINT =
  /GL_INVALID|INVALID_[A-Z]+|bitecs-occlusion-mask:|WGSL|\[Invalid \w+|While (calling|encoding|validating)/
/** WebGPU needs a secure origin. The page is answered inside the browser, so nothing listens there. */
const SECURE_PAGE = 'http://127.0.0.1/'

const browsers = new Map()

async function openPage(context, kit, webgpu) {
  if (!browsers.has(webgpu)) browsers.set(webgpu, await launchBrowser({ webgpu }))
  const page = (context.page = await browsers.get(webgpu).newPage({ viewport: { width: 640, height: 360 } }))
  await page.addInitScript(NAME_HELPER)
  page.on('pageerror', (error) => context.complaints.push(error.message))
  page.on('console', (message) => {
    if (message.type() === 'error' || COMPLAINT.test(message.text())) context.complaints.push(message.text())
  })
  if (webgpu) {
    await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '<!doctype html>' }))
    await page.goto(SECURE_PAGE)
  }
  if (kit) await injectModule(page, fileURLToPath(new URL(kit, import.meta.url)), 'kit')
}

/**
 * A suite whose tests get a `page`, and fail on any error or WebGL or WebGPU warning that it logs. `kit` names a module
 * in this folder, whose exports the page then has as the global `kit`. With no browser, the tests are skipped.
 */
export function browserSuite(kit, { webgpu = false } = {}) {
  const test = suite()
  if (!findBrowser()) return Object.assign((name) => test.skip(name), { run: test.run, before() {}, after() {} })

  test.before((context) => {
    context.complaints = []
    return openPage(context, kit, webgpu)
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
