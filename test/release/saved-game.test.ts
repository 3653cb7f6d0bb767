import { addEntity, createWorld, query } from 'bitecs'
import { createSnapshotSerializer } from 'bitecs/serialization'
import { readFileSync } from 'node:fs'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import * as library from 'bitecs-occlusion-mask'
import { assertClose } from '../support/assert'
import { formatOf, load, play, RECORDING, SAVED_GAME, valuesOf } from './play'

const released = JSON.parse(readFileSync(RECORDING, 'utf8'))

function loadSavedGame() {
  const { world, warnings, entities } = load(library)
  const count = released.occluders.length
  return { world, warnings, occluders: entities.slice(0, count), targets: entities.slice(count) }
}

function assertSameRows(rows, wanted, what) {
  assert.is(rows.length, wanted.length, `${what}: ${rows.length} rows, expected ${wanted.length}`)
  wanted.forEach((row, i) => {
    for (const name in row) assertClose(+rows[i][name], +row[name], 1e-4, `${what} ${i}: ${name}`)
  })
}

test('the saved game has an occluder and a target with every field off its default', () => {
  const { Occluder, OcclusionTarget } = released.defaults
  for (const name in Occluder) assert.is.not(released.occluders[0][name], Occluder[name], name)
  for (const name in OcclusionTarget) assert.is.not(released.targets[0][name], OcclusionTarget[name], name)
})

test('the stored fields have the names, the order and the array types of 0.1.0', () => {
  const { Occluder, OcclusionTarget } = library.withOcclusion(createWorld()).occlusion
  assert.equal({ Occluder: formatOf(Occluder), OcclusionTarget: formatOf(OcclusionTarget) }, released.format)
})

test('each choice and each field of a packed hole has the number that it had in 0.1.0', () => {
  for (const [group, numbers] of Object.entries(released.constants))
    for (const name in numbers) assert.is(library[group][name], numbers[name], `${group}.${name}`)
})

test('a new occluder and a new target have the defaults of 0.1.0', () => {
  const world = library.withOcclusion(createWorld())
  const eid = addEntity(world)
  library.setOccluder(world, eid)
  library.setTarget(world, eid)
  for (const name in released.defaults) assert.equal(valuesOf(world.occlusion[name], eid), released.defaults[name])
})

test('a game saved by 0.1.0 loads whole', () => {
  const { world, occluders, targets } = loadSavedGame()
  const { Occluder, OcclusionTarget } = world.occlusion
  assert.equal([...query(world, [Occluder])], occluders)
  assert.equal([...query(world, [OcclusionTarget])], targets)
  assert.equal(
    occluders.map((eid) => valuesOf(Occluder, eid)),
    released.occluders,
  )
  assert.equal(
    targets.map((eid) => valuesOf(OcclusionTarget, eid)),
    released.targets,
  )
})

test('a game saved by 0.1.0 is saved again byte for byte', () => {
  const { world } = loadSavedGame()
  const { Occluder, OcclusionTarget } = world.occlusion
  const saved = createSnapshotSerializer(world, [Occluder, OcclusionTarget], new ArrayBuffer(1e4))()
  assert.equal([...new Uint8Array(saved)], [...readFileSync(SAVED_GAME)])
})

test('a game saved by 0.1.0 gives the same holes and fades, while they open and at rest', () => {
  const game = loadSavedGame()
  const frames = play(library, game.world, game, Object.keys(released.constants.HoleField))
  released.frames.forEach(({ readings, packed, fades }, i) => {
    assertSameRows(frames[i].readings, readings, `reading ${i}, readHole of target`)
    assertSameRows(frames[i].packed, packed, `reading ${i}, packed hole`)
    assertClose(frames[i].fades, fades, 1e-4, `reading ${i}, readFade`)
  })
  assert.equal(game.warnings, [])
})

test.run()
