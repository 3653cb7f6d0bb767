// Runs the programs in the pages on Babylon.js and PlayCanvas, on the real engines.
import { createWorld } from 'bitecs'
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { withOcclusion } from 'bitecs-occlusion-mask'
import { createMaskSource } from 'bitecs-occlusion-mask/glsl'
import { injectModule } from '../../scripts/lib/bundle'
import { snippetsOf } from '../../scripts/lib/snippets'
import { assertAtLeast, assertAtMost } from '../support/assert'
import { browserSuite } from '../support/browser'

/**
 * Added below a page's program. `onScreen` is the engine's own idea of where the hero is, in pixels from the top left.
 * `setView` takes the camera's share of the canvas, from the bottom left, and a render scale.
 */
const BABYLON = `
engine.stopRenderLoop()
scene.clearColor.set(0, 0, 0, 1)
export const draw = async () => (await scene.whenReadyAsync(), scene.render())
export const moveHero = (x) => (hero.position.x = x)
export const addWall = (position, size) => addOccluder(addBox(position, size, B.Color3.Red()))
let scaling
export function setView(share, scale) {
  camera.viewport = new B.Viewport(...share)
  scaling?.dispose()
  scaling = scale < 1 ? new B.PassPostProcess('scale', scale, camera) : undefined
}
export const drawInLinearLight = () => new B.DefaultRenderingPipeline('pipeline', true, scene, [camera])
export function onScreen() {
  const { x, y, width, height } = camera.viewport
  const fromTop = new B.Viewport(x, 1 - y - height, width, height).toGlobal(480, 270)
  return B.Vector3.Project(hero.position, B.Matrix.Identity(), scene.getTransformMatrix(), fromTop)
}`
const PLAYCANVAS = `
app.autoRender = false
camera.camera.clearColor = pc.Color.BLACK
export function draw() {
  // As the upload of a text label or of a flipped picture leaves them.
  device.setUnpackFlipY(true)
  device.setUnpackPremultiplyAlpha(true)
  app.renderNextFrame = true
  return new Promise((resolve) => app.once('frameend', resolve))
}
export const moveHero = (x) => hero.setPosition(x, 0.9, 0)
export const addWall = (position, size) => addOccluder(addBox(position, size, pc.Color.RED))
let frame
export function setView(share, scale) {
  camera.camera.rect = new pc.Vec4(share)
  if (frame) frame.enabled = false
  if (scale === 1) return
  frame = new pc.CameraFrame(app, camera.camera)
  frame.rendering.renderTargetScale = scale
  frame.update()
}
export const drawInLinearLight = () => new pc.CameraFrame(app, camera.camera).update()
export const onScreen = () => camera.camera.worldToScreen(hero.getPosition())`
const COMMON = `
import { setRoomOptions } from 'bitecs-occlusion-mask'
export const setDarkness = (darkness) => setRoomOptions(world, { darkness })
export const settle = () => Array.from({ length: 60 }, () => updateOcclusion(world, 1 / 30))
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

/** Gives the page a canvas whose shaders and float uploads are logged. */
function addCanvas() {
  document.body.innerHTML = '<canvas width="480" height="270" style="width: 480px; height: 270px"></canvas>'
  const gl = document.querySelector('canvas').getContext('webgl2', { preserveDrawingBuffer: true, antialias: false })
  Object.assign(globalThis, { gl, shaders: [], uploadedRows: [] })
  const spy = (name, log) => {
    const call = gl[name].bind(gl)
    gl[name] = (...values) => (log(values), call(...values))
  }
  spy('shaderSource', ([, text]) => shaders.push(text))
  spy('texImage2D', (values) => values[8] instanceof Float32Array && uploadedRows.push(values[4]))
  spy('texSubImage2D', (values) => values[8] instanceof Float32Array && uploadedRows.push(values[5]))
}

/** The hole's radius is 0.07 of the camera's width. */
async function assertHoleOverHero(page, x, { share = [0, 0, 1, 1], scale = 1 } = {}) {
  const { hidden, shown, centre, size, expected } = await page.evaluate(
    async ([x, share, scale]) => {
      recipe.setView(share, scale)
      const shoot = async (radius) => {
        recipe.moveHero(x)
        await recipe.draw()
        recipe.resize(radius)
        await recipe.draw()
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null)
        return kit.readFrame(gl)
      }
      await recipe.draw()
      const [shut, open] = [await shoot(0), await shoot(0.07)]
      const { x: left, y: top } = recipe.onScreen()
      const [hidden, shown] = [shut, open].map((frame) => kit.countOf(frame, 'b'))
      return { hidden, shown, ...kit.extentOf(kit.changed(shut, open), open), expected: [left, top] }
    },
    [x, share, scale],
  )
  assert.is(hidden, 0)
  assertAtLeast(shown, 300 * share[3] ** 2 * scale, "the hero's pixels")
  const distance = Math.hypot(centre[0] * 480 - expected[0], centre[1] * 270 - expected[1])
  assertAtMost(distance, 2, 'distance from the hero')
  for (const pixels of size)
    assertAtMost(Math.abs(pixels - 2 * 0.07 * 480 * share[2]) * scale, 4, 'error in the diameter, in rendered pixels')
}

for (const [name, [file, controls, change = (code) => code]] of Object.entries(RECIPES)) {
  const test = browserSuite('pixels.ts')
  test.before(async ({ page }) => {
    await page.evaluate(addCanvas)
    await injectCode(page, change(snippetsOf(file)[0].code) + controls + COMMON, 'recipe')
  })

  test(`the recipe opens a round hole over the hero in ${name}`, async ({ page }) => {
    for (const x of [2, -2.5]) await assertHoleOverHero(page, x)
  })

  test(`in ${name}, nothing runs after the discard`, async ({ page }) => {
    const shaders = await page.evaluate('shaders')
    const rests = shaders.flatMap((text) => text.split('occlusionDiscard(leftByMask);').slice(1))
    assertAtLeast(rests.length, 1, 'masked shaders')
    for (const rest of rests) assert.match(rest.replace(/#.*|\s/g, '').slice(0, 200), /^}$/)
  })

  test(`in ${name}, a moving hole uploads only the rows in use`, async ({ page }) => {
    await page.evaluate(() => (uploadedRows.length = 0))
    await assertHoleOverHero(page, 1)
    const rows = await page.evaluate(() => uploadedRows)
    assertAtLeast(rows.length, 1, 'uploads')
    assertAtMost(Math.max(...rows), createMaskSource(withOcclusion(createWorld())).holes.height / 8, 'rows at once')
  })

  test(`in ${name}, the hole follows a camera's viewport`, ({ page }) =>
    assertHoleOverHero(page, 2, { share: [0.3, 0.1, 0.6, 0.7] }))

  test(`in ${name}, the hole follows a render scale`, ({ page }) => assertHoleOverHero(page, 2, { scale: 0.5 }))

  test(`in ${name}, the hero's room opens and the next one is dark`, async ({ page }) => {
    const [inOne, inOther] = await page.evaluate(async () => {
      recipe.setView([0, 0, 1, 1], 1)
      for (const x of [-6, 0, 6]) recipe.addWall([x, 1.5, 0], [0.4, 3, 4.4])
      for (const z of [-2, 2]) recipe.addWall([0, 1.5, z], [12, 3, 0.5])
      recipe.addWall([0, 3.1, 0], [12.4, 0.2, 4.4])
      const shoot = async (x) => {
        recipe.moveHero(x)
        for (let round = 0; round < 3; round++) {
          await recipe.draw()
          recipe.settle()
        }
        await recipe.draw()
        const { x: left, y: top } = recipe.onScreen()
        const picture = new OffscreenCanvas(480, 270).getContext('2d')
        picture.drawImage(gl.canvas, 0, 0)
        const colorAt = (across) => [...picture.getImageData(across, top - 20, 1, 1).data.subarray(0, 3)]
        return { hero: [...picture.getImageData(left, top, 1, 1).data], nextRoom: colorAt(480 - left) }
      }
      return [await shoot(3), await shoot(-3)]
    })
    for (const { hero, nextRoom } of [inOne, inOther]) {
      assertAtLeast(hero[2] - hero[0], 60, "the hero's blue")
      assertAtMost(Math.max(...nextRoom), 70, `the brightest of ${nextRoom}`)
    }
  })

  test(`in ${name}, walls are solid, and caps and a dim room look the same in a pipeline that draws in linear light`, async ({
    page,
  }) => {
    const { dim, differing, gaps } = await page.evaluate(async () => {
      const shoot = async (darkness) => {
        recipe.setDarkness(darkness)
        recipe.settle()
        for (let i = 0; i < 2; i++) await recipe.draw()
        gl.bindFramebuffer(gl.READ_FRAMEBUFFER, null)
        return kit.readFrame(gl)
      }
      const [dark, direct] = [await shoot(1), await shoot(0.9)]
      recipe.drawInLinearLight()
      const piped = await shoot(0.9)
      // A pipeline may antialias differently, so only pixels whose neighbours differ too are counted.
      const changed = new Set(kit.changed(direct, piped, 12).map(({ i }) => i))
      const differing = [...changed].filter((i) => [-480, -1, 1, 480].every((step) => changed.has(i + step))).length
      // Between the top of the back wall and its foot, the green ground must not show through any wall.
      const isGround = (pixel) =>
        Math.abs(pixel.y - 0.47) < 0.03 && Math.abs(pixel.x - 0.5) < 0.275 && kit.hue(pixel) === 'g'
      return { gaps: kit.pixelsOf(dark).filter(isGround).length, dim: kit.changed(direct, dark, 12).length, differing }
    })
    assert.is(gaps, 0)
    assertAtLeast(dim, 1000, 'dim pixels')
    assertAtMost(differing, 10, 'differing pixels')
  })

  test.run()
}
