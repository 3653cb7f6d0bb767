import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { describeSight, OccluderMode, setOccluder } from 'bitecs-occlusion-mask'
import { boxesAsMesh, createStage, FLOOR, FRONT_WALL } from '../support/stage'

/** Far more occluders than one update looks through in turn, with the ones that matter added last. */
function amongMany(occluders, target) {
  const others = Array.from({ length: 50_000 }, (_, i) => ({ position: [100 + (i % 250) * 2, 0, (i / 250) * 2] }))
  const stage = createStage({ occluders: [...others, FLOOR, ...occluders], targets: [target] }).run()
  const sight = () => describeSight(stage.world, stage.camera, stage.targets[0])
  return Object.assign(stage, { last: stage.occluders.at(-1), sight })
}

test('a wall that stops being passive hides the target in the next update, also after it has moved', () => {
  const stage = amongMany([{ ...FRONT_WALL, position: [30, 2, 0], mode: 'passive', mesh: boxesAsMesh() }], {})
  setOccluder(stage.world, stage.last, { position: FRONT_WALL.position })
  assert.is(stage.step().hole().hidden, 0)
  stage.Occluder.mode[stage.last] = OccluderMode.hole
  assert.is(stage.step().hole().hidden, 1)
  stage.Occluder.layers[stage.last] = 0
  assert.is(stage.step().hole().hidden, 0)
})

test('the seen outline follows a direct write to mode in the next update, in both directions', () => {
  const stage = amongMany([FRONT_WALL], { cut: 'seen', trigger: 'always', radius: 7, radiusUnit: 'world' })
  const seesPastWall = () => stage.sight().seen.outline.some(([x, , z]) => Math.abs(x) < 1 && z > 3)
  assert.not(seesPastWall())
  for (const mode of ['passive', 'solid', 'passive', 'hole']) {
    stage.Occluder.mode[stage.last] = OccluderMode[mode]
    stage.step()
    assert.is(seesPastWall(), mode === 'passive', mode)
    stage.run(0.1)
  }
})

test('the gate follows a direct write to the mode or the layers of a ceiling in the next update', () => {
  const roof = { position: [0, 6, 0], scale: [3, 0.2, 3] }
  const stage = amongMany([FRONT_WALL, roof], { trigger: 'always', fadeDuration: 0 })
  const hasCeiling = () => Number.isFinite(stage.step().gate().ceiling)
  for (const [column, value] of [
    ['mode', OccluderMode.solid],
    ['layers', 0],
  ]) {
    const former = stage.Occluder[column][stage.last]
    stage.Occluder[column][stage.last] = value
    assert.not(hasCeiling(), column)
    stage.Occluder[column][stage.last] = former
    assert.ok(hasCeiling(), column)
  }
})

test.run()
