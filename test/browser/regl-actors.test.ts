import { readFileSync } from 'node:fs'
import * as assert from 'uvu/assert'
import { assertAtLeast } from '../support/assert'
import { browserSuite } from '../support/browser'

const test = browserSuite('silhouette-kit.ts')
const manual = readFileSync('docs/actors.md', 'utf8')

test("the manual's silhouettes are even, fill in through the rim, and cover an actor that is gone", async ({
  page,
}) => {
  assert.ok(manual.includes(readFileSync('examples/common/silhouettes.ts', 'utf8')))
  const { hidden, inSight, inRim, gone } = await page.evaluate(
    (ending) => {
      const view = kit.createView({
        occluders: [kit.RED_WALL],
        targets: [{ trigger: 'never', radius: 0.04, softness: 0.9 }],
      })
      const { regl, world, camera, walls } = view
      const scope = kit.createMaskScope(regl, world)
      const { positions, indices } = kit.boxesAsMesh([
        { position: [0, 1, 0], scale: [1, 2, 0.4] },
        { position: [0.3, 1, 0.6], scale: [1.2, 1, 0.2] },
      ])
      const figure = {
        vert: `attribute vec3 position; uniform mat4 occlusionViewProjection; uniform vec3 occlusionEye;
        uniform vec4 tint; uniform float z, opacity; varying vec4 silhouette;
        void main() { gl_Position = occlusionViewProjection * vec4(position + vec3(0, 0, z) - occlusionEye, 1); ${ending} }`,
        attributes: { position: positions },
        elements: indices,
        uniforms: { tint: [0, 1, 0, 0.5], z: regl.prop('z'), opacity: regl.prop('opacity') },
      }
      const [drawShape, drawLit] = [
        regl(figure),
        regl({ ...figure, frag: 'void main() { gl_FragColor = vec4(0, 0, 1, 1); }' }),
      ]
      const drawAsSilhouettes = kit.createSilhouettes(regl)
      const look = (props) => {
        const frame = view.run().frame(() => {
          walls.draw({ camera, pass: 'opaque' })
          scope.use({ camera }, () => {
            drawAsSilhouettes(() => drawShape(props))
            if (props.opacity > 0) drawLit(props)
          })
        })
        const tinted = kit.pixelsOf(frame).filter(({ g }) => g > 8)
        return { lit: kit.countOf(frame, 'b'), tinted: tinted.length, shades: new Set(tinted.map(({ g }) => g)).size }
      }
      const results = {
        hidden: look({ z: 0, opacity: 1 }),
        inSight: look({ z: 4, opacity: 1 }),
        gone: look({ z: 4, opacity: 0 }),
      }
      kit.setTarget(world, view.targets[0], { trigger: 'hidden' })
      return { ...results, inRim: look({ z: 0, opacity: 1 }) }
    },
    /```glsl\n(.*?)```/s.exec(manual)[1],
  )
  assertAtLeast(Math.min(inRim.lit, inRim.tinted), 100)
  assert.equal(hidden, { lit: 0, tinted: inRim.lit + inRim.tinted, shades: 1 })
  assert.is(inSight.tinted, 0)
  assert.equal(gone, { lit: 0, tinted: inSight.lit, shades: 1 })
})

test('the wall renderer draws an actor that is an occluder whole in a hole, and thinned before the hero', async ({
  page,
}) => {
  const [inHole, uncut, thinned] = await page.evaluate(() =>
    [{ fadeOpacity: 1 }, { fadeOpacity: 1, trigger: 'never' }, {}].map(({ fadeOpacity, trigger = 'always' }) => {
      const view = kit.createView({
        occluders: [{ position: [0, 2, 1], scale: [2, 4, 1], color: [0, 0, 1] }],
        targets: [{ trigger }],
      })
      kit.setActor(view.world, view.occluders[0], { fadeOpacity })
      kit.setTarget(view.world, view.occluders[0], { position: [0, 0, 1], bodyHeight: 4, bodyRadius: 1 })
      return kit.countOf(view.run().frame(), 'b')
    }),
  )
  assertAtLeast(uncut, 1000)
  assert.is(inHole, uncut)
  assert.ok(Math.abs(thinned / uncut - 0.35) < 0.03)
})

test('the wall renderer cuts a round hole in foliage overhead, with no cap', async ({ page }) => {
  const share = await page.evaluate(() => {
    const crown = { position: [0, 3.5, 0], scale: [30, 0.5, 30], color: [1, 0, 0], mode: 'foliage' }
    const frame = kit.shoot({
      camera: { eye: [0, 18, 5] },
      occluders: [kit.GREEN_FLOOR, crown],
      targets: [{ softness: 0 }],
    })
    return kit.countOf(frame, 'g') / (Math.PI * (0.1 * frame.width) ** 2)
  })
  assert.ok(Math.abs(share - 1) < 0.02, `${share}`)
})

test.run()
