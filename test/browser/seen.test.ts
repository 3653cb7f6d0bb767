import * as assert from 'uvu/assert'
import { assertAtLeast, assertAtMost } from '../support/assert'
import { browserSuite } from '../support/browser'

const test = browserSuite('regl-kit.ts')

const box = (position, scale, more) => ({ position, scale, ...more })
const ROOM = [
  box([0, -0.1, 0], [40, 0.2, 40]),
  box([0, 3.1, 0], [30, 0.2, 30]),
  box([2, 1.5, -3.2], [0.3, 3, 5]),
  box([2, 1.5, 3.2], [0.3, 3, 5]),
  box([-2, 1.5, 2.5], [8, 3, 0.3]),
  box([-2, 0.4, 0], [1, 0.8, 2]),
]
const SEEN = { cut: 'seen', radius: 6, radiusUnit: 'world' }
const SCENES = {
  'in perspective': {},
  'under an orthographic camera': { camera: { orthoWidth: 18 } },
  'with z up, far from the origin': { isZUp: true, shift: [1e7, -1e7, 1e7] },
  'in one part of a split screen': { camera: { x: 40, y: 20, width: 280, height: 160 } },
  'on a ship that turns and leans, under an orthographic camera': { sails: true, camera: { orthoWidth: 18 } },
  'while it takes over from the round hole': { leaps: true, targets: [{ ...SEEN, radius: 8 }] },
  'round a giant whose head is in the ceiling': { targets: [{ ...SEEN, bodyHeight: 3.6, bodyRadius: 1.2 }] },
  'with sixteen targets in the open': {
    occluders: ROOM.slice(0, 2).concat(box([0, 1.5, -3], [3, 3, 1])),
    targets: Array.from({ length: 16 }, (_, i) => ({ ...SEEN, position: [i / 9 - 1, 0, 0] })),
  },
  "and so does 'front' with a tilted ground and a folded plane": {
    occluders: [
      box([0, -0.11, 0], [40, 0.2, 40], { rotation: [0, 0, 0.1, 1] }),
      ROOM[1],
      box([0, 1, -1], [30, 4, 0.3]),
    ],
    targets: [{ radius: 0.3 }],
  },
}

for (const [name, scene] of Object.entries(SCENES)) {
  test(`the shader cuts what opacityAt says of a seen space ${name}`, async ({ page }) => {
    const { wrong, cut, partial, meanError } = await page.evaluate(
      ({ occluders, targets, camera, isZUp, sails, leaps, shift = [0, 0, 0] }) => {
        const { vec3 } = kit
        const turn = ([x, y, z]) => (isZUp ? [x, -z, y] : [x, y, z])
        const place = (point = [0, 0, 0]) => vec3.add([], turn(point), shift)
        const eye = place([8, 14, 10])
        const view = kit.createView({
          ...{ width: 320, height: 180, options: { up: turn([0, 1, 0]) } },
          camera: { ...camera, eye, at: place(), up: turn([0, 1, 0]) },
          occluders: occluders.map((each) => ({ ...each, position: place(each.position), scale: turn(each.scale) })),
          targets: targets.map((each) => ({ ...each, position: place(each.position) })),
        })
        // A sheet that slants through the floor, the room and the roof shows its opacity as brightness.
        const side = (point) => vec3.dot(turn([0, 1, -0.3]), vec3.sub([], point, place([0, 2, 0])))
        const onSheet = (x, y) => {
          const [near, far] = [0.9, 0.99].map((depth) => view.unproject(x, y, depth))
          return vec3.lerp([], near, far, side(near) / (side(near) - side(far)))
        }
        // The rasteriser rounds corners to a sixteenth of a pixel, which leaves those of the viewport where they are.
        const corners = [onSheet(0, 1), onSheet(1, 1), onSheet(0, 0), onSheet(1, 0)]
        const drawSheet = view.regl({
          vert: `precision highp float; attribute vec3 fromEye; uniform mat4 occlusionViewProjection; varying vec3 point;
            void main() { gl_Position = occlusionViewProjection * vec4(point = fromEye, 1.0); }`,
          frag: `${kit.OCCLUSION_GLSL} varying vec3 point;
            void main() { gl_FragColor = vec4(occlusionOpacity(point, 1.0), 1.0, 0.0, 1.0); }`,
          attributes: { fromEye: corners.map((corner) => vec3.sub([], corner, eye)) },
          primitive: 'triangle strip',
          count: 4,
        })
        const mask = kit.createMaskScope(view.regl, view.world)
        view.run(0.4)
        if (leaps) view.moveTo([90, 0, 0]).step().moveTo([-6, 0, -6]).run(0.15)
        for (let step = 1; sails && step <= 30; step++) {
          const rotation = kit.quat.fromEuler([], step / 4, step, 0)
          for (const [i, { position }] of occluders.entries())
            kit.setOccluder(view.world, view.occluders[i], {
              rotation,
              position: vec3.transformQuat([], position, rotation),
            })
          view.step()
        }
        const frame = view.frame(() => mask.use({ camera: view.camera }, () => drawSheet()))
        mask.destroy()
        view.walls.destroy()

        const { x: left = 0, y: bottom = 0, width = 320, height = 180 } = camera ?? {}
        const pairs = kit.pixelsOf(frame).flatMap(({ x, y, r, g }) => {
          const at = [(x * 320 - left) / width, 1 - ((1 - y) * 180 - bottom) / height]
          return g ? [[view.opacity(onSheet(...at)), r / 255]] : []
        })
        const soft = pairs.filter(([expected]) => expected > 0 && expected < 1)
        return {
          wrong: pairs.filter(([expected, drawn]) => Math.abs(expected - drawn) > 0.25).length,
          meanError: soft.reduce((sum, [expected, drawn]) => sum + Math.abs(expected - drawn), 0) / soft.length,
          cut: pairs.filter(([expected]) => expected === 0).length,
          partial: soft.length,
        }
      },
      { occluders: ROOM, targets: [SEEN], ...scene },
    )
    assertAtLeast(cut, 200, 'cut pixels')
    assertAtLeast(partial, 50, 'pixels on a soft edge')
    // Rounding to eight bits alone gives a mean of 0.001, and a pixel on a hard edge may fall either way.
    assertAtMost(meanError, 0.002, 'the mean error on soft edges')
    assertAtMost(wrong, 2, 'pixels that differ')
  })
}

test('a line lights the edge of a seen cut, and a glow takes its place', async ({ page }) => {
  const lit = await page.evaluate(
    ([occluders, target]) =>
      [{}, { glow: [0, 0, 0] }].map((look) => {
        const red = occluders.map((each) => ({ ...each, color: [1, 0, 0] }))
        return kit.countOf(kit.shoot({ occluders: red, targets: [target], look: { ...look, caps: false } }), 'rgb')
      }),
    [ROOM, SEEN],
  )
  assertAtLeast(lit[0], 200)
  assert.is(lit[1], 0)
})

test.run()
