import { PNG } from 'pngjs'
import * as assert from 'uvu/assert'
import { serveSite, siteOptions } from '../../scripts/lib/site'
import { assertAtLeast, assertClose } from '../support/assert'
import { browserSuite } from '../support/browser'

const test = browserSuite()

test.before(async (context) => {
  const options = siteOptions()
  const entryPoints = options.entryPoints.filter(({ out }) => /^(react|common)\//.test(out))
  context.site = await serveSite({ ...options, entryPoints })
})
test.after(({ site }) => site?.stop())

/** Opens the page with its loop stopped. `play(seconds)` there draws only the last frame, and says where the hero is. */
async function open({ page, site }, viewport) {
  await page.setViewportSize(viewport)
  await page.goto(`${site.address}react/?manual`)
  await page.waitForFunction('window.example')
  await page.evaluate(async () => {
    await new Promise(requestAnimationFrame)
    const { gl, scene, camera, advance, clock, size } = example.get()
    const { render } = gl
    const { position } = scene.getObjectByName('hero')
    globalThis.pixelOf = (point) => {
      const { x, y } = position.clone().fromArray(point).project(camera)
      return [((1 + x) / 2) * size.width, ((1 - y) / 2) * size.height]
    }
    globalThis.play = (seconds, isDrawn = true) => {
      gl.render = () => {}
      for (let i = 0; i < seconds * 10; i++) advance(clock.elapsedTime + 0.1)
      gl.render = render
      if (isDrawn) gl.render(scene, camera)
      return position.toArray()
    }
    // Round to the near side, behind the tallest house.
    while (Math.hypot(position.x, position.z - 5.4) > 0.1) play(0.1, false)
  })
}

test('the hero shows through the houses, and walks to a click on the street in the hole', async (context) => {
  const { page } = context
  await open(context, { width: 480, height: 300 })
  const goal = [1, 0, 5.3]
  await page.mouse.click(...(await page.evaluate((goal) => pixelOf(goal), goal)))
  await page.waitForFunction(() => example.get().scene.getObjectByName('goal'))
  assertClose(await page.evaluate(() => play(3)), goal, 0.3, "the hero's place")

  const [x, y] = await page.evaluate(() => pixelOf(play(0).with(1, 0.5)))
  const [red, green] = PNG.sync.read(await page.screenshot({ clip: { x, y, width: 1, height: 1 } })).data
  assertAtLeast(red, 2 * green, "the red where the hero's cloak is")
})

test('on an upright phone, the hero stays on the screen all the way round', async (context) => {
  await open(context, { width: 270, height: 580 })
  const pixels = await context.page.evaluate(() => Array.from({ length: 22 }, () => pixelOf(play(1, false))))
  const across = pixels.map(([x]) => x)
  assertAtLeast(Math.max(...across) - Math.min(...across), 100, 'the width of his walk')
  assert.ok(
    pixels.every(([x, y]) => x > 20 && x < 250 && y > 60 && y < 500),
    `He is at ${pixels.join(' ')}`,
  )
})

test('a townsman behind the houses shows as a silhouette', async (context) => {
  const { page } = context
  await open(context, { width: 480, height: 300 })
  const [x, y] = await page.evaluate(() => {
    const townsman = example.get().scene.getObjectByName('townsman')
    while (Math.abs(townsman.position.x) > 0.1) play(0.1, false)
    play(0)
    return pixelOf(townsman.position.toArray().with(1, 0.5))
  })
  const [red, , blue] = PNG.sync.read(await page.screenshot({ clip: { x, y, width: 1, height: 1 } })).data
  assertAtLeast(blue - red, 30, 'the blue on a sandy wall')
})

test('with `manual`, the hero stands still until a script moves time on', async (context) => {
  await open(context, { width: 240, height: 160 })
  const [before, waited, after] = await context.page.evaluate(async () => {
    const { position } = example.get().scene.getObjectByName('hero')
    const places = [position.toArray()]
    for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame)
    places.push(position.toArray())
    example.advance(1)
    return [...places, position.toArray()]
  })
  assert.equal(waited, before)
  assertClose(after[0] - before[0], 1.6, 0.05, 'his way in a second')
})

test('with no WebGL, the page says so', async ({ page, site, complaints }) => {
  await page.addInitScript(() => (HTMLCanvasElement.prototype.getContext = () => null))
  await page.goto(`${site.address}react/`)
  assert.match(await page.textContent('#message'), 'needs WebGL 2')
  assert.is(complaints.splice(0).length, 1)
})

test.run()
