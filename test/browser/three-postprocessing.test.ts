// The lines marked as the manual's are those of docs/three-rendering.md.
import { REVISION } from 'three'
import { suite } from 'uvu'
import * as assert from 'uvu/assert'
import { assertAtLeast } from '../support/assert'
import { browserSuite } from '../support/browser'

const skipped = suite()
// postprocessing itself needs three 0.168.
const test =
  +REVISION >= 168
    ? browserSuite('postprocessing-kit.ts')
    : Object.assign((name) => skipped.skip(name), { run: skipped.run })

test('postprocessing outlines the hero, and never the caps', async ({ page }) => {
  const { outlined, differing, caps } = await page.evaluate(() => {
    const { EffectComposer, EffectPass, OutlineEffect, RenderPass } = kit.postprocessing
    const outlineOf = (settings) => {
      const { renderer, scene, camera, occlusion, frame } = kit.createThreeView(settings)
      const hero = kit.boxMesh({ position: [0, 1.2, 0], scale: [0.4, 0.6, 0.4], color: [0, 0, 0] })
      scene.add(hero)
      const outline = new OutlineEffect(scene, camera, { visibleEdgeColor: 0x0000ff, edgeStrength: 9, xRay: false })
      outline.selection.add(hero)
      const composer = new EffectComposer(renderer)
      composer.addPass(new RenderPass(scene, camera))
      composer.addPass(new EffectPass(camera, outline))

      // The manual's line.
      occlusion.maskOverride(outline.depthPass.renderPass.overrideMaterial)

      const hues = kit.hues(frame(() => composer.render()))
      renderer.autoClear = true
      return hues
    }
    const [behindWall, inTheOpen] = [[kit.NEAR_WALL], []].map((occluders) => outlineOf({ occluders }))
    return {
      outlined: inTheOpen.filter((hue) => hue.includes('b')).length,
      differing: behindWall.filter((hue, i) => hue.includes('b') !== inTheOpen[i].includes('b')).length,
      caps: behindWall.filter((hue) => hue === 'rg').length,
    }
  })
  assertAtLeast(outlined, 50)
  assertAtLeast(caps, 500)
  assert.is(differing, 0)
})

test("postprocessing's NormalPass holds normals only, and gets the hole", async ({ page }) => {
  const { cut, wrong } = await page.evaluate(() => {
    const { renderer, scene, camera, occlusion, frame } = kit.createThreeView({ occluders: [kit.NEAR_WALL] })
    const normalPass = new kit.postprocessing.NormalPass(scene, camera)
    normalPass.renderToScreen = true

    // The manual's line.
    occlusion.maskOverride(normalPass.renderPass.overrideMaterial)

    const open = frame(() => normalPass.render(renderer))
    occlusion.dispose()
    normalPass.render(renderer)
    const cut = kit.changed(open, kit.readFrame(renderer.getContext()))
    const [empty] = kit.pixelsOf(open)
    return {
      cut: cut.length,
      wrong: cut.filter(({ r, g, b }) => r !== empty.r || g !== empty.g || b !== empty.b).length,
    }
  })
  assertAtLeast(cut, 2000)
  assert.is(wrong, 0)
})

test.run()
