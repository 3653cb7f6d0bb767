import * as assert from 'uvu/assert'
import { assertAtLeast, assertAtMost } from '../support/assert'
import { browserSuite } from '../support/browser'

const test = browserSuite('three-kit.ts')

test('every kind of material gets the same hole, and is as it was after dispose', async ({ page }) => {
  const results = await page.evaluate(() => {
    const { THREE } = kit
    const red = { color: 0xff0000 }
    const vertexShader = 'void main() { gl_Position = projectionMatrix * modelViewMatrix * vec4(position, 1.0); }'
    const uniforms = () => ({ tint: { value: new THREE.Color(1, 0, 0) } })
    const hooked = kit.flat([0, 0, 1])
    hooked.onBeforeCompile = function (shader) {
      if (this === hooked)
        shader.fragmentShader = shader.fragmentShader.replace(
          '#include <color_fragment>',
          'diffuseColor.rgb = diffuse.bgr;',
        )
    }
    const materials = {
      ...Object.fromEntries(
        ['Basic', 'Lambert', 'Phong', 'Standard', 'Physical', 'Toon', 'Matcap'].map((kind) => [
          kind,
          new THREE[`Mesh${kind}Material`](red),
        ]),
      ),
      transparent: new THREE.MeshBasicMaterial({ ...red, transparent: true, premultipliedAlpha: true }),
      shader: new THREE.ShaderMaterial({
        vertexShader,
        uniforms: uniforms(),
        fragmentShader: 'uniform vec3 tint; void main(void) { gl_FragColor = vec4(tint, 1.0); return; }',
      }),
      glsl3: new THREE.ShaderMaterial({
        vertexShader,
        glslVersion: THREE.GLSL3,
        fragmentShader: 'layout(location = 0) out highp vec4 paint; void main() { paint = vec4(1, 0, 0, 1); }',
      }),
      raw: new THREE.RawShaderMaterial({
        vertexShader: `attribute vec3 position; uniform mat4 projectionMatrix, modelViewMatrix; ${vertexShader}`,
        fragmentShader: 'precision mediump float; void main() { gl_FragColor = vec4(1.0, 0.0, 0.0, 1.0); }',
      }),
      hooked,
      array: Array.from({ length: 6 }, (_, i) => (i % 2 ? hooked : kit.flat([1, 0, 0]))),
    }
    const [open, shut] = [[{}], []].map((targets) => kit.shootThree({ targets }))
    const describe = (material) =>
      [material].flat().flatMap((each) => [
        ...Object.entries(each)
          .filter(([key]) => key !== '_listeners' && key !== 'version')
          .flat(),
        ...Object.keys(each.uniforms ?? {}),
      ])
    return Object.entries(materials).map(([name, material]) => {
      const before = describe(material)
      const view = kit.createThreeView({ occluders: [kit.GREEN_FLOOR, kit.boxMesh(kit.RED_WALL, material)] })
      const wrong = kit.countHueChanges(view.frame(), open)
      const isInPlace = view.objects[1].material === material
      view.occlusion.dispose()
      view.renderer.render(view.scene, view.camera)
      const after = describe(material)
      const isRestored = after.length === before.length && after.every((value, i) => Object.is(value, before[i]))
      return {
        name,
        wrong,
        isInPlace,
        isRestored,
        afterwards: kit.countHueChanges(kit.readFrame(view.renderer.getContext()), shut),
      }
    })
  })
  for (const { name, ...result } of results)
    assert.equal(result, { wrong: 0, isInPlace: true, isRestored: true, afterwards: 0 }, name)
})

test('materials whose hooks differ keep programs of their own, also when a hook is set later', async ({ page }) => {
  const counts = await page.evaluate(() => {
    const walls = kit.tile(kit.RED_WALL, [2, 1, 1]).map((box) => kit.boxMesh(box))
    const anchor = '#include <color_fragment>'
    walls[0].material.onBeforeCompile = (shader) =>
      (shader.fragmentShader = shader.fragmentShader.replace(anchor, 'diffuseColor.b = 1.0;'))
    const view = kit.createThreeView({ occluders: walls, look: { caps: false } })
    const first = view.frame()
    const earlier = walls[1].material.onBeforeCompile
    walls[1].material.onBeforeCompile = (shader, renderer) => {
      earlier(shader, renderer)
      shader.fragmentShader = shader.fragmentShader.replace(anchor, 'diffuseColor.g = 1.0;')
    }
    const second = view.frame()
    return [
      kit.countOf(first, 'rb'),
      kit.countOf(first, 'r'),
      kit.countOf(second, 'rg'),
      kit.countOf(first, ''),
      kit.countOf(second, ''),
    ]
  })
  assertAtLeast(Math.min(counts[0], counts[1]), 3000)
  assert.equal([counts[2], counts[4]], [counts[1], counts[3]])
})

test('a material shared with a stranger, another layer or a fade is cloned, and the clone follows it', async ({
  page,
}) => {
  for (const other of ['stranger', 'late stranger', 'layer', 'fade']) {
    const result = await page.evaluate((other) => {
      const material = kit.flat([1, 0, 0])
      const [left, right] = kit.tile(kit.RED_WALL, [2, 1, 1])
      const meshes = [left, right].map((box) => kit.boxMesh(box, material))
      const traits = { layer: { layers: 2 }, fade: { mode: 'fade', fadeOpacity: 0.5 } }[other]
      const targets = [{ layers: 1, trigger: 'always' }]
      const view = kit.createThreeView({ occluders: [meshes[0]], targets })
      if (other === 'late stranger') view.frame()
      view.scene.add(meshes[1])
      if (traits) view.occlusion.addOccluders(meshes[1], traits)
      const expected = kit.shoot({ occluders: [left, { ...right, ...(traits ?? { mode: 'solid' }) }], targets })
      const wrong = Math.max(kit.countHueChanges(view.frame(), expected), kit.countHueChanges(view.frame(), expected))
      const isCloned = meshes[0].material !== material && meshes[0].material.isMeshBasicMaterial

      material.color = new kit.THREE.Color(0, 0, 1)
      const redLeft = kit.countOf(view.frame(), 'r')
      view.occlusion.dispose()
      return { isRight: wrong <= 15, isCloned, redLeft, isRestored: meshes.every((mesh) => mesh.material === material) }
    }, other)
    assert.equal(result, { isRight: true, isCloned: true, redLeft: 0, isRestored: true }, other)
  }
})

test('a material that is swapped in later is masked too', async ({ page }) => {
  const wrong = await page.evaluate(() => {
    const view = kit.createThreeView()
    const before = view.frame()
    view.objects[1].material = new kit.THREE.MeshLambertMaterial({ color: 0xff0000 })
    return kit.countHueChanges(view.frame(), before)
  })
  assert.is(wrong, 0)
})

test('instanced and batched meshes get holes and caps, and fade one instance at a time', async ({ page }) => {
  const results = await page.evaluate(() => {
    const { THREE } = kit
    const boxes = kit.tile({ ...kit.RED_WALL, position: [0, 2, 0.75] }, [5, 1, 1])
    const matrices = boxes.map((box) => kit.boxMesh(box)).map((mesh) => (mesh.updateMatrix(), mesh.matrix))
    const instanced = () => new THREE.InstancedMesh(new THREE.BoxGeometry(), kit.flat([1, 0, 0]), 5)
    const batched = () => {
      const mesh = new THREE.BatchedMesh(8, 200, 400, kit.flat([1, 0, 0]))
      // Before three 0.166 a batch has no instances, and draws each of its geometries once.
      if (!mesh.addInstance) return (boxes.forEach(() => mesh.addGeometry(new THREE.BoxGeometry())), mesh)
      const ids = [new THREE.BoxGeometry(1, 1, 1, 2), new THREE.BoxGeometry()].map((geometry) =>
        mesh.addGeometry(geometry),
      )
      for (let i = 0; i < 7; i++) mesh.addInstance(ids[i % 2])
      return mesh.deleteInstance(5).setVisibleAt(6, false)
    }
    return [instanced, batched].flatMap((create) =>
      ['hole', 'fade'].map((mode) => {
        const mesh = Object.assign(create(), { userData: { mode } })
        matrices.forEach((matrix, i) => mesh.setMatrixAt(i, matrix))
        const expected = kit.shoot({ occluders: [kit.GREEN_FLOOR, ...boxes.map((box) => ({ ...box, mode }))] })
        return kit.countHueChanges(kit.shootThree({ occluders: [kit.GREEN_FLOOR, mesh] }), expected)
      }),
    )
  })
  for (const wrong of results) assertAtMost(wrong, 15)
})

test('a cut wall casts the shadow that it cast before', async ({ page }) => {
  const { shadowed, changes } = await page.evaluate(() => {
    const shadowOnly = (targets) => {
      const floor = kit.boxMesh(kit.GREEN_FLOOR, new kit.THREE.MeshLambertMaterial({ color: 0x00ff00 }))
      const view = kit.createThreeView({ occluders: [floor, kit.RED_WALL], targets, look: { caps: false } })
      const sun = new kit.THREE.DirectionalLight(0xffffff, 4)
      sun.position.set(0, 11, 10)
      view.scene.add(sun, new kit.THREE.AmbientLight(0xffffff, 0.3))
      view.renderer.shadowMap.enabled = sun.castShadow = floor.receiveShadow = view.objects[1].castShadow = true
      Object.assign(view.objects[1].material, { colorWrite: false, depthWrite: false })
      if (targets.length === 0) view.occlusion.dispose()
      else view.occlusion.update(1)
      view.renderer.render(view.scene, view.camera)
      view.renderer.shadowMap.enabled = false
      return kit.readFrame(view.renderer.getContext())
    }
    const [open, plain] = [shadowOnly([{}]), shadowOnly([])]
    return {
      shadowed: kit.pixelsOf(open).filter(({ g }) => g > 0 && g < 128).length,
      changes: kit.changed(open, plain).length,
    }
  })
  assertAtLeast(shadowed, 3000)
  assert.is(changes, 0)
})

test('an override material cuts the same pixels once it is masked', async ({ page }) => {
  const wrong = await page.evaluate(() => {
    const view = kit.createThreeView({ occluders: [kit.RED_WALL], look: { caps: false } })
    const expected = view.frame()
    view.occlusion.maskOverride((view.scene.overrideMaterial = kit.flat([1, 0, 0])))
    return kit.countHueChanges(view.frame(), expected)
  })
  assert.is(wrong, 0)
})

test('changing the rim style and back leaves the materials as they were', async ({ page }) => {
  const result = await page.evaluate(() => {
    const view = kit.createThreeView()
    const dithered = view.frame()
    view.occlusion.setOptions({ rim: 'blend' })
    const blended = kit.changed(view.frame(), kit.shootThree({ look: { rim: 'blend' } })).length
    view.occlusion.setOptions({ rim: 'dither' })
    return [blended, kit.changed(view.frame(), dithered).length, view.objects[1].material.transparent]
  })
  assert.equal(result, [0, 0, false])
})

test('a hook that is set on a stand-in takes effect, and the hole stays', async ({ page }) => {
  const [red, blue] = await page.evaluate(() => {
    const view = kit.createThreeView()
    const wall = view.objects[1]
    view.scene.add(wall.clone().translateY(-99))
    const before = view.frame()
    wall.material.onBeforeCompile = (shader) =>
      (shader.fragmentShader = shader.fragmentShader.replace(
        '#include <color_fragment>',
        'diffuseColor.rgb = diffuse.bgr;',
      ))
    return [kit.countOf(before, 'r'), kit.countOf(view.frame(), 'b')]
  })
  assertAtLeast(red, 3000)
  assert.is(blue, red)
})

test('a material can be made transparent later under every rim, and stays so after dispose', async ({ page }) => {
  const results = await page.evaluate(() =>
    ['dither', 'coverage', 'blend'].map((rim) => {
      const view = kit.createThreeView({ targets: [], look: { rim } })
      const wallPixels = kit.countOf(view.frame(), 'r')
      const material = Object.assign(view.objects[1].material, { transparent: true, opacity: 0.3, needsUpdate: true })
      const isSeenThrough = kit.countOf(view.frame(), 'rg') === wallPixels
      view.occlusion.dispose()
      return [isSeenThrough, material.transparent]
    }),
  )
  for (const result of results) assert.equal(result, [true, true])
})

test('the coverage rim leaves the shadow of a material whose map has alpha', async ({ page }) => {
  const [dither, coverage] = await page.evaluate(() =>
    ['dither', 'coverage'].map((rim) => {
      const { THREE } = kit
      const map = Object.assign(new THREE.DataTexture(Uint8Array.of(255, 0, 0, 60)), { needsUpdate: true })
      const wall = kit.boxMesh(kit.RED_WALL, new THREE.MeshBasicMaterial({ map }))
      const floor = kit.boxMesh(kit.GREEN_FLOOR, new THREE.MeshLambertMaterial({ color: 0x00ff00 }))
      const view = kit.createThreeView({ occluders: [floor, wall], targets: [], look: { rim }, antialias: true })
      const sun = new THREE.DirectionalLight(0xffffff, 3).translateY(9).translateZ(-8)
      view.scene.add(sun)
      view.renderer.shadowMap.enabled = sun.castShadow = floor.receiveShadow = wall.castShadow = true
      view.frame()
      const shadowed = kit.countOf(view.frame(), '')
      view.renderer.shadowMap.enabled = false
      return shadowed
    }),
  )
  assertAtLeast(dither, 3000)
  assert.is(coverage, dither)
})

test("neither patching nor any change of it fires the game's dispose listeners", async ({ page }) => {
  const { fired, wrong } = await page.evaluate(() => {
    const wall = kit.boxMesh(kit.RED_WALL)
    const { material } = wall
    let fired = 0
    material.addEventListener('dispose', () => fired++)
    const expected = kit.shootThree({})
    const wrong = ['dither', 'coverage', 'dither'].map((rim) => {
      const view = kit.createThreeView({ occluders: [kit.GREEN_FLOOR, wall], look: { rim: 'blend' } })
      view.frame()
      view.occlusion.setOptions({ rim })
      const wrong = kit.countHueChanges(view.frame(), expected)
      view.occlusion.dispose()
      view.renderer.render(view.scene, view.camera)
      return wrong
    })
    const view = kit.createThreeView({ occluders: [wall] })
    view.scene.add(wall.clone())
    view.frame()
    view.frame()
    view.occlusion.dispose()
    return { fired, wrong }
  })
  assert.equal({ fired, wrong }, { fired: 0, wrong: [0, 0, 0] })
})

test('meshes that fade share their material, and each has an opacity of its own', async ({ page }) => {
  const { wrong, isShared } = await page.evaluate(() => {
    const material = kit.flat([1, 0, 0])
    const boxes = kit.tile(kit.RED_WALL, [5, 1, 1]).map((box) => ({ ...box, mode: 'fade' }))
    const meshes = boxes.map((box) => Object.assign(kit.boxMesh(box, material), { userData: box }))
    const view = kit.createThreeView({ occluders: meshes })
    view.frame()
    const wrong = kit.countHueChanges(view.frame(), kit.shoot({ occluders: boxes }))
    return { wrong, isShared: meshes.every((mesh) => mesh.material === material) }
  })
  assertAtMost(wrong, 15)
  assert.ok(isShared)
})

test('two adapters can mask one material, each with its own holes', async ({ page }) => {
  const wrong = await page.evaluate(() => {
    const material = kit.flat([1, 0, 0])
    const settings = [[{}], [{ position: [2, 0, 0] }]]
    const views = settings.map((targets) =>
      kit.createThreeView({ occluders: [kit.GREEN_FLOOR, kit.boxMesh(kit.RED_WALL, material)], targets }),
    )
    const compare = (i) => kit.countHueChanges(views[i].frame(), kit.shootThree({ targets: settings[i] }))
    return [compare(0), compare(1), compare(0), (views[0].occlusion.dispose(), compare(1))]
  })
  assert.equal(wrong, [0, 0, 0, 0])
})

test.run()
