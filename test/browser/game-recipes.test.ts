// Runs the whole-game and tactics recipes as the manual has them, and looks for each character's colour on the screen.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { injectModule } from '../../scripts/lib/bundle'
import { snippetsOf } from '../../scripts/lib/snippets'
import { assertAtLeast, assertAtMost, assertClose } from '../support/assert'
import { browserSuite } from '../support/browser'

const [WHOLE_GAME, TACTICS, STAGE] = snippetsOf('docs/recipes.md').map(({ code }) => code)
const test = browserSuite()

/** Takes over the page's frames. `playTo(seconds)` gives how many pixels have each character's colour. */
function holdFrames() {
  let [frame, time] = [undefined, 0]
  globalThis.requestAnimationFrame = (callback) => (frame = callback)
  globalThis.playTo = (seconds) => {
    const canvas = document.querySelector('canvas')
    const gl = canvas.getContext('webgl2')
    // Only the last frame need reach any pixels.
    gl.enable(gl.RASTERIZER_DISCARD)
    for (; time < seconds; time += 1 / 30) frame(time * 1000)
    gl.disable(gl.RASTERIZER_DISCARD)
    frame(time * 1000)
    const context = new OffscreenCanvas(canvas.width, canvas.height).getContext('2d')
    context.drawImage(canvas, 0, 0)
    const { data } = context.getImageData(0, 0, canvas.width, canvas.height)
    const count = (is) => data.filter((_, i) => i % 4 === 0 && is(data[i], data[i + 1], data[i + 2])).length
    return {
      gold: count((r, g, b) => r > 120 && g > 100 && b < 10),
      blue: count((r, g, b) => b > 100 && r + g < 10),
      red: count((r, g, b) => r > 100 && g + b < 10),
      friendShape: count((r, g, b) => Math.hypot(r - 77, g - 204, b - 255) < 8),
      enemyShape: count((r, g, b) => Math.hypot(r - 255, g - 51, b - 153) < 8),
    }
  }
}

/** The files lie inside the project, so that their imports resolve as a user's would. */
async function start(page, code) {
  await page.goto('about:blank')
  await page.evaluate(holdFrames)
  const folder = mkdtempSync('.recipe-')
  writeFileSync(`${folder}/stage.ts`, STAGE)
  writeFileSync(`${folder}/main.ts`, code)
  await injectModule(page, `${folder}/main.ts`, 'recipe').finally(() => rmSync(folder, { recursive: true }))
  return (seconds) => page.evaluate((time) => playTo(time), seconds)
}

/** Pixels: most of one person. */
const SHOWN = 200

test('in the whole game the hero always shows, his party is never lost, and the next room keeps its secret', async ({
  page,
}) => {
  const playTo = await start(
    page,
    `${WHOLE_GAME}
    import { actorOpacity } from 'bitecs-occlusion-mask'
    export const bossOpacity = () => actorOpacity(occlusion.world, occlusion.addCamera(camera), occlusion.addActor(boss))`,
  )
  const underTree = await playTo(1.9)
  assertAtLeast(underTree.gold, SHOWN, 'the hero behind the tree')
  assert.equal(
    [underTree.red, underTree.enemyShape > 0],
    [0, true],
    'The enemy behind the house is in the sight of the party.',
  )

  await playTo(3.75)
  assertClose(await page.evaluate('recipe.bossOpacity()'), 0.3, 0.01, 'the boss before the hero')

  const inFirstRoom = await playTo(6)
  assertAtLeast(inFirstRoom.gold, SHOWN, 'the hero in the first room')
  assert.is(inFirstRoom.red, 0)

  const inSecondRoom = await playTo(9)
  for (const name of ['gold', 'red', 'friendShape'])
    assertAtLeast(inSecondRoom[name], SHOWN, `${name} in the second room`)
})

test('in the tactics game a key chooses the storey, and a click lands on its floor', async ({ page }) => {
  const playTo = await start(
    page,
    `${TACTICS}
    export const firstUnit = units[0].position
    export const pixelOf = (...point) => {
      const { x, y } = firstUnit.clone().set(...point).project(camera)
      return [((1 + x) / 2) * innerWidth, ((1 - y) / 2) * innerHeight]
    }`,
  )
  for (const storey of [0, 1]) {
    await page.keyboard.press(`${storey + 1}`)
    const seen = await playTo(2 * storey + 2)
    for (const name of ['blue', 'red', 'friendShape'])
      assertAtLeast(seen[name], SHOWN / 2, `${name} on storey ${storey}`)
    assertAtMost(seen.red, 3 * SHOWN, 'the one enemy of this storey')
  }
  await page.mouse.click(...(await page.evaluate('recipe.pixelOf(2, 3, -1)')))
  assertClose(await page.evaluate('recipe.firstUnit.toArray()'), [2, 3, -1], 0.15)

  await page.keyboard.press('3')
  const roofed = await playTo(6)
  assert.equal([roofed.blue, roofed.red], [0, 0])
})

test.run()
