import * as assert from 'uvu/assert'
import { assertAtLeast, assertAtMost, assertClose } from '../support/assert'
import { browserSuite } from '../support/browser'

const test = browserSuite('regl-kit.ts')

test.before(({ page }) =>
  page.evaluate(() => {
    window.THICK_WALL = { position: [0, 2, 1.25], scale: [8, 4, 1.5], color: [1, 0, 0] }
    const camera = { eye: [4, 10, 9] }
    window.shootWall = (wall, more) => kit.shoot({ camera, occluders: [kit.GREEN_FLOOR, wall], ...more })
    /** The distinct colours of the cap, from 0 to 255. */
    window.capColors = (wall, look) => {
      const marked = kit.hues(shootWall({ ...wall, color: [1, 0, 0] }))
      const cap = kit.pixelsOf(shootWall(wall, { look })).filter(({ i }) => marked[i] === 'rg')
      return [...new Map(cap.map(({ r, g, b }) => [[r, g, b].join(), [r, g, b]])).values()]
    }
    window.bottomless = (box) => {
      const { positions, indices } = kit.boxesAsMesh([box])
      return { positions, indices: indices.toSpliced(12, 6) }
    }
  }),
)

test('by default a cap is one even mid-tone of its wall, whether that is black, white or red', async ({ page }) => {
  const [black, white, red] = await page.evaluate(() =>
    [
      [0, 0, 0],
      [1, 1, 1],
      [1, 0, 0],
    ].map((color) => capColors({ ...THICK_WALL, color }, { capColor: null })),
  )
  assert.equal([black.length, white.length, red.length], [1, 1, 1])
  assertClose(black[0], [60, 60, 60], 2)
  assertClose(white[0], [147, 147, 147], 2)
  assertClose(red[0], [147, 60, 60], 2)
})

test("the user's shade lights a default cap as the top of its wall, and leaves a given capColor alone", async ({
  page,
}) => {
  const [lit, given] = await page.evaluate(() => {
    const shade =
      'vec3 shade(Surface surface) { return vec3(surface.color.r, surface.normal.y, surface.position.y / 5.0); }'
    return [null, [0.2, 0.4, 0.6]].map((capColor) => capColors(THICK_WALL, { shade, capColor }))
  })
  assert.is(lit.length, 1)
  assertClose(lit[0], [150, 255, 204], 1)
  assert.equal(given, [[51, 102, 153]])
})

test('a wall with no bottom gets the cap of a closed one, also when it stands a little below the floor', async ({
  page,
}) => {
  const { whole, differences } = await page.evaluate(() => {
    const closed = shootWall(THICK_WALL)
    const differences = [0, -0.05].map((y) => {
      const mesh = bottomless({ ...THICK_WALL, position: [0, 2 + y / 2, 1.25], scale: [8, 4 - y, 1.5] })
      return kit.countHueChanges(closed, shootWall({ mesh, color: THICK_WALL.color }))
    })
    return { whole: kit.countOf(closed, 'rg'), differences }
  })
  assertAtLeast(whole, 1000, 'cap pixels')
  for (const difference of differences) assertAtMost(difference, 10, 'differing pixels')
})

test('lids change no pixel while no hole is open, from above or from below', async ({ page }) => {
  const differences = await page.evaluate(() =>
    [10, -10].map((y) => {
      const scene = { occluders: [{ mesh: bottomless(THICK_WALL) }], camera: { eye: [4, y, 9] }, targets: [] }
      return kit.changed(kit.shoot(scene), kit.shoot({ ...scene, look: { caps: false } }), 0).length
    }),
  )
  assert.equal(differences, [0, 0])
})

test('a one-sided mesh is drawn from that side only, mirrored or not', async ({ page }) => {
  const drawn = await page.evaluate(() =>
    [1, -1].flatMap((x) =>
      ['front', 'back', 'both'].map((side) =>
        [10, -10].map((z) => {
          const mesh = { positions: [-3, 0, 0, 3, 0, 0, 0, 3, 0], side }
          const occluders = [{ mesh, scale: [x, 1, 1], color: [1, 0, 0] }]
          return kit.countOf(kit.shoot({ occluders, camera: { eye: [0, 3, z] }, targets: [] }), 'r') > 0
        }),
      ),
    ),
  )
  const expected = [
    [true, false],
    [false, true],
    [true, true],
  ]
  assert.equal(drawn, [...expected, ...expected])
})

test.run()
