// What three's WebGPURenderer cuts, against the WebGL adapter.
import * as assert from 'uvu/assert'
import { assertAtLeast, assertAtMost } from '../support/assert'
import { assertSame, onBothBackEnds } from '../support/webgpu-suite'

const FLOOR = { position: [0, -0.1, 0], scale: [40, 0.2, 40], color: [0, 1, 0] }
const WALL = { position: [0, 2, 1.75], scale: [8, 4, 0.5], color: [1, 0, 0] }
const NEAR_WALL = { ...WALL, position: [0, 2, 0.75] }

const SCENES = {
  'one hole': {},
  'an orthographic camera': { camera: { orthoWidth: 14, eye: [3, 11, 10] } },
  'several holes on several layers': {
    occluders: [
      FLOOR,
      { ...WALL, position: [-2, 2, 1.75], scale: [4, 4, 0.5] },
      { ...WALL, position: [2, 2, 1.75], scale: [4, 4, 0.5], layers: 2 },
    ],
    targets: [
      { position: [-1, 0, 0], minOpacity: 0.3, layers: 1 },
      { position: [3, 0.5, 0], softness: 1, layers: 2 },
    ],
  },
  'a ragged, noisy rim': { look: { ragged: { strength: 0.5 }, pattern: 'noise' } },
  "the 'seen' cut": { targets: [{ cut: 'seen', radius: 0.2 }] },
  'a glow': { look: { glow: [0, 0, 1] } },
  'the sphere mask': { camera: { sphereMask: { radius: 13, softness: 0.1 } }, targets: [] },
  'a fade': { occluders: [FLOOR, { ...WALL, mode: 'fade', fadeOpacity: 0.4 }] },
  caps: { occluders: [FLOOR, NEAR_WALL] },
  'mirrored caps': { occluders: [FLOOR, { ...NEAR_WALL, scale: [-8, 4, 0.5] }] },
  'orthographic caps': { occluders: [FLOOR, NEAR_WALL], camera: { orthoWidth: 14 } },
  'a logarithmic depth buffer': { occluders: [FLOOR, NEAR_WALL], renderer: { logarithmicDepthBuffer: true } },
}

const WALL_KINDS = [
  'a lit classic material',
  'a lit node material',
  'an array of materials',
  "a material with the game's own maskNode",
  "a material with the game's own fragmentNode",
  "a material with the game's own outputNode and setupOutput",
  'an instanced mesh',
  'a batched mesh',
  'a skinned mesh, where it is drawn',
]

onBothBackEnds((test) => {
  for (const [name, settings] of Object.entries(SCENES))
    test(
      `it cuts the same pixels as the WebGL adapter with ${name}`,
      (given) => kit.compare(...given),
      assertSame,
      settings,
    )

  test(
    "a target that is given the 'seen' cut after some frames gets it, caps and all",
    (given) =>
      kit.compare(...given, async ({ frame, occlusion, heroes }) => {
        await frame()
        occlusion.addTarget(heroes[0], { cut: 'seen', radius: 0.2 })
        return [await frame()]
      }),
    assertSame,
    SCENES.caps,
  )

  for (const name of WALL_KINDS)
    test(
      `it cuts ${name}`,
      ([backEnd, name]) =>
        kit.compare(backEnd, {
          occluders: [kit.GREEN_FLOOR, kit.WALLS[name]],
          prepare: kit.addRedLight,
          look: { caps: false },
        }),
      assertSame,
      name,
    )

  test(
    "a sprite before the hero is cut, but not an object that only shares the wall's material",
    (backEnd) =>
      kit.compare(backEnd, {
        occluders: [kit.GREEN_FLOOR, kit.RED_WALL, kit.createSprite],
        prepare({ scene, objects }) {
          const stranger = kit.boxMesh({ position: [0.8, 4.5, 4], scale: [0.5, 0.5, 0.5] }, objects[1].material)
          scene.add(stranger)
        },
      }),
    (results) => assertSame(results, 2000),
  )

  test(
    'points and wide lines are cut inside the hole and drawn outside it',
    async (backEnd) => {
      const counts = []
      for (const create of [kit.createPoints, kit.createWideLine]) {
        const { frame, heroes } = await kit.createPlay(backEnd, { occluders: [kit.GREEN_FLOOR, kit.RED_WALL, create] })
        const blueIn = (picture) =>
          kit
            .pixelsOf(picture)
            .filter((pixel) => kit.hue(pixel) === 'b')
            .map(({ x }) => Math.abs(x - 0.5))
        const cut = blueIn(await frame())
        heroes[0].position.z = 5
        await frame()
        counts.push(
          [cut, blueIn(await frame())].map((offsets) => [offsets.some((x) => x < 0.04), offsets.some((x) => x > 0.15)]),
        )
      }
      return counts
    },
    (counts) =>
      counts.forEach((each) =>
        assert.equal(each, [
          [false, true],
          [true, true],
        ]),
      ),
  )

  test(
    'each instance of an instanced or a batched mesh fades by itself, and comes back',
    async (backEnd) => {
      const results = []
      for (const name of ['an instanced mesh', 'a batched mesh']) {
        const wall = () => Object.assign(kit.WALLS[name](), { userData: { mode: 'fade', fadeOpacity: 0.25 } })
        const walk = async ({ frame, heroes }) => {
          const frames = []
          for (const x of [-3, 1, 20]) frames.push(((heroes[0].position.x = x), await frame(), await frame()))
          return frames
        }
        results.push(await kit.compare(backEnd, { occluders: [kit.GREEN_FLOOR, wall] }, walk))
      }
      return results
    },
    (results) =>
      results.forEach((each) => (assertSame(each, 500), assertAtMost(each[0].cut, 2000), assert.is(each[2].cut, 0))),
  )

  test(
    'a still level follows holes that move, multiply, change their look and close',
    (backEnd) =>
      kit.compare(backEnd, {}, async ({ frame, heroes: [hero], occlusion }) => {
        const frames = [await frame(), await frame()]
        hero.position.x = 2
        frames.push(await frame())
        const crowd = Array.from({ length: 30 }, (_, i) => new kit.THREE.Object3D().translateX(i / 30 - 3))
        for (const each of crowd) occlusion.addTarget(each)
        frames.push(await frame())
        for (const each of crowd) occlusion.remove(each)
        const noise = new kit.THREE.DataTexture(
          new Uint8Array(64).map((_, i) => (i * 97) % 256),
          4,
          4,
        )
        const { RepeatWrapping, LinearFilter } = kit.THREE
        Object.assign(noise, {
          wrapS: RepeatWrapping,
          wrapT: RepeatWrapping,
          magFilter: LinearFilter,
          minFilter: LinearFilter,
          needsUpdate: true,
        })
        for (const look of [{ ragged: {} }, { noise }]) frames.push((occlusion.setOptions(look), await frame()))
        hero.position.z = 5
        await frame()
        return [...frames, await frame()]
      }),
    (results) => (assertSame(results), assert.is(results.at(-1).cut, 0)),
  )

  test('a material that the game swaps in is cut too', (backEnd) =>
    kit.compare(backEnd, {}, async ({ frame, objects }) => {
      await frame()
      objects[1].material = kit.flat([0, 0, 1])
      return [await frame()]
    }))

  test('caps follow a hole that comes to cut into many more tiles', (backEnd) =>
    kit.compare(
      backEnd,
      {
        occluders: [kit.GREEN_FLOOR, ...kit.tile({ ...kit.RED_WALL, position: [0, 2, 0.75] }, [8, 1, 1])],
        targets: [{ radius: 0.07 }],
      },
      async (play) => {
        const frames = [await play.frame()]
        const tiles = new kit.THREE.Group().add(
          ...kit
            .tile({ ...kit.RED_WALL, position: [0, 2, 1.5] }, [90, 1, 1])
            .map((box) => kit.boxMesh(box, play.objects[1].material)),
        )
        for (const each of tiles.children) each.geometry = play.objects[1].geometry
        play.scene.add(tiles)
        play.occlusion.addOccluders(tiles)
        play.occlusion.addTarget(play.heroes[0], { radius: 0.25 })
        return [...frames, await play.frame(), await play.frame()]
      },
    ))

  test(
    'blended and covered rims keep the same pixels, and leave the picture opaque',
    async (backEnd) => {
      const play = await kit.createPlay(backEnd, { renderer: { antialias: true }, look: { caps: false } })
      // Along the row through the hole's middle, in linear light, where the wall is red and the floor is green.
      const linear = (byte) => new kit.THREE.Color(byte / 255, 0, 0).convertSRGBToLinear().r
      const results = {}
      for (const rim of ['dither', 'blend', 'coverage']) {
        play.occlusion.setOptions({ rim })
        const frame = await play.frame()
        const pixels = kit.pixelsOf(frame)
        results[rim] = {
          wall: pixels.reduce((sum, { r }) => sum + linear(r), 0),
          mixed: pixels.filter((pixel) => kit.hue(pixel) === 'rg').length,
          isOpaque: frame.data.every((value, i) => i % 4 < 3 || value === 255),
        }
      }
      return results
    },
    ({ dither, blend, coverage }) => {
      for (const { wall, mixed, isOpaque } of [blend, coverage]) {
        assertAtMost(Math.abs(wall - dither.wall), 60, "the difference in the wall's area")
        assertAtLeast(mixed - dither.mixed, 500, 'partly covered pixels')
        assert.ok(isOpaque)
      }
    },
  )

  test('a default cap has the tone that it has in WebGL, lit or unlit, and in fog', async (backEnd) => {
    const results = []
    for (const [Material, fog] of [
      [kit.THREE.MeshBasicMaterial],
      [kit.THREE.MeshLambertMaterial],
      [kit.THREE.MeshLambertMaterial, true],
    ]) {
      const wall = () => kit.boxMesh({ ...kit.RED_WALL, position: [0, 2, 0.75] }, new Material({ color: 0xcc6633 }))
      const prepare = ({ scene }) => {
        scene.add(new kit.THREE.DirectionalLight(0xffffff, 2), new kit.THREE.AmbientLight(0xffffff, 0.5))
        if (fog) scene.fog = new kit.THREE.Fog(0x0000ff, 0, 1)
      }
      const settings = { occluders: [kit.GREEN_FLOOR, wall], look: { capColor: null }, prepare }
      results.push(...(await kit.compare(backEnd, settings, undefined, (a, b) => kit.changed(a, b, 4).length)))
    }
    return results
  })

  test(
    'materials are as they were after dispose, but for what the game set meanwhile, and serve two adapters',
    async (backEnd) => {
      const material = new kit.THREE.MeshBasicNodeMaterial({ color: 0xff0000 })
      const describe = () =>
        JSON.stringify(
          Object.entries(Object.getOwnPropertyDescriptors(material))
            .filter(([name]) => !/^(version|_listeners)$/.test(name))
            .sort(),
        )
      material.blendSrc = kit.THREE.DstColorFactor
      const before = describe()
      material.blendSrc = kit.THREE.OneFactor
      const settings = {
        occluders: [kit.GREEN_FLOOR, () => kit.boxMesh(kit.RED_WALL, material)],
        look: { rim: 'coverage' },
      }
      const [first, second] = [
        await kit.createPlay(backEnd, settings),
        await kit.createPlay(backEnd, { ...settings, targets: [{ position: [2, 0, 0] }] }),
      ]
      const [here, there] = [await first.frame(), await second.frame()]
      first.occlusion.dispose()
      material.blendSrc = kit.THREE.DstColorFactor
      const kept = kit.countHueChanges(there, await second.frame())
      second.occlusion.dispose()
      return { differ: kit.countHueChanges(here, there) > 800, kept, isRestored: describe() === before }
    },
    (result) => assert.equal(result, { differ: true, kept: 0, isRestored: true }),
  )
})
