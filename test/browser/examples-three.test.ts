import { PNG } from 'pngjs'
import * as assert from 'uvu/assert'
import { dropFile } from '../../scripts/lib/drop'
import { assertAtLeast, assertClose } from '../support/assert'
import { glbOf, solidKtx2 } from '../support/gltf'
import { advance, messageAfterDrop, siteSuite } from '../support/site'

const test = siteSuite()
const GROUND = { position: [0, -0.1, 0], scale: [30, 0.2, 30] }
const ROOF = { position: [0, 3.1, 0], scale: [14, 0.2, 14] }
const TOWER = { position: [-10, 1.5, -3], scale: [3, 3, 3] }

const pixelsOf = (picture) => PNG.sync.read(Buffer.from(picture.split(',')[1], 'base64'))
const levelName = (page) => page.evaluate(() => example.getLevel().name)
const heroPlace = (page) => page.evaluate(() => example.hero.position.toArray())

async function enter(page, name, boxes, options) {
  await dropFile(page, `${name}.glb`, await glbOf(name, boxes, options))
  await page.waitForFunction((wanted) => example.getLevel().name === wanted, name)
}

async function clickAt(page, point) {
  const { x, y } = await page.evaluate(
    (at) => ({
      ...example.hero.position
        .clone()
        .set(...at)
        .project(example.camera),
    }),
    point,
  )
  await page.mouse.click((x + 1) * 320, (1 - y) * 180)
}

/** Puts the hero at a point, with the camera on him. */
const standAt = (page, point) =>
  page.evaluate((at) => {
    const { hero, guide, camera } = example
    guide.putAt(hero.floors.nearest(camera.aim.set(...at)))
    example.advance(1)
  }, point)

test('the inn opens with a silhouette behind it, and its taproom then opens, with an outline in the debug view', async ({
  page,
  open,
}) => {
  await open('three/?debug')
  const countOf = async (seconds, is) => {
    const { data } = pixelsOf(await advance(page, seconds))
    return data.filter((_, i) => i % 4 === 0 && is(...data.subarray(i, i + 3))).length
  }
  const isPink = (red, green, blue) => red > 170 && blue > 170 && green < 150
  const isOutline = (red, green, blue) => isPink(red, green, blue) && green < 100
  assertAtLeast(await countOf(0, isPink), 40, "the sentry's silhouette")
  const change = (settings) =>
    page.evaluate((to) => (Object.assign(example.settings, to), example.applySettings()), settings)
  await change({ silhouettes: false })
  assert.is(await countOf(0, isPink), 0)
  assertAtLeast(await countOf(2.6, isOutline), 40, "the room's outline")
  await change({ silhouettes: true, debug: false })
  assert.is(await countOf(0, isPink), 0, "the sentry's silhouette in the open room")
})

test('the panel sets the walls and the darkness, and the address brings them back with the room open', async ({
  page,
}) => {
  /** Whether the taproom's near wall and its far one stand, and how dark the kitchen's floor is. */
  const look = async (seconds) => {
    const { data, width } = pixelsOf(await advance(page, seconds))
    const [near, far, [x, y]] = await page.evaluate(({ hero, camera, getOcclusion } = example) => {
      const point = (...at) => hero.position.clone().set(...at)
      const stands = (...at) =>
        getOcclusion().filterHits(
          [{ point: point(...at), object: example.getLevel().getObjectByName('stone box') }],
          camera,
        ).length
      return [stands(-0.6, 2, 5), stands(1, 2, -5), point(5, 0, -0.5).project(camera).toArray()]
    })
    return [near, far, data[(Math.round((1 - y) * 180) * width + Math.round((x + 1) * 320)) * 4] > 40]
  }
  await standAt(page, [-2, 0, 1])
  await page.click('.lil-root > .lil-title')
  await page.getByLabel('darkness').fill('1')
  await page.getByLabel('walls', { exact: true }).selectOption('up')
  assert.equal(await look(1), [1, 1, false])
  await page.getByLabel('walls', { exact: true }).selectOption('cutaway')
  assert.equal(await look(1), [0, 1, false])
  await page.getByLabel('walls', { exact: true }).selectOption('down')
  await page.getByLabel('darkness').fill('0')
  await page.waitForURL(/darkness=0\b/)
  await page.reload()
  await page.waitForFunction('window.example')
  assertClose(await heroPlace(page), [-2, 0, 1], 0.15)
  assert.equal(await look(0), [0, 0, true])
})

test('the three.js page takes meshopt, Draco and KTX2, with decoders from the site', async ({ page, open, site }) => {
  await open('three/?')
  const fetched = []
  page.on('request', (request) => fetched.push(request.url()))
  await enter(page, 'meshopt', [GROUND], { compression: 'meshopt' })
  await enter(page, 'draco', [GROUND], { compression: 'draco', ktx2: await solidKtx2([0, 0, 255]) })
  const { data, width } = pixelsOf(await advance(page, 0))
  const [red, , blue] = data.subarray((180 * width + 200) * 4)
  assertAtLeast(blue - red, 60, 'the blue of the texture')
  const decoders = fetched.filter((address) => address.startsWith('http'))
  assert.equal(
    decoders.map((address) => address.startsWith(`${site.address}three/decoders/`)),
    [true, true, true, true],
  )
})

test('a click through a roof walks to the floor there, and one on a tower says that there is no way', async ({
  page,
}) => {
  await enter(page, 'roofed', [GROUND, ROOF, TOWER])
  for (const cut of ['room', 'off']) {
    await page.evaluate((chosen) => ((example.settings.cut = chosen), example.applySettings()), cut)
    await standAt(page, [0, 0, 0])
    await clickAt(page, [2, 0, -1])
    assert.ok(await page.evaluate(() => example.guide.trail.visible))
    await advance(page, 1)
    assertClose(await heroPlace(page), [2, 0, -1], 0.15)
  }
  await clickAt(page, [-10, 3, -3])
  assert.match(await page.textContent('#message'), 'no way there')
  await advance(page, 1)
  assertClose(await heroPlace(page), [2, 0, -1], 0.15)
  await page.click('#message button')
  assertClose(await heroPlace(page), [-10, 3, -3], 0.15)
})

test('a bad file gets a plain message that names it, and the level plays on', async ({ page }) => {
  const whole = await glbOf('whole', [GROUND])
  const gltf = (parts) => JSON.stringify({ asset: { version: '2.0' }, ...parts })
  const needy = gltf({ buffers: [{ uri: 'parts/walls.bin', byteLength: 64 }] })
  for (const [name, bytes, message] of [
    ['empty.glb', '', /^empty.glb is empty/],
    ['short.glb', whole.subarray(0, -40), /^short.glb is cut short/],
    ['stub.glb', whole.subarray(0, 6), /^stub.glb is cut short/],
    ['short.gltf', needy.slice(0, 30), /^short.gltf is cut short, or is no glTF/],
    ['needy.gltf', needy, /^needy.gltf needs walls.bin/],
    ['wall.glb', await glbOf('wall', [{ position: [0, 0, 0], scale: [9, 3, 0.2] }]), /^wall.glb has no floor/],
    ['old.gltf', '{"asset":{"version":"1.0"},"buffers":{"a":{}}}', /^old.gltf is glTF 1.0, and only glTF 2/],
    ['odd.gltf', gltf({ buffers: {} }), /^odd.gltf is damaged/],
    ['loose.gltf', gltf({ scenes: [{ nodes: [3] }] }), /^loose.gltf could not be read: it is damaged/],
    ['share.gltf', gltf({ images: [{ uri: 'wall 100%.png' }] }), /^share.gltf needs wall 100%.png/],
    ['escaped.gltf', gltf({ images: [{ uri: 'a+b%20100%25.png' }] }), /^escaped.gltf needs a\+b 100%.png/],
    ['level.map', '#.#', /^level.map is no glTF level.*Dungeon/],
  ]) {
    assert.match(await messageAfterDrop(page, name, Buffer.from(bytes)), message)
  }
  assert.match(await messageAfterDrop(page, 'bare.gltf', Buffer.from(gltf({ scenes: [{}] }))), /no triangles\.$/)
  const files = Object.entries({ 'readme.txt': 'hello', 'needy.gltf': needy, 'walls.bin': 'short' })
  await page.setInputFiles(
    '[type=file]',
    files.map(([name, text]) => ({ name, mimeType: 'text/plain', buffer: Buffer.from(text) })),
  )
  await page.waitForFunction(() => message.textContent.startsWith('walls.bin is cut short'))
  assert.is(await levelName(page), 'roofed')
})

test('the panel scales the level, and refuses a scale that leaves no floor', async ({ page }) => {
  await page.click('.lil-root > .lil-title')
  const field = page.getByLabel('level scale')
  for (const scale of ['0.5', '0.01']) {
    await field.fill(scale)
    await field.press('Enter')
  }
  assert.match(await page.textContent('#message'), 'roofed.glb has no floor')
  assert.equal([await field.inputValue(), await page.evaluate(() => example.getLevel().scale.x)], ['0.5', 0.5])
})

test('a level that is nearly black is lit well enough to walk, under its roof too', async ({ page }) => {
  await enter(page, 'dark', [GROUND, ROOF], { color: [0.012, 0.012, 0.012] })
  await standAt(page, [0, 0, 0])
  const { data, width } = pixelsOf(await advance(page, 0))
  assertAtLeast(Math.max(...data.subarray((210 * width + 260) * 4).subarray(0, 3)), 55, 'the floor beside the hero')
})

test('black ground is lit well enough too, though the hero starts on a white floor', async ({ page }) => {
  const rug = { position: [0, 0, 0], scale: [14, 0.4, 14] }
  await enter(page, 'dark-ground', [GROUND], { color: [0.012, 0.012, 0.012], white: [ROOF, rug] })
  await standAt(page, [11, 0, 11])
  const { data, width } = pixelsOf(await advance(page, 0))
  assertAtLeast(data[(210 * width + 260) * 4], 70, 'the ground beside the hero')
})

test('when floors fall apart the page says so, and offers the scale that joins them', async ({ page }) => {
  const steps = [1, 2, 3].map((height) => ({ position: [height - 3.5, height / 2, 0], scale: [1, height, 3] }))
  const landing = { position: [3, 1.5, 0], scale: [6, 3, 6] }
  await enter(page, 'giant', [{ ...GROUND, scale: [14, 0.2, 14] }, landing, ...steps])
  await page.click('#message button')
  assert.is(await page.evaluate(() => example.getLevel().scale.x), 0.5)
  assert.ok(
    await page.evaluate(({ hero, guide } = example) =>
      guide.sendTo(hero.floors.nearest(hero.position.clone().set(1.5, 1.5, 0))),
    ),
  )
})

test('without WebGPU the page says so, and goes on with WebGL', async ({ page }) => {
  await page.evaluate(() => (navigator.gpu.requestAdapter = async () => null))
  await page.getByLabel('renderer').selectOption('WebGPU')
  await page.waitForFunction(() => message.textContent.includes('does not offer WebGPU'))
  await page.waitForFunction(() => example.settings.renderer === 'WebGL')
  assertAtLeast((await advance(page, 0)).length, 3000, 'the size of the picture')
})

test.run()

const webgpuTest = siteSuite({ webgpu: true })

/** How many pixels have the red of the hero's tunic. */
async function heroPixels(page) {
  const { data } = pixelsOf(await advance(page, 1))
  return data.filter((red, i) => i % 4 === 0 && red > 90 && red > 2.5 * data[i + 1]).length
}

webgpuTest('the panel changes to WebGPU and back, and the hero shows under the same roof', async ({ page, open }) => {
  await open('three/?')
  await enter(page, 'roofed', [GROUND, ROOF])
  await standAt(page, [0, 0, 0])
  await page.click('.lil-root > .lil-title')
  for (const renderer of ['WebGPU', 'WebGL']) {
    await page.getByLabel('renderer').selectOption(renderer)
    await page.waitForFunction((kind) => `is${kind}Renderer` in example.getRenderer(), renderer)
    assertAtLeast(await heroPixels(page), 30, `the hero's pixels in ${renderer}`)
  }
  await page.getByLabel('cut', { exact: true }).selectOption('off')
  assert.is(await heroPixels(page), 0)
})

webgpuTest.run()
