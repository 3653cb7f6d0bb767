import * as assert from 'uvu/assert'
import { declareActorCases } from '../support/actor-cases'
import { assertAtLeast } from '../support/assert'
import { declareSilhouetteCases } from '../support/silhouette-cases'
import { onBothBackEnds } from '../support/webgpu-suite'

onBothBackEnds((test) => {
  test(
    "in a pass with several outputs, a silhouette is in the picture alone, and a dark room's lamp does not bloom",
    async (backEnd) => {
      const { THREE, TSL } = kit
      const play = await kit.open(backEnd, kit.TWO_ROOMS)
      const glowing = new THREE.MeshLambertMaterial({ color: 0, emissive: 0x0000ff })
      const lamp = kit.boxMesh({ position: [-4, 0.25, -1], scale: [1, 0.5, 1] }, glowing)
      play.occlusion.addOccluders(play.scene.add(lamp) && lamp)
      const enemy = kit.addActor(play, [3, 0, 1.5], {}, kit.FIGURES['with a shield before its chest'](glowing))
      const scenePass = TSL.pass(play.scene, play.camera)
      scenePass.setMRT(TSL.mrt({ output: TSL.output, emissive: TSL.emissive, normal: TSL.normalWorld }))
      const Pipeline = Reflect.get(THREE, 'RenderPipeline') ?? Reflect.get(THREE, 'PostProcessing')
      const pipelines = ['output', 'emissive', 'normal'].map(
        (name) => new Pipeline(play.renderer, TSL.vec4(scenePass.getTextureNode(name).rgb, 1)),
      )
      const shoot = async () => {
        for (let i = 0; i < 100; i++) play.occlusion.update(0.1)
        const frames = []
        for (const pipeline of pipelines) frames.push(await play.frame(() => pipeline.render()))
        return frames
      }
      await shoot()
      const plain = await shoot()
      play.occlusion.addActor(enemy, { silhouette: kit.CYAN })
      const shown = await shoot()
      lamp.position.x = 4
      const [, emissive, normals] = await shoot()
      lamp.visible = false
      const [, , withoutLamp] = await shoot()
      play.occlusion.dispose()
      return {
        sizes: [kit.countOf(shown[0], 'gb'), kit.countOf(plain[1], 'b'), kit.changed(normals, withoutLamp).length],
        changed: [1, 2].map((i) => kit.changed(shown[i], plain[i]).length),
        blooming: kit.countOf(emissive, 'b'),
      }
    },
    ({ sizes, ...rest }) => {
      assertAtLeast(Math.min(...sizes), 20, `${sizes}`)
      assert.equal(rest, { changed: [0, 0], blooming: 0 })
    },
  )

  test(
    'a dark room shades a material that has an outputNode',
    async (backEnd) => {
      const play = await kit.open(backEnd, kit.TWO_ROOMS)
      const material = new kit.THREE.MeshBasicNodeMaterial({ outputNode: kit.TSL.vec4(0, 0, 1, 1) })
      const chest = kit.boxMesh({ position: [-4, 0.25, -1], scale: [1, 0.5, 1] }, material)
      play.occlusion.addOccluders(play.scene.add(chest) && chest)
      const counts = []
      for (const x of [-4, 4]) {
        chest.position.x = x
        for (let i = 0; i < 100; i++) play.occlusion.update(0.1)
        counts.push(kit.countOf(await play.frame(), 'b'))
      }
      play.occlusion.dispose()
      return counts
    },
    ([open, dark]) => {
      assertAtLeast(open, 50)
      assert.is(dark, 0)
    },
  )

  declareSilhouetteCases(test)
  declareActorCases(test)
})
