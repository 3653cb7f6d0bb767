import * as assert from 'uvu/assert'
import { dropFile } from '../../scripts/lib/drop'
import { siteOptions } from '../../scripts/lib/site'
import { assertAtLeast } from '../support/assert'
import { glbOf } from '../support/gltf'
import { messageAfterDrop, siteSuite } from '../support/site'

const test = siteSuite()
const PAGES = siteOptions().entryPoints.filter((entry) => entry.in.endsWith('.html'))
const PHONE = { viewport: { width: 320, height: 640 }, hasTouch: true, isMobile: true }

async function inNewPage({ page }, options, body) {
  const fresh = await page.context().browser().newPage(options)
  fresh.setDefaultTimeout(120_000)
  await fresh.addInitScript('globalThis.__name = (named) => named')
  await body(fresh).finally(() => fresh.close())
}

test('every page says so when there is no WebGL', (context) =>
  inNewPage(context, {}, async (page) => {
    await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null))
    assertAtLeast(PAGES.length, 3, 'pages')
    for (const address of PAGES.map(({ out }) => `${context.site.address}${out}.html`)) {
      await page.goto(address)
      assert.match(await page.textContent('#message:not(:empty)'), 'This page needs WebGL', address)
    }
  }))

async function assertApart(page, ...selectors) {
  const [a, b] = await Promise.all(selectors.map((selector) => page.locator(selector).boundingBox()))
  const gap = Math.max(a.x - b.x - b.width, b.x - a.x - a.width, a.y - b.y - b.height, b.y - a.y - a.height)
  assertAtLeast(gap, 0, `the gap between ${selectors.join(' and ')}`)
}

/** How far the hero is from the middle of the screen, where 1 is its left or right edge. */
const OFF_CENTRE = {
  '?': () => {
    const { OcclusionTarget, Camera } = example.getGame().world.occlusion
    const [{ eid, actor }] = example.cameras
    const [view, projection] = [Camera.view[eid], Camera.projection[eid]].map((matrix) => new DOMMatrix([...matrix]))
    const { x, w } = projection
      .multiply(view)
      .transformPoint({ x: actor.spot[0], y: OcclusionTarget.bodyHeight[actor.eid], z: actor.spot[1] })
    return x / w
  },
  'three/?': () => example.hero.position.clone().project(example.camera).x,
}

for (const [path, offCentre] of Object.entries(OFF_CENTRE)) {
  test(`on a phone, /${path} keeps its links and its hero in sight, names taps, and lets a message go`, (context) =>
    inNewPage(context, PHONE, async (page) => {
      await page.goto(`${context.site.address}${path}distance=10&yaw=0&at=20,34.5&manual`)
      await page.waitForFunction('window.example')
      await page.tap('.lil-root > .lil-title')
      const links = await page.locator('nav a').all()
      assert.is(links.length, PAGES.length, 'a link for each page')
      for (const link of links) {
        const { width, height } = await link.boundingBox()
        assertAtLeast(Math.min(width, height), 44, 'the size of a link')
        assert.ok(
          await link.evaluate((element) => {
            const { right, top, height } = element.getBoundingClientRect()
            return document.elementFromPoint(right - 2, top + height / 2) === element
          }),
        )
      }
      await page.keyboard.press('Escape')
      const hints = await page.innerText('footer')
      assert.equal([/Tap to walk.*pinch/.test(hints), /WASD|wheel/.test(hints)], [true, false])

      await messageAfterDrop(page, 'empty.txt', Buffer.alloc(0))
      await assertApart(page, '#message', '.lil-root')
      await page.tap('#message')
      assert.not(await page.isVisible('#message'))

      await page.keyboard.down('d')
      await page.evaluate(() => example.advance(1.5))
      const share = await page.evaluate(offCentre)
      assert.ok(share > 0.05 && share < 0.7, `the hero is at ${share}`)
    }))
}

test('on a phone held sideways the open panel is tall, and after Enter in a field the keys walk', (context) =>
  inNewPage(context, { ...PHONE, viewport: { width: 640, height: 320 } }, async (page) => {
    await page.goto(`${context.site.address}?at=24,33&yaw=0&manual`)
    await page.tap('.lil-root > .lil-title')
    await page.getByRole('button', { name: 'Look' }).tap()
    const field = page.locator('.lil-color [type=text]')
    await field.fill('ff8800')
    assertAtLeast((await page.locator('.lil-root').boundingBox()).height, 250, "the panel's height")
    await field.press('Enter')
    await messageAfterDrop(page, 'picture.png', Buffer.alloc(9))
    await assertApart(page, '#message', '.lil-root')
    await page.keyboard.down('d')
    await page.evaluate(() => example.advance(0.5))
    assert.is(await field.inputValue(), 'ff8800')
    assertAtLeast(await page.evaluate(() => example.getGame().hero.spot[0]), 25, "the hero's x")
  }))

/** Makes the reading of any file named slow wait until `release` is called, which resolves when it has been read. */
function holdBackSlowFiles() {
  const { promise: released, resolve } = Promise.withResolvers()
  const [{ readAsText }, { arrayBuffer }] = [FileReader.prototype, Blob.prototype]
  const turnOf = ({ name }) => (name?.startsWith('slow') ? released : Promise.resolve())
  FileReader.prototype.readAsText = function (file) {
    turnOf(file).then(() => readAsText.call(this, file))
  }
  File.prototype.arrayBuffer = function () {
    return turnOf(this).then(() => arrayBuffer.call(this))
  }
  globalThis.release = () => (resolve(), new Promise((done) => setTimeout(done, 1000)))
}

const floorOf = (width) => glbOf(`${width}`, [{ position: [0, 0, 0], scale: [width, 0.2, 4] }])
for (const [path, ending, fileOf, playedWidth] of [
  ['?', 'map', (width) => Buffer.from('.'.repeat(width)), 'example.getGame().level.grid.columns'],
  ['three/?', 'glb', floorOf, '+example.getLevel().name'],
]) {
  test(`on /${path}, the later of two dropped files wins, though the earlier is slower`, async ({ page, open }) => {
    await open(path)
    await page.evaluate(holdBackSlowFiles)
    await dropFile(page, `slow.${ending}`, await fileOf(5))
    await dropFile(page, `quick.${ending}`, await fileOf(7))
    await page.waitForFunction(`${playedWidth} === 7`)
    await page.evaluate('release()')
    assert.is(await page.evaluate(playedWidth), 7)
  })
}

test.run()
