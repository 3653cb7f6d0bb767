import { addComponent, addEntity, getComponent, IsA } from 'bitecs'
import {
  createSnapshotDeserializer,
  createSnapshotSerializer,
  createSoADeserializer,
  createSoASerializer,
} from 'bitecs/serialization'
import { mat4 } from 'gl-matrix'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { lineOfSight, refreshOccluders, setOccluder } from 'bitecs-occlusion-mask'
import { createStage } from '../support/stage'

/** The game stands each entity's box at x = `places[eid]`, or at 5. */
function setUp(occluders) {
  const places = {}
  const transform = (out, eid) =>
    mat4.fromRotationTranslationScale(out, [0, 0, 0, 1], [places[eid] ?? 5, 0, 0], [1, 2, 1])
  const stage = createStage({ occluders, options: { transform } })
  const wallsAt = () => [0, 5, 10, 15].filter((x) => !lineOfSight(stage.world, [x, 0, -3], [x, 0, 3]))
  return Object.assign(stage, { places, wallsAt })
}

test("an occluder with no placement reads the game's transform when it is added or refreshed", () => {
  const stage = setUp([{ mode: 'solid' }])
  stage.places[stage.occluders[0]] = 10
  assert.equal(stage.step().wallsAt(), [10])
  stage.places[stage.occluders[0]] = 15
  assert.equal(stage.step().wallsAt(), [10])
  refreshOccluders(stage.world, stage.occluders)
  assert.equal(stage.wallsAt(), [15])
})

test('a dynamic one reads it in each update', () => {
  const stage = setUp([{ dynamic: true }]).step()
  stage.places[stage.occluders[0]] = 15
  assert.equal(stage.step().wallsAt(), [15])
})

test('one that was given a placement keeps it, even at the origin, in a copy and through a snapshot', () => {
  const from = setUp([{ position: [0, 0, 0] }, { position: [10, 0, 0] }, {}])
  assert.equal(from.step().wallsAt(), [0, 5, 10])
  const to = setUp([])
  createSnapshotDeserializer(to.world, [to.Occluder])(
    createSnapshotSerializer(from.world, [from.Occluder], new ArrayBuffer(1e4))(),
  )
  assert.equal(to.step().wallsAt(), [0, 5, 10])

  const [placedCopy, followingCopy] = [0, 2].map((i) => addEntity(from.world, IsA(from.occluders[i])))
  from.places[placedCopy] = from.places[followingCopy] = 15
  assert.equal(from.step().wallsAt(), [0, 5, 10, 15])
  assert.equal(getComponent(from.world, placedCopy, from.Occluder).position, [0, 0, 0])
})

test('a placement that is written directly, or given later, takes over for good', () => {
  const stage = setUp([{}])
  setOccluder(stage.world, stage.occluders[0], { position: [15, 0, 0] })
  const door = addEntity(stage.world)
  addComponent(stage.world, door, stage.Occluder)
  stage.Occluder.dynamic[door] = 1
  stage.Occluder.x[door] = 10
  assert.equal(stage.step().wallsAt(), [10, 15])
  stage.Occluder.x[door] = 0
  assert.equal(stage.step().wallsAt(), [0, 15])
})

test('a transform that writes nothing, writes NaN or throws gets one warning, and the occluder recovers', () => {
  for (const broken of [() => {}, (out) => (mat4.identity(out)[12] = NaN), () => assert.unreachable('no body')]) {
    let write = broken
    const stage = createStage({ occluders: [{}], options: { transform: (out) => write(out) } }).run(0.1)
    assert.equal([lineOfSight(stage.world, [0, 0, -3], [0, 0, 3]), stage.warnings.length], [true, 1])
    write = mat4.identity
    assert.not(lineOfSight(stage.step().world, [0, 0, -3], [0, 0, 3]))
  }
})

/** Each is a unit cube at the origin, once its fields have been rounded. */
const AT_ORIGIN = [{ position: [0, 0, 0] }, { matrix: mat4.create() }, { rotation: [0, 1e-5, 0, 1] }]

test('one that was placed at the origin stays there when its fields are rounded and pass through JSON', () => {
  const from = setUp(AT_ORIGIN)
  for (const eid of from.occluders) {
    const rounded = Object.entries(from.Occluder).map(([name, values]) => [name, +values[eid].toFixed(3)])
    const to = setUp([{}])
    for (const [name, value] of JSON.parse(JSON.stringify(rounded))) to.Occluder[name][to.occluders[0]] = value
    assert.equal(to.step().wallsAt(), [0])
  }
})

test("one that was placed at the origin stays there when it passes through bitecs's diff serializer", () => {
  for (const fields of AT_ORIGIN) {
    const [from, to] = [setUp([fields]), setUp([{}]).step()]
    const packet = createSoASerializer([from.Occluder], { diff: true, buffer: new ArrayBuffer(1e4) })(from.occluders)
    createSoADeserializer([to.Occluder], { diff: true })(packet)
    refreshOccluders(to.world)
    assert.equal(to.step().wallsAt(), [0])
  }
})

test('a door at the origin stays there when the game turns it, and back, by direct writes', () => {
  const stage = setUp([{ position: [0, 0, 0], dynamic: true }])
  const [door] = stage.occluders
  for (const angle of [0.5, 0]) {
    stage.Occluder.qy[door] = Math.sin(angle)
    stage.Occluder.qw[door] = Math.cos(angle)
    assert.equal(stage.step().wallsAt(), [0])
  }
})

test('a flat occluder that was given a placement reads back as it was given', () => {
  const stage = setUp([{ scale: [1, 0, 1] }]).step()
  assert.equal(getComponent(stage.world, stage.occluders[0], stage.Occluder).scale, [1, 0, 1])
  assert.not(lineOfSight(stage.world, [0, -1, 0], [0, 1, 0]))
})

test.run()
