import {
  addEntity,
  addPrefab,
  createEntityIndex,
  createWorld,
  entityExists,
  getEntityComponents,
  query,
  removeEntity,
  resetWorld,
  withVersioning,
} from 'bitecs'
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { getHoles, readHole, removeOcclusion, setOccluder, updateOcclusion, withOcclusion } from 'bitecs-occlusion-mask'
import { boxesAsMesh, createStage, FLOOR, FRONT_WALL, tile } from '../support/stage'

test('withOcclusion returns the same world, once', () => {
  const world = createWorld({ time: 1 })
  assert.is(withOcclusion(world), world)
  assert.throws(() => withOcclusion(world), /withOcclusion: world.occlusion must be absent/)
})

test('a world with id versioning, and a prefab, are refused', () => {
  assert.throws(() => withOcclusion(createWorld(createEntityIndex(withVersioning()))), /withOcclusion:.*versioning/)
  const { world } = createStage()
  assert.throws(() => setOccluder(world, addPrefab(world), {}), /setOccluder: eid.*not a prefab/)
})

test('after resetWorld the module says so, and can be added again', () => {
  const { world } = createStage().run()
  resetWorld(world)
  assert.throws(() => updateOcclusion(world, 0), /resetWorld/)
  setOccluder(withOcclusion(world), addEntity(world), {})
  assert.is(query(world, [world.occlusion.Occluder]).length, 1)
})

test('removeOcclusion empties the components, keeps the entities, and allows a fresh start', () => {
  const { world, Occluder, Camera, occluders, camera } = createStage().run()
  removeOcclusion(world)
  assert.equal([world.occlusion, Occluder.x.length, Camera.view.length], [undefined, 0, 0])
  assert.equal([entityExists(world, camera), getEntityComponents(world, occluders[0])], [true, []])
  assert.throws(() => updateOcclusion(world, 0), /updateOcclusion: world must be/)
  setOccluder(withOcclusion(world), occluders[0], { position: [1, 0, 0] })
  assert.is(world.occlusion.Occluder.x[occluders[0]], 1)
})

test('removing a target or a camera with an open hole leaves nothing, and spares the others', () => {
  const stage = createStage({ targets: [{ position: [-1, 0, 0] }, { position: [1, 0, 0] }] })
  const second = stage.addCamera({})
  const before = stage.run().hole(1)
  removeEntity(stage.world, stage.targets[0])
  assert.equal([stage.step().holes().count, stage.hole(1)], [1, before])

  const held = stage.holes()
  removeEntity(stage.world, stage.camera)
  assert.equal([held.count, readHole(stage.step().world, second, stage.targets[1])], [0, before])
  assert.is(getHoles(stage.world, stage.addCamera({})).count, 0)
})

function roundTrip(from) {
  const to = createStage({ occluders: [], targets: [] })
  const buffer = createSnapshotSerializer(from.world, [from.Occluder, from.OcclusionTarget], new ArrayBuffer(1e6))()
  const ids = createSnapshotDeserializer(to.world, [to.Occluder, to.OcclusionTarget])(buffer)
  to.targets = from.targets.map((eid) => ids.get(eid))
  return { to, ids }
}

test("targets and boxes survive bitecs's snapshot serializer", () => {
  const sheared = {
    matrix: [2, 0, 0, 0, 1, 2, 0, 0, 0, 0, 1, 0, 3, 1, 2, 1],
    mode: 'fade',
    group: -5,
    color: [1, 0, 0.5],
    dynamic: true,
  }
  const targets = [
    { position: [0.1, 0, 0], radius: 2, radiusUnit: 'world' },
    { position: [2, 0, 0], keepHeight: 1, cut: 'all' },
  ]
  const from = createStage({ occluders: [FLOOR, sheared, ...tile(FRONT_WALL, [50, 4, 1])], targets }).run()
  const { to, ids } = roundTrip(from)
  for (const [name, entities] of [
    ['Occluder', from.occluders],
    ['OcclusionTarget', from.targets],
  ]) {
    for (const [field, values] of Object.entries(from[name])) {
      assert.equal(
        entities.map((eid) => to[name][field][ids.get(eid)]),
        entities.map((eid) => values[eid]),
        field,
      )
    }
  }
  assert.equal([to.run().hole(0), to.hole(1), to.warnings], [from.hole(0), from.hole(1), []])
  assert.is(to.hole().open, 1)
})

test('a mesh occluder that comes through a snapshot without its mesh warns instead of becoming a box', () => {
  const { to } = roundTrip(createStage({ occluders: [{ ...FRONT_WALL, mesh: boxesAsMesh() }] }))
  assert.equal([to.run().hole().hidden, to.warnings.length], [0, 1])
  assert.match(to.warnings[0], 'no mesh')
})

test.run()
