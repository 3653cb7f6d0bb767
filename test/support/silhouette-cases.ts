// Silhouettes among glass, blended materials and levels of detail, on every three.js renderer.
import * as assert from 'uvu/assert'
import { assertAtLeast } from './assert'

/** `test` takes a name, a function for the page and a check of what that returns. */
export function declareSilhouetteCases(test) {
  test(
    'glass causes no silhouette and hides none, also beside a transparent wall',
    async (backEnd) => {
      const { THREE } = kit
      const results = []
      for (const rim of ['dither', 'blend']) {
        const wall = { ...kit.RED_WALL, position: [-4, 2, 1.75], scale: [8, 4, 0.5] }
        const play = await kit.open(backEnd, { occluders: [wall], targets: [], look: { rim } })
        kit.addActor(play, [0, 0, 0], { silhouette: kit.CYAN })
        // With no light at all, WebGPURenderer draws a transmissive material black.
        play.scene.add(new THREE.AmbientLight(0))
        const expected = kit.countOf(await play.frame(), 'gb')
        for (const material of [
          new THREE.MeshBasicMaterial({ color: 0, transparent: true, opacity: 0.2 }),
          new THREE.MeshPhysicalMaterial({ transmission: 1, roughness: 0, ior: 1, specularIntensity: 0 }),
        ]) {
          const pane = kit.boxMesh({ position: [1.6, 3, 4], scale: [3, 6, 0.1] }, material)
          // A transmissive material shows no transparent wall through itself, so only the other covers the wall.
          if (material.transparent) pane.position.x = 0
          play.scene.add(pane)
          const frame = await play.frame()
          pane.removeFromParent()
          results.push({
            inSight: kit.countOf(frame, 'b'),
            hidden: kit.countOf(frame, 'gb') / expected,
            depthWrite: material.depthWrite,
          })
        }
        play.occlusion.dispose()
      }
      return results
    },
    (results) => {
      for (const { inSight, hidden, depthWrite } of results) {
        assert.ok(inSight > 200 && hidden > 0.9 && hidden < 1.25, JSON.stringify(results))
        assert.is(depthWrite, true)
      }
    },
  )

  test(
    'a character with a BLEND material has a silhouette, and its blob shadow has none',
    async (backEnd) => {
      const { THREE } = kit
      const play = await kit.open(backEnd, { occluders: [{ ...kit.RED_WALL, scale: [8, 8, 0.5] }], targets: [] })
      const opaque = kit.addActor(play, [0, 0, 0], { silhouette: kit.CYAN })
      const expected = await play.frame()
      opaque.visible = false
      const figure = kit.FIGURES['with a shield before its chest'](kit.blend(0x0000ff))
      figure.add(new THREE.Mesh(new THREE.CircleGeometry(1.5).rotateX(-Math.PI / 2), kit.blend(0, { opacity: 0.7 })))
      kit.addActor(play, [0, 0, 0], { silhouette: kit.CYAN }, figure)
      const wrong = kit.countHueChanges(await play.frame(), expected)
      play.objects[0].visible = false
      const inSight = kit.countOf(await play.frame(), 'gb')
      play.occlusion.dispose()
      return { size: kit.countOf(expected, 'gb'), wrong, inSight }
    },
    ({ size, ...rest }) => {
      assertAtLeast(size, 200)
      assert.equal(rest, { wrong: 0, inSight: 0 })
    },
  )

  test(
    'a solid-looking BLEND wall causes a silhouette, except in a hole and where its texture is clear',
    async (backEnd) => {
      const frames = []
      for (const material of [kit.flat([1, 0, 0]), kit.blend(0xff0000)]) {
        const play = await kit.open(backEnd, { occluders: [], targets: [{ radius: 0.025, softness: 0 }] })
        const wall = new kit.THREE.Mesh(new kit.THREE.PlaneGeometry(16, 8).translate(3, 4, 2), material)
        Object.assign(material, { map: kit.halfClear(), alphaTest: material.transparent ? 0 : 0.5 })
        play.occlusion.addOccluders(play.scene.add(wall) && wall)
        for (const x of [0, 3.5]) kit.addActor(play, [x, 0, -0.8], { silhouette: kit.CYAN, fadeOpacity: 1 })
        await play.frame()
        frames.push(await play.frame())
        play.occlusion.dispose()
      }
      const mixed = Math.min(kit.countOf(frames[0], 'b'), kit.countOf(frames[0], 'gb'))
      return { mixed, wrong: kit.countHueChanges(...frames) }
    },
    ({ mixed, wrong }) => {
      assertAtLeast(mixed, 100)
      assert.is(wrong, 0)
    },
  )

  test(
    "a silhouette has an LOD's level for this camera, in the frame of a switch and after a minimap's render",
    async (backEnd) => {
      const play = await kit.open(backEnd, { occluders: [{ ...kit.RED_WALL, scale: [8, 8, 0.5] }], targets: [] })
      const lod = new kit.THREE.LOD()
      for (const distance of [0, 50]) lod.addLevel(kit.FIGURES['with a shield before its chest'](), distance)
      kit.addActor(play, [0, 0, 0], { silhouette: kit.CYAN }, lod)
      const minimap = kit.threeCamera({ eye: [0, 90, 1] })
      const count = async (draw) => kit.countOf(await play.frame(draw), 'gb')
      await play.frame()
      const counts = [await count()]
      counts.push(await count(() => [minimap, play.camera].map((each) => play.renderer.render(play.scene, each))))
      lod.levels[1].distance = 1
      counts.push(await count())
      play.occlusion.dispose()
      return counts
    },
    ([steady, ...others]) => {
      assertAtLeast(steady, 200)
      assert.equal(others, [steady, steady])
    },
  )

  test(
    'on a transparent canvas, a silhouette leaves the alpha of all else alone, and adds only its own',
    async (backEnd) => {
      const play = await kit.open(backEnd, { occluders: [kit.BRIDGE], targets: [{ radius: 0.3 }] })
      play.renderer.setClearColor(0, 0)
      const alphas = async () => (await play.frame(), (await play.frame()).data.filter((_, i) => i % 4 === 3))
      const translucent = Object.assign(kit.flat(kit.BLUE), { transparent: true, opacity: 0.7 })
      const thinned = kit.addActor(play, [0, 0, 0.7])
      const ghost = kit.addActor(play, [-4, 0, -3], {}, kit.FIGURES['with a shield before its chest'](translucent))
      const gone = kit.addActor(play, [2.5, 3, 2])
      const plain = await alphas()
      for (const actor of [thinned, ghost]) play.occlusion.addActor(actor, { silhouette: kit.CYAN })
      const inSight = await alphas()
      play.occlusion.addActor(gone, { silhouette: [0, 1, 1, 0.4] })
      const added = (await alphas()).filter((alpha, i) => inSight[i] === 0 && alpha > 0)
      play.renderer.setClearColor(0, 1)
      play.occlusion.dispose()
      return {
        changed: inSight.filter((alpha, i) => alpha !== plain[i]).length,
        size: added.length,
        added: [...new Set(added)],
      }
    },
    ({ size, ...rest }) => {
      assertAtLeast(size, 200)
      assert.equal(rest, { changed: 0, added: [102] })
    },
  )

  test(
    'an actor that is gone is in no pass with an override material, and its HTML label is hidden',
    async (backEnd) => {
      const play = await kit.open(backEnd, { occluders: [kit.BRIDGE], targets: [{ radius: 0.3 }] })
      const labels = new kit.CSS2DRenderer()
      const label = new kit.CSS2DObject()
      const actor = kit.addActor(play, [2, 3, 2])
      actor.add(label)
      play.scene.overrideMaterial = kit.flat(kit.BLUE)
      const look = async (camera = play.camera) => {
        const draw = () => {
          play.objects[0].visible = false
          play.renderer.render(play.scene, camera)
          play.objects[0].visible = true
        }
        await play.frame(draw)
        const isDrawn = kit.countOf(await play.frame(draw), 'b') > 0
        labels.render(play.scene, camera)
        return [isDrawn, label.element.style.display]
      }
      const results = { gone: await look(), inMirror: await look(play.camera.clone()) }
      actor.position.set(-3, 0, -3)
      results.back = await look()
      actor.position.set(2, 3, 2)
      await look()
      play.occlusion.remove(actor)
      results.released = await look()
      play.occlusion.dispose()
      return results
    },
    (results) =>
      assert.equal(results, { gone: [false, 'none'], inMirror: [true, ''], back: [true, ''], released: [true, ''] }),
  )
}
