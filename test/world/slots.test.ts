import { addEntity, createWorld } from 'bitecs'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { setOccluder, updateOcclusion, withOcclusion } from '../../src'
import { NO_SLOT, Slots } from '../../src/world/slots'
import { stateOf } from '../../src/world/state'
import { assertAtMost } from '../support/assert'
import { createDice } from '../support/random'

test('slots agree with a Map as entities come and go, and are reused', () => {
  const [dice, slots, model] = [createDice(1), new Slots(), new Map()]
  let most = 0
  for (let step = 0; step < 50_000; step++) {
    const eid = 1 + Math.floor(dice.next() * 600) * dice.choose([1, 4096])
    assert.is(slots.find(eid), model.get(eid) ?? NO_SLOT)
    if (model.delete(eid)) slots.remove(eid)
    else model.set(eid, slots.add(eid))
    most = Math.max(most, model.size)
  }
  assert.equal([slots.count, slots.end], [model.size, most])
  for (const [eid, slot] of model) assert.is(slots.eids[slot], eid)
})

test('only the public arrays grow with the entity id', () => {
  const world = withOcclusion(createWorld())
  for (let i = 0; i < 100_000; i++) addEntity(world)
  for (let i = 0; i < 100; i++) setOccluder(world, addEntity(world), { position: [i, 0, 0] })
  const met = new Set(Object.values(world.occlusion))
  const bytesOf = (value) => {
    if (typeof value !== 'object' || value === null || met.has(value)) return 0
    met.add(value)
    return value.byteLength ?? Object.values(value).reduce((sum, inner) => sum + bytesOf(inner), 0)
  }
  const bytes = bytesOf(stateOf('test', updateOcclusion(world, 0)))
  assert.ok(bytes > 100 * 60)
  assertAtMost(bytes, 100_000)
})

test.run()
