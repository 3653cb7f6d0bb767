import * as assert from 'uvu/assert'
import { assertAtLeast, assertAtMost, assertClose } from '../support/assert'
import { browserSuite } from '../support/browser'

const test = browserSuite('three-libraries-kit.ts')

test.before(({ page }) =>
  page.evaluate(() => {
    const cap = kit.pixelsOf(kit.shootThree({ occluders: [kit.NEAR_WALL] })).filter((pixel) => kit.hue(pixel) === 'rg')
    const { i } = cap.filter(({ x }) => Math.abs(x - 0.5) < 0.002).at(2)
    /** The colour in the middle of the cap of a wall in the place of `NEAR_WALL`, under white light. */
    globalThis.capColorOf = (wall, look = {}, prepare = () => {}) => {
      const view = kit.createThreeView({ occluders: [wall], look: { capColor: null, ...look } })
      kit.lightUp(view)
      prepare(view)
      const { data } = view.frame()
      view.renderer.toneMapping = kit.THREE.NoToneMapping
      view.occlusion.dispose()
      return [...data.subarray(i * 4, i * 4 + 3)]
    }
    globalThis.wallOf = (settings, Material = kit.THREE.MeshLambertMaterial) =>
      kit.boxMesh(kit.NEAR_WALL, new Material(settings))
  }),
)

test('by default a cap is a mid-tone of its wall, however the wall gets its colour', async ({ page }) => {
  const { black, white, blue, ...others } = await page.evaluate(async () => {
    const { THREE } = kit
    const BLUE = new THREE.Color(0x2040e0)
    const canvas = Object.assign(document.createElement('canvas'), { width: 256, height: 256 })
    const context = canvas.getContext('2d')
    Object.assign(context, { fillStyle: '#f00' }).fillRect(0, 0, 256, 256)
    Object.assign(context, { fillStyle: BLUE.getStyle() }).fillRect(128, 0, 128, 128)
    /** The atlas is blue at the top right. */
    const fromAtlas = (map, v, flipY) => {
      const wall = wallOf({ map: Object.assign(map, { flipY, colorSpace: THREE.SRGBColorSpace, needsUpdate: true }) })
      wall.geometry.attributes.uv.array.forEach((value, i, uvs) => (uvs[i] = (i % 2 ? v : 0.6) + value * 0.3))
      return wall
    }
    const byVertex = wallOf({ vertexColors: true })
    byVertex.geometry.setAttribute('color', new THREE.Float32BufferAttribute(Array(24).fill(BLUE.toArray()).flat(), 3))
    const { geometry, material, matrix } = ((wall) => (wall.updateMatrix(), wall))(wallOf())
    const byInstance = new THREE.InstancedMesh(geometry, material, 2)
    byInstance.setMatrixAt(0, new THREE.Matrix4().setPosition(9, 0, 0))
    byInstance.setMatrixAt(1, matrix)
    byInstance.setColorAt(0, new THREE.Color(0xff0000))
    byInstance.setColorAt(1, BLUE)
    const walls = {
      black: wallOf({ color: 0x000000 }),
      white: wallOf(),
      blue: wallOf({ color: BLUE }),
      standard: wallOf({ color: BLUE }, THREE.MeshStandardMaterial),
      unlit: wallOf({ color: BLUE }, THREE.MeshBasicMaterial),
      array: kit.boxMesh(kit.NEAR_WALL, Array(6).fill(wallOf({ color: BLUE }).material)),
      canvas: fromAtlas(new THREE.Texture(canvas), 0.6, true),
      bitmap: fromAtlas(new THREE.Texture(await createImageBitmap(canvas)), 0.1, false),
      data: fromAtlas(
        new THREE.DataTexture(new Uint8Array(context.getImageData(0, 0, 256, 256).data), 256, 256),
        0.1,
        false,
      ),
      byVertex,
      byInstance,
    }
    return Object.fromEntries(Object.entries(walls).map(([name, wall]) => [name, capColorOf(wall)]))
  })
  assertAtLeast(Math.min(...black), 50, "a black wall's cap")
  assertAtMost(Math.max(...white), 190, "a white wall's cap")
  assertAtLeast(blue[2] - blue[0], 50, 'its blue over its red')
  for (const [name, color] of Object.entries(others)) assertClose(color, blue, 4, name)
})

test('a compressed texture gives its colour too', async ({ page }) => {
  const [compressed, plain] = await page.evaluate(() => {
    const { THREE } = kit
    // One block of DXT1: two colours of 5, 6 and 5 bits, of which each texel takes the first.
    const mipmaps = [{ width: 4, height: 4, data: Uint8Array.of(0x10, 0, 0x10, 0, 0, 0, 0, 0) }]
    const map = new THREE.CompressedTexture(mipmaps, 4, 4, THREE.RGB_S3TC_DXT1_Format)
    Object.assign(map, { colorSpace: THREE.SRGBColorSpace, minFilter: THREE.LinearFilter, needsUpdate: true })
    return [{ map }, { color: 0x000084 }].map((settings) => capColorOf(wallOf(settings), {}, (view) => view.frame()))
  })
  assertClose(compressed, plain, 2)
})

test('a cap takes the light that its wall does, as a level surface', async ({ page }) => {
  const { dark, dim, bright, fromAbove, unlit } = await page.evaluate(() => {
    const under = (intensity) => (view) => kit.lightUp(view, intensity)
    const sun = (view) => (kit.lightUp(view, 0), view.scene.add(new kit.THREE.DirectionalLight(0xffffff, Math.PI)))
    return {
      dark: capColorOf(wallOf(), {}, under(0))[0],
      dim: capColorOf(wallOf(), {}, under(1.5))[0],
      bright: capColorOf(wallOf())[0],
      fromAbove: capColorOf(wallOf(), {}, sun)[0],
      unlit: capColorOf(wallOf({}, kit.THREE.MeshBasicMaterial), {}, under(0))[0],
    }
  })
  assert.ok(40 < dark && dark + 20 < dim && dim + 20 < bright, `${dark}, ${dim}, ${bright}`)
  assertClose([fromAbove, unlit], [bright, bright], 4)
})

test('a capColor is drawn exactly, whatever the lights and the tone mapping', async ({ page }) => {
  const color = await page.evaluate(() =>
    capColorOf(wallOf(), { capColor: [0.2, 0.4, 0.8] }, (view) => {
      kit.lightUp(view, 9)
      view.renderer.toneMapping = kit.THREE.ACESFilmicToneMapping
    }),
  )
  assertClose(color, [51, 102, 204], 1)
})

test('a cap lies in the fog if its wall does', async ({ page }) => {
  const colors = await page.evaluate(() => {
    const fog = ({ scene }) => (scene.fog = new kit.THREE.Fog(0x0000ff, 1, 2))
    const look = { capColor: kit.YELLOW }
    return [
      capColorOf(wallOf(), {}, fog),
      capColorOf(wallOf(), look, fog),
      capColorOf(wallOf({ fog: false }), look, fog),
    ]
  })
  assert.equal(colors, [
    [0, 0, 255],
    [0, 0, 255],
    [255, 255, 0],
  ])
})

test('there is no cap where three draws no whole, opaque outside', async ({ page }) => {
  const { plain, blended, ...others } = await page.evaluate(() => {
    const { THREE } = kit
    const map = Object.assign(new THREE.DataTexture(Uint8Array.of(255, 0, 0, 255)), { needsUpdate: true })
    const red = (settings, Material) => wallOf({ color: 0xff0000, ...settings }, Material)
    const skinned = new THREE.SkinnedMesh(red().geometry.scale(8, 4, 0.5).translate(0, 2, 0.75), red().material)
    skinned.geometry.setAttribute('skinIndex', new THREE.Uint16BufferAttribute(new Uint16Array(96), 4))
    skinned.geometry.setAttribute('skinWeight', new THREE.Float32BufferAttribute(Array(96).fill(0.25), 4))
    skinned.bind(new THREE.Skeleton([new THREE.Bone()]))
    const count = (wall, look, mode = 'hole') =>
      kit.countOf(kit.shootThree({ occluders: [Object.assign(wall, { userData: { mode } })], look }), 'rg')
    return {
      plain: count(red()),
      blended: count(red({ map }), { rim: 'blend' }),
      invisible: count(red({ visible: false })),
      inside: count(red({ side: THREE.BackSide })),
      wireframe: count(red({ wireframe: true })),
      clipped: count(red({ clippingPlanes: [new THREE.Plane()] })),
      seeThrough: count(red({ transparent: true, opacity: 0.5 })),
      glass: count(red({ transmission: 1, specularIntensity: 0 }, THREE.MeshPhysicalMaterial)),
      cutOut: count(red({ map, alphaTest: 0.5 })),
      withAlpha: count(red({ map, transparent: true }), { rim: 'blend' }),
      skinned: count(skinned),
      passive: count(red(), {}, 'passive'),
    }
  })
  assertAtLeast(Math.min(plain, blended), 400)
  for (const [name, count] of Object.entries(others)) assert.is(count, 0, name)
})

test('caps beat the floor under a logarithmic depth buffer too', async ({ page }) => {
  const [plain, logarithmic] = await page.evaluate(() =>
    [{}, { logarithmicDepthBuffer: true }].map((context) =>
      kit.countOf(kit.shootThree({ occluders: [kit.GREEN_FLOOR, kit.NEAR_WALL], context }), 'rg'),
    ),
  )
  assertAtLeast(plain, 500)
  assertClose(logarithmic, plain, plain * 0.03)
})

test("the renderer's clipping planes cut caps, and walls with a coverage rim, exactly at the plane", async ({
  page,
}) => {
  const { caps, beyond } = await page.evaluate(() => {
    const camera = { orthoWidth: 14 }
    const { renderer, frame } = kit.createThreeView({ occluders: [kit.NEAR_WALL], camera, look: { rim: 'coverage' } })
    // A third of a pixel short of the first column of the frame's right half.
    renderer.clippingPlanes = [new kit.THREE.Plane(new kit.THREE.Vector3(-1, 0, 0), 14 / 480 / 6)]
    const drawn = kit.pixelsOf(frame()).filter(kit.hue)
    renderer.clippingPlanes = []
    return { caps: drawn.filter(({ g }) => g > 0).length, beyond: drawn.filter(({ x }) => x > 0.5).length }
  })
  assertAtLeast(caps, 200)
  assert.is(beyond, 0)
})

test('nothing that walks the scene meets a cap', async ({ page }) => {
  const { caps, open, without } = await page.evaluate(async () => {
    const { THREE } = kit
    const { scene, occlusion, frame } = kit.createThreeView({
      occluders: [{ ...kit.NEAR_WALL, position: [3, 2, 0.75] }],
    })
    scene.remove(scene.children[0])
    const survey = async () => {
      const count = (root, names = []) => (root.traverse(({ type }) => names.push(type)), names)
      const octree = new kit.Octree()
      const triangles = []
      Object.assign(octree, { addTriangle: (triangle) => triangles.push(triangle), build() {} }).fromGraphNode(scene)
      const gltf = await new kit.GLTFExporter().parseAsync(scene)
      return {
        objects: count(scene),
        cloned: count(scene.clone()),
        loaded: count(new THREE.ObjectLoader().parse(JSON.parse(JSON.stringify(scene)))),
        bounds: new THREE.Box3().setFromObject(scene, true),
        triangles: triangles.length,
        exported: [gltf.nodes.length, gltf.meshes.length],
      }
    }
    const caps = kit.countOf(frame(), 'rg')
    occlusion.update(1)
    const open = await survey()
    occlusion.dispose()
    return { caps, open, without: await survey() }
  })
  assertAtLeast(caps, 300)
  assert.is(without.triangles, 12)
  assert.equal(open, without)
})

test('the usual traverse that sets castShadow gives caps no shadow', async ({ page }) => {
  const { caps, changes } = await page.evaluate(() => {
    const { THREE } = kit
    const floor = kit.boxMesh(kit.GREEN_FLOOR, new THREE.MeshLambertMaterial({ color: 0x00ff00 }))
    const view = kit.createThreeView({ occluders: [floor, { ...kit.NEAR_WALL, position: [3, 2, 0.75] }] })
    const sun = new THREE.DirectionalLight(0xffffff, 3).translateY(9).translateZ(-8)
    view.scene.add(sun)
    view.renderer.shadowMap.enabled = sun.castShadow = floor.receiveShadow = view.objects[1].castShadow = true
    const before = view.frame()
    view.scene.traverse((object) => object.isMesh && object !== floor && (object.castShadow = true))
    const changes = kit.changed(view.frame(), before).length
    view.renderer.shadowMap.enabled = false
    return { caps: kit.countOf(before, 'rg'), changes }
  })
  assertAtLeast(caps, 300)
  assert.is(changes, 0)
})

test("the game's own hooks on the scene run once a render, whenever they are set, and meet no cap", async ({
  page,
}) => {
  const result = await page.evaluate(() => {
    const { scene, occlusion, frame } = kit.createThreeView({ occluders: [kit.NEAR_WALL] })
    const expected = frame()
    const seen = []
    const earlier = scene.onBeforeRender
    const hook = (...args) => (earlier(...args), seen.push(scene.children.length))
    scene.onBeforeRender = hook
    scene.onAfterRender = () => seen.push(scene.children.length)
    const changes = kit.changed(frame(), expected).length
    occlusion.dispose()
    return { seen, changes, isRestored: scene.onBeforeRender === hook }
  })
  assert.equal(result, { seen: [2, 2], changes: 0, isRestored: true })
})

test('caps show when the adapter has a part of the scene, or a root that is no Scene', async ({ page }) => {
  const wrong = await page.evaluate(() => {
    const { THREE } = kit
    const { renderer, camera, frame } = kit.createThreeView({ occluders: [kit.NEAR_WALL] })
    const expected = frame()
    return [new THREE.Scene(), new THREE.Group()].map((root) => {
      const part = new THREE.Group().add(kit.boxMesh(kit.NEAR_WALL))
      const world = kit.withOcclusion(kit.bitecs.createWorld())
      const occlusion = kit.createThreeOcclusion(world, part, { capColor: kit.YELLOW })
      occlusion.addOccluders(part)
      occlusion.addTarget(new THREE.Object3D())
      occlusion.addCamera(camera)
      root.add(part)
      occlusion.update(1)
      renderer.render(root, camera)
      return kit.changed(kit.readFrame(renderer.getContext()), expected).length
    })
  })
  assert.equal(wrong, [0, 0])
})

test('a reversed depth buffer changes no pixel of a hole or its caps', async ({ page }) => {
  const results = await page.evaluate(() =>
    [false, true].map((antialias) => {
      const settings = { occluders: [kit.GREEN_FLOOR, kit.NEAR_WALL], antialias }
      const expected = kit.shootThree(settings)
      // The option has had two names, and 0.160 has neither.
      const context = { reversedDepthBuffer: true, reverseDepthBuffer: true }
      const { frame, renderer } = kit.createThreeView({ ...settings, context })
      const gl = renderer.getContext()
      // 0.170 reverses its depth test, but forgets the clip range and the depth to clear to, and so draws nothing.
      if (+kit.THREE.REVISION === 170) {
        const clip = gl.getExtension('EXT_clip_control')
        clip.clipControlEXT(clip.LOWER_LEFT_EXT, clip.ZERO_TO_ONE_EXT)
        gl.clearDepth(0)
      }
      const frames = [frame(), frame(), frame()]
      return {
        isReversed: gl.getParameter(gl.DEPTH_FUNC) === gl.GEQUAL || +kit.THREE.REVISION < 170,
        differing: Math.max(...frames.slice(1).map((each) => kit.countHueChanges(each, expected))),
      }
    }),
  )
  for (const { isReversed, differing } of results) {
    assert.ok(isReversed)
    assertAtMost(differing, 25)
  }
})

test.run()
