import { addComponent, addEntity, createWorld, query, removeComponent, removeEntity, set } from 'bitecs'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import {
  Cut,
  lineOfSight,
  OccluderMode,
  RadiusUnit,
  setCamera,
  setOccluder,
  setTarget,
  Trigger,
  withOcclusion,
} from 'bitecs-occlusion-mask'
import { assertClose } from '../support/assert'
import { boxesAsMesh, createStage } from '../support/stage'

const fieldsOf = (component, eid) =>
  Object.fromEntries(Object.entries(component).map(([name, field]) => [name, field[eid]]))

function assertFields(component, eid, expected) {
  for (const [name, value] of Object.entries(expected)) assertClose(component[name][eid], value, 1e-6, name)
}

test('addComponent gives the defaults', () => {
  const { world, Occluder, OcclusionTarget } = createStage()
  const eid = addEntity(world, Occluder, OcclusionTarget)
  assertFields(Occluder, eid, {
    x: 0,
    qx: 0,
    qw: 1,
    sx: 1,
    dynamic: 0,
    mode: OccluderMode.hole,
    group: 0,
    fadeOpacity: 0.2,
    layers: 1,
  })
  assertFields(OcclusionTarget, eid, {
    bodyHeight: 1.8,
    bodyRadius: 0.4,
    radius: 0.1,
    softness: 0.2,
    minOpacity: 0,
    fadeDuration: 0.3,
  })
  assertFields(OcclusionTarget, eid, {
    threshold: 0.4,
    closeDelay: 0.15,
    layers: 255,
    trigger: Trigger.hidden,
    cut: Cut.front,
  })
})

test('a setter and set() change only the fields given', () => {
  const { world, OcclusionTarget, Camera, camera } = createStage()
  const eid = addEntity(world, set(OcclusionTarget, { radius: 2, radiusUnit: 'world', position: [1, 2, 3] }))
  setTarget(world, eid, { cut: 'all', radius: undefined })
  assertFields(OcclusionTarget, eid, {
    radius: 2,
    radiusUnit: RadiusUnit.world,
    x: 1,
    y: 2,
    z: 3,
    cut: Cut.all,
    softness: 0.2,
  })
  const view = Camera.view[camera]
  setCamera(world, camera, { x: 10, view: Array(16).fill(2) })
  assert.equal([Camera.x[camera], Camera.width[camera], Camera.view[camera] === view, view[15]], [10, 1280, true, 2])
})

test('a reused id, or a component added again, starts clean', () => {
  const stage = createStage({
    occluders: [{ mesh: boxesAsMesh(), scale: [2, 3, 4], mode: 'fade', group: 3 }],
    targets: [{ trigger: 'always', keepHeight: 1 }],
  }).run()
  const { world, Occluder, OcclusionTarget, Camera } = stage
  const fresh = addEntity(world, Occluder, OcclusionTarget, Camera)
  removeEntity(world, stage.occluders[0])
  assert.is(addEntity(world, Occluder), stage.occluders[0])
  for (const [component, eid] of [
    [Occluder, stage.occluders[0]],
    [OcclusionTarget, stage.targets[0]],
    [Camera, stage.camera],
  ]) {
    if (component !== Occluder) removeComponent(world, eid, component)
    addComponent(world, eid, component)
    assert.equal(fieldsOf(component, eid), fieldsOf(component, fresh))
  }
  assert.equal([stage.hole().open, stage.holes().count], [0, 0])
})

test('the arrays grow and keep their data, and with a capacity they never grow', () => {
  for (const capacity of [undefined, 3000]) {
    const world = withOcclusion(createWorld(), { capacity })
    const { Occluder, OcclusionTarget } = world.occlusion
    const before = [Occluder.x, OcclusionTarget.x]
    for (let i = 1; i <= 3000; i++)
      (i % 2 ? setOccluder : setTarget)(world, addEntity(world), { position: [i + 0.1, 0, 0] })
    assert.equal([Occluder.x[1], OcclusionTarget.x[3000], query(world, [Occluder]).length], [1.1, 3000.1, 1500])
    assert.equal([Occluder.x === before[0], OcclusionTarget.x === before[1]], [!!capacity, !!capacity])
  }
})

test("arrays that a game puts in place of the component's own get the defaults, and are kept", () => {
  const world = withOcclusion(createWorld())
  const { Occluder } = world.occlusion
  for (const name of Object.keys(Occluder)) Occluder[name] = new Occluder[name].constructor(1000)
  const { x } = Occluder
  let eid
  for (let i = 0; i < 200; i++) setOccluder(world, (eid = addEntity(world)), { position: [i, 0, 0] })
  assert.is(Occluder.x, x)
  assertFields(Occluder, eid, { x: 199, sx: 1, layers: 1 })
})

test('a new occluder is read at the next update, even if a query came between adding and writing', () => {
  const stage = createStage({ occluders: [] }).step()
  const eid = addEntity(stage.world, stage.Occluder)
  assert.not(lineOfSight(stage.world, [0, 0, -2], [0, 0, 2]))
  Object.entries({ y: 2, z: 1.75, sx: 8, sy: 4 }).forEach(([name, value]) => (stage.Occluder[name][eid] = value))
  assert.is(stage.step().hole().hidden, 1)
})

test('a sheared matrix is kept whole through a move, and a rotation with a scale replaces it', () => {
  const { world, occluders } = createStage({
    occluders: [{ matrix: [1, 0, 0, 0, 4, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1] }],
  })
  const isHit = (x) => !lineOfSight(world, [x, 0.4, -5], [x, 0.4, 5])
  assert.equal([isHit(0), isHit(1.6)], [false, true])
  setOccluder(world, occluders[0], { position: [1, 0, 0] })
  assert.equal([isHit(1.6), isHit(2.6)], [false, true])
  setOccluder(world, occluders[0], { rotation: [0, 0, 0, 1], scale: [1, 1, 1] })
  assert.equal([isHit(1), isHit(2.6)], [true, false])
})

test('two worlds share nothing', () => {
  const [walled, open] = [
    createStage(),
    createStage({ occluders: [{}, { position: [9, 0, 0] }], targets: [{ position: [3, 0, 0] }] }),
  ]
  for (let frame = 0; frame < 30; frame++) [walled, open].forEach((stage) => stage.step())
  assert.equal([walled.hole().open, open.hole().open, walled.OcclusionTarget.x[walled.targets[0]]], [1, 0, 0])
})

test.run()
