// Post-processing, with the real libraries. The lines marked as the manual's are those of docs/three-rendering.md.
import * as assert from 'uvu/assert'
import { assertAtLeast, assertAtMost } from '../support/assert'
import { browserSuite } from '../support/browser'

const test = browserSuite('three-libraries-kit.ts')

test('a pass of normals or depths has no caps in it, and gets the hole once it is masked', async ({ page }) => {
  const results = await page.evaluate(() => {
    const { THREE } = kit
    const hole = kit.hues(kit.shootThree({ occluders: [kit.NEAR_WALL], look: { caps: false } }))
    const passes = [
      () => new THREE.MeshNormalMaterial(),
      () => new THREE.MeshDepthMaterial({ depthPacking: THREE.RGBADepthPacking }),
    ]
    return passes.flatMap((create) =>
      [{}, { rim: 'blend', glow: [1, 1, 1] }].map((look) => {
        const { scene, camera, renderer, occlusion, frame } = kit.createThreeView({ occluders: [kit.NEAR_WALL], look })
        scene.overrideMaterial = create()
        const whole = frame()
        occlusion.maskOverride(scene.overrideMaterial)
        const masked = frame()
        occlusion.dispose()
        renderer.render(scene, camera)
        const without = kit.readFrame(renderer.getContext())
        const cut = kit.changed(masked, without)
        return {
          unmasked: kit.changed(whole, without).length,
          isCut: cut.length > 1000,
          wrong: cut.filter((pixel) => kit.hue(pixel) !== '' || hole[pixel.i] !== '').length,
        }
      }),
    )
  })
  for (const result of results) assert.equal(result, { unmasked: 0, isCut: true, wrong: 0 })
})

test('multiple render targets get the hole in each, and no error from caps', async ({ page }) => {
  const wrong = await page.evaluate(() => {
    const { THREE } = kit
    const material = new THREE.ShaderMaterial({
      glslVersion: THREE.GLSL3,
      vertexShader: 'void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }',
      fragmentShader: `layout(location = 1) out vec4 second; layout(location = 0) out vec4 first;
        void main() { first = vec4(1, 0, 0, 1); second = vec4(0, 1, 0, 1); }`,
    })
    const look = { glow: [0, 0, 1] }
    const expected = [look, {}].map((look, i) =>
      kit.shootThree({ occluders: [{ ...kit.NEAR_WALL, color: [1 - i, i, 0] }], look: { ...look, caps: false } }),
    )
    const { renderer, frame } = kit.createThreeView({ occluders: [kit.boxMesh(kit.NEAR_WALL, material)], look })
    const gl = renderer.getContext()
    // By name, since the bundler refuses a class that this release lacks.
    const OldTarget = Reflect.get(THREE, 'WebGLMultipleRenderTargets')
    const target =
      +THREE.REVISION < 162 ? new OldTarget(480, 270, 2) : new THREE.WebGLRenderTarget(480, 270, { count: 2 })
    // With a linear output, a target holds what the canvas would.
    renderer.outputColorSpace = THREE.LinearSRGBColorSpace
    renderer.setRenderTarget(target)
    frame()
    renderer.outputColorSpace = THREE.SRGBColorSpace
    const wrong = expected.map(
      (each, i) => (gl.readBuffer(gl.COLOR_ATTACHMENT0 + i), kit.changed(kit.readFrame(gl), each).length),
    )
    renderer.setRenderTarget(null)
    return [...wrong, gl.getError()]
  })
  assert.equal(wrong, [0, 0, 0])
})

for (const cut of ['front', 'seen']) {
  test(`three's OutlineEffect leaves a ${cut} hole open, and still outlines the wall`, async ({ page }) => {
    const { inHole, filled, outlined, links, isRestored } = await page.evaluate(async (cut) => {
      const inFront = { cut, position: [0, 0, 4] }
      const view = kit.createThreeView({ occluders: [kit.GREEN_FLOOR, kit.NEAR_WALL], targets: [inFront] })
      const { material } = view.objects[1]
      const effect = new kit.OutlineEffect(view.renderer, { defaultColor: [0, 0, 1], defaultThickness: 0.01 })
      const draw = () => kit.hues(view.frame((scene, camera) => effect.render(scene, camera)))
      effect.autoClear = true
      const shut = draw()
      view.heroes[0].position.set(0, 0, 0)
      let open
      const links = await kit.glCalls(view.renderer, 'linkProgram', () => (draw(), (open = draw())))
      const hole = kit.hues(view.frame()).flatMap((hue, i) => (hue !== 'r' && shut[i] === 'r' ? [i] : []))
      return {
        inHole: hole.length,
        filled: hole.filter((i) => open[i] === 'b').length,
        outlined: open.filter((hue) => hue === 'b').length,
        links: links.length,
        isRestored: view.objects[1].material === material,
      }
    }, cut)
    assertAtLeast(inHole, 2000)
    assertAtMost(filled, inHole * 0.05)
    assertAtLeast(outlined, 300)
    assert.equal([links, isRestored], [0, true])
  })
}

test("three's OutlinePass outlines the hero as if no wall were there, once its depth is masked", async ({ page }) => {
  const { seen, differing } = await page.evaluate(() => {
    const [behindWall, inTheOpen] = [[kit.RED_WALL], []].map((occluders) => {
      const { renderer, scene, camera, occlusion, frame } = kit.createThreeView({ occluders, look: { caps: false } })
      const hero = kit.boxMesh({ position: [0, 0.9, 0], scale: [0.4, 1, 0.4], color: [0, 0, 0] })
      const outline = new kit.OutlinePass(new kit.THREE.Vector2(480, 270), scene.add(hero), camera, [hero])
      outline.visibleEdgeColor.set(0x0000ff)
      outline.hiddenEdgeColor.set(0x00ff00)
      const composer = new kit.EffectComposer(renderer)
      for (const pass of [new kit.RenderPass(scene, camera), outline, new kit.OutputPass()]) composer.addPass(pass)

      // The manual's line.
      occlusion.maskOverride(outline.depthMaterial)

      return kit.hues(frame(() => composer.render())).map((hue) => hue.replace('r', ''))
    })
    return {
      seen: inTheOpen.filter((hue) => hue.includes('b')).length,
      differing: behindWall.filter((hue, i) => hue !== inTheOpen[i]).length,
    }
  })
  assertAtLeast(seen, 100)
  assert.is(differing, 0)
})

for (const [name, glow] of [
  ["the line along a 'seen' cut", null],
  ['a glow', [0.5, 0.3, 0.1]],
]) {
  test(`${name} looks through an HDR composer as it does on the canvas, at any exposure`, async ({ page }) => {
    const results = await page.evaluate((glow) => {
      const { THREE } = kit
      return [1, 8].map((exposure) => {
        const occluders = [kit.boxMesh({ ...kit.RED_WALL, color: [0.3, 0.2, 0.1].map((each) => each / exposure) })]
        const view = kit.createThreeView({ occluders, targets: [{ cut: 'seen' }], look: { glow, caps: false } })
        const { renderer, scene, camera, frame } = view
        Object.assign(renderer, { toneMapping: THREE.LinearToneMapping, toneMappingExposure: exposure })
        const direct = frame()
        const composer = new kit.EffectComposer(renderer)
        for (const pass of [new kit.RenderPass(scene, camera), new kit.OutputPass()]) composer.addPass(pass)
        const composed = frame(() => composer.render())
        Object.assign(renderer, { toneMapping: THREE.NoToneMapping, toneMappingExposure: 1 })
        view.occlusion.dispose()
        return {
          lit: kit.pixelsOf(direct).filter(({ r }) => r > 170).length,
          wrong: kit.changed(direct, composed, 3).length,
        }
      })
    }, glow)
    for (const { lit, wrong } of results) {
      assertAtLeast(lit, 30)
      assert.is(wrong, 0)
    }
  })
}

test.run()
