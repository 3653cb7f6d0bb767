import * as assert from 'uvu/assert'
import { assertAtLeast, assertAtMost } from '../support/assert'
import { browserSuite } from '../support/browser'

const test = browserSuite('three-kit.ts')

/** Of 129,600. Each renderer rounds its vertices in its own way, so a few on the edges of faces may differ. */
const MOST_DIFFERING = 15

const SCENES = {
  'one hole': {},
  'a corridor at 45 degrees': { camera: { eye: [7.66, 10, 7.66] } },
  'an orthographic camera': { camera: { orthoWidth: 14, eye: [3, 11, 10] } },
  'several holes on several layers': {
    targets: [
      { position: [-2, 0, 0], minOpacity: 0.3 },
      { position: [1, 0.5, 0], softness: 1 },
      { position: [3, 0, 0], layers: 2, trigger: 'always' },
    ],
  },
  'a ragged, noisy rim': { look: { ragged: { strength: 0.5 }, pattern: 'noise' } },
  'the sphere mask': { camera: { sphereMask: { radius: 13, softness: 0.1 } }, targets: [] },
}

for (const [name, settings] of Object.entries(SCENES)) {
  test(`regl, raw WebGL 2 and three cut the same pixels with ${name}`, async ({ page }) => {
    const { cut, raw, three, scope } = await page.evaluate((settings) => {
      const occluders = [kit.GREEN_FLOOR, kit.RED_WALL, kit.BLUE_WALL]
      const scene = { ...settings, occluders, look: { ...settings.look, caps: false } }
      const view = kit.createView(scene).run()
      const frame = view.frame()

      const mask = kit.createMaskScope(view.regl, view.world, settings.look)
      const drawBox = (box) =>
        view.regl({
          vert: `precision highp float; attribute vec3 corner; uniform vec3 occlusionEye; uniform mat4 occlusionViewProjection;
            varying vec3 point; void main() { gl_Position = occlusionViewProjection * vec4(point = corner - occlusionEye, 1.0); }`,
          frag: `${kit.OCCLUSION_GLSL} varying vec3 point;
            void main() { occlusionDiscard(occlusionOpacity(point, 1.0)); gl_FragColor = vec4(${box.color}, 1.0); }`,
          attributes: { corner: kit.boxesAsMesh([box]).positions },
          elements: kit.boxesAsMesh().indices,
          cull: { enable: true },
        })()
      return {
        scope: kit.countHueChanges(
          frame,
          view.frame(() => mask.use({ camera: view.camera }, () => occluders.forEach(drawBox))),
        ),
        raw: kit.countHueChanges(frame, kit.drawInWebGL2(view, occluders, settings.look)),
        three: kit.countHueChanges(frame, kit.shootThree(scene)),
        cut: kit.countHueChanges(
          frame,
          kit.shoot({ ...scene, targets: [], camera: { ...scene.camera, sphereMask: null } }),
        ),
      }
    }, settings)
    assertAtLeast(cut, 2000, 'cut pixels')
    for (const [what, count] of Object.entries({ scope, raw, three })) assertAtMost(count, MOST_DIFFERING, what)
  })
}

test('caps, rim styles, glow, fades and solids look in three as they do in regl', async ({ page }) => {
  const results = await page.evaluate(() => {
    const near = { ...kit.RED_WALL, position: [0, 2, 0.75] }
    const scenes = {
      caps: { occluders: [kit.GREEN_FLOOR, ...kit.tile(near, [4, 1, 1])] },
      mirroredCaps: { occluders: [kit.GREEN_FLOOR, { ...near, scale: [-8, 4, 0.5] }] },
      orthographicCaps: { occluders: [kit.GREEN_FLOOR, near], camera: { orthoWidth: 14 } },
      blend: { look: { rim: 'blend' } },
      coverage: { look: { rim: 'coverage' }, antialias: true },
      coverageWithoutSamples: { look: { rim: 'coverage' } },
      glow: { look: { glow: [0, 0, 1] } },
      fade: { occluders: [kit.GREEN_FLOOR, { ...kit.RED_WALL, mode: 'fade', fadeOpacity: 0.4 }] },
      solid: { occluders: [kit.GREEN_FLOOR, { ...kit.RED_WALL, mode: 'solid' }], targets: [{ trigger: 'always' }] },
    }
    const shade = 'vec3 shade(Surface surface) { return surface.color; }'
    return Object.entries(scenes).map(([name, scene]) => {
      const three = kit.shootThree(scene)
      const regl = kit.shoot({ ...scene, look: { ...scene.look, shade } })
      return {
        name,
        count: kit.changed(regl, three, 3).length,
        isOpaque: three.data.every((value, i) => i % 4 < 3 || value === 255),
      }
    })
  })
  for (const { name, count, isOpaque } of results) {
    assertAtMost(count, MOST_DIFFERING * 2, name)
    assert.ok(isOpaque, `${name} leaves the canvas opaque`)
  }
})

test('the hole stays in place at another pixel ratio, after a resize, in a render target and through a composer', async ({
  page,
}) => {
  const differences = await page.evaluate(() => {
    const expected = kit.shootThree({})
    const { renderer, scene, camera, frame } = kit.createThreeView({ width: 100, height: 300 })
    frame()
    renderer.setDrawingBufferSize(240, 135, 2)
    camera.aspect = 16 / 9
    camera.updateProjectionMatrix()
    const resized = frame()

    const composer = new kit.EffectComposer(renderer)
    composer.addPass(new kit.RenderPass(scene, camera))
    composer.addPass(new kit.OutputPass())
    const composed = frame(() => composer.render())

    renderer.setDrawingBufferSize(64, 64, 1)
    renderer.setRenderTarget(new kit.THREE.WebGLRenderTarget(480, 270))
    frame()
    const inTarget = kit.readFrame(renderer.getContext(), 480, 270)
    renderer.setRenderTarget(null)
    return [resized, composed, inTarget].map((each) => kit.countHueChanges(expected, each))
  })
  assert.equal(differences, [0, 0, 0])
})

test('in split screen each followed camera has its own holes, and any other sees the walls whole', async ({ page }) => {
  const wrong = await page.evaluate(() => {
    const scene = { occluders: [kit.GREEN_FLOOR, kit.RED_WALL, kit.BLUE_WALL], targets: [{ radius: 0.3 }] }
    const lenses = [{}, { eye: [0, 11, -10] }, {}]
    const alone = lenses.map((camera, i) =>
      kit.hues(kit.shootThree({ ...scene, width: 160, camera, ...(i === 2 && { targets: [] }) })),
    )
    const view = kit.createThreeView(scene)
    const cameras = lenses.map((lens) => kit.threeCamera(lens, 160 / 270))
    cameras.slice(0, 2).forEach((camera) => view.occlusion.addCamera(camera))
    view.renderer.setScissorTest(true)
    const frame = view.frame(() =>
      cameras.forEach((camera, i) => {
        view.renderer.setViewport(i * 160, 0, 160, 270)
        view.renderer.setScissor(i * 160, 0, 160, 270)
        view.renderer.render(view.scene, camera)
      }),
    )
    return kit
      .hues(frame)
      .filter((name, i) => name !== alone[Math.floor((i % 480) / 160)][Math.floor(i / 480) * 160 + (i % 160)]).length
  })
  assertAtMost(wrong, MOST_DIFFERING)
})

test('three cuts the same pixels ten million units out, and with a logarithmic or a reversed depth buffer', async ({
  page,
}) => {
  const differences = await page.evaluate(() => {
    const far = (point) => point.map((value) => value + 1e7)
    const look = { caps: false }
    const farScene = {
      camera: { eye: far([0, 11, 10]), at: far([0, 1, 0]) },
      occluders: [kit.GREEN_FLOOR, kit.RED_WALL].map((box) => ({ ...box, position: far(box.position) })),
      targets: [{ position: far([0, 0, 0]) }],
    }
    const withDepth = [{}, { orthoWidth: 14 }].flatMap((camera) =>
      [{ logarithmicDepthBuffer: true }, { reversedDepthBuffer: true }].map((context) => {
        const view = kit.createThreeView({ context, camera, look })
        view.frame()
        return kit.countHueChanges(view.frame(), kit.shootThree({ camera, look }))
      }),
    )
    return [kit.countHueChanges(kit.shootThree({}), kit.shootThree(farScene)), ...withDepth]
  })
  for (const difference of differences) assertAtMost(difference, MOST_DIFFERING)
})

test.run()
