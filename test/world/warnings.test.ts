import { removeEntity } from 'bitecs'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { lineOfSight } from 'bitecs-occlusion-mask'
import { createStage, FRONT_WALL } from '../support/stage'

const isWallGone = ({ world }) => lineOfSight(world, [0, 1, 0], [0, 1, 5])

/** A wall and a broken occluder, which arrive in the same update. */
function withBrokenOccluder(onWarning) {
  const stage = createStage({ occluders: [FRONT_WALL, {}], options: { onWarning: () => onWarning(stage) } })
  stage.Occluder.x[stage.occluders[1]] = NaN
  return stage
}

test('a warning handler that throws leaves the world sound', () => {
  const stage = withBrokenOccluder(() => {
    throw new Error('strict')
  })
  assert.throws(() => stage.step(), /strict/)
  assert.not(isWallGone(stage.step()))
  removeEntity(stage.world, stage.occluders[0])
  assert.ok(isWallGone(stage.step()))
})

test('a warning handler may remove occluders and targets', () => {
  assert.ok(isWallGone(withBrokenOccluder(({ world, occluders }) => removeEntity(world, occluders[0])).run()))

  const onWarning = () => removeEntity(stage.world, stage.targets[0])
  const stage = createStage({ targets: [{}, { position: [3, 0, 0] }], options: { onWarning } })
  stage.OcclusionTarget.x[stage.targets[0]] = NaN
  assert.equal(
    stage.step().hole(1),
    createStage({ targets: [{ position: [3, 0, 0] }] })
      .step()
      .hole(),
  )
})

test('an occluder with a bad mode or fadeOpacity sits out with a warning, and recovers', () => {
  for (const [field, bad] of Object.entries({ mode: 9, fadeOpacity: NaN })) {
    const stage = createStage({ occluders: [{ ...FRONT_WALL, dynamic: true }] }).run()
    stage.Occluder[field][stage.occluders[0]] = bad
    assert.equal([stage.run().hole().hidden, stage.warnings.length], [0, 1])
    stage.Occluder[field][stage.occluders[0]] = 0
    assert.is(stage.step().hole().hidden, 1)
  }
})

test('the warnings for too many holes and for milliseconds come again after the data has recovered', () => {
  const crowd = createStage({ targets: Array(257).fill({ fadeDuration: 0, closeDelay: 0 }) })
  for (const x of [0, 0, 30, 0, 0]) crowd.moveTo([x, 0, 0]).step()
  assert.equal(crowd.warnings.length, 2)

  const stage = createStage()
  const warningsAfter = (dt) => (Array.from({ length: 10 }, () => stage.step(dt)), stage.warnings.length)
  assert.equal([16, 0, 16, 0.016, 16].map(warningsAfter), [1, 1, 1, 1, 2])
})

test.run()
