// What real scenes hold besides meshes, and the cameras that draw them.
import { readFileSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { assertAtLeast, assertAtMost } from '../support/assert'
import { browserSuite } from '../support/browser'

const test = browserSuite('three-libraries-kit.ts')
const FONT = readFileSync('node_modules/three-170/examples/fonts/ttf/kenpixel.ttf', 'base64')

test.before(({ page }) =>
  page.evaluate(() => {
    const wall = { position: [0, 0, 2], scale: [50, 50, 0.1], color: [1, 0, 0] }
    const camera = { eye: [0, 0.9, 20], at: [0, 0.9, 0], fovY: 16 }
    const hole = kit.hues(kit.shootThree({ occluders: [wall], camera, look: { caps: false } }))
    /** A blue object in front of a wall should lose just the pixels that the wall does. */
    globalThis.compareWithWall = (object, look = {}) => {
      const view = kit.createThreeView({ occluders: [wall, object], camera, look: { caps: false, ...look } })
      view.frame()
      const cut = kit.hues(view.frame())
      view.occlusion.dispose()
      view.renderer.render(view.scene, view.camera)
      const whole = kit.hues(kit.readFrame(view.renderer.getContext()))
      const own = whole.flatMap((hue, i) => (hue.includes('b') ? [i] : []))
      return {
        inHole: own.filter((i) => hole[i] === '').length,
        outside: own.filter((i) => hole[i] !== '').length,
        wrong: own.filter((i) => cut[i].includes('b') === (hole[i] === '')).length,
        warnings: view.warnings,
      }
    }
  }),
)

function assertCutLikeTheWall({ inHole, outside, wrong, warnings }, name) {
  assertAtLeast(Math.min(inHole, outside), 50, name)
  assertAtMost(wrong, 3, name)
  assert.equal(warnings, [])
}

test('sprites, points, lines and wide lines are cut with the wall', async ({ page }) => {
  const results = await page.evaluate(() => {
    const { THREE } = kit
    const color = 0x0000ff
    const corners = Array.from({ length: 12 }, (_, i) => [i % 2 ? 4 : -4, i * 0.15, 0]).flat()
    const geometry = new THREE.BufferGeometry().setAttribute('position', new THREE.Float32BufferAttribute(corners, 3))
    const sprite = new THREE.Sprite(new THREE.SpriteMaterial({ color, blending: THREE.AdditiveBlending }))
    sprite.scale.set(8, 1, 1)
    const objects = {
      sprite,
      points: new THREE.Points(new THREE.PlaneGeometry(8, 1, 12), new THREE.PointsMaterial({ color, size: 1.5 })),
      line: new THREE.Line(geometry, new THREE.LineBasicMaterial({ color })),
      wideLine: new kit.Line2(
        new kit.LineGeometry().setPositions(corners),
        new kit.LineMaterial({ color, linewidth: 3, resolution: new THREE.Vector2(480, 270) }),
      ),
    }
    return Object.entries(objects).map(([name, each]) => [name, compareWithWall(each.translateY(1).translateZ(3))])
  })
  for (const [name, result] of results) assertCutLikeTheWall(result, name)
})

test("troika's text is cut, with an outline too, and keeps the game's own hook", async ({ page }) => {
  const { results, isBlended } = await page.evaluate(async (font) => {
    kit.troika.configureTextBuilder({ useWorker: false })
    const createText = async (settings) => {
      const text = Object.assign(new kit.troika.Text(), {
        text: 'HHHHHHHHH',
        fontSize: 1,
        anchorX: 'center',
        ...settings,
      })
      Object.assign(text, { font: `data:font/ttf;base64,${font}`, gpuAccelerateSDF: false, sdfGlyphSize: 32 })
      await new Promise((done) => text.sync(done))
      return text.translateY(1.7).translateZ(3)
    }
    const hooked = await createText({ color: 0x00ff00 })
    hooked.material.onBeforeCompile = (shader) =>
      (shader.fragmentShader = shader.fragmentShader.replace(/}\s*$/, 'gl_FragColor = gl_FragColor.rbga; }'))
    hooked.material.defines.HOOKED = ''
    const texts = {
      plain: await createText({ color: 0x0000ff }),
      outlined: await createText({ color: 0x000000, outlineColor: 0x0000ff, outlineWidth: 0.1 }),
      hooked,
    }
    const results = Object.entries(texts).map(([name, text]) => [name, compareWithWall(text)])
    return { results, isBlended: compareWithWall(texts.outlined, { rim: 'blend' }).wrong > 3 }
  }, FONT)
  for (const [name, result] of results) assertCutLikeTheWall(result, name)
  assert.ok(isBlended)
})

test('what cannot be masked gets one warning that names it, and the rest works', async ({ page }) => {
  const { warnings, wrong } = await page.evaluate(() => {
    const material = kit.flat([0, 0, 1])
    Object.defineProperty(material, 'onBeforeCompile', { value() {} })
    const banner = Object.assign(kit.boxMesh({ position: [0, 1, 4] }, material), { name: 'banner' })
    const view = kit.createThreeView({ occluders: [kit.GREEN_FLOOR, kit.RED_WALL, banner] })
    view.frame()
    view.occlusion.addOccluders(banner, { layers: 3 })
    const solid = { position: [0, 1, 4], color: [0, 0, 1], mode: 'solid' }
    const wrong = kit.countHueChanges(
      view.frame(),
      kit.shootThree({ occluders: [kit.GREEN_FLOOR, kit.RED_WALL, solid] }),
    )
    return { warnings: view.warnings, wrong }
  })
  assert.is(warnings.length, 1)
  assert.match(warnings[0], /'banner' \(Mesh\).*cannot be masked.*drawn whole/)
  assert.is(wrong, 0)
})

test('each sub-camera of an ArrayCamera gets its own holes and caps', async ({ page }) => {
  const { wrong, caps } = await page.evaluate(() => {
    const scene = { occluders: [kit.GREEN_FLOOR, kit.NEAR_WALL], targets: [{ radius: 0.3 }] }
    const lenses = [{}, { eye: [4, 11, 10] }]
    const alone = lenses.map((camera) => kit.hues(kit.shootThree({ ...scene, width: 240, camera })))
    const view = kit.createThreeView(scene)
    const eyes = lenses.map((lens, i) =>
      Object.assign(kit.threeCamera(lens, 240 / 270), { viewport: new kit.THREE.Vector4(i * 240, 0, 240, 270) }),
    )
    const both = new kit.THREE.ArrayCamera(eyes).copy(view.camera)
    view.occlusion.remove(view.camera)
    view.occlusion.addCamera(both)
    const hues = kit.hues(view.frame(() => view.renderer.render(view.scene, both)))
    return {
      wrong: hues.filter((hue, i) => hue !== alone[Math.floor((i % 480) / 240)][Math.floor(i / 480) * 240 + (i % 240)])
        .length,
      caps: hues.filter((hue) => hue === 'rg').length,
    }
  })
  assertAtLeast(caps, 1000)
  assertAtMost(wrong, 15)
})

test('in WebXR both eyes get holes, though the game added only its own camera', async ({ page }) => {
  const wrong = await page.evaluate(() => {
    const scene = { occluders: [kit.GREEN_FLOOR, kit.NEAR_WALL], targets: [{ radius: 0.3 }] }
    const lenses = [{ eye: [-0.5, 11, 10] }, { eye: [0.5, 11, 10] }]
    const alone = lenses.map((camera) => kit.hues(kit.shootThree({ ...scene, width: 240, camera })))
    const view = kit.createThreeView({ ...scene, context: { powerPreference: 'low-power' } })
    // There is no headset here, so this does what three's manager does with each pose.
    const { xr } = view.renderer
    const head = xr.getCamera().copy(view.camera)
    head.cameras = lenses.map((lens, i) => {
      const eye = Object.assign(kit.threeCamera(lens, 240 / 270), {
        viewport: new kit.THREE.Vector4(i * 240, 0, 240, 270),
      })
      return (eye.updateMatrixWorld(), eye)
    })
    Object.assign(xr, { enabled: true, isPresenting: true, cameraAutoUpdate: false })
    view.frame()
    const hues = kit.hues(view.frame())
    xr.isPresenting = false
    return hues.filter((hue, i) => hue !== alone[Math.floor((i % 480) / 240)][Math.floor(i / 480) * 240 + (i % 240)])
      .length
  })
  assertAtMost(wrong, 15)
})

test("a mirror shows the walls whole, and leaves the main view's hole and caps alone", async ({ page }) => {
  const { changes, reflected, caps } = await page.evaluate(() => {
    const view = kit.createThreeView({ occluders: [kit.NEAR_WALL] })
    const before = view.frame()
    const mirror = new kit.Reflector(new kit.THREE.PlaneGeometry(30, 30), { textureWidth: 128, textureHeight: 128 })
    view.scene.add(mirror.translateY(-1).rotateX(-Math.PI / 2))
    const after = kit.hues(view.frame())
    const hues = kit.hues(before)
    return {
      changes: hues.filter((hue, i) => hue !== '' && hue !== after[i]).length,
      reflected: hues.filter((hue, i) => hue === '' && after[i] === 'r').length,
      caps: after.filter((hue) => hue === 'rg').length - kit.countOf(before, 'rg'),
    }
  })
  assertAtLeast(reflected, 1000)
  assert.equal([changes, caps], [0, 0])
})

test.run()
