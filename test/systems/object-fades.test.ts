import { removeEntity } from 'bitecs'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { listOccluders, readFade } from 'bitecs-occlusion-mask'
import { assertClose } from '../support/assert'
import { createStage, FLOOR, FRONT_WALL, IN_SIGHT } from '../support/stage'

const FADING = { ...FRONT_WALL, mode: 'fade' }
const ASIDE = { position: [9, 1, 0], mode: 'fade' }
const fades = (stage) => stage.occluders.map((eid) => readFade(stage.world, eid))

test('an object fades at the pace of the target that it hides, and opens no hole', () => {
  const stage = createStage({ occluders: [FADING], targets: [{ fadeDuration: 1, closeDelay: 0.5 }] })
  assertClose(fades(stage.run(0.5)), [0.5])
  assertClose(fades(stage.run(0.5)), [1])
  assert.equal([stage.hole().hidden, stage.hole().open], [1, 0])
  assertClose(fades(stage.moveTo(IN_SIGHT).run(0.75)), [0.75])
  assert.equal(fades(stage.run(0.75)), [0])
})

test('a group fades together, and nothing else does', () => {
  const occluders = [
    { ...FADING, group: 7 },
    { ...ASIDE, group: 7 },
    { ...ASIDE, group: 8 },
    ASIDE,
    { ...FLOOR, group: 7 },
  ]
  assert.equal(fades(createStage({ occluders }).run()), [1, 1, 0, 0, 0])
})

test('a hole and a fade work side by side, and both occluders are listed', () => {
  const stage = createStage({
    occluders: [FRONT_WALL, { position: [0, 5, 7], scale: [8, 10, 0.5], mode: 'fade' }, FLOOR],
  }).run()
  assert.equal([stage.hole().open, fades(stage)], [1, [0, 1, 0]])
  assert.equal(listOccluders(stage.world, stage.camera, stage.targets[0]), stage.occluders.slice(0, 2))
})

test('the quickest of several hidden targets sets the pace', () => {
  assertClose(
    fades(createStage({ occluders: [FADING], targets: [{ fadeDuration: 2 }, { fadeDuration: 0.2 }] }).run(0.1)),
    [0.5],
  )
})

test('nothing fades for a target on other layers or one that never triggers', () => {
  const stage = createStage({ occluders: [FADING], targets: [{ layers: 2 }, { trigger: 'never' }] })
  assert.equal(fades(stage.run()), [0])
  stage.addTarget({})
  assert.equal(fades(stage.run()), [1])
})

test('a reused id does not inherit a fade', () => {
  const stage = createStage({ occluders: [FADING] }).run()
  assert.equal(fades(stage), [1])
  removeEntity(stage.world, stage.occluders[0])
  assert.is(stage.addOccluder(ASIDE), stage.occluders[0])
  assert.equal(fades(stage), [0])
})

for (const [name, camera] of Object.entries({
  perspective: {},
  level: { eye: [0, 8, 60] },
  orthographic: { orthoWidth: 24 },
  'orthographic, straight down,': { orthoWidth: 24, eye: [0, 11, 0], up: [0, 0, -1] },
})) {
  test(`over a hidden target, the roof fades and a cloud above the ${name} camera does not`, () => {
    const overhead = (y) => ({ position: [0, y, -0.5], scale: [3, 0.2, 3], mode: 'fade' })
    const occluders = [FRONT_WALL, overhead(5), overhead(13), overhead(200)]
    assert.equal(fades(createStage({ camera, occluders }).run()), [0, 1, 0, 0])
  })
}

test.run()
