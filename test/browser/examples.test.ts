import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import { tmpdir } from 'node:os'
import { join } from 'node:path'
import * as assert from 'uvu/assert'
import { dropFile, dropFiles } from '../../scripts/lib/drop'
import { serveSite, siteOptions } from '../../scripts/lib/site'
import { assertAtLeast, assertAtMost, assertClose } from '../support/assert'
import { advance, messageAfterDrop, siteSuite } from '../support/site'

const test = siteSuite()
const SMALL_MAP = '#######\n#.....#\n#.....#\n#######\n'

const heroSpot = (page) => page.evaluate(() => example.getGame().hero.spot)
const columns = (page) => page.evaluate(() => example.getGame().level.grid.columns)

test('the dungeon opens with holes, and each technique gives another picture of the same view', async ({
  page,
  open,
}) => {
  await open('?at=24,36.3')
  const pictures = [await advance(page, 3)]
  assert.match(await page.textContent('#readout'), /^open cuts: [1-9]/)
  for (const technique of ['off', 'sphere', 'classic']) {
    await page.keyboard.press('t')
    await page.waitForURL(new RegExp(`technique=${technique}`))
    await open(`?at=24,36.3&technique=${technique}`)
    pictures.push(await advance(page, 3))
    assert.is(/for comparison/.test(await page.textContent('#note')), technique !== 'off')
  }
  assert.is(new Set(pictures).size, 4)
})

/** The colours on the screen where these points of the dungeon are. */
const colorsAt = (page, points) =>
  page.evaluate((points) => {
    example.advance(0)
    const picture = new OffscreenCanvas(640, 360).getContext('2d')
    picture.drawImage(document.querySelector('canvas'), 0, 0)
    const { Camera } = example.getGame().world.occlusion
    const [view, projection] = [Camera.view, Camera.projection].map(
      (all) => new DOMMatrix([...all[example.cameras[0].eid]]),
    )
    return points.map(([x, y, z]) => {
      const clip = projection.multiply(view).transformPoint({ x, y, z })
      return [...picture.getImageData(320 * (1 + clip.x / clip.w), 180 * (1 - clip.y / clip.w), 1, 1).data]
    })
  }, points)

test('a torch goes with its wall, and a companion behind a wall is a silhouette', async ({ page, open }) => {
  await open('?at=24,33&yaw=0&distance=14')
  const flames = await page.evaluate(() =>
    example
      .getGame()
      .level.torches.filter(({ spot: [x, z], facing }) => facing[1] === 1 && Math.hypot(x - 24, z - 33) < 6)
      .map(({ spot: [x, z] }) => [x, 2.08, z + 0.22]),
  )
  const countLit = async () => (await colorsAt(page, flames)).filter(([red, , blue]) => red > 245 && blue < 45).length
  assertAtLeast(await countLit(), 1, 'flames on the far wall')

  // Just outside the far wall.
  const chest = [24, 1, flames[0][2] - 2]
  await page.evaluate(([x, , z]) => Object.assign(example.getGame().companions[0], { spot: [x, z] }), chest)
  const [[red, , blue]] = await colorsAt(page, [chest])
  assertAtLeast(blue - red, 50, 'the blue of the silhouette')

  await page.evaluate(() => ((example.settings.yaw = 180), example.advance(1.5)))
  assert.is(await countLit(), 0)
})

/** For each explored room, whether the minimap is opaque at the place of its point. It turns with the camera. */
const mappedRooms = (page) =>
  page.evaluate(() => {
    const context = minimap.getContext('2d')
    return [...example.getGame().exploration.explored.values()].map(({ point }) => {
      const { x, y } = context.getTransform().transformPoint({ x: point[0], y: point[2] })
      return context.getImageData(x, y, 1, 1).data[3] === 255
    })
  })

test('the opening walk shows the hero as he enters the hall, and fills in the minimap', async ({ page, open }) => {
  await open('?at=999,999')
  assert.match(await page.textContent('#message'), 'ignored: at=999,999')
  await advance(page, 0)
  assert.equal(await mappedRooms(page), [true])
  await advance(page, 6.8)
  for (let step = 0; step < 4; step++) {
    await page.evaluate(() => example.advance(0.1))
    const [x, z] = await heroSpot(page)
    const [[red]] = await colorsAt(page, [[x, 1, z]])
    assertAtLeast(red, 120, 'the red of his coat')
  }
  await advance(page, 2)
  assert.equal(await mappedRooms(page), [true, true, true])
})

test('the enemy is drawn on the open lawn before anyone of the party can see him', async ({ page, open }) => {
  await open('?at=21,33&distance=40&yaw=0&pitch=70')
  const { spot, isSeen } = await page.evaluate(() => (example.advance(0), example.getGame().enemy))
  const [[red, green]] = await colorsAt(page, [[spot[0], 0.8, spot[1]]])
  assert.not(isSeen)
  assertAtMost(green, red, 'the green of the lawn, in his purple coat')
})

test('keys and clicks take the hero over, and a click passes through walls', async ({ page, open }) => {
  await open('?yaw=0')
  await advance(page, 0)
  const [x, z] = await heroSpot(page)
  await page.keyboard.down('ArrowUp')
  await advance(page, 0.5)
  await page.keyboard.up('ArrowUp')
  await advance(page, 2)
  assertClose(await heroSpot(page), [x, z - 1.8], 0.01)
  // This pixel shows the top of the front wall.
  await page.mouse.click(320, 225)
  await advance(page, 2)
  const [, clickedZ] = await heroSpot(page)
  assertClose(clickedZ, z - 0.8, 0.8)
})

test('a crowd, split screen and the debug view draw without complaint', async ({ page, open }) => {
  await open('?crowd=256&split&debug&rim=blend&projection=orthographic&pitch=40')
  await advance(page, 1)
  assertAtLeast(Number((await page.textContent('#readout')).match(/\d+/)), 20, 'open holes')
  assert.ok(await page.evaluate(() => overlay.getContext('2d').getImageData(0, 0, 640, 360).data.some(Boolean)))
  assert.equal([await page.isVisible('#divider'), await page.isVisible('#legend')], [true, true])
  assert.match(await page.textContent('#legend'), 'blocked sight ray')
})

test('a bad map gets a message as text and the level plays on, and a good one replaces it', async ({ page, open }) => {
  await open('?')
  await dropFile(page, '<b>bad.map', Buffer.from('###\n#<img>\n'))
  await page.waitForSelector('#message:not(:empty)')
  assert.match(await page.textContent('#message'), '<b>bad.map, line 2: "<" in column 2')
  assert.equal([await page.locator('#message *').count(), await columns(page)], [0, 65])

  await dropFiles(page, { 'good.map.scen': Buffer.from('version 1\n'), 'good.map': Buffer.from(SMALL_MAP) })
  await page.waitForFunction(() => !message.textContent)
  await advance(page, 0.5)
  assert.is(await columns(page), 7)
  assert.match(await page.textContent('#readout'), /^open cuts: [1-9]/)
})

test('the dungeon starts on the map that the server was given', async ({ page, open }) => {
  const folder = mkdtempSync(join(tmpdir(), 'map-'))
  writeFileSync(join(folder, 'small.map'), SMALL_MAP)
  const options = siteOptions(join(folder, 'small.map'))
  const entryPoints = options.entryPoints.filter(({ out }) => /^(index|dungeon|common)/.test(out))
  const site = await serveSite({ ...options, entryPoints })
  await open('?', site.address)
  const count = await columns(page)
  await site.stop()
  rmSync(folder, { recursive: true })
  assert.is(count, 7)
})

for (const path of ['?', 'three/?', 'custom-shader/?']) {
  test(`the example at /${path} draws the same picture after a lost context, and after being hidden`, async ({
    page,
    open,
    complaints,
  }) => {
    await open(path)
    const before = await advance(page, 1)
    assertAtLeast(before.length, 10_000, 'the size of the picture')
    await page.evaluate(async () => {
      const canvas = document.querySelector('canvas')
      const switcher = canvas
        .getContext(location.pathname.includes('three') ? 'webgl2' : 'webgl')
        .getExtension('WEBGL_lose_context')
      const after = (event, act) =>
        new Promise((done) => (canvas.addEventListener(event, () => setTimeout(done, 50)), act()))
      await after('webglcontextlost', () => switcher.loseContext())
      example.advance(0)
      await after('webglcontextrestored', () => switcher.restoreContext())
    })
    assert.ok((await advance(page, 0)) === before, 'after the context came back')

    await page.evaluate(() => {
      const { style } = document.querySelector('canvas')
      style.display = 'none'
      example.advance(0)
      style.display = ''
    })
    assert.ok((await advance(page, 0)) === before, 'after the canvas was shown again')
    // three's renderer keeps its last size while it is hidden.
    if (path !== 'three/?') assert.match(complaints.pop(), /camera \d+ has a viewport/)
  })
}

test('a picture is no text map, a model is sent to the other page, and UTF-16 is read', async ({ page, open }) => {
  await open('?')
  await advance(page, 0)
  assert.match(await messageAfterDrop(page, 'shot.png', await page.screenshot()), /^shot.png, this is no text map/)
  assert.match(await messageAfterDrop(page, 'inn.glb', Buffer.from('glTF')), /no text map.*three.js page/)
  assert.is(await page.getAttribute('#message a', 'href'), 'three/')
  await dropFile(page, 'wide.txt', Buffer.from(`\ufeff${SMALL_MAP}`, 'utf16le').swap16())
  await page.waitForFunction(() => example.getGame().level.grid.columns === 7)
})

test('after a click on the panel the keys still walk, change no menu, and do not stick', async ({ page, open }) => {
  await open('?at=24,33&yaw=0')
  await page.click('.lil-root > .lil-title')
  const menu = page.locator('.lil-gui select').first()
  await menu.selectOption('off')
  await menu.focus()
  await page.keyboard.down('s')
  await advance(page, 0.25)
  await page.locator('.lil-gui [type=checkbox]').nth(1).click()
  await page.keyboard.up('s')
  await advance(page, 1)
  assertClose(await heroSpot(page), [24, 33.9], 0.01)
  assert.is(await menu.inputValue(), 'off')
})

test('the address keeps the place that the hero has walked to', async ({ page, open }) => {
  await open('?yaw=0')
  await page.keyboard.down('w')
  await advance(page, 0.5)
  await page.keyboard.up('w')
  const spot = await heroSpot(page)
  await page.waitForURL(/at=/)
  await page.reload()
  await page.waitForFunction('window.example')
  assertClose(await heroSpot(page), spot, 0.01)
})

test.run()
