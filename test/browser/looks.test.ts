import * as assert from 'uvu/assert'
import { assertAtLeast, assertAtMost, assertClose } from '../support/assert'
import { browserSuite } from '../support/browser'

const test = browserSuite('regl-kit.ts')

test.before(({ page }) =>
  page.evaluate(() => {
    // One wide, soft hole in the middle of a flat red wall: clear to 0.1 widths, whole from 0.2.
    window.softHole = (look, more) => ({
      ...kit.FACING_A_WALL,
      targets: [{ radius: 0.2, softness: 0.5, cut: 'all' }],
      look: { shade: 'vec3 shade(Surface surface) { return surface.color; }', ...look },
      ...more,
    })
    window.offRim = (pixels) =>
      pixels.filter(({ x, y }) => Math.abs(Math.hypot(x - 0.5, (y - 0.5) * (9 / 16)) - 0.15) > 0.0501).length
    window.levels = (frame) => new Set(kit.pixelsOf(frame).map(({ r }) => r)).size
    window.brightness = (frame) =>
      kit.pixelsOf(frame).reduce((sum, { r }) => sum + r, 0) / 255 / (frame.width * frame.height)
  }),
)

test('dither, coverage and blend leave the same amount of wall in two, five and many levels', async ({ page }) => {
  const [dither, coverage, blend] = await page.evaluate(() =>
    ['dither', 'coverage', 'blend'].map((rim) => {
      const frame = kit.shoot(softHole({ rim }, { antialias: true }))
      return {
        levels: levels(frame),
        brightness: brightness(frame),
        isOpaque: frame.data.every((value, i) => i % 4 < 3 || value === 255),
      }
    }),
  )
  assert.equal([dither.levels, coverage.levels], [2, 5])
  assertAtLeast(blend.levels, 200)
  assertClose([dither.brightness, coverage.brightness], [blend.brightness, blend.brightness], 0.003)
  assert.ok(dither.isOpaque && coverage.isOpaque && blend.isOpaque)
})

test('coverage falls back to dither on a canvas or a framebuffer with no samples', async ({ page }) => {
  const differences = await page.evaluate(() => {
    const dither = kit.shoot(softHole({}))
    const view = kit.createView(softHole({ rim: 'coverage' }, { antialias: true })).run()
    let inFramebuffer
    view.regl.framebuffer({ width: 480, height: 270 }).use(() => (inFramebuffer = view.frame()))
    return [kit.shoot(softHole({ rim: 'coverage' })), inFramebuffer].map((frame) => kit.changed(dither, frame).length)
  })
  assert.equal(differences, [0, 0])
})

test('blend draws far to near, whichever wall was added first', async ({ page }) => {
  const centres = await page.evaluate(() => {
    const sheets = [
      [2, [1, 0, 0]],
      [4, [0, 1, 0]],
    ].map(([z, color]) => ({ position: [0, 0, z], scale: [50, 50, 0], color }))
    return [sheets, sheets.toReversed()].map((occluders) => {
      const frame = kit.shoot(softHole({ rim: 'blend' }, { occluders, targets: [{ minOpacity: 0.5 }] }))
      const { r, g } = kit.pixelsOf(frame)[135 * 480 + 240]
      return [r, g]
    })
  })
  for (const centre of centres) assertClose(centre, [64, 128], 1)
})

test('the opaque and translucent passes add up to the colour pass', async ({ page }) => {
  const result = await page.evaluate(() => {
    const view = kit.createView({ look: { rim: 'blend' } }).run()
    const draw = (...passes) =>
      view.frame(() => passes.forEach((pass) => view.walls.draw({ camera: view.camera, pass })))
    return [
      kit.changed(draw('color'), draw('opaque', 'translucent')).length,
      kit.changed(draw('color'), draw('opaque')).length > 500,
    ]
  })
  assert.equal(result, [0, true])
})

test('the dither stands still, unless it is temporal', async ({ page }) => {
  for (const pattern of ['ordered', 'noise']) {
    const [still, temporal] = await page.evaluate(
      (pattern) =>
        [false, true].map((temporal) => {
          const view = kit.createView(softHole({ pattern, temporal })).run()
          const changes = kit.changed(view.frame(), view.step().frame())
          return { count: changes.length, offRim: offRim(changes) }
        }),
      pattern,
    )
    assert.equal([still.count, temporal.offRim], [0, 0])
    assertAtLeast(temporal.count, 3000)
  }
})

test('a ragged rim and a glow stay on the rim, and the noise pans at its speed', async ({ page }) => {
  const result = await page.evaluate(() => {
    const smooth = kit.shoot(softHole({}))
    const summary = (changes) => [changes.length > 1500, offRim(changes)]
    const overTime = (speed) => {
      const view = kit.createView(softHole({ ragged: { speed } })).run()
      return summary(kit.changed(view.frame(), view.run(0.5).frame()))
    }
    return {
      ragged: summary(kit.changed(smooth, kit.shoot(softHole({ ragged: { strength: 1 } })))),
      rescaled: summary(
        kit.changed(kit.shoot(softHole({ ragged: { scale: 2 } })), kit.shoot(softHole({ ragged: {} }))),
      ),
      glow: summary(kit.changed(smooth, kit.shoot(softHole({ glow: [0, 0, 1] })))),
      raggedGlow: summary(
        kit.changed(...[null, [0, 0, 1]].map((glow) => kit.shoot(softHole({ glow, ragged: { strength: 1 } })))),
      ),
      still: overTime([0, 0]),
      panning: overTime([0.1, 0]),
    }
  })
  assert.equal(result, {
    ragged: [true, 0],
    rescaled: [true, 0],
    glow: [true, 0],
    raggedGlow: [true, 0],
    still: [false, 0],
    panning: [true, 0],
  })
})

test("a ragged rim takes the user's noise, and does not break where walls meet", async ({ page }) => {
  const { tiled, ownNoise } = await page.evaluate(() => {
    const look = { ragged: { strength: 1 } }
    const view = kit.createView(softHole(look)).run()
    const whole = view.frame()
    // With white noise at full strength, all of the soft band is cut.
    view.walls.setOptions({ noise: view.regl.texture({ radius: 1, data: [255, 255, 255, 255], wrap: 'repeat' }) })
    const ownNoise = kit.changed(
      view.frame(),
      kit.shoot(softHole({}, { targets: [{ radius: 0.2, softness: 0, cut: 'all' }] })),
    ).length
    const occluders = kit.tile(kit.FACING_A_WALL.occluders[0], [50, 50, 1])
    return { ownNoise, tiled: kit.changed(whole, kit.shoot(softHole(look, { occluders }))).length }
  })
  assert.equal([tiled, ownNoise], [0, 0])
})

test('a faded object keeps its fadeOpacity, and a solid one or one on another layer keeps all', async ({ page }) => {
  const kept = await page.evaluate(() =>
    [{ mode: 'fade', fadeOpacity: 0.25 }, { mode: 'solid' }, { layers: 2 }].map((fields) => {
      const occluders = [{ ...kit.FACING_A_WALL.occluders[0], ...fields }]
      return brightness(kit.shoot(softHole({}, { occluders, targets: [{ trigger: 'always', layers: 1 }] })))
    }),
  )
  assertClose(kept, [0.25, 1, 1], 0.002)
})

test('the depth pass cuts the same pixels as the colour pass, and writes no colour', async ({ page }) => {
  for (const rim of ['dither', 'coverage', 'blend']) {
    const result = await page.evaluate((rim) => {
      const occluders = [{ ...kit.RED_WALL, position: [0, 2, 0.75] }]
      const view = kit.createView({ occluders, look: { rim, temporal: true }, antialias: true }).run()
      const draw = (pass) => view.walls.draw({ camera: view.camera, pass })
      const backdrop = view.regl({
        vert: 'attribute vec2 p; void main() { gl_Position = vec4(p, 0.9999, 1.0); }',
        frag: 'void main() { gl_FragColor = vec4(0.0, 0.0, 1.0, 1.0); }',
        attributes: { p: [-1, -1, 3, -1, -1, 3] },
        count: 3,
      })
      const blueAfter = (pass) => kit.pixelsOf(view.frame(() => (draw(pass), backdrop()))).map(({ b }) => b)
      const [afterDepth, afterColor] = [blueAfter('depth'), blueAfter('opaque')]
      return {
        painted: kit.hues(view.frame(() => draw('depth'))).filter(Boolean).length,
        differing: afterDepth.filter((blue, i) => blue !== afterColor[i]).length,
        withPrePass: kit.changed(
          view.frame(),
          view.frame(() => (draw('depth'), draw('color'))),
        ).length,
      }
    }, rim)
    assert.equal(result, { painted: 0, differing: 0, withPrePass: 0 })
  }
})

test('the shadow pass draws cut and faded walls whole, with their depth as colour', async ({ page }) => {
  const { changes, depth } = await page.evaluate(() => {
    const occluders = [kit.FRONT_WALL, { position: [0, 5, 7], scale: [2, 10, 0.5], mode: 'fade' }]
    const view = kit.createView({ occluders }).step(0)
    const light = {
      view: kit.mat4.lookAt([], [0, 2, 10], [0, 2, 0], [0, 1, 0]),
      projection: kit.mat4.ortho([], -5, 5, -3, 3, 0, 20),
    }
    const shadows = () => view.frame(() => view.walls.draw({ pass: 'shadow', ...light }))
    const shut = shadows()
    view.run()
    const { r, g, b } = kit.pixelsOf(shadows())[135 * 480 + 100]
    return { changes: kit.changed(shut, shadows(), 0).length, depth: (r + g / 255 + b / 65025) / 255 }
  })
  assert.is(changes, 0)
  assertClose(depth, 8 / 20, 1e-5)
})

test('the shadow pass tells apart depths that half precision cannot', async ({ page }) => {
  const worst = await page.evaluate(() => {
    // Its depth grows evenly across the screen.
    const ramp = { matrix: [10, 0, -1, 0, 0, 6, 0, 0, 0, 0, 0, 0, 0, 0, -15, 1] }
    const view = kit.createView({ occluders: [ramp], targets: [] }).step(0)
    const light = { view: kit.mat4.create(), projection: kit.mat4.ortho([], -5, 5, -3, 3, 0, 20) }
    const row = kit
      .pixelsOf(view.frame(() => view.walls.draw({ pass: 'shadow', ...light })))
      .slice(480 * 135, 480 * 136)
    return Math.max(...row.map(({ x, r, g, b }) => Math.abs((r + g / 255 + b / 65025) / 255 - (14.5 + x) / 20)))
  })
  assertAtMost(worst, 1e-5, 'error in depth')
})

test('alpha stays within 1 in a half-float framebuffer, with every rim', async ({ page }) => {
  const alphas = await page.evaluate(() => {
    const extensions = [...kit.REGL_EXTENSIONS, 'OES_texture_half_float', 'EXT_color_buffer_half_float']
    const regl = kit.createREGL({ canvas: document.createElement('canvas'), extensions })
    const target = regl.framebuffer({ width: 160, height: 90, colorType: 'half float' })
    const occluders = [kit.FLOOR, ...kit.tile({ ...kit.FRONT_WALL, position: [0, 2, 0.75] }, [1, 1, 3])]
    const { world, camera } = kit.createStage({ occluders, camera: { width: 160, height: 90 } }).run()
    const pixels = new Float32Array(160 * 90 * 4)
    return ['dither', 'coverage', 'blend'].map((rim) => {
      target.use(() => {
        regl.clear({ color: [0, 0, 0, rim === 'blend' ? 1 : 0], depth: 1 })
        kit.createWallRenderer(regl, world, { rim, glow: [1, 1, 1] }).draw({ camera })
        regl._gl.readPixels(0, 0, 160, 90, regl._gl.RGBA, regl._gl.FLOAT, pixels)
      })
      return Math.max(...pixels.filter((_, i) => i % 4 === 3))
    })
  })
  assert.equal(alphas, [1, 1, 1])
})

test('in split screen each camera has its own holes inside its own viewport', async ({ page }) => {
  const wrong = await page.evaluate(() => {
    const scene = { targets: [{ radius: 0.7 }], height: 270 }
    const cameras = [{ eye: [0, 11, 10] }, { eye: [0, 11, -10] }]
    const alone = cameras.map((camera) => kit.hues(kit.shoot({ ...scene, width: 240, camera })))
    const view = kit.createView({ ...scene, width: 480, camera: { ...cameras[0], width: 240 } })
    const right = view.addCamera({ ...cameras[1], x: 240, width: 240, height: 270 })
    const both = view.run().frame(() => [view.camera, right].forEach((camera) => view.walls.draw({ camera })))
    return kit.hues(both).filter((name, i) => name !== alone[+(i % 480 >= 240)][Math.floor(i / 480) * 240 + (i % 240)])
      .length
  })
  assertAtMost(wrong, 4)
})

test('a framebuffer of another size gets the picture that a canvas of that size would', async ({ page }) => {
  const differences = await page.evaluate(() =>
    [
      [240, 135],
      [960, 540],
    ].map(([width, height]) => {
      const expected = kit.shoot({ width, height })
      const view = kit.createView().run()
      let frame
      view.regl.framebuffer({ width, height }).use(() => {
        view.frame()
        frame = kit.readFrame(view.regl._gl, width, height)
      })
      return kit.countHueChanges(expected, frame)
    }),
  )
  assert.equal(differences, [0, 0])
})

test('a split screen keeps its parts in a framebuffer that is as large as one of them', async ({ page }) => {
  const shares = await page.evaluate(() => {
    const part = { width: 240, height: 135, ...kit.FACING_A_WALL.camera }
    const view = kit.createView({ ...kit.FACING_A_WALL, camera: part, targets: [] })
    const shareOf = (camera) => {
      let frame
      view.regl.framebuffer({ width: 240, height: 135 }).use(() => {
        view.step().frame(() => view.walls.draw({ camera }))
        frame = kit.readFrame(view.regl._gl, 240, 135)
      })
      return kit.countOf(frame, 'r') / (240 * 135)
    }
    return [shareOf(view.camera), shareOf(view.addCamera({ ...part, x: 240, y: 135 })), shareOf(view.camera)]
  })
  assertClose(shares, [1, 0.25, 0.25], 0.01)
})

test('a mirrored projection draws the mirrored picture', async ({ page }) => {
  const counts = await page.evaluate(() =>
    [
      [1, 1, 1],
      [-1, 1, 1],
      [1, -1, 1],
      [-1, -1, 1],
    ].map((scale) => {
      const buried = { ...kit.BLUE_WALL, position: [3, 2, 0.75], scale: [1, 2, 0.2] }
      const view = kit.createView({ occluders: [kit.GREEN_FLOOR, { ...kit.RED_WALL, position: [0, 2, 0.75] }, buried] })
      const projection = view.Camera.projection[view.camera]
      kit.mat4.multiply(projection, kit.mat4.fromScaling([], scale), projection)
      const frame = view.run().frame()
      return ['r', 'rg', 'b'].map((name) => kit.countOf(frame, name))
    }),
  )
  assertAtLeast(counts[0][1], 500)
  for (const each of counts) assertClose(each, [counts[0][0], counts[0][1], 0], 60)
})

test.run()
