// Runs the whole-game, tactics and gameplay recipes as the manual has them, and looks for each character's colour on the screen.
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { injectModule } from '../../scripts/lib/bundle'
import { snippetsOf } from '../../scripts/lib/snippets'
import { assertAtLeast, assertAtMost, assertClose } from '../support/assert'
import { browserSuite } from '../support/browser'

const [WHOLE_GAME, TACTICS, STAGE] = snippetsOf('docs/recipes.md').map(({ code }) => code)
const GAMEPLAY = snippetsOf('docs/gameplay.md').map(({ code }) => code)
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
  for (const file of [STAGE, ...GAMEPLAY]) writeFileSync(`${folder}/${/\w+\.ts/.exec(file)}`, file)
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

test('in the tactics game keys choose the storey and the wall mode, and a click lands on its floor', async ({
  page,
}) => {
  const playTo = await start(
    page,
    `${TACTICS}
    import { opacityAt } from 'bitecs-occlusion-mask'
    export const nearAndFarWall = () => [4, -4].map((z) => opacityAt(occlusion.world, occlusion.addCamera(camera), [-3, 4.5, z]))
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

  for (const [i, [key, walls]] of Object.entries({ u: [1, 1], d: [0, 0], c: [0, 1] }).entries()) {
    await page.keyboard.press(key)
    await playTo(5.5 + 1.5 * i)
    assert.equal(await page.evaluate('recipe.nearAndFarWall()'), walls, `wall mode ${key}`)
  }

  await page.keyboard.press('3')
  const roofed = await playTo(10)
  assert.equal([roofed.blue, roofed.red], [0, 0])
})

/** The hero starts in the west room of the ground floor. There is a lamp, a fire and a label in it, next door and upstairs. */
const withGameplay = (saved = '[]') => `
  import { visibilityAt } from 'bitecs-occlusion-mask'
  import { createThreeOcclusion } from 'bitecs-occlusion-mask/three'
  import { AmbientLight, Object3D, PointLight } from 'three'
  import { fadeLabel, hideEffect } from './effects'
  import { startExploring } from './explore'
  import { createFog } from './fog'
  import { dimLamp, fadeFillLight } from './lights'
  import { watchRoom } from './minimap'
  import { addPerson, camera, level, run, scene } from './stage'

  export const hero = addPerson('gold', -3, 0, 0)
  const occlusion = createThreeOcclusion(scene)
  const { world } = occlusion
  const view = occlusion.addCamera(camera)
  occlusion.addOccluders(level)
  occlusion.addTarget(hero, { cut: 'room' })
  occlusion.addActor(addPerson('red', 3, 0, -2))
  export const fog = createFog(world)
  fog.load('${saved}')

  const [fill, entered] = [new AmbientLight('white', 0), []]
  const places = [[-3, 0, -2], [3, 0, 1], [-3, 3, -2]].map(([x, floor, z]) => ({
    floor,
    lamp: new PointLight().translateX(x).translateY(floor + 2.7).translateZ(z),
    fire: new Object3D().translateX(x).translateY(floor + 0.3).translateZ(z),
    label: document.createElement('p'),
  }))
  const follow = watchRoom(world, (id) => entered.push(id))
  run((_, dt) => {
    occlusion.update(dt)
    follow(hero.position.toArray())
    explore(hero.position.toArray())
    fadeFillLight(world, fill, hero.position.toArray(), dt)
    for (const { floor, lamp, fire, label } of places) {
      dimLamp(world, view, lamp, floor, 10)
      hideEffect(world, view, fire)
      fadeLabel(world, view, label, fire.position.toArray())
    }
  })
  const explore = startExploring(world, fog)
  const map = document.body.lastChild.getContext('2d')
  export const read = () => ({
    entered,
    fill: fill.intensity,
    lamps: places.map(({ lamp }) => lamp.intensity),
    fires: places.map(({ fire }) => fire.visible),
    labels: places.map(({ label }) => +label.style.opacity),
    nextDoor: visibilityAt(world, view, [3, 0.3, 1]),
    mapped: map.getImageData(0, 0, 300, 150).data.filter((value, i) => i % 4 === 3 && value > 127).length / 16,
  })`

/** Square units. */
const ROOM_AREA = 5.7 * 7.7

test('the gameplay recipes light, hide and map what the hero has seen, and fog of war survives a save', async ({
  page,
}) => {
  let playTo = await start(page, withGameplay())
  const goTo = async (x, seconds) => {
    await page.evaluate(`recipe.hero.position.x = ${x}`)
    return { ...(await playTo(seconds)), ...(await page.evaluate('recipe.read()')) }
  }
  const atFirst = await goTo(-3, 2)
  assert.equal(
    [atFirst.lamps, atFirst.fires, atFirst.labels],
    [
      [10, 0, 0],
      [true, false, false],
      [1, 0, 0],
    ],
  )
  assertClose(atFirst.fill, 1.5, 0.01)
  assertClose(atFirst.mapped, ROOM_AREA, 5)

  assertAtLeast((await goTo(2, 4)).red, SHOWN, 'the enemy in the second room')
  const back = await goTo(-3, 6)
  assertClose([back.nextDoor, back.lamps[1], back.labels[1]], [0.4, 4, 0.4], 0.01)
  assert.equal([back.red, back.fires[1]], [0, false])
  assertClose(back.mapped, 2 * ROOM_AREA, 10)

  const outside = await goTo(-12, 8)
  const [first, second] = outside.entered
  assert.equal(outside.entered, [first, second, first, 0])
  assertClose(outside.fill, 0, 0.01)

  playTo = await start(page, withGameplay(await page.evaluate('recipe.fog.save()')))
  assertClose((await goTo(-3, 2)).nextDoor, 0.4, 0.01, 'the explored room after loading')
})

test.run()
