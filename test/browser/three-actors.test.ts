import * as assert from 'uvu/assert'
import { declareActorCases } from '../support/actor-cases'
import { assertAtLeast } from '../support/assert'
import { browserSuite } from '../support/browser'
import { declareSilhouetteCases } from '../support/silhouette-cases'

const test = browserSuite('three-kit.ts')

for (const declare of [declareSilhouetteCases, declareActorCases])
  declare((name, inPage, check) => test(name, async ({ page }) => check(await page.evaluate(inPage, 'classic'))))

test("under an EffectComposer a silhouette has the colour given, and follows the game's own vertex shader", async ({
  page,
}) => {
  const [direct, composed, raised] = await page.evaluate(() => {
    const view = kit.createThreeView({ targets: [] })
    const material = kit.flat(kit.BLUE)
    material.onBeforeCompile = (shader) =>
      (shader.vertexShader = shader.vertexShader.replace('<begin_vertex>', '<begin_vertex>\ntransformed.z += 0.2;'))
    const actor = kit.addActor(
      view,
      [0, 0, 0],
      { silhouette: [0.2, 0.4, 0.8] },
      kit.FIGURES['with a shield before its chest'](material),
    )
    const composer = new kit.EffectComposer(view.renderer)
    composer.addPass(new kit.RenderPass(view.scene, view.camera))
    composer.addPass(new kit.OutputPass())
    const count = (draw) =>
      kit.pixelsOf(view.frame(draw)).filter(({ r, g, b }) => Math.hypot(r - 51, g - 102, b - 204) < 2).length
    const counts = [count(), count(() => composer.render())]
    actor.position.set(0, 0.01, 4)
    return [...counts, count()]
  })
  assertAtLeast(direct, 300)
  assert.equal([composed, raised], [direct, 0])
})

test("the shader that a game's hook keeps goes on driving the character, its silhouette and its twin", async ({
  page,
}) => {
  const { hidden, swayed, flashed, recompiled } = await page.evaluate(() => {
    const view = kit.open('classic', { targets: [] })
    const material = kit.flat(kit.BLUE)
    material.onBeforeCompile = (shader) => {
      Object.assign(shader.uniforms, { sway: { value: 0 }, flash: { value: 0 } })
      shader.vertexShader = `uniform float sway;\n${shader.vertexShader.replace('<begin_vertex>', '$&\ntransformed.x += sway;')}`
      shader.fragmentShader = `uniform float flash;\n${shader.fragmentShader.replace('<fog_fragment>', '$&\ngl_FragColor.r += flash;')}`
      material.userData.shader = shader
    }
    const [hero, twin, hiding] = [0, 1, 2].map(() => kit.FIGURES['with a shield before its chest'](material))
    view.scene.add(hero.translateZ(4))
    view.frame()
    material.userData.shader.uniforms.flash.value = 1
    view.occlusion.addTarget(hero, { silhouette: kit.CYAN })
    kit.addActor(view, [3, 0, 4], {}, twin)
    kit.addActor(view, [-2, 0, 0], { silhouette: kit.CYAN }, hiding)
    const look = () => {
      const frame = view.frame()
      const [x] = kit.extentOf(
        kit.pixelsOf(frame).filter((pixel) => kit.hue(pixel) === 'gb'),
        frame,
      ).centre
      return { x, blue: kit.countOf(frame, 'b'), flashing: kit.countOf(frame, 'rb') }
    }
    const hidden = look()
    material.userData.shader.uniforms.sway.value = 1
    material.userData.shader.uniforms.flash.value = 0
    const swayed = look()
    material.userData.shader.uniforms.flash.value = 1
    const flashed = look()
    // Fog makes three compile every material again.
    view.scene.fog = new kit.THREE.Fog(0, 500, 600)
    view.frame()
    material.userData.shader.uniforms.sway.value = 1
    material.userData.shader.uniforms.flash.value = 1
    const recompiled = look()
    view.occlusion.dispose()
    return { hidden, swayed, flashed, recompiled }
  })
  assertAtLeast(swayed.x - hidden.x, 0.02, 'sway')
  assertAtLeast(swayed.blue, 500)
  assert.equal([hidden.blue, swayed.flashing, flashed.blue, flashed.flashing], [0, 0, 0, swayed.blue])
  assert.equal(recompiled, flashed)
})

test("three's CSM goes on updating a character that has a silhouette", async ({ page }) => {
  const [far, expected] = await page.evaluate(() => {
    const view = kit.open('classic', { targets: [] })
    const chunks = { ...kit.THREE.ShaderChunk }
    const csm = new kit.CSM({ camera: view.camera, parent: view.scene, maxFar: 100, shadowMapSize: 16 })
    const material = new kit.THREE.MeshLambertMaterial()
    csm.setupMaterial(material)
    const hero = kit.FIGURES['with a shield before its chest'](material)
    view.occlusion.addTarget(view.scene.add(hero) && hero, { silhouette: kit.CYAN })
    view.frame()
    csm.maxFar = 40
    csm.updateFrustums()
    const far = view.renderer.properties.get(material).uniforms.shadowFar.value
    view.occlusion.dispose()
    Object.assign(kit.THREE.ShaderChunk, chunks)
    return [far, csm.maxFar]
  })
  assert.is(far, expected)
})

test("three's OutlinePass outlines an actor only until it is gone", async ({ page }) => {
  const [present, gone] = await page.evaluate(() => {
    const view = kit.open('classic', { occluders: [kit.BRIDGE], targets: [{ radius: 0.3 }] })
    const actor = kit.addActor(view, [-3, 0, -3])
    const outline = new kit.OutlinePass(new kit.THREE.Vector2(320, 180), view.scene, view.camera, [actor])
    const composer = new kit.EffectComposer(view.renderer)
    for (const pass of [new kit.RenderPass(view.scene, view.camera), outline, new kit.OutputPass()])
      composer.addPass(pass)
    view.occlusion.maskOverride(outline.depthMaterial)
    const count = () => (
      view.frame(),
      kit.countOf(
        view.frame(() => composer.render()),
        'rgb',
      )
    )
    const present = count()
    actor.position.set(2, 3, 2)
    const gone = count()
    view.occlusion.dispose()
    return [present, gone]
  })
  assertAtLeast(present, 50)
  assert.is(gone, 0)
})

test('with several render targets, a silhouette is in the first alone, and a dark room dims light but not normals', async ({
  page,
}) => {
  const { silhouette, changed, lit, dark, error } = await page.evaluate(() => {
    const { THREE } = kit
    const view = kit.open('classic', { ...kit.TWO_ROOMS, look: { caps: false } })
    const gl = view.renderer.getContext()
    const addOutputs = ({ material }, glow) => {
      material.customProgramCacheKey = () => glow
      material.onBeforeCompile = (shader) =>
        (shader.fragmentShader = `layout(location = 1) out vec4 gSecond;\nlayout(location = 2) out vec4 gNormal;\n${shader.fragmentShader.replace(
          '<fog_fragment>',
          `$&\ngSecond = vec4(0.0, 0.0, ${glow}, 1.0);\ngNormal = gSecond;`,
        )}`)
    }
    for (const object of view.objects) addOutputs(object, '0.0')
    const lamp = kit.boxMesh({ position: [-4, 0.25, -1], scale: [1, 0.5, 1], color: kit.BLUE })
    addOutputs(lamp, '1.0')
    view.occlusion.addOccluders(view.scene.add(lamp) && lamp)
    const enemy = kit.addActor(view, [3, 0, 1.5])
    addOutputs(enemy, '1.0')
    // By name, since the bundler refuses a class that this release lacks.
    const OldTarget = Reflect.get(THREE, 'WebGLMultipleRenderTargets')
    view.renderer.setRenderTarget(
      +THREE.REVISION < 162 ? new OldTarget(320, 180, 3) : new THREE.WebGLRenderTarget(320, 180, { count: 3 }),
    )
    const shoot = () => {
      for (let i = 0; i < 100; i++) view.occlusion.update(0.1)
      view.frame()
      return [2, 1, 0].map((i) => (gl.readBuffer(gl.COLOR_ATTACHMENT0 + i), kit.readFrame(gl))).reverse()
    }
    const plain = shoot()
    view.occlusion.addActor(enemy, { silhouette: kit.CYAN })
    const shown = shoot()
    lamp.position.x = 4
    const [, second, normals] = shoot()
    view.renderer.setRenderTarget(null)
    view.occlusion.dispose()
    return {
      silhouette: kit.countOf(shown[0], 'gb'),
      changed: [1, 2].map((i) => shown[i].data.filter((value, at) => value !== plain[i].data[at]).length),
      lit: kit.countOf(plain[1], 'b'),
      dark: [second, normals].map((frame) => kit.countOf(frame, 'b')),
      error: gl.getError(),
    }
  })
  assertAtLeast(Math.min(silhouette, lit, dark[1]), 50)
  assert.equal([changed, dark[0], error], [[0, 0], 0, 0])
})

test.run()
