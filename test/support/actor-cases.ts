// What actors and silhouettes must do on every three.js renderer. In the page, `open` makes a scene for the renderer.
import * as assert from 'uvu/assert'
import { assertAtLeast, assertAtMost } from './assert'

const assertShare = (share, expected, name) => assert.ok(Math.abs(share - expected) < 0.04, `${name}: ${share}`)

/** `test` takes a name, a function for the page and a check of what that returns. */
export function declareActorCases(test) {
  test(
    'an actor is whole in a hole, thinned before the hero and gone with its ground, with a late child and a shared material',
    async (backEnd) => {
      const play = await kit.open(backEnd, { occluders: [kit.GREEN_FLOOR, kit.BRIDGE], targets: [{ radius: 0.3 }] })
      const shared = kit.flat(kit.BLUE)
      const createFigure = () => kit.FIGURES['with a shield before its chest'](shared)
      const other = kit.addActor(play, [-4, 0, 5], {}, createFigure())
      const others = kit.countOf(await play.frame(), 'b')
      const actor = kit.addActor(play, [0, 0, 1], { fadeOpacity: 1 }, createFigure())
      actor.add(kit.FIGURES['a cut-out sprite']().translateX(2))
      const count = async () => (await play.frame(), kit.countOf(await play.frame(), 'b') - others)
      const whole = await count()
      play.occlusion.addActor(actor, { fadeOpacity: 0.35 })
      const thinned = (await count()) / whole
      actor.position.set(0.5, 3, 2)
      const gone = await count()
      play.occlusion.remove(actor)
      const released = await count()
      play.occlusion.dispose()
      return { others, whole, thinned, gone, released, isRestored: other.material === shared }
    },
    ({ others, whole, thinned, gone, released, isRestored }) => {
      assertAtLeast(Math.min(others, whole, released), 200)
      assertShare(thinned, 0.35, 'thinned')
      assert.equal([gone, isRestored], [0, true])
    },
  )

  test(
    'a silhouette has the outline of the figure, and none shows while the figure is in sight',
    async (backEnd) => {
      const results = {}
      for (const [name, create] of Object.entries(kit.FIGURES)) {
        const play = await kit.open(backEnd, { occluders: [{ ...kit.RED_WALL, scale: [8, 8, 0.5] }], targets: [] })
        kit.addActor(play, [0, 0, 0], { silhouette: kit.CYAN }, create())
        const hidden = kit.hues(await play.frame())
        play.objects[0].visible = false
        const inSight = kit.hues(await play.frame())
        results[name] = {
          size: hidden.filter((hue) => hue === 'gb').length,
          wrong: inSight.filter((hue, i) => hue === 'gb' || (hue === 'b') !== (hidden[i] === 'gb')).length,
        }
        play.occlusion.dispose()
      }
      return results
    },
    (results) => {
      for (const [name, { size, wrong }] of Object.entries(results)) {
        assertAtLeast(size, 100, name)
        assert.is(wrong, 0, name)
      }
    },
  )

  test(
    'a see-through silhouette is one even colour, and no other character raises one',
    async (backEnd) => {
      const play = await kit.open(backEnd, { targets: [] })
      const actor = kit.addActor(play, [0, 0, 0], { silhouette: [0, 1, 0, 0.5] })
      const shades = kit.pixelsOf(await play.frame()).filter((pixel) => kit.hue(pixel) === 'rg')
      actor.position.z = 4
      const hero = kit.boxMesh({ position: [0, 1, 5], scale: [1, 2, 0.3], color: kit.BLUE })
      play.scene.add(hero)
      play.occlusion.addTarget(hero, { offset: [0, -1, 0] })
      play.occlusion.addActor(actor, { silhouette: kit.CYAN })
      const raised = kit.countOf(await play.frame(), 'gb')
      play.occlusion.dispose()
      return { size: shades.length, colors: new Set(shades.map(({ r, g }) => `${r} ${g}`)).size, raised }
    },
    ({ size, colors, raised }) => {
      assertAtLeast(size, 200)
      assert.equal([colors, raised], [1, 0])
    },
  )

  test(
    "a target's silhouette fills in through the rim, and an actor's covers all of it while it is gone",
    async (backEnd) => {
      const play = await kit.open(backEnd, { targets: [] })
      const hero = kit.FIGURES['with a shield before its chest']()
      play.scene.add(hero)
      play.occlusion.addTarget(hero, { silhouette: kit.CYAN, radius: 0.04, softness: 0.9 })
      const inRim = await play.frame()
      play.objects[1].visible = false
      const missing = kit.countOf(await play.frame(), 'b') - kit.countOf(inRim, 'b') - kit.countOf(inRim, 'gb')
      play.occlusion.dispose()

      const under = await kit.open(backEnd, { occluders: [kit.GREEN_FLOOR, kit.BRIDGE], targets: [{ radius: 0.3 }] })
      kit.addActor(under, [2, 3, 2], { silhouette: kit.CYAN })
      await under.frame()
      const gone = await under.frame()
      under.occlusion.remove(under.heroes[0])
      const left = kit.countOf(await under.frame(), 'b') - kit.countOf(gone, 'gb')
      under.occlusion.dispose()
      return {
        mixed: Math.min(kit.countOf(inRim, 'b'), kit.countOf(inRim, 'gb')),
        missing,
        left,
        shown: kit.countOf(gone, 'b'),
      }
    },
    ({ mixed, ...rest }) => {
      assertAtLeast(mixed, 50)
      assert.equal(rest, { missing: 0, left: 0, shown: 0 })
    },
  )

  test(
    "a silhouette casts no shadow, and is not in the scene, nor in another camera's picture",
    async (backEnd) => {
      const play = await kit.open(backEnd, { targets: [] })
      const sun = Object.assign(new kit.THREE.DirectionalLight(0xffffff, 3), { castShadow: true })
      sun.position.set(4, 3, -2)
      play.scene.add(sun)
      play.renderer.shadowMap.enabled = true
      Object.assign(play.objects[0], {
        receiveShadow: true,
        material: new kit.THREE.MeshLambertMaterial({ color: 0x00ff00 }),
      })
      const actor = kit.addActor(play, [0, 0, 0])
      const census = () => {
        let count = 0
        play.scene.traverse(() => count++)
        return count
      }
      actor.castShadow = true
      const [plain, before] = [await play.frame(), census()]
      play.occlusion.addActor(actor, { silhouette: kit.CYAN })
      const shown = await play.frame()
      const after = census()
      const mirrored = await play.frame(() => play.renderer.render(play.scene, play.camera.clone()))
      play.occlusion.dispose()
      const changes = kit.changed(shown, plain).map(kit.hue)
      return {
        size: changes.length,
        others: changes.filter((hue) => hue !== 'gb').length,
        added: after - before,
        inMirror: kit.changed(mirrored, plain).length,
      }
    },
    ({ size, ...rest }) => {
      assertAtLeast(size, 200)
      assert.equal(rest, { others: 0, added: 0, inMirror: 0 })
    },
  )

  test(
    'in split screen each view has its own thinning and silhouettes, also through an ArrayCamera',
    async (backEnd) => {
      const play = await kit.open(backEnd, {
        occluders: [kit.GREEN_FLOOR, { ...kit.RED_WALL, position: [8, 2, 1.75] }],
      })
      const { width, height } = play.renderer.domElement
      const cameras = [10, -10].map((z, i) =>
        Object.assign(kit.threeCamera({ eye: [3, 11, z], at: [3, 1, 0] }, width / 2 / height), {
          viewport: new kit.THREE.Vector4((i * width) / 2, 0, width / 2, height),
        }),
      )
      const both = Object.assign(new kit.THREE.ArrayCamera(cameras), { layers: play.camera.layers })
      for (const camera of cameras) camera.updateMatrixWorld()
      play.occlusion.addCamera(both)
      const boss = kit.addActor(play, [0, 0, 1], { fadeOpacity: 1 }, kit.boxMesh({ scale: [2, 5, 1], color: kit.BLUE }))
      const spy = kit.addActor(
        play,
        [6, 0, 0],
        { silhouette: kit.CYAN },
        kit.boxMesh({ scale: [1, 2, 1], color: [0, 0, 0] }),
      )
      boss.frustumCulled = spy.frustumCulled = play.objects[1].frustumCulled = false
      const halves = async (name) => {
        const pixels = kit.pixelsOf(await play.frame(() => play.renderer.render(play.scene, both)))
        return [0, 1].map(
          (half) => pixels.filter((pixel) => Math.floor(pixel.x * 2) === half && kit.hue(pixel) === name).length,
        )
      }
      boss.position.y = 2.5
      spy.position.y = 1.1
      const whole = await halves('b')
      play.occlusion.addActor(boss, { fadeOpacity: 0.35 })
      const shares = (await halves('b')).map((count, i) => count / whole[i])
      const silhouettes = await halves('gb')
      play.occlusion.dispose()
      return { shares, silhouettes }
    },
    ({ shares, silhouettes }) => {
      assertShare(shares[0], 0.35, 'from the front')
      assertAtLeast(silhouettes[0], 50)
      assert.equal([shares[1], silhouettes[1]], [1, 0])
    },
  )

  test(
    'a hole in foliage overhead is round, and has no cap',
    async (backEnd) => {
      const crown = { position: [0, 3.5, 0], scale: [30, 0.5, 30], color: [1, 0, 0], mode: 'foliage' }
      const play = await kit.open(backEnd, {
        camera: { eye: [0, 18, 5] },
        occluders: [kit.GREEN_FLOOR, crown],
        targets: [{ softness: 0 }],
      })
      const frame = await play.frame()
      play.occlusion.dispose()
      return kit.countOf(frame, 'g') / (Math.PI * (0.1 * frame.width) ** 2)
    },
    (share) => assertShare(share, 1, 'of the circle'),
  )

  // Last, since WebGPURenderer then leaves the camera of its output pass reversed for every other renderer in the page.
  test(
    'the rim styles and a logarithmic or reversed depth buffer change no pixel of a silhouette',
    async (backEnd) => {
      // 0.170 has another name for the option, and by itself draws nothing of such a plain scene with it.
      const reversed = { reversedDepthBuffer: true }
      const logarithmic = { logarithmicDepthBuffer: true }
      const frames = []
      for (const settings of [
        {},
        { look: { rim: 'blend' } },
        { look: { rim: 'coverage' } },
        { renderer: logarithmic, context: logarithmic },
        { renderer: reversed, context: reversed },
      ]) {
        const play = await kit.open(backEnd, { ...settings, targets: [] })
        kit.addActor(play, [4, 0.01, 0], { silhouette: kit.CYAN })
        await play.frame()
        frames.push(await play.frame())
        play.occlusion.dispose()
      }
      return {
        mixed: Math.min(kit.countOf(frames[0], 'b'), kit.countOf(frames[0], 'gb')),
        differing: frames.map((frame) => kit.countHueChanges(frame, frames[0])),
      }
    },
    ({ mixed, differing }) => {
      assertAtLeast(mixed, 30)
      assertAtMost(Math.max(...differing), 2, `${differing}`)
    },
  )
}
