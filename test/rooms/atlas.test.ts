import { removeEntity } from 'bitecs'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import * as occlusion from '../../src/index'
import { roomIdsOf } from '../../src/rooms/atlas/room-ids'
import { stateOf } from '../../src/world/state'
import { block, door, fieldsOf, GROUND, ring, slab, square, wall } from '../support/buildings'
import { createStage } from '../support/stage'

const { getRoom, roomAt } = occlusion
const PARLOUR = [-2, 0, 1]
const KITCHEN = [3.5, 0, 1]

test('a door that closes and opens starts no new plan for roomAt, and getRoom knows whether it is open', () => {
  const parts = [
    GROUND,
    ...ring(square(-8, 8, -4, 4)),
    slab(-8, 8, -4, 4),
    ...wall([0, -4], [0, 4], { gaps: [door(4)] }),
  ]
  const stage = createStage({ occlusion, occluders: parts.map(fieldsOf), targets: [] })
  const { world } = stage
  const [west, east] = [PARLOUR, KITCHEN].map((point) => roomAt(world, point))
  const mapNow = () => roomIdsOf(stateOf('test', world)).roomOf(west).map
  let leaf
  for (const [change, neighbours] of [
    [() => (leaf = stage.addOccluder(fieldsOf(block('door', [-0.03, 0.03], [0, 2.1], [-0.6, 0.6])))), []],
    [() => removeEntity(world, leaf), [east]],
  ]) {
    const before = mapNow()
    change()
    stage.run(2)
    assert.equal([roomAt(world, PARLOUR), roomAt(world, KITCHEN), mapNow() === before], [west, east, true])
    assert.equal(getRoom(world, west).neighbours, neighbours)
  }
})

test.run()
