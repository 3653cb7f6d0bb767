// Only what a cut reaches is drawn with the mask, on WebGLRenderer and on both back ends of WebGPURenderer.
import * as assert from 'uvu/assert'
import { assertAtLeast, assertAtMost } from '../support/assert'
import { onBothBackEnds } from '../support/webgpu-suite'

onBothBackEnds((test, backEnd) => {
  for (const renderer of backEnd === 'webgl2' ? [backEnd, 'classic'] : [backEnd]) {
    test(
      `${renderer} draws 95% of 400 props with no mask, and compiles nothing as the hole comes and goes`,
      async ([, backEnd]) => {
        const occluders = kit.createProps().map((each) => () => each)
        const { renderer, frame, occlusion } = await kit.createPlay(backEnd, { occluders, targets: [] })
        const whole = await frame()
        const compiled = kit.countCompiles()
        const shut = await kit.countDraws(renderer, frame)
        const hero = new kit.THREE.Object3D()
        occlusion.addTarget(hero)
        const cut = kit.countHueChanges(await frame(), whole)
        hero.position.x = 2
        const open = await kit.countDraws(renderer, frame)
        occlusion.remove(hero)
        const left = kit.changed(await frame(), whole).length
        occlusion.dispose()
        return { shut, open, cut, left, compiled: compiled() }
      },
      ({ shut, open, cut, left, compiled }) => {
        // The caps keep up to two draws with no triangles, so that their shader stays ready.
        assertAtMost(shut.masked, 2)
        assertAtLeast(open.draws, 380)
        assertAtMost(open.masked, open.draws * 0.05)
        assertAtLeast(cut, 500)
        assert.equal({ left, compiled }, { left: 0, compiled: 0 })
      },
      renderer,
    )

    test(
      `${renderer} cuts what is drawn where the module knows of no triangles`,
      async ([, backEnd]) => {
        const leftIn = async (create) => {
          const settings = { occluders: [create], targets: [{ trigger: 'always', cut: 'all' }], look: { caps: false } }
          const { frame, occlusion } = await kit.createPlay(backEnd, settings)
          await frame()
          const left = kit.countOf(await frame(), 'r')
          occlusion.dispose()
          return left
        }
        const results = { expected: await leftIn(kit.wallInPlace) }
        for (const [name, create] of Object.entries(kit.STRAYING_WALLS))
          results[name] = await leftIn(() => create(backEnd, kit.TSL))
        return results
      },
      ({ expected, ...results }) => {
        assertAtLeast(expected, 500)
        for (const [name, left] of Object.entries(results)) assertAtMost(Math.abs(left - expected), 25, name)
      },
      renderer,
    )
  }

  test(
    'after compileAsync, neither the first frame nor a hole compiles a shader',
    async (backEnd) => {
      const wall = () => kit.boxMesh(kit.RED_WALL, new kit.THREE.MeshPhongMaterial({ emissive: 0xff0000 }))
      const play = await kit.createPlay(backEnd, { occluders: [wall], targets: [], look: { caps: false } })
      await play.renderer.compileAsync(play.scene, play.camera)
      // Older releases make their pipelines again in the first frame, with or without the adapter.
      const shaders = kit.countCompiles(['createShaderModule'])
      const whole = await play.frame()
      const atFirst = shaders()
      const compiled = kit.countCompiles()
      play.occlusion.addTarget(new kit.THREE.Object3D())
      return { isCut: kit.countHueChanges(await play.frame(), whole) > 500, atFirst, compiled: compiled() }
    },
    (result) => assert.equal(result, { isCut: true, atFirst: 0, compiled: 0 }),
  )

  test(
    'a material with private fields is cut, and shows a change that was made while no cut reached it',
    async (backEnd) => {
      const { THREE } = kit
      // The test runner would turn private fields into helpers that the page lacks.
      const Dyed = new Function(
        'Base',
        'return class extends Base { #dye = 1; get dye() { return this.#dye } setup(builder) { this.#dye++; super.setup(builder) } }',
      )(THREE.MeshBasicNodeMaterial)
      const material = new Dyed({ color: 0xff0000 })
      const { frame, heroes } = await kit.createPlay(backEnd, {
        occluders: [() => kit.boxMesh(kit.RED_WALL, material)],
      })
      const red = kit.countOf(await frame(), 'r')
      heroes[0].position.z = 8
      const whole = kit.countOf(await frame(), 'r')
      material.color.set(0x0000ff)
      await frame()
      heroes[0].position.z = 0
      return { isCut: whole - red > 500, isBlue: kit.countOf(await frame(), 'b') === red }
    },
    (result) => assert.equal(result, { isCut: true, isBlue: true }),
  )
})
