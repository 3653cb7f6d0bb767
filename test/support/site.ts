import { dropFile } from '../../scripts/lib/drop'
import { serveSite, siteOptions } from '../../scripts/lib/site'
import { browserSuite } from './browser'

/** A browser suite whose tests also get `open(path)`, which loads an example with its time standing still. */
export function siteSuite(options) {
  const test = browserSuite(undefined, options)
  test.before(async (context) => {
    context.site = await serveSite(siteOptions())
    await context.page.unrouteAll()
    context.page.setDefaultTimeout(120_000)
    context.open = async (path, address = context.site.address) => {
      await context.page.goto(`${address}${path}&manual`)
      await context.page.waitForFunction('window.example')
    }
  })
  test.after(({ site }) => site?.stop())
  return test
}

/** Plays on, and returns the picture. */
export const advance = (page, seconds) =>
  page.evaluate((time) => (example.advance(time), document.querySelector('canvas').toDataURL()), seconds)

export async function messageAfterDrop(page, name, bytes) {
  await page.keyboard.press('Escape')
  await dropFile(page, name, bytes)
  await page.waitForSelector('#message:not(:empty)')
  return page.textContent('#message')
}
