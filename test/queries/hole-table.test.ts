import { removeEntity } from 'bitecs'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { getHoleTable, readHole } from 'bitecs-occlusion-mask'
import { createStage, IN_SIGHT } from '../support/stage'

function assertAgrees({ world, camera }, table, entities) {
  assert.equal([...table.target.subarray(0, table.count)].sort(), entities.toSorted())
  for (let row = 0; row < table.count; row++) {
    for (const [name, value] of Object.entries(readHole(world, camera, table.target[row])))
      assert.is(table[name][row], +value, name)
  }
}

test('the hole table has a row for every target, open or not, that says what readHole says', () => {
  const stage = createStage({ targets: [{}, { position: IN_SIGHT }, { position: [99, 0, 0] }] }).run(0.1)
  const table = getHoleTable(stage.world, stage.camera)
  assert.equal(Object.keys(table), ['count', 'target', 'x', 'y', 'onScreen', 'hidden', 'occluded', 'open', 'radius'])
  assertAgrees(stage, table, stage.targets)
  assert.equal([table.open[0] > 0, table.open[1], table.onScreen[2]], [true, 0, 0])
})

test('a table that is held stays true as targets come and go, and is empty once its camera has gone', () => {
  const stage = createStage().run()
  const table = getHoleTable(stage.world, stage.camera)
  const more = Array.from({ length: 100 }, (_, i) => stage.addTarget({ position: [i / 10, 0, 0] }))
  assertAgrees(stage.run(0.1), table, [...stage.targets, ...more])
  for (const eid of [stage.targets[0], ...more.splice(0, 40)]) removeEntity(stage.world, eid)
  assertAgrees(stage, table, more)
  assert.is(getHoleTable(stage.step().world, stage.camera), table)
  removeEntity(stage.world, stage.camera)
  assert.is(table.count, 0)
})

test.run()
