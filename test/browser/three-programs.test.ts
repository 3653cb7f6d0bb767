// What the adapter asks of the GPU: which programs, when they are compiled, and how much is uploaded.
import * as assert from 'uvu/assert'
import { Cut } from 'bitecs-occlusion-mask'
import { assertAtLeast, assertAtMost } from '../support/assert'
import { browserSuite } from '../support/browser'

const test = browserSuite('three-kit.ts')

test.before(({ page }) =>
  page.evaluate(() => {
    const { THREE } = kit
    let levels = 0
    /** One material on a plain and on an instanced mesh, and a two-sided pane, with programs that no other test has. */
    globalThis.createLevel = (settings) => {
      const defines = { LEVEL: levels++ }
      const stone = Object.assign(new THREE.MeshLambertMaterial({ color: 0xff0000 }), { defines })
      const pane = Object.assign(kit.flat([0, 0, 1]), { defines, transparent: true, side: THREE.DoubleSide })
      const posts = new THREE.InstancedMesh(new THREE.BoxGeometry(), stone, 1).translateX(6)
      const occluders = [kit.boxMesh(kit.NEAR_WALL, stone), posts, kit.boxMesh({ position: [-6, 0, 0] }, pane)]
      const view = kit.createThreeView({ occluders, targets: [], ...settings })
      for (let i = 0; i < levels; i++) view.scene.add(new THREE.PointLight(0x000000))
      return view
    }
    globalThis.linksWhileAHoleOpensAndCloses = async ({ renderer, occlusion, frame }) => {
      const hero = new THREE.Object3D()
      let caps
      const links = await kit.glCalls(renderer, 'linkProgram', () => {
        frame()
        occlusion.addTarget(hero)
        caps = kit.countOf(frame(), 'rg')
        occlusion.remove(hero)
        frame()
      })
      return { links: links.length, showedCaps: caps > 500 }
    }
  }),
)

test('after the first frame a hole compiles nothing, also once the lights have changed', async ({ page }) => {
  const results = await page.evaluate(async () => {
    const view = createLevel()
    view.frame()
    const first = await linksWhileAHoleOpensAndCloses(view)
    view.scene.add(new kit.THREE.DirectionalLight(0x000000))
    view.frame()
    return [first, await linksWhileAHoleOpensAndCloses(view)]
  })
  for (const result of results) assert.equal(result, { links: 0, showedCaps: true })
})

test('nor does it in a level that was drawn before it was added', async ({ page }) => {
  const result = await page.evaluate(() => {
    const view = createLevel()
    view.objects.forEach((object) => view.occlusion.remove(object))
    view.frame()
    view.objects.forEach((object) => view.occlusion.addOccluders(object))
    view.frame()
    return linksWhileAHoleOpensAndCloses(view)
  })
  assert.equal(result, { links: 0, showedCaps: true })
})

for (const rim of ['dither', 'coverage', 'blend']) {
  test(`compileAsync after addOccluders compiles every shader of the ${rim} rim`, async ({ page }) => {
    const result = await page.evaluate(async (rim) => {
      const view = createLevel({ look: { rim }, antialias: true })
      await view.renderer.compileAsync(view.scene, view.camera)
      return linksWhileAHoleOpensAndCloses(view)
    }, rim)
    assert.equal(result, { links: 0, showedCaps: true })
  })
}

test('while nothing is cut, a wall is drawn by a program with no mask, to the same pixels', async ({ page }) => {
  const results = await page.evaluate(() =>
    ['dither', 'coverage', 'blend'].map((rim) => {
      const { THREE } = kit
      const map = Object.assign(new THREE.DataTexture(Uint8Array.of(255, 0, 0, 60)), { needsUpdate: true })
      const wall = kit.boxMesh(kit.RED_WALL, new THREE.MeshBasicMaterial({ map }))
      const view = kit.createThreeView({ occluders: [wall], targets: [], look: { rim }, antialias: true })
      const gl = view.renderer.getContext()
      const masked = []
      wall.onAfterRender = () =>
        masked.push(!!gl.getUniformLocation(gl.getParameter(gl.CURRENT_PROGRAM), 'occlusionHoles'))
      view.frame()
      const shut = view.frame()
      view.occlusion.addTarget(new THREE.Object3D())
      view.frame()
      view.occlusion.dispose()
      view.renderer.render(view.scene, view.camera)
      return [masked.slice(1), kit.changed(shut, kit.readFrame(gl)).length]
    }),
  )
  for (const result of results) assert.equal(result, [[false, true, false], 0])
})

test('a moving hole uploads only the rows in use, and a still one nothing', async ({ page }) => {
  const { moving, still, wrong } = await page.evaluate(async () => {
    const view = kit.createThreeView()
    const rowsUploaded = async () =>
      (await kit.glCalls(view.renderer, 'texSubImage2D', view.frame)).reduce((sum, args) => sum + args[5], 0)
    view.frame()
    view.heroes[0].position.x = 1
    const [moving, still] = [await rowsUploaded(), await rowsUploaded()]
    const wrong = kit.countHueChanges(view.frame(), kit.shootThree({ targets: [{ position: [1, 0, 0] }] }))
    return { moving, still, wrong }
  })
  assertAtLeast(moving, 1)
  assertAtMost(moving, 8)
  assert.equal([still, wrong], [0, 0])
})

test('a second renderer, and one whose context was lost, draw the same hole', async ({ page }) => {
  const wrong = await page.evaluate(async () => {
    const view = kit.createThreeView({ occluders: [kit.GREEN_FLOOR, kit.NEAR_WALL] })
    const second = new kit.THREE.WebGLRenderer()
    second.setDrawingBufferSize(480, 270, 1)
    const compare = (x) => {
      view.heroes[0].position.x = x
      const expected = view.frame()
      second.render(view.scene, view.camera)
      return kit.changed(kit.readFrame(second.getContext()), expected).length
    }
    const after = (name, act) =>
      new Promise((done) => (second.domElement.addEventListener(name, () => setTimeout(done)), act()))
    const before = [compare(0), compare(1)]
    await after('webglcontextlost', () => second.forceContextLoss())
    await after('webglcontextrestored', () => second.forceContextRestore())
    return [...before, compare(1), compare(-1)]
  })
  assert.equal(wrong, [0, 0, 0, 0])
})

test('no varying is flat, and the mask takes two texture units, or three with instances', async ({ page }) => {
  const { sources, samplers } = await page.evaluate(async () => {
    const view = createLevel({ targets: [{}] })
    const gl = view.renderer.getContext()
    // Into the hole.
    view.objects[1].position.set(0, 2, 2)
    const samplers = []
    for (const object of view.objects.slice(0, 2)) {
      object.onAfterRender = () => {
        const program = gl.getParameter(gl.CURRENT_PROGRAM)
        const length = gl.getProgramParameter(program, gl.ACTIVE_UNIFORMS)
        const uniforms = Array.from({ length }, (_, i) => gl.getActiveUniform(program, i))
        samplers.push(
          uniforms.filter(({ type, name }) => type === gl.SAMPLER_2D && name.startsWith('occlusion')).length,
        )
      }
    }
    const calls = await kit.glCalls(
      view.renderer,
      'shaderSource',
      () => (view.frame(), (samplers.length = 0), view.frame()),
    )
    return { sources: calls.map(([, source]) => source), samplers: samplers.sort() }
  })
  for (const part of ['occlusionOwn', 'capFromEye'])
    assert.ok(
      sources.some((source) => source.includes(part)),
      part,
    )
  for (const source of sources) assert.not.match(source, /\bflat\s+(in|out|varying)\b/)
  assert.equal(samplers, [2, 3])
})

test("removing a wall frees its cap's buffers, and dispose frees the rest", async ({ page }) => {
  const { caps, freed, before, after } = await page.evaluate(() => {
    const view = kit.createThreeView({ context: { stencil: true }, occluders: [kit.NEAR_WALL] })
    const { memory } = view.renderer.info
    // three's standard material has a texture of its own.
    const standard = new kit.THREE.Mesh(view.objects[0].geometry, new kit.THREE.MeshStandardMaterial())
    view.renderer.render(standard, view.camera)
    const before = { ...memory }
    const caps = kit.countOf(view.frame(), 'rg')
    const withCap = memory.geometries
    view.occlusion.remove(view.objects[0])
    view.frame()
    const freed = withCap - memory.geometries
    view.occlusion.dispose()
    return { caps, freed, before, after: { ...memory } }
  })
  assertAtLeast(caps, 500)
  assert.is(freed, 1)
  assert.equal(after, before)
})

test("shaders leave the 'seen' cut out until a target has it, and then draw it as if it always had", async ({
  page,
}) => {
  const result = await page.evaluate(async (seen) => {
    const view = createLevel({ targets: [{ radius: 0.2 }] })
    const masksCompiledBy = async (work) =>
      (await kit.glCalls(view.renderer, 'shaderSource', work))
        .filter(([, source]) => source.includes('occlusionOpacities'))
        .map(([, source]) => (source.includes('occlusionSeenCut') ? 'with' : 'without'))
    let front, late
    const before = await masksCompiledBy(() => (front = view.frame()))
    view.world.occlusion.OcclusionTarget.cut.fill(seen)
    const after = await masksCompiledBy(() => (late = view.frame()))
    const early = createLevel({ targets: [{ radius: 0.2, cut: 'seen' }] }).frame()
    return [
      [...new Set(before)],
      [...new Set(after)],
      kit.changed(late, early).length,
      kit.changed(late, front).length > 100,
    ]
  }, Cut.seen)
  assert.equal(result, [['without'], ['with'], 0, true])
})

test('compileAsync waits for the plain and cap programs, even when the masked ones are ready at once', async ({
  page,
}) => {
  const { late, unfinished } = await page.evaluate(async () => {
    const { renderer, scene, camera } = createLevel({ context: { powerPreference: 'low-power' } })
    const [gl, { extensions }] = [renderer.getContext(), renderer]
    // A GPU that compiles in parallel. A program in this map is ready once it has been asked so many more times.
    const [PARALLEL, COMPLETION_STATUS] = ['KHR_parallel_shader_compile', 0x91b1]
    const asksLeft = new Map()
    const { has, get } = extensions
    extensions.has = (name) => name === PARALLEL || has(name)
    extensions.get = (name) => (name === PARALLEL ? {} : get(name))
    const { getProgramParameter, linkProgram } = gl
    gl.getProgramParameter = (program, name) => {
      if (name !== COMPLETION_STATUS) return getProgramParameter.call(gl, program, name)
      if (asksLeft.get(program) > 0) asksLeft.set(program, asksLeft.get(program) - 1)
      return !asksLeft.get(program)
    }
    const compiled = renderer.compileAsync(scene, camera)
    gl.linkProgram = (program) => (asksLeft.set(program, 20), linkProgram.call(gl, program))
    await compiled
    return { late: asksLeft.size, unfinished: [...asksLeft.values()].filter(Boolean).length }
  })
  assertAtLeast(late, 4)
  assert.is(unfinished, 0)
})

test('a material changes program once for all its masked objects, and a hook that adds a varying masks no more', async ({
  page,
}) => {
  const runs = await page.evaluate(() => {
    const material = kit.flat([1, 0, 0])
    material.onBeforeCompile = (shader) =>
      (shader.vertexShader = `varying vec3 at;\n${shader.vertexShader.replace('<begin_vertex>', '$&\nat = transformed;')}`)
    // By depth, those in the hole and those beside it come in turn.
    const occluders = [0, 1, 2, 3, 4, 5].map((i) =>
      kit.boxMesh({ position: [(i % 2) * 7, 2, 1 + i * 0.2], scale: [2, 4, 0.1] }, material),
    )
    const { renderer, frame } = kit.createThreeView({ occluders })
    const gl = renderer.getContext()
    frame()
    let order = ''
    for (const each of occluders)
      each.onAfterRender = () =>
        (order += gl.getUniformLocation(gl.getParameter(gl.CURRENT_PROGRAM), 'occlusionHoles') ? 'M' : '-')
    frame()
    return order
  })
  assert.is(runs, '---MMM')
})

test('a wall and its cap are discarded only after all that takes a derivative', async ({ page }) => {
  const mains = await page.evaluate(async () => {
    const view = createLevel({ targets: [{}] })
    const sources = (await kit.glCalls(view.renderer, 'shaderSource', view.frame)).map(([, source]) => source)
    return sources
      .filter((each) => each.includes('occlusionOpacities'))
      .map((each) => each.slice(each.lastIndexOf('void main')))
  })
  for (const discarding of ['occlusionCapOpacity(', 'occlusionOfSurface(']) {
    const rests = mains.flatMap((main) => main.split(discarding).slice(1))
    assertAtLeast(rests.length, 1, discarding)
    for (const rest of rests) assert.not.match(rest, /dFd[xy]|fwidth|texture|occlusionInnerMain/)
  }
})

test.run()
