import { removeEntity } from 'bitecs'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { Cut, describeSight, HoleField, LIMITS, opacityAt, setTarget } from 'bitecs-occlusion-mask'
import { createMaskSource } from 'bitecs-occlusion-mask/glsl'
import { assertAtMost, assertClose } from '../../support/assert'
import { createStage, FLOOR } from '../../support/stage'
import { box, DOOR, EYE, over, PARTITION, ROOF, roofOf, SEEN, setUp, SPOTS } from './seen-stage'

test('cameras that share a space each get the cut that they would get alone, as does one that is far off', () => {
  const room = [ROOF, ...PARTITION]
  const target = { radius: 0.2, radiusUnit: 'viewportWidth' }
  const eyes = [EYE, [10, 18, 0], [0, 90, 50]]
  const stage = setUp(room, target)
  const cameras = eyes.map((eye) => stage.addCamera({ eye, at: [0, 0, 0] }))
  stage.run()
  eyes.forEach((eye, i) => {
    const alone = setUp(room, target, { eye }).run()
    const roof = SPOTS.map(([x, , z]) => [x, 3.2, z])
    assertClose(
      roof.map((point) => opacityAt(stage.world, cameras[i], point)),
      roof.map((point) => alone.opacity(point)),
      1e-3,
    )
  })
})

test('targets in different rooms and on different storeys combine', () => {
  const stage = setUp([ROOF, ...PARTITION, DOOR, box([0, 6.3, 0], [30, 0.2, 30])])
  const cutAt = () =>
    [over([-1, 0, 0], 6.4), over([4, 0, 0], 6.4), over([4, 0, 0])].map((point) => stage.opacity(point))
  assert.equal(cutAt(), [0, 1, 1])
  const other = stage.addTarget({ ...SEEN, position: [4, 3.2, 0] })
  assert.equal((stage.run(), cutAt()), [0, 0, 1])
  setTarget(stage.world, other, { position: [4, 0, 0] })
  assert.equal((stage.run(), cutAt()), [0, 0, 0])
})

test("sixteen fit even in the open, and further ones use 'front' with one warning until one leaves", () => {
  const targets = Array.from({ length: LIMITS.seenPerCamera + 1 }, (_, i) => ({ ...SEEN, position: [i / 8 - 1, 0, 0] }))
  const stage = createStage({ camera: { eye: EYE, at: [0, 0, 0] }, occluders: [FLOOR, ROOF], targets }).run(0.4)
  const { count, stride, data } = stage.holes()
  const cuts = Array.from({ length: count }, (_, i) => data[i * stride + HoleField.cut])
  assert.equal([cuts, stage.warnings.length], [[...Array(16).fill(Cut.seen), Cut.front], 1])
  const mask = createMaskSource(stage.world)
  assertAtMost(mask.update(stage.camera), mask.holes.height)

  removeEntity(stage.world, stage.targets[0])
  assert.ok(describeSight(stage.step().world, stage.camera, stage.targets[16]).seen)
  assert.equal([Math.max(...roofOf(stage).slice(400, 1200)), stage.warnings.length], [0, 1])
  stage.addTarget(SEEN)
  assert.is(stage.step().warnings.length, 2)
})

test.run()
