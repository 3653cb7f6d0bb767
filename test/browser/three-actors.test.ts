import * as assert from 'uvu/assert'
import { declareActorCases } from '../support/actor-cases'
import { assertAtLeast } from '../support/assert'
import { browserSuite } from '../support/browser'

const test = browserSuite('three-kit.ts')

declareActorCases((name, inPage, check) =>
  test(name, async ({ page }) => check(await page.evaluate(inPage, 'classic'))),
)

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

test.run()
