// Ways of arranging a scene that only three's WebGPURenderer has, or that it treats in a way of its own.
import * as assert from 'uvu/assert'
import { assertAtLeast, assertAtMost } from '../support/assert'
import { assertSame, onBothBackEnds } from '../support/webgpu-suite'

const FLOOR = { position: [0, -0.1, 0], scale: [40, 0.2, 40], color: [0, 1, 0] }
const NEAR_WALL = { position: [0, 2, 0.75], scale: [8, 4, 0.5], color: [1, 0, 0] }
const LEVEL = { occluders: [FLOOR, NEAR_WALL] }

onBothBackEnds((test) => {
  test(
    'a camera under a scaled parent has the same hole and caps',
    (given) =>
      kit.compare(...given, async ({ scene, camera, frame }) => {
        const rider = new kit.THREE.Group().add(camera)
        const eye = camera.position.clone()
        scene.add(rider)
        const frames = []
        for (const scale of [2, 0.5]) {
          rider.scale.setScalar(scale)
          camera.position.copy(eye).divideScalar(scale)
          frames.push(await frame())
        }
        return frames
      }),
    assertSame,
    LEVEL,
  )

  test(
    'walls in a BundleGroup follow each change of cut, look and mode',
    (given) =>
      kit.compare(...given, async ({ scene, objects, occlusion, heroes, frame }) => {
        const { THREE } = kit
        scene.add(new THREE.BundleGroup().add(...objects))
        const noise = Object.assign(new THREE.DataTexture(Uint8Array.of(255, 0, 0, 255)), { needsUpdate: true })
        const changes = [
          () => {},
          () => occlusion.addTarget(heroes[0], { cut: 'seen', radius: 0.2 }),
          () => occlusion.addTarget(heroes[0], { cut: 'front' }),
          () => occlusion.addTarget(heroes[0], { cut: 'seen' }),
          () => occlusion.setOptions({ ragged: { strength: 0.5 }, noise }),
          () => occlusion.addOccluders(objects[1], { mode: 'solid' }),
        ]
        const frames = []
        for (const change of changes) frames.push((change(), await frame()))
        return frames
      }),
    assertSame,
    LEVEL,
  )

  test(
    'a wall that was recorded in a BundleGroup before it became an occluder gets its hole',
    (given) =>
      kit.compare(...given, async ({ scene, occlusion, frame }) => {
        const wall = kit.boxMesh(kit.RED_WALL)
        scene.add(new kit.THREE.BundleGroup().add(wall))
        await frame()
        occlusion.addOccluders(wall)
        return [await frame()]
      }),
    assertSame,
    { occluders: [FLOOR] },
  )

  for (const cut of ['front', 'seen'])
    test(
      `toonOutlinePass leaves a ${cut} hole open, and still outlines the wall`,
      async ([backEnd, cut]) => {
        const { THREE, TSL } = kit
        const wall = () => kit.boxMesh(kit.RED_WALL, new THREE.MeshToonMaterial({ color: 0, emissive: 0xff0000 }))
        const play = await kit.createPlay(backEnd, { occluders: [kit.GREEN_FLOOR, wall], targets: [{ cut }] })
        const { renderer, scene, camera, frame, heroes } = play
        const outline = TSL.toonOutlinePass(scene, camera, new THREE.Color(0, 0, 1), 0.02)
        const pipeline = new (THREE.RenderPipeline ?? THREE.PostProcessing)(renderer, outline)
        const open = kit.hues(await frame(() => pipeline.render()))
        const plain = kit.hues(await frame())
        heroes[0].position.z = 8
        const shut = kit.hues(await frame(() => pipeline.render()))
        play.occlusion.dispose()
        const hole = plain.flatMap((hue, i) => (!hue.includes('r') && shut[i] === 'r' ? [i] : []))
        return {
          inHole: hole.length,
          filled: hole.filter((i) => open[i].includes('b')).length,
          outlined: open.filter((hue) => hue === 'b').length,
          isRestored: !Object.hasOwn(renderer, '_renderObjectDirect') && !Object.hasOwn(renderer.backend, 'draw'),
        }
      },
      ({ inHole, filled, outlined, isRestored }) => {
        assertAtLeast(inHole, 500)
        assertAtMost(filled, inHole * 0.05)
        assertAtLeast(outlined, 200)
        assert.ok(isRestored)
      },
      cut,
    )

  test(
    "the line along a 'seen' cut and a glow look as they do in WebGL, and pass no bloom threshold",
    async (backEnd) => {
      const { THREE } = kit
      const results = []
      for (const glow of [null, [0.9, 0.6, 0.1]]) {
        const occluders = [{ ...kit.RED_WALL, color: [0.7, 0.2, 0.1].map((each) => each / 4) }]
        const frames = []
        let brightest
        for (const each of ['classic', backEnd]) {
          const settings = { occluders, targets: [{ cut: 'seen' }], look: { glow, caps: false } }
          const { renderer, frame, occlusion } = await kit.createPlay(each, settings)
          Object.assign(renderer, { toneMapping: THREE.LinearToneMapping, toneMappingExposure: 4 })
          frames.push(await frame())
          if (each === backEnd) {
            const target = new THREE.RenderTarget(256, 144, { type: THREE.HalfFloatType })
            renderer.setRenderTarget(target)
            await frame()
            renderer.setRenderTarget(null)
            const halves = await renderer.readRenderTargetPixelsAsync(target, 0, 0, 256, 144)
            brightest =
              4 * THREE.DataUtils.fromHalfFloat(halves.reduce((most, half, i) => (i % 4 ? most : Math.max(most, half))))
          }
          Object.assign(renderer, { toneMapping: THREE.NoToneMapping, toneMappingExposure: 1 })
          occlusion.dispose()
        }
        results.push({ brightest, wrong: kit.changed(...frames, 4).length })
      }
      return results
    },
    (results) => {
      for (const { brightest, wrong } of results) {
        assertAtLeast(brightest, 0.9)
        assertAtMost(brightest, 1.001)
        assertAtMost(wrong, 25)
      }
    },
  )
})
