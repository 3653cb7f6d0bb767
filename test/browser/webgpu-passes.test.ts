// The holes in the passes, views and targets of three's WebGPURenderer, and what they cost it.
import * as assert from 'uvu/assert'
import { assertAtLeast, assertAtMost } from '../support/assert'
import { MOST_DIFFERING, onBothBackEnds } from '../support/webgpu-suite'

onBothBackEnds((test, backEnd) => {
  test(
    'alpha stays within 1 in a half-float target',
    async (backEnd) => {
      const { renderer, frame } = await kit.createPlay(backEnd, { look: { rim: 'coverage' } })
      const target = new kit.THREE.RenderTarget(256, 144, { type: kit.THREE.HalfFloatType, samples: 4 })
      renderer.setRenderTarget(target)
      await frame()
      renderer.setRenderTarget(null)
      const halves = await renderer.readRenderTargetPixelsAsync(target, 0, 0, 256, 144)
      return [...new Set(halves.filter((_, i) => i % 4 === 3))].map(kit.THREE.DataUtils.fromHalfFloat)
    },
    (alphas) => assert.equal(alphas, [1]),
  )

  test(
    'the wall keeps its whole shadow, and its caps, under a light',
    async (backEnd) => {
      const { frame, scene, objects } = await kit.createPlay(backEnd, {
        occluders: [
          () => kit.boxMesh(kit.FLOOR, new kit.THREE.MeshLambertMaterial({ color: 0x00ff00 })),
          { ...kit.RED_WALL, position: [0, 2, 0.75] },
        ],
      })
      // From where the camera is, so that the hole shows only floor that the wall shades.
      const sun = Object.assign(new kit.THREE.DirectionalLight(0xffffff, 3), { castShadow: true })
      sun.position.set(0, 11, 10)
      scene.add(sun)
      for (const object of objects) object.castShadow = object.receiveShadow = true
      objects[0].castShadow = false
      await frame()
      const picture = await frame()
      const middle = kit.pixelsOf(picture).filter(({ x, y }) => Math.hypot((x - 0.5) * 320, (y - 0.5) * 180) < 14)
      return {
        hues: [...new Set(middle.map(kit.hue))].sort(),
        hasCap: kit.countOf(picture, 'rg') > 100,
        isLit: kit.countOf(picture, 'g') > 10000,
      }
    },
    (result) => assert.equal(result, { hues: ['', 'rg'], hasCap: true, isLit: true }),
  )

  test('in split screen each followed camera has its own holes, and any other sees the walls whole', (backEnd) =>
    kit.compare(
      backEnd,
      { occluders: [kit.GREEN_FLOOR, kit.RED_WALL, kit.BLUE_WALL], targets: [{ radius: 0.2 }] },
      async (play, each) => {
        const { renderer, scene, occlusion, frame } = play
        const cameras = [
          [1, 11, 10],
          [1, 11, -10],
          [-1, 11, 10],
          [2, 11, 10],
        ].map((eye) => kit.threeCamera({ eye }))
        cameras.slice(0, 3).forEach((camera) => occlusion.addCamera(camera))
        const draw = () => {
          renderer.setScissorTest(false)
          renderer.clear()
          renderer.setScissorTest(true)
          cameras.forEach((camera, i) => {
            const box = [(i % 2) * 160, i < 2 === (each === 'classic') ? 90 : 0, 160, 90]
            renderer.setViewport(...box)
            renderer.setScissor(...box)
            renderer.render(scene, camera)
          })
        }
        return [await frame(draw), await frame(draw)]
      },
    ))

  test('each view of an ArrayCamera has its own holes', (backEnd) =>
    kit.compare(
      backEnd,
      { occluders: [kit.GREEN_FLOOR, kit.RED_WALL, kit.BLUE_WALL], targets: [{ radius: 0.2 }] },
      async ({ renderer, scene, occlusion, frame }) => {
        const cameras = [{}, { eye: [0, 11, -10] }].map((lens, i) => {
          const camera = kit.threeCamera(lens, 160 / 180)
          camera.updateMatrixWorld()
          occlusion.addCamera(camera)
          return Object.assign(camera, { viewport: new kit.THREE.Vector4(i * 160, 0, 160, 180) })
        })
        const both = new kit.THREE.ArrayCamera(cameras)
        for (const object of scene.children) object.frustumCulled = false
        return [await frame(() => renderer.render(scene, both)), await frame(() => renderer.render(scene, both))]
      },
    ))

  test(
    'the hole stays in place at another pixel ratio, and through a pass with several targets',
    async (backEnd) => {
      const settings = { occluders: [kit.GREEN_FLOOR, { ...kit.RED_WALL, position: [0, 2, 0.75] }] }
      const expected = await (await kit.createPlay('classic', settings)).frame()
      const { renderer, scene, camera, frame } = await kit.createPlay(backEnd, settings)
      renderer.setDrawingBufferSize(160, 90, 2)
      const frames = [await frame()]
      const { pass, mrt, output, normalView } = kit.TSL
      const Pipeline = kit.THREE.RenderPipeline ?? kit.THREE.PostProcessing
      const pipeline = new Pipeline(
        renderer,
        pass(scene, camera)
          .setMRT(mrt({ output, normal: normalView }))
          .getTextureNode('output'),
      )
      frames.push(await frame(() => pipeline.render()))
      return frames.map((each) => kit.countHueChanges(each, expected))
    },
    (differences) => differences.forEach((each, i) => assertAtMost(each, MOST_DIFFERING, `frame ${i}`)),
  )

  test('an override material is cut once it is given to maskOverride', (backEnd) =>
    kit.compare(
      backEnd,
      { occluders: [kit.RED_WALL], prepare: ({ scene }) => (scene.overrideMaterial = kit.flat([0, 0, 1])) },
      async ({ scene, occlusion, frame }) => {
        occlusion.maskOverride(scene.overrideMaterial)
        return [await frame()]
      },
    ))

  test(
    'opening a hole, a fade or a cap compiles nothing',
    async (backEnd) => {
      const near = { ...kit.RED_WALL, position: [-2, 2, 0.75], scale: [4, 4, 0.5] }
      const mirrored = { ...near, position: [2, 2, 0.75], scale: [-4, 4, 0.5] }
      const roof = { position: [0, 5, 4], scale: [2, 0.2, 2], color: [0, 0, 1], mode: 'fade' }
      const { frame, occlusion } = await kit.createPlay(backEnd, {
        occluders: [kit.GREEN_FLOOR, near, mirrored, roof],
        targets: [],
      })
      const before = await frame()
      const compiled = kit.countCompiles()
      occlusion.addTarget(new kit.THREE.Object3D())
      occlusion.setOptions({ ragged: {} })
      const after = await frame()
      return {
        compiled: compiled(),
        caps: kit.countOf(after, 'rg') > 50,
        roof: kit.countOf(after, 'b') < kit.countOf(before, 'b') / 2,
      }
    },
    (result) => assert.equal(result, { compiled: 0, caps: true, roof: true }),
  )

  test(
    'the wrong adapter for a renderer names the right import',
    async (backEnd) => {
      const plays = [
        await kit.createPlay(backEnd, { adapter: kit.forWebGL }),
        await kit.createPlay('classic', { adapter: kit.forWebGPU }),
      ]
      for (const { frame } of [...plays, ...plays]) await frame()
      return plays.map(({ warnings }) => warnings)
    },
    ([onWebGPU, onWebGL]) => {
      assert.equal([onWebGPU.length, onWebGL.length], [1, 1])
      assert.match(onWebGPU[0], "Import createThreeOcclusion from 'bitecs-occlusion-mask/three/webgpu'")
      assert.match(onWebGL[0], "Import createThreeOcclusion from 'bitecs-occlusion-mask/three'")
    },
  )

  if (backEnd === 'webgpu')
    test(
      'a moving hole uploads a few rows of texels, and no uniform of a still wall',
      async (backEnd) => {
        const { renderer, frame, heroes } = await kit.createPlay(backEnd, {
          occluders: kit.tile(kit.RED_WALL, [8, 4, 1]),
          look: { caps: false },
        })
        await frame()
        await frame()
        const buffers = kit.spyOn(GPUQueue.prototype, 'writeBuffer')
        heroes[0].position.x = 0.5
        return { bytes: await kit.countUploads(renderer, frame), buffers: buffers().length }
      },
      ({ bytes, buffers }) => (assert.equal(bytes, 4 * 256 * 16), assertAtMost(buffers, 4)),
    )

  test(
    'a mirror that is drawn in the middle of a render shows the wall whole, and takes no cap away',
    async (backEnd) => {
      const { frame, scene, heroes } = await kit.createPlay(backEnd, {
        occluders: [kit.GREEN_FLOOR, { ...kit.RED_WALL, position: [0, 2, 0.75] }],
      })
      const plain = await frame()
      const reflection = kit.TSL.reflector()
      const material = new kit.THREE.MeshBasicNodeMaterial({ colorNode: reflection })
      const pool = new kit.THREE.Mesh(new kit.THREE.PlaneGeometry(10, 4), material).add(reflection.target)
      scene.add(
        pool
          .translateY(0.01)
          .translateZ(3.2)
          .rotateX(-Math.PI / 2),
      )
      await frame()
      const cut = await frame()
      heroes[0].position.z = 8
      await frame()
      const inPool = (picture) =>
        kit.pixelsOf(picture).filter((pixel) => pixel.y > 0.64 && kit.hue(pixel) === 'r').length
      return { caps: [plain, cut].map((each) => kit.countOf(each, 'rg')), reflected: [cut, await frame()].map(inPool) }
    },
    ({ caps, reflected }) => {
      assertAtLeast(Math.min(caps[0], reflected[0]), 100)
      assert.equal([caps[1], reflected[1]], [caps[0], reflected[0]])
    },
  )

  test(
    'a root that is no Scene gets holes and caps too',
    async (backEnd) => {
      const settings = { occluders: [kit.GREEN_FLOOR, { ...kit.RED_WALL, position: [0, 2, 0.75] }] }
      const [inScene, inGroup] = [
        await kit.createPlay(backEnd, settings),
        await kit.createPlay(backEnd, { ...settings, root: new kit.THREE.Group() }),
      ]
      return kit.countHueChanges(await inScene.frame(), await inGroup.frame())
    },
    (differing) => assert.is(differing, 0),
  )

  // Last, since three then leaves the camera of its own output pass reversed for every other renderer in the page.
  test(
    'a reversed depth buffer changes nothing',
    async (backEnd) => {
      const settings = { occluders: [kit.GREEN_FLOOR, { ...kit.RED_WALL, position: [0, 2, 0.75] }] }
      const expected = await (await kit.createPlay('classic', settings)).frame()
      const { frame } = await kit.createPlay(backEnd, { ...settings, renderer: { reversedDepthBuffer: true } })
      return [await frame(), await frame()].map((each) => kit.countHueChanges(each, expected))
    },
    (differences) => differences.forEach((each) => assertAtMost(each, MOST_DIFFERING)),
  )
})
