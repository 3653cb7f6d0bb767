// What a game may do with bitecs itself.
import { addComponent, addEntity, addPrefab, getComponent, IsA, query, removeEntity, removeQuery, set } from 'bitecs'
import {
  createObserverDeserializer,
  createObserverSerializer,
  createSnapshotDeserializer,
  createSnapshotSerializer,
  createSoADeserializer,
  createSoASerializer,
} from 'bitecs/serialization'
import { mat4 } from 'gl-matrix'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { OccluderMode, refreshOccluders, setCamera, setOccluder } from 'bitecs-occlusion-mask'
import { assertClose } from '../support/assert'
import { boxesAsMesh, cameraFields, createStage, FLOOR, FRONT_WALL } from '../support/stage'

const room = () => new ArrayBuffer(1e5)
const rowOf = (component, eid) => Object.values(component).map((column) => column[eid])

test('after a quickload onto the same entities, refreshOccluders puts the walls back', () => {
  const stage = createStage().step()
  const { world, Occluder } = stage
  const saved = createSnapshotSerializer(world, [Occluder], room())()
  setOccluder(world, stage.occluders[1], { position: [30, 2, 0] })
  assert.is(stage.step().hole().hidden, 0)

  const sameIds = new Map(Array.from(query(world, [Occluder]), (eid) => [eid, eid]))
  createSnapshotDeserializer(world, [Occluder])(saved, sameIds)
  refreshOccluders(world)
  assert.equal([stage.step().hole().hidden, stage.warnings], [1, []])
})

test('refreshOccluders mends a wall whose fields arrive an update after its component', () => {
  const [server, client] = [createStage({ occluders: [] }), createStage({ occluders: [] })]
  const Networked = {}
  const changes = createObserverSerializer(server.world, Networked, [server.Occluder], { buffer: room() })
  const wall = addEntity(server.world, Networked)
  setOccluder(server.world, wall, FRONT_WALL)

  const ids = createObserverDeserializer(client.world, Networked, [client.Occluder])(changes())
  client.step()
  createSoADeserializer([client.Occluder])(createSoASerializer([server.Occluder], { buffer: room() })([wall]), ids)
  assert.ok(client.step().hole().hidden < 1)
  refreshOccluders(client.world, ids.values())
  assert.is(client.step().hole().hidden, 1)
})

test('refreshOccluders reads only the entities given, passes over others, and refuses what is no list of them', () => {
  const stage = createStage({ occluders: [FRONT_WALL, { ...FRONT_WALL }] }).step()
  for (const eid of stage.occluders) stage.Occluder.x[eid] = 30
  refreshOccluders(stage.world, [stage.occluders[0], stage.camera, 9999])
  assert.is(stage.step().hole().hidden, 1)
  refreshOccluders(stage.world, Uint32Array.of(stage.occluders[1]))
  assert.is(stage.step().hole().hidden, 0)
  assert.throws(() => refreshOccluders(stage.world, 3), /refreshOccluders: eids must be a list/)
  assert.throws(() => refreshOccluders(stage.world, [1, 'wall']), /refreshOccluders: eids\[1\]/)
})

test('direct writes to the mode, layers and dynamic of a static occluder apply, and a bad one warns', () => {
  const stage = createStage().run(0.1)
  const [{ Occluder }, wall] = [stage, stage.occluders[1]]
  const hiddenWith = (field, value) => ((Occluder[field][wall] = value), stage.step().hole().hidden)
  assert.equal([hiddenWith('mode', OccluderMode.solid), hiddenWith('mode', OccluderMode.hole)], [0, 1])
  assert.equal([hiddenWith('layers', 0), hiddenWith('layers', 4), stage.warnings], [0, 1, []])
  assert.equal([hiddenWith('mode', 9), stage.run(0.1).warnings.length, hiddenWith('mode', 0)], [0, 1, 1])
  assert.match(stage.warnings[0], `occluder ${wall} has a mode`)
  assert.equal([hiddenWith('x', 30), hiddenWith('dynamic', 1), hiddenWith('x', 0)], [1, 0, 1])
})

test('a bad mode is noticed however large the level is', () => {
  const stage = createStage({ occluders: Array.from({ length: 5000 }, (_, i) => ({ position: [i, -5, 0] })) }).step()
  stage.Occluder.mode[stage.occluders[4321]] = 200
  assert.is(stage.run(Math.ceil(5000 / 512) / 60).warnings.length, 1)
})

test('IsA copies the fields of an occluder, with its mesh and shear, and of a target', () => {
  const matrix = [8, 0, 0, 0, 1, 4, 0, 0, 0, 0, 0.5, 0, 0, 2, 1.75, 1]
  const stage = createStage({
    occluders: [{ matrix, mesh: boxesAsMesh(), group: 4, layers: 3, color: [1, 0, 0] }, FLOOR],
    targets: [{ position: [1, 0, 0], radius: 2, radiusUnit: 'world', cut: 'all', bodyHeight: 2 }, {}],
  })
  const { world, Occluder, OcclusionTarget } = stage
  for (const [component, originals] of [
    [Occluder, stage.occluders],
    [OcclusionTarget, stage.targets],
  ]) {
    for (const original of originals) {
      const [copy, own] = [addEntity(world, IsA(original)), component.ownPosition?.[original]]
      // The copy was given a position, which makes no difference in a world with no positions of its own.
      if (own === 0) component.ownPosition[copy] = 0
      assertClose(rowOf(component, copy), rowOf(component, original), 1e-6)
    }
  }
  removeEntity(world, stage.occluders[0])
  assert.equal([stage.step().hole().hidden, stage.warnings], [1, []])
})

test('a prefab holds fields for its instances, and hides nothing itself', () => {
  const stage = createStage({ occluders: [] })
  for (let i = 0; i < 200; i++) addEntity(stage.world)
  const prefab = addPrefab(stage.world)
  addComponent(stage.world, prefab, set(stage.Occluder, FRONT_WALL))
  addComponent(stage.world, prefab, set(stage.Occluder, { layers: 2 }))
  assert.is(stage.step().hole().hidden, 0)
  const wall = addEntity(stage.world, IsA(prefab))
  assert.equal([stage.step().hole().hidden, stage.Occluder.layers[wall]], [1, 2])

  removeEntity(stage.world, prefab)
  assert.is(addPrefab(stage.world), prefab)
  addComponent(stage.world, prefab, stage.Occluder)
  assert.equal(getComponent(stage.world, prefab, stage.Occluder).scale, [1, 1, 1])
})

test('getComponent gives the fields as the setters take them', () => {
  const { world, Occluder, OcclusionTarget, Camera, occluders, targets, camera } = createStage({
    occluders: [{ ...FRONT_WALL, mode: 'fade' }],
    targets: [{ position: [1, 2, 3], trigger: 'always', keepHeight: 0.5 }],
  })
  const { position, scale, mode, dynamic, mesh } = getComponent(world, occluders[0], Occluder)
  assert.equal({ position, scale, mode, dynamic, mesh }, { ...FRONT_WALL, mode: 'fade', dynamic: false, mesh: null })
  const target = getComponent(world, targets[0], OcclusionTarget)
  assert.equal([target.position, target.trigger, target.keepHeight], [[1, 2, 3], 'always', 0.5])
  const { view, width, clipDepth, sphereMask } = getComponent(world, camera, Camera)
  assert.equal([view, width, clipDepth, sphereMask], [cameraFields().view, 1280, 'minusOneToOne', null])
})

test('after removeQuery, removed walls stop blocking and new ones start', () => {
  const stage = createStage().step()
  for (const component of Object.values(stage.world.occlusion)) removeQuery(stage.world, [component])
  removeEntity(stage.world, stage.occluders[1])
  assert.is(stage.step().hole().hidden, 0)
  stage.addOccluder(FRONT_WALL)
  assert.is(stage.step().hole().hidden, 1)
})

test('a camera works after a snapshot that includes it, loaded afresh or onto itself', () => {
  const from = createStage().run()
  const saved = createSnapshotSerializer(from.world, Object.values(from.world.occlusion), room())()
  const to = createStage({ occluders: [], targets: [] })
  const ids = createSnapshotDeserializer(to.world, Object.values(to.world.occlusion))(saved)
  Object.assign(to, { camera: ids.get(from.camera), targets: [ids.get(from.targets[0])] })
  setCamera(to.world, to.camera, { projection: cameraFields().projection, sphereMask: null })
  mat4.copy(to.Camera.view[to.camera], cameraFields().view)
  assert.equal(to.run().hole(), from.hole())

  const before = from.hole()
  const sameIds = new Map([...ids.keys()].map((eid) => [eid, eid]))
  createSnapshotDeserializer(from.world, Object.values(from.world.occlusion))(saved, sameIds)
  assert.equal([from.step().hole(), from.warnings, to.warnings], [before, [], []])
})

test.run()
