import * as assert from 'uvu/assert'
import {
  fieldsOf,
  GROUND,
  inwardFloor,
  inwardWalls,
  ring,
  sidesOf,
  slab,
  square,
  TWO_ROOMS,
  wall,
} from '../support/buildings'
import { assertAtLeast, assertAtMost, assertClose } from '../support/assert'
import { browserSuite } from '../support/browser'

const test = browserSuite('regl-kit.ts')

const HERO = { cut: 'room', position: [-2, 0, 0] }
const CAMERA = { eye: [4, 13, 10], at: [0, 0, 0] }
const BLACK = [0, 0, 0]
const YELLOW = [255, 255, 0]

const SCENES = {
  'in perspective': {},
  'under an orthographic camera': { camera: { orthoWidth: 18 } },
  'in one part of a split screen': { camera: { x: 40, y: 20, width: 280, height: 160 } },
  'far from the origin': { shift: [1e7, -1e7, 1e7] },
  'while one room dissolves into the next': { movesOn: true },
  'under a tree': { more: [{ position: [-2, 5, 7], scale: [3, 4, 3], color: [0, 0, 1] }] },
}

for (const [name, scene] of Object.entries(SCENES)) {
  test(`the shader cuts what opacityAt says of a room ${name}`, async ({ page }) => {
    const { wrong, cut, whole } = await page.evaluate(
      ({ occluders, target, lookAt, camera, shift = [0, 0, 0], movesOn, more = [] }) => {
        const { vec3 } = kit
        const place = (point) => vec3.add([], point, shift)
        const eye = place(lookAt.eye)
        const view = kit.createView({
          ...{ width: 320, height: 180, camera: { ...camera, eye, at: place(lookAt.at) } },
          occluders: [...occluders, ...more].map((each) => ({ ...each, position: place(each.position) })),
          targets: [{ ...target, position: place(target.position) }],
        })
        view.run()
        if (movesOn) view.moveTo([3, 0, 1.5]).run(0.2)
        // A sheet that slants through the floor, the walls and the roof shows its opacity as brightness.
        const side = (point) => vec3.dot([0.15, 1, -0.4], vec3.sub([], point, place([0, 1.8, 0])))
        const onSheet = (x, y) => {
          const [near, far] = [0.9, 0.99].map((depth) => view.unproject(x, y, depth))
          return vec3.lerp([], near, far, side(near) / (side(near) - side(far)))
        }
        const drawSheet = view.regl({
          vert: `precision highp float; attribute vec3 fromEye; uniform mat4 occlusionViewProjection; varying vec3 point;
            void main() { gl_Position = occlusionViewProjection * vec4(point = fromEye, 1.0); }`,
          frag: `${kit.OCCLUSION_GLSL} varying vec3 point;
            void main() { gl_FragColor = vec4(occlusionOpacity(point, 1.0), 1.0, 0.0, 1.0); }`,
          attributes: {
            fromEye: [0, 1, 2, 3].map((corner) => vec3.sub([], onSheet(corner & 1, 1 - (corner >> 1)), eye)),
          },
          primitive: 'triangle strip',
          count: 4,
        })
        const mask = kit.createMaskScope(view.regl, view.world)
        const frame = view.frame(() => mask.use({ camera: view.camera }, () => drawSheet()))
        mask.destroy()
        view.walls.destroy()
        const { x: left = 0, y: bottom = 0, width = 320, height = 180 } = camera ?? {}
        const pairs = kit
          .pixelsOf(frame)
          .flatMap(({ x, y, r, g }) =>
            g
              ? [[view.opacity(onSheet((x * 320 - left) / width, 1 - ((1 - y) * 180 - bottom) / height)), r / 255]]
              : [],
          )
        return {
          wrong: pairs.filter(([expected, drawn]) => Math.abs(expected - drawn) > 0.02).length,
          cut: pairs.filter(([expected]) => expected === 0).length,
          whole: pairs.filter(([expected]) => expected === 1).length,
        }
      },
      { occluders: TWO_ROOMS, target: HERO, lookAt: CAMERA, ...scene },
    )
    assertAtLeast(cut, 1000, 'cut pixels')
    assertAtLeast(whole, 1000, 'whole pixels')
    // A pixel on a hard edge may fall either way.
    assertAtMost(wrong, 4, 'pixels that differ')
  })
}

/** The colours that the wall renderer draws where some points are, and how many pixels show the roof or the crate. */
const draw = (page, points, scene = {}) =>
  page.evaluate(
    ([points, scene]) => {
      const view = kit.createView(scene)
      kit.setRoomOptions(view.world, scene.rooms ?? {})
      view.run()
      const frame = view.frame()
      view.walls.destroy()
      const colors = points.map((point) => {
        const [x, y] = view.onScreen(point)
        const at = 4 * (Math.floor((1 - y) * frame.height) * frame.width + Math.floor(x * frame.width))
        return [...frame.data.slice(at, at + 3)]
      })
      return { colors, blue: kit.countOf(frame, 'b') }
    },
    [points, { occluders: TWO_ROOMS, targets: [HERO], camera: CAMERA, ...scene }],
  )

const STUB_TOP = [-2, 0.54, 3]
const WALL_TOP = [-2, 2.52, -3]
const OVER_CRATE = [3, 0.54, -0.5]

for (const rim of ['dither', 'coverage', 'blend']) {
  test(`with the ${rim} rim the other room is black, and stubs and wall tops have caps`, async ({ page }) => {
    const { colors, blue } = await draw(page, [OVER_CRATE, STUB_TOP, WALL_TOP], {
      look: { rim },
      antialias: rim === 'coverage',
    })
    assertClose(colors.flat(), [...BLACK, ...YELLOW, ...YELLOW], 1)
    assert.is(blue, 0)
  })
}

test("with 'storey' the other room shows", async ({ page }) => {
  assertAtLeast((await draw(page, [], { targets: [{ ...HERO, cut: 'storey' }] })).blue, 300)
})

test('at a darkness of 0.75 the crate next door keeps a quarter of its light', async ({ page }) => {
  const top = [[3, 1, -0.5]]
  const [dim, lit] = [
    await draw(page, top, { rooms: { darkness: 0.75 } }),
    await draw(page, top, { rooms: { darkness: 0 } }),
  ]
  assertAtLeast(lit.colors[0][2], 200)
  assertClose(dim.colors[0][2], lit.colors[0][2] * 0.25 ** (1 / 2.2), 2)
})

test("a cap is lit by the game's own shade function, as a level surface", async ({ page }) => {
  const shade = 'vec3 shade(Surface surface) { return surface.normal.y * vec3(0.0, surface.position.y / 4.0, 0.0); }'
  const { colors } = await draw(page, [STUB_TOP, WALL_TOP], { look: { capColor: null, shade } })
  assertClose(colors.flat(), [0, (255 * 0.54) / 4, 0, 0, (255 * 2.52) / 4, 0], 3)
})

test('a wall that an open yard lowers leaves no cap in the air for the open room behind it', async ({ page }) => {
  const parts = [GROUND, ...ring(square(-6, 6, -3, 3)), ...wall([0, -3], [0, 3]), slab(-6, 0, -3, 3)]
  const scene = { occluders: parts.map(fieldsOf), camera: { eye: [-10, 13, 3], at: [0, 0, 0] } }
  const isCapped = async (targets) => {
    const { colors } = await draw(
      page,
      [
        [0, 2.52, 0],
        [0, 0.54, 0],
      ],
      { ...scene, targets },
    )
    return colors.map((color) => String(color) === String(YELLOW))
  }
  assert.equal(await isCapped([HERO]), [true, false])
  assert.equal(await isCapped([HERO, { ...HERO, position: [3, 0, 0] }]), [false, true])
})

test('walls that are single sheets get caps too, in a tone of their own colour, unless caps are off', async ({
  page,
}) => {
  const occluders = TWO_ROOMS.map((part) => (part.color[0] ? { ...part, scale: part.scale.with(2, 0) } : part))
  const toned = await draw(page, [STUB_TOP, WALL_TOP], { occluders, look: { capColor: null } })
  // Sunlit from above, and a stub's a little darker than a top's.
  assertClose(toned.colors.flat(), [180, 44, 44, 204, 50, 50], 8)
  const bare = await draw(page, [[-2, 0.54, 2.95]], { occluders, look: { caps: false } })
  assert.is(bare.colors[0][0], 0)
})

test('in a level of inward faces, a buttress is capped whole, and the void behind the walls is not', async ({
  page,
}) => {
  const corners = [
    [-6, -4],
    [-0.8, -4],
    [-0.8, -1],
    [0.8, -1],
    [0.8, -4],
    [6, -4],
    [6, 4],
    [-6, 4],
  ]
  const positions = [...inwardWalls(sidesOf(corners), 0, 3), ...inwardFloor(square(-6, 6, -4, 4))]
  const shown = await page.evaluate((positions) => {
    const view = kit.createView({
      camera: { eye: [0, 24, 0.01], at: [0, 0, 0], orthoWidth: 24 },
      occluders: [{ mesh: { positions }, color: [0, 1, 0] }],
      targets: [{ cut: 'room', position: [0, 0, 2] }],
    })
    const hues = kit.hues(view.run().frame())
    view.walls.destroy()
    // Along the middle of the buttress, and on to behind it. A unit is 20 pixels.
    return [0, -2, -3, -5.5].map((z) => hues[(135 - 20 * z) * 480 + 240])
  }, positions)
  assert.equal(shown, ['g', 'rg', 'rg', ''])
})

test.run()
