import { createWorld, pipe } from 'bitecs'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import {
  HoleField,
  OcclusionTraceSystem,
  RadiusFadeSystem,
  ScreenProjectSystem,
  updateOcclusion,
  withOcclusion,
} from 'bitecs-occlusion-mask'
import { assertClose } from '../support/assert'
import { createStage, HIDDEN, IN_SIGHT } from '../support/stage'

for (const hz of [30, 60, 240]) {
  test(`a hole opens, waits and closes linearly at ${hz} Hz`, () => {
    const stage = createStage()
    const openAfter = (seconds) => stage.run(seconds, hz).hole().open
    assertClose([openAfter(0.1), openAfter(0.1)], [1 / 3, 2 / 3])
    assertClose(stage.hole().radius, 0.1 * (2 / 3))
    assert.is(openAfter(0.1), 1)
    stage.moveTo(IN_SIGHT)
    assertClose([0.1, 0.1, 0.1, 0.1].map(openAfter), [1, 5 / 6, 1 / 2, 1 / 6])
    assert.equal([openAfter(0.1), stage.holes().count], [0, 0])
  })
}

test('a half-closed hole opens again from where it is', () => {
  const stage = createStage().run().moveTo(IN_SIGHT).run(0.3)
  assertClose(stage.moveTo(HIDDEN).run(0.05).hole().open, 0.5 + 1 / 6)
})

test('a fadeDuration of 0 is instant, and still waits for the close delay', () => {
  const stage = createStage({ targets: [{ fadeDuration: 0 }] })
  assert.is(stage.step(0).hole().open, 1)
  assert.is(stage.moveTo(IN_SIGHT).step(0.1).hole().open, 1)
  assert.is(stage.step(0.1).hole().open, 0)
})

test('a step of 0 changes nothing, and the long step after a paused tab finishes the fade', () => {
  const stage = createStage().run(0.1)
  assertClose(stage.step(0).hole().open, 1 / 3)
  assert.is(stage.step(600).hole().open, 1)
  assert.is(stage.moveTo(IN_SIGHT).step(600).hole().open, 0)
  assert.equal(stage.warnings, [])
})

test('the systems work in a pipe, with the time step from deltaSeconds', () => {
  const stage = createStage({ options: { deltaSeconds: (world) => world.delta / 1000 } })
  stage.world.delta = 150
  assert.is(pipe(ScreenProjectSystem, OcclusionTraceSystem, RadiusFadeSystem)(stage.world), stage.world)
  assertClose(stage.hole().open, 0.5)
})

test('with no time step at all, it says how to give one', () => {
  const world = withOcclusion(createWorld())
  assert.throws(() => RadiusFadeSystem(world), /RadiusFadeSystem: dt.*deltaSeconds/)
  assert.throws(() => updateOcclusion(world), /updateOcclusion: dt.*deltaSeconds/)
})

test('open holes are packed into one reused array, in the documented layout', () => {
  const stage = createStage({ targets: [{ position: IN_SIGHT }, { softness: 0.5, minOpacity: 0.25, layers: 3 }] })
  const before = stage.holes().data
  const { count, stride, data } = stage.run().holes()
  const { x, y } = stage.hole(1)
  assert.equal([count, stride, data === before], [1, 32, true])
  assertClose(
    data.subarray(0, 30),
    [x, y, 0.1, 0.5, 0, 0, 1, -10, 0.252 - 11, 0.25, 3, stage.targets[1], 0, 0, 0, 0].concat([
      0,
      1,
      0,
      0.252 - 11,
      0,
      0,
      1,
      -10,
      0,
      0,
      1,
      -10,
      0,
      0,
    ]),
    0.005,
  )
  assert.equal(Object.values(HoleField), [...Array(30).keys()])
})

test('256 holes fit, and past that the central ones stay, the rest are counted, and it warns once', () => {
  const targets = Array.from({ length: 256 }, (_, i) => ({ position: [i / 64, 0, 0], trigger: 'always' }))
  const stage = createStage({ targets: targets.reverse() }).run()
  assert.equal([stage.holes().count, stage.holes().dropped, stage.warnings], [256, 0, []])
  const central = stage.addTarget({ position: [-0.1, 0, 0] })
  const { count, stride, data, dropped } = stage.run().holes()
  const drawn = Array.from({ length: count }, (_, i) => data[i * stride + HoleField.target])
  assert.equal([count, dropped, drawn.includes(central), drawn.includes(stage.targets[0])], [256, 1, true, false])
  assert.is(stage.warnings.length, 1)
  assert.match(stage.warnings[0], '257 open holes')
})

test('more than 256 targets on one spot still give exactly 256 holes', () => {
  const { count, dropped } = createStage({ targets: Array(300).fill({}) })
    .run(0.1)
    .holes()
  assert.equal([count, dropped], [256, 44])
})

test.run()
