import * as assert from 'uvu/assert'
import { assertAtLeast, assertAtMost } from '../support/assert'
import { browserSuite } from '../support/browser'

const test = browserSuite('regl-kit.ts')

test('only what changed is uploaded', async ({ page }) => {
  const bytes = await page.evaluate(() => {
    const view = kit
      .createView({ occluders: [kit.RED_WALL, ...kit.tile({ ...kit.GREEN_FLOOR, dynamic: true }, [60, 1, 60])] })
      .run()
    const gl = view.regl._gl
    const uploaded = () => {
      let total = 0
      const names = ['bufferData', 'bufferSubData', 'texImage2D', 'texSubImage2D']
      for (const name of names) {
        gl[name] = (...args) => {
          total += args.find(ArrayBuffer.isView)?.byteLength ?? 0
          WebGLRenderingContext.prototype[name].apply(gl, args)
        }
      }
      view.step().frame()
      for (const name of names) delete gl[name]
      return total
    }
    const [first, still] = [uploaded(), uploaded()]
    view.Occluder.b[view.occluders[1830]] = 1
    return { first, still, oneColor: uploaded() }
  })
  assertAtLeast(bytes.first, 50_000)
  assert.equal([bytes.still, bytes.oneColor], [0, 80])
})

test('the picture follows moves, removals, reused ids and growth', async ({ page }) => {
  const difference = await page.evaluate(() => {
    const view = kit.createView({ occluders: [kit.GREEN_FLOOR, kit.RED_WALL, kit.BLUE_WALL] }).run()
    view.frame()
    const moved = { ...kit.RED_WALL, position: [1, 2, 2] }
    const [reusing, late] = [-5, 5].map((x) => ({
      position: [x, 1, 4],
      color: [0, 1, 1],
      mesh: x > 0 ? kit.boxesAsMesh() : null,
    }))
    kit.setOccluder(view.world, view.occluders[1], moved)
    kit.bitecs.removeEntity(view.world, view.occluders[2])
    view.addOccluder(reusing)
    for (let i = 0; i < 5000; i++) kit.bitecs.addEntity(view.world)
    view.addOccluder(late)
    return kit.changed(view.run().frame(), kit.shoot({ occluders: [kit.GREEN_FLOOR, moved, reusing, late] })).length
  })
  assert.is(difference, 0)
})

test('a removed target, a resize and a hidden canvas leave nothing stale', async ({ page }) => {
  const result = await page.evaluate(() => {
    const [small, shut] = [kit.shoot({ width: 200, height: 300 }), kit.shoot({ width: 200, height: 300, targets: [] })]
    const view = kit.createView().run()
    view.frame()
    kit.setCamera(view.world, view.camera, { width: 0, height: 0 })
    const whileHidden = kit.hues(view.step().frame()).filter(Boolean).length
    Object.assign(view.regl._gl.canvas, { width: 200, height: 300 })
    view.regl.poll()
    const resized = kit.changed(view.aim({ width: 200, height: 300 }).step().frame(), small).length
    kit.bitecs.removeEntity(view.world, view.targets[0])
    return [whileHidden, resized, kit.changed(view.step().frame(), shut).length, view.warnings.length]
  })
  assert.equal(result, [0, 0, 0, 1])
})

test('buffers are freed with their mesh, and all buffers, textures and programs by destroy', async ({ page }) => {
  const { start, drawn, streamed, end, afterwards } = await page.evaluate(() => {
    const view = kit.createView().run()
    const { regl, world, camera } = view
    const live = () => regl.stats.bufferCount + regl.stats.textureCount + regl.stats.shaderCount
    const start = live()
    const shade = 'vec3 shade(Surface surface) { return surface.normal; }'
    const [walls, scope] = [kit.createWallRenderer(regl, world, { shade }), kit.createMaskScope(regl, world)]
    walls.draw({ camera })
    const drawn = live()
    for (let i = 0; i < 20; i++) {
      const eid = view.addOccluder({ mesh: kit.boxesAsMesh() })
      walls.draw({ camera })
      kit.bitecs.removeEntity(world, eid)
    }
    walls.draw({ camera })
    const streamed = live()
    for (const each of [walls, scope, walls, scope]) each.destroy()
    try {
      walls.draw({ camera })
    } catch (error) {
      return { start, drawn, streamed, end: live(), afterwards: error.message }
    }
  })
  assertAtLeast(drawn, start + 1)
  assert.equal([streamed, end], [drawn, start])
  assert.match(afterwards, 'destroy()')
})

test('bad arguments get errors that name the cause', async ({ page }) => {
  const messages = await page.evaluate(() => {
    const { regl, world, walls, camera, occluders } = kit.createView()
    const bare = kit.createREGL({ canvas: document.createElement('canvas'), extensions: ['ANGLE_instanced_arrays'] })
    return [
      () => kit.createWallRenderer(bare, world),
      () => kit.createWallRenderer(world, regl),
      () => kit.createWallRenderer(regl, {}),
      () => kit.createWallRenderer(regl, world, { rim: 'soft' }),
      () => kit.createMaskScope(regl, world, { ragged: { strenght: 1 } }),
      () => walls.setOptions({ glow: [2, 0, 0] }),
      () => walls.draw(),
      () => walls.draw({ camera: occluders[0] }),
      () => walls.draw({ camera, pass: 'colour' }),
      () => walls.draw({ pass: 'shadow' }),
    ].map((call) => {
      try {
        return call()
      } catch (error) {
        return error.message
      }
    })
  })
  const expected = [
    /createWallRenderer: regl lacks OES_texture_float\..*REGL_EXTENSIONS/,
    /createWallRenderer: regl must be/,
    /createWallRenderer: world must be.*withOcclusion/,
    /rim must be one of 'dither', 'coverage', 'blend', but is 'soft'/,
    /createMaskScope: 'ragged.strenght'.*strength/,
    /setOptions: glow.*\[2, 0, 0\]/,
    /draw: props must be an object/,
    /draw: camera must be an entity with the Camera component/,
    /draw: pass.*'colour'/,
    /draw: view must be 16/,
  ]
  expected.forEach((pattern, i) => assert.match(messages[i], pattern))
})

test('the mask scope needs float textures and no other extension', async ({ page }) => {
  const { calls, message } = await page.evaluate(() => {
    const { world, camera } = kit.createStage().run()
    const scopeWith = (extensions) =>
      kit.createMaskScope(kit.createREGL({ canvas: document.createElement('canvas'), extensions }), world)
    let calls = 0
    scopeWith(['OES_texture_float']).use({ camera }, () => calls++)
    try {
      scopeWith([])
    } catch (error) {
      return { calls, message: error.message }
    }
  })
  assert.is(calls, 1)
  assert.match(message, 'createMaskScope: regl lacks OES_texture_float.')
})

test('only the occluders in view are drawn', async ({ page }) => {
  const instances = await page.evaluate(() => {
    const view = kit
      .createView({ occluders: kit.tile({ position: [0, 0, 0], scale: [400, 1, 400] }, [100, 1, 100]), targets: [] })
      .step()
    const extension = view.regl._gl.getExtension('ANGLE_instanced_arrays')
    let total = 0
    extension.drawArraysInstancedANGLE = (...args) => (total += args[3])
    view.frame()
    delete extension.drawArraysInstancedANGLE
    return total
  })
  assertAtLeast(instances, 20)
  assertAtMost(instances, 150)
})

test('destroying one renderer leaves another, which shares its programs, drawing', async ({ page }) => {
  const difference = await page.evaluate(() => {
    const view = kit.createView().run()
    const before = view.frame()
    kit.createWallRenderer(view.regl, view.world).destroy()
    return kit.changed(view.frame(), before).length
  })
  assert.is(difference, 0)
})

test.run()
