// A room as three.js draws it, on WebGLRenderer and on both back ends of WebGPURenderer.
import * as assert from 'uvu/assert'
import { assertAtLeast, assertAtMost } from '../support/assert'
import { onBothBackEnds } from '../support/webgpu-suite'

const STUB = 0.6
const wall = (x, z, width, depth) => ({ position: [x, 1.5, z], scale: [width, 3, depth], color: [1, 0, 0] })
/** Two rooms side by side under one roof. The hero is in the left one, and the floor is `'solid'`. */
const HOUSE = {
  occluders: [
    { position: [0, -0.1, 0], scale: [40, 0.2, 40], color: [0, 1, 0], mode: 'solid' },
    ...[-3, 3].map((z) => wall(0, z, 12.4, 0.4)),
    ...[-6, 0, 6].map((x) => wall(x, 0, 0.4, 5.6)),
    { position: [0, 3.1, 0], scale: [13, 0.2, 7], color: [0, 0, 1] },
  ],
  targets: [{ position: [-3, 0, 0], cut: 'room', keepHeight: STUB }],
}

onBothBackEnds((test, backEnd) => {
  for (const renderer of backEnd === 'webgl2' ? [backEnd, 'classic'] : [backEnd]) {
    test(
      `${renderer} shows of a room what opacityAt says, and a walk in it uploads at most 16 KB a frame`,
      async ([, { backEnd, house }]) => {
        const { THREE, WIDTH, HEIGHT } = kit
        const { renderer, camera, objects, heroes, occlusion, frame } = await kit.createPlay(backEnd, house)
        for (let i = 0; i < 200; i++) occlusion.update(0.1)
        const eye = occlusion.addCamera(camera)
        const raycaster = new THREE.Raycaster()
        const counts = { r: 0, g: 0, b: 0, wrong: 0 }
        for (const pixel of kit.pixelsOf(await frame()).filter(({ i }) => i % 7 === 0)) {
          const shown = kit.hue(pixel)
          raycaster.setFromCamera(new THREE.Vector2(2 * pixel.x - 1, 1 - 2 * pixel.y), camera)
          const opacityOf = ({ object, point }) =>
            object === objects[0] ? 1 : kit.opacityAt(occlusion.world, eye, point.toArray())
          const hit = raycaster.intersectObjects(objects).find((each) => opacityOf(each) > 0)
          // Caps are of mixed colours, dark rooms are black, and a rim is dithered.
          if (shown.length !== 1 || !hit || opacityOf(hit) < 1) continue
          counts[hit.object.material.color[shown] === 1 ? shown : 'wrong']++
        }
        heroes[0].position.x += 0.5
        const bytes = await kit.countUploads(renderer, frame)
        occlusion.dispose()
        return { ...counts, bytes, samples: (WIDTH * HEIGHT) / 7 }
      },
      ({ r, g, b, wrong, bytes, samples }) => {
        assertAtLeast(r, 300, 'wall')
        assertAtLeast(g, samples / 3, 'floor')
        assert.is(b, 0)
        assertAtMost(wrong, 10)
        assertAtMost(bytes, 16 * 1024)
      },
      { backEnd: renderer, house: HOUSE },
    )

    test(
      `${renderer} lights and fogs a cap as it would a sheet there, also against the sky, and hides a flame next door`,
      async ([, { backEnd, house, height }]) => {
        const { THREE, TSL } = kit
        const { scene, camera, objects, occlusion, frame } = await kit.createPlay(backEnd, house)
        occlusion.setOptions({ capColor: null })
        const flame = kit.boxMesh({ position: [3, 0.2, -0.5], scale: [2, 0.3, 2], color: [1, 1, 0] })
        Object.assign(flame.material, { transparent: true, blending: THREE.AdditiveBlending })
        occlusion.addOccluders(scene.add(flame) && flame)
        // The tone of a red wall's stub.
        const material = new THREE.MeshLambertMaterial({ depthTest: false, transparent: true })
        material.color.setRGB(0.82 * 0.88, 0.2 * 0.88, 0.2 * 0.88, THREE.SRGBColorSpace)
        const sheet = new THREE.Mesh(new THREE.PlaneGeometry(1, 1).rotateX(-Math.PI / 2), material)
        sheet.position.set(-2, height, 3)
        const lamp = new THREE.PointLight(0xffffff, 4)
        lamp.position.set(-2.5, 2.5, 2)
        const sun = new THREE.DirectionalLight(0xffffff, 1.5)
        scene.add(Object.assign(sheet, { renderOrder: 1 }), new THREE.AmbientLight(0xffffff, 0.6), sun, lamp)
        for (let i = 0; i < 200; i++) occlusion.update(0.1)

        const colorAt = async ({ position }) => {
          const { x, y } = position.clone().project(camera)
          const at = 4 * (Math.floor(((y + 1) / 2) * kit.HEIGHT) * kit.WIDTH + Math.floor(((x + 1) / 2) * kit.WIDTH))
          return [...(await frame()).data.slice(at, at + 3)]
        }
        const colorWith = (visible) => ((sheet.visible = visible), colorAt(sheet))
        const changes = [
          () => {},
          () => (sun.visible = false),
          () => (scene.fog = new THREE.Fog(0xff80ff, 11, 18)),
          () => (scene.fog = new THREE.FogExp2(0xff80ff, 0.06)),
          () => backEnd !== 'classic' && (scene.fogNode = TSL.fog(TSL.color(0x80ffff), TSL.rangeFogFactor(11, 18))),
          // Nothing is drawn behind the cap then.
          () => objects.forEach(({ material }) => (material.colorWrite = material.depthWrite = false)),
        ]
        const overFlame = await colorAt({ position: new THREE.Vector3(3, 0.35, -0.5) })
        const pairs = []
        for (const change of changes) pairs.push((change(), [await colorWith(false), await colorWith(true)]))
        occlusion.dispose()
        return { overFlame, pairs }
      },
      ({ overFlame, pairs }) => {
        assert.equal(overFlame, [0, 0, 0])
        for (const [cap, sheet] of pairs)
          cap.forEach((each, i) => assertAtMost(Math.abs(each - sheet[i]), 5, `${cap} and ${sheet}`))
        assertAtLeast(pairs[0][0][0] - pairs[1][0][0], 20, 'the light of the sun')
        for (const [cap] of pairs.slice(2)) assertAtLeast(cap[2] - pairs[1][0][2], 5)
      },
      { backEnd: renderer, house: HOUSE, height: STUB },
    )

    test(
      `${renderer} does not draw a roof of which nothing is left`,
      async ([, { backEnd, house }]) => {
        const { renderer, heroes, occlusion, frame } = await kit.createPlay(backEnd, house)
        const countTriangles = async (minOpacity) => {
          occlusion.addTarget(heroes[0], { minOpacity })
          for (let i = 0; i < 200; i++) occlusion.update(0.1)
          await frame()
          renderer.info.autoReset = false
          renderer.info.reset()
          await frame()
          return renderer.info.render.triangles
        }
        const counts = [await countTriangles(0.01), await countTriangles(0)]
        occlusion.dispose()
        return counts
      },
      ([ghostly, gone]) => assert.is(ghostly - gone, 12),
      { backEnd: renderer, house: HOUSE },
    )
  }
})
