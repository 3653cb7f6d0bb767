import * as assert from 'uvu/assert'
import { assertAtLeast, assertAtMost, assertClose } from '../support/assert'
import { browserSuite } from '../support/browser'

const test = browserSuite('regl-kit.ts')

test('the hole is round and in place at any aspect and size', async ({ page }) => {
  for (const [width, height] of [
    [480, 270],
    [200, 400],
    [960, 540],
  ]) {
    const { centre, size, area, expected } = await page.evaluate(
      ([width, height]) => {
        const targets = [{ position: [2, 1, 0], softness: 0, cut: 'all' }]
        const view = kit.createView({ ...kit.FACING_A_WALL, targets, width, height }).run()
        const frame = view.frame()
        const cut = kit.pixelsOf(frame).filter((pixel) => kit.hue(pixel) === '')
        return { ...kit.extentOf(cut, frame), area: cut.length, expected: view.onScreen([2, 1.9, 0]) }
      },
      [width, height],
    )
    assertClose(centre, expected, 1 / Math.min(width, height), 'centre')
    assertClose(size, [0.2 * width, 0.2 * width], 1.01, 'size')
    assertClose(area / (Math.PI * (0.1 * width) ** 2), 1, 0.02, 'area')
  }
})

test('the shader agrees with opacityAt through rims, gates, layers, fading ceilings and the sphere', async ({
  page,
}) => {
  for (const projection of [{}, { orthoWidth: 14 }]) {
    const { wrong, partial } = await page.evaluate((projection) => {
      const dice = kit.createDice(5)
      // A tilted sheet crosses the ground, the wall planes and the ceiling. Blending shows its opacity as brightness.
      const sheet = {
        position: [0, 1.5, -0.5],
        rotation: [-0.6, 0, 0, 0.8],
        scale: [60, 60, 0],
        layers: 0x81,
        color: [1, 0, 0],
      }
      const targets = Array.from({ length: 12 }, (_, i) => ({
        ...{ position: [dice.between(-5, 5), dice.between(0, 1.5), dice.between(-3, 3)], trigger: 'always' },
        ...{
          softness: dice.next(),
          minOpacity: dice.choose([0, 0.3]),
          layers: [1, 0x80, 0x7e][i % 3],
          cut: i % 4 ? 'front' : 'all',
        },
      }))
      const camera = { ...projection, sphereMask: { radius: 13.5, softness: 0.1, range: [12.5, 99] } }
      const shade = 'vec3 shade(Surface surface) { return surface.color; }'
      const view = kit.createView({ camera, occluders: [sheet], targets, look: { rim: 'blend', shade } }).run()
      view.targets.forEach((eid) => (view.OcclusionTarget.z[eid] -= 2))
      const normal = kit.vec3.transformQuat([], [0, 0, 1], sheet.rotation)
      const side = (point) => kit.vec3.dot(normal, kit.vec3.sub([], point, sheet.position))
      const errors = kit.pixelsOf(view.run(0.1).frame()).map(({ x, y, r }) => {
        const [near, far] = [view.unproject(x, y, -1), view.unproject(x, y, 1)]
        const opacity = view.opacity(kit.vec3.lerp([], near, far, side(near) / (side(near) - side(far))), 0x81)
        return { isWrong: Math.abs(opacity - r / 255) > 0.01, isPartial: opacity > 0 && opacity < 1 }
      })
      return {
        wrong: errors.filter((each) => each.isWrong).length,
        partial: errors.filter((each) => each.isPartial).length,
      }
    }, projection)
    assertAtLeast(partial, 10_000, 'partial pixels')
    assertAtMost(wrong, 60, 'wrong pixels, which may lie on the edge of a gate')
  }
})

test('the dither keeps the share of pixels that the opacity says, in either pattern', async ({ page }) => {
  for (const pattern of ['ordered', 'noise']) {
    for (const minOpacity of [0, 0.25, 0.7]) {
      const kept = await page.evaluate(
        ([pattern, minOpacity]) => {
          const frame = kit.shoot({
            ...kit.FACING_A_WALL,
            targets: [{ radius: 2, cut: 'all', minOpacity }],
            look: { pattern },
          })
          return kit.countOf(frame, 'r') / (frame.width * frame.height)
        },
        [pattern, minOpacity],
      )
      assertClose(kept, minOpacity, minOpacity && 0.01)
    }
  }
})

test('stacked walls do not thicken the rim', async ({ page }) => {
  const difference = await page.evaluate(() => {
    const { camera, occluders } = kit.FACING_A_WALL
    const stack = [2, 3, 4].map((z) => ({ ...occluders[0], position: [0, 0, z] }))
    return kit.countHueChanges(kit.shoot({ camera, occluders }), kit.shoot({ camera, occluders: stack }))
  })
  assert.is(difference, 0)
})

for (const antialias of [false, true]) {
  test(`one box, many tiles and a mesh give the same hole and the same cap, with antialias ${antialias}`, async ({
    page,
  }) => {
    for (const eye of [
      [0, 11, 10],
      [6, 10, 8],
    ]) {
      const { caps, tiled, meshed } = await page.evaluate(
        ([eye, antialias]) => {
          const wall = { position: [0, 2, 1.25], scale: [8, 4, 1.5], color: [1, 0, 0] }
          const shoot = (walls) => kit.shoot({ antialias, camera: { eye }, occluders: [kit.GREEN_FLOOR, ...walls] })
          const whole = shoot([wall])
          const inHole = ({ x, y }) => Math.hypot(x - 0.5, (y - 0.5) * (9 / 16)) < 0.1
          // A seam is a pixel that differs although all around it is one flat colour.
          const isFlat = ({ i }, reach) =>
            [1, -1, whole.width, -whole.width].every((step) =>
              [0, 1].every((c) => whole.data[i * 4 + c] === whole.data[(i + step * reach) * 4 + c]),
            )
          // WebGL 1 shades a pixel at its centre, so one sample of a joint seen edge-on can outrun the cap's edge.
          const isStraySample = (frame, pixel) =>
            antialias && !isFlat(pixel, 2) && Math.abs(frame.data[pixel.i * 4] - pixel.r) <= 256 / 4
          const compare = (frame) => {
            // The software rasteriser's multisampling shows faint joints on any tiled wall, so only what is cut counts.
            const changes = kit.changed(whole, frame, 8).filter((pixel) => inHole(pixel) && (!antialias || pixel.g > 0))
            return {
              all: changes.length,
              seams: changes.filter((pixel) => isFlat(pixel, 1) && !isStraySample(frame, pixel)).length,
            }
          }
          return {
            caps: kit.countOf(whole, 'rg'),
            tiled: compare(shoot(kit.tile(wall, [16, 4, 3]))),
            meshed: compare(shoot([{ mesh: kit.boxesAsMesh([wall]), color: wall.color }])),
          }
        },
        [eye, antialias],
      )
      assertAtLeast(caps, 400, 'cap pixels')
      assert.equal(meshed, { all: 0, seams: 0 })
      assert.is(tiled.seams, 0)
      assertAtMost(tiled.all, 72, 'pixels on edges that differ, of 7,200 in the hole')
    }
  })
}

test('the floor and the far wall lose no pixel, tiled or not', async ({ page }) => {
  const results = await page.evaluate(() =>
    [
      [0, 11, 10],
      [7.66, 10, 7.66],
    ].flatMap((eye) =>
      [
        [1, 1, 1],
        [16, 4, 1],
      ].map((tiles) => {
        const behind = [kit.GREEN_FLOOR, ...kit.tile(kit.BLUE_WALL, tiles)]
        const alone = kit.hues(kit.shoot({ camera: { eye }, occluders: behind, targets: [] }))
        const open = kit.shoot({ camera: { eye }, occluders: [...behind, kit.RED_WALL] })
        const shut = kit.shoot({ camera: { eye }, occluders: [...behind, kit.RED_WALL], targets: [] })
        const noCaps = kit.shoot({ camera: { eye }, occluders: [...behind, kit.RED_WALL], look: { caps: false } })
        const isFarWall = new Set(
          kit
            .pixelsOf(noCaps)
            .filter((pixel) => kit.hue(pixel) === 'b')
            .map(({ i }) => i),
        )
        return {
          revealed: kit.countOf(open, 'b') - kit.countOf(shut, 'b'),
          lost: kit
            .pixelsOf(open)
            .filter((pixel) => kit.hue(pixel) !== alone[pixel.i])
            .filter((pixel) => !kit.hue(pixel).includes('r') || isFarWall.has(pixel.i)).length,
        }
      }),
    ),
  )
  for (const { revealed, lost } of results) {
    assertAtLeast(revealed, 1000, 'revealed pixels')
    assert.is(lost, 0)
  }
})

test('caps change no pixel while no hole is open, and a flat or open wall has none', async ({ page }) => {
  const result = await page.evaluate(() => {
    const tiled = {
      occluders: [kit.GREEN_FLOOR, ...kit.tile(kit.RED_WALL, [8, 4, 2])],
      camera: { eye: [5, 9, 9] },
      targets: [],
    }
    const near = { ...kit.RED_WALL, position: [0, 2, 0.75] }
    const closed = kit.boxesAsMesh([near])
    const capsOf = (wall, look) =>
      kit.countOf(kit.shoot({ occluders: [kit.GREEN_FLOOR, { color: [1, 0, 0], ...wall }], look }), 'rg')
    return {
      shut: kit.changed(kit.shoot(tiled), kit.shoot({ ...tiled, look: { caps: false } }), 0).length,
      hasCaps: [near, { mesh: closed }, { mesh: closed, scale: [-1, 1, 1] }].map((wall) => capsOf(wall) > 500),
      none: [
        capsOf({ ...near, scale: [8, 4, 0] }),
        capsOf({ mesh: { ...closed, indices: closed.indices.slice(6) } }),
        capsOf(near, { caps: false }),
      ],
    }
  })
  assert.equal(result, { shut: 0, hasCaps: [true, true, true], none: [0, 0, 0] })
})

test('256 holes are all cut, spread out or crowded into one tile', async ({ page }) => {
  for (const spacing of [0.3, 0.003]) {
    const { count, cut, wrong } = await page.evaluate((spacing) => {
      // In the crowd only the last hole is on the wall's layer, so the shader must reach the end of the list.
      const targets = Array.from({ length: 256 }, (_, i) => ({
        ...{ position: [((i % 16) - 7.5) * spacing, ((i >> 4) - 7.5) * spacing, 0], radius: 0.012, softness: 0 },
        ...{ cut: 'all', trigger: 'always', layers: spacing > 0.1 || i === 255 ? 1 : 2 },
      }))
      const view = kit.createView({ ...kit.FACING_A_WALL, targets }).run()
      const pixels = kit.pixelsOf(view.frame())
      return {
        count: view.holes().count,
        cut: pixels.filter(({ r }) => r === 0).length,
        wrong: pixels.filter(({ x, y, r }) => view.opacity([x * 10 - 5, 0.9 + (0.5 - y) * 5.625, 2]) !== Math.sign(r))
          .length,
      }
    }, spacing)
    assert.equal([count, wrong], [256, 0])
    assertAtLeast(cut, spacing > 0.1 ? 25_000 : 100)
  }
})

test('pick names the occluder whose pixel is drawn, away from the rim', async ({ page }) => {
  for (const seed of [1, 2, 3, 4]) {
    const { tested, wrong, throughHoles } = await page.evaluate((seed) => {
      const dice = kit.createDice(seed)
      const meshes = [null, null, kit.boxesAsMesh(), dice.soup(8)]
      const occluders = Array.from({ length: 40 }, (_, i) => ({
        ...{ ...dice.transform(5), mesh: dice.choose(meshes), color: [(i + 1) / 51, 0, 0] },
        ...{ mode: dice.choose(['hole', 'hole', 'hole', 'solid', 'fade']), fadeOpacity: 0 },
      }))
      const targets = [-3, 0, 3].map((x) => ({ position: [x, -1, 0], softness: 0, trigger: 'always' }))
      const look = {
        shade: 'vec3 shade(Surface surface) { return surface.color; }',
        capColor: [0, 1, 0],
        caps: seed !== 2,
      }
      const camera = seed === 3 ? { orthoWidth: 20 } : seed === 4 ? { eye: [0, 5, 4] } : {}
      const view = kit.createView({ occluders, targets, look, camera, width: 320, height: 180 }).run()
      const frame = view.frame()
      const pixels = kit.pixelsOf(frame)
      const isFlat = ({ i, r, g }) =>
        [1, -1, 320, -320].every((step) => pixels[i + step]?.r === r && pixels[i + step].g === g)
      const tested = pixels.filter(isFlat).filter(({ i }) => i % 3 === 0)
      const wrong = tested.filter(({ x, y, r, g }) => {
        const hit = kit.pick(view.world, view.camera, x, y, { caps: look.caps })
        // A cap has no colour of its own: it is what a pick finds only with caps on.
        if (g > 0) return !hit || hit.distance === kit.pick(view.world, view.camera, x, y, { caps: false })?.distance
        return hit?.eid !== view.occluders[Math.round(r / 5) - 1]
      })
      const shut = kit.shoot({ occluders, targets: [], look, camera, width: 320, height: 180 })
      return { tested: tested.length, wrong: wrong.length, throughHoles: kit.changed(frame, shut).length }
    }, seed)
    assertAtLeast(tested, 10_000)
    assertAtLeast(throughHoles, 500)
    assertAtMost(wrong, 3, `wrong picks with seed ${seed}, on slivers thinner than a pixel`)
  }
})

test('far from the origin, in centimetres, with z up or with no far plane, the same pixels are drawn', async ({
  page,
}) => {
  const differences = await page.evaluate(() => {
    const shoot = ({ move = (point) => point, resize = (size) => size, unit = 1, up = [0, 1, 0], far = 1000 * unit }) =>
      kit.shoot({
        options: { up },
        camera: { eye: move([4, 11, 10]), at: move([0, 1, 0]), up, near: 0.1 * unit, far },
        targets: [{ position: move([0, 0, 0]), bodyHeight: 1.8 * unit, bodyRadius: 0.4 * unit }],
        occluders: [kit.GREEN_FLOOR, kit.RED_WALL, kit.BLUE_WALL].map((box) => ({
          ...box,
          position: move(box.position),
          scale: resize(box.scale),
        })),
      })
    const hundredfold = (vector) => vector.map((value) => value * 100)
    const plain = shoot({})
    return [
      { move: (point) => point.map((value) => value + 1e7 + 0.3) },
      { move: hundredfold, resize: hundredfold, unit: 100 },
      { move: ([x, y, z]) => [x, -z, y], resize: ([x, y, z]) => [x, z, y], up: [0, 0, 1] },
      { far: Infinity },
    ].map((world) => kit.changed(plain, shoot(world)).length)
  })
  for (const difference of differences) assertAtMost(difference, 10, 'changed pixels')
})

test('an off-axis projection draws a crop of the centred one', async ({ page }) => {
  const { wrong, cut } = await page.evaluate(() => {
    const scene = {
      occluders: [kit.GREEN_FLOOR, kit.RED_WALL, kit.BLUE_WALL],
      targets: [{ radius: 2, radiusUnit: 'world' }],
    }
    const shoot = (left, width) =>
      kit.shoot({
        ...scene,
        width,
        height: 240,
        camera: { projection: kit.mat4.frustum([], left, 0.08, -0.04, 0.04, 0.1, 100) },
      })
    const [whole, half] = [shoot(-0.08, 480), shoot(0, 240)].map(kit.hues)
    return {
      wrong: half.filter((name, i) => name !== whole[Math.floor(i / 240) * 480 + 240 + (i % 240)]).length,
      cut: half.filter((name, i) => name === 'b' && i < 240 * 130).length,
    }
  })
  assertAtLeast(cut, 300)
  assertAtMost(wrong, 10)
})

test.run()
