// Runs the programs in the pages on Babylon.js and PlayCanvas, on the real engines.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { injectModule } from '../../scripts/lib/bundle'
import { snippetsOf } from '../../scripts/lib/snippets'
import { assertAtLeast, assertAtMost } from '../support/assert'
import { browserSuite } from '../support/browser'

/** Added below a page's program. `onScreen` is the engine's own idea of where the hero is, in pixels from the top left. */
const BABYLON = `
engine.stopRenderLoop()
export const draw = async () => (await scene.whenReadyAsync(), scene.render())
export const moveHero = (x) => (hero.position.x = x)
export const onScreen = () =>
  B.Vector3.Project(hero.position, B.Matrix.Identity(), scene.getTransformMatrix(), camera.viewport.toGlobal(480, 270))`
const PLAYCANVAS = `
app.autoRender = false
export const draw = () => new Promise((resolve) => ((app.renderNextFrame = true), app.once('frameend', resolve)))
export const moveHero = (x) => hero.setPosition(x, 0.9, 0)
export const onScreen = () => camera.camera.worldToScreen(hero.getPosition())`
const COMMON = `
export const resize = (radius) => (setTarget(world, heroId, { radius }), updateOcclusion(world, 1), updateOcclusion(world, 1))`

const asPbr = (code) => {
  const changed = code.replace(
    "new B.StandardMaterial('paint', scene), { diffuseColor:",
    "new B.PBRMaterial('paint', scene), { unlit: true, albedoColor:",
  )
  assert.is.not(changed, code)
  return changed.replace('const camera =', 'scene.useRightHandedSystem = true\nconst camera =')
}
const RECIPES = {
  "Babylon's StandardMaterial": ['docs/babylon.md', BABYLON],
  "Babylon's PBRMaterial, in a right-handed scene": ['docs/babylon.md', BABYLON, asPbr],
  "PlayCanvas's StandardMaterial": ['docs/playcanvas.md', PLAYCANVAS],
}

/** The file lies inside the project, so that its imports resolve as a user's would. */
async function injectCode(page, code, globalName) {
  const folder = mkdtempSync('.recipe-')
  writeFileSync(`${folder}/main.ts`, code)
  await injectModule(page, `${folder}/main.ts`, globalName).finally(() => rmSync(folder, { recursive: true }))
}

for (const [name, [file, controls, change = (code) => code]] of Object.entries(RECIPES)) {
  const test = browserSuite('pixels.ts')
  test(`the recipe opens a round hole over the hero in ${name}`, async ({ page }) => {
    await page.evaluate(() => {
      document.body.innerHTML = '<canvas width="480" height="270" style="width: 480px; height: 270px"></canvas>'
      globalThis.gl = document
        .querySelector('canvas')
        .getContext('webgl2', { preserveDrawingBuffer: true, antialias: false })
    })
    await injectCode(page, change(snippetsOf(file)[0].code) + controls + COMMON, 'recipe')

    for (const x of [2, -2.5]) {
      const { hidden, shown, centre, size, expected } = await page.evaluate(async (x) => {
        const shoot = async (radius) => {
          recipe.moveHero(x)
          await recipe.draw()
          recipe.resize(radius)
          await recipe.draw()
          gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null)
          return kit.readFrame(gl)
        }
        const [shut, open] = [await shoot(0), await shoot(0.07)]
        const { x: left, y: top } = recipe.onScreen()
        const [hidden, shown] = [shut, open].map((frame) => kit.countOf(frame, 'b'))
        return { hidden, shown, ...kit.extentOf(kit.changed(shut, open), open), expected: [left, top] }
      }, x)
      assert.is(hidden, 0)
      assertAtLeast(shown, 300, "the hero's pixels")
      assertAtMost(
        Math.hypot(centre[0] * 480 - expected[0], centre[1] * 270 - expected[1]),
        2,
        'distance from the hero',
      )
      for (const pixels of size) assertAtMost(Math.abs(pixels - 2 * 0.07 * 480), 4, 'error in the diameter')
    }
  })
  test.run()
}
