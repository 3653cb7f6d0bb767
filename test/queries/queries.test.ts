import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { lineOfSight, pick } from 'bitecs-occlusion-mask'
import { assertClose } from '../support/assert'
import { boxesAsMesh, createStage, FLOOR, FRONT_WALL, tile } from '../support/stage'

const NEAR_WALL = { position: [0, 2, 1], scale: [8, 4, 1] }

function bottomless(box) {
  const { positions, indices } = boxesAsMesh([box])
  return { positions, indices: indices.toSpliced(12, 6) }
}

test('a pick gives the occluder, the point and the distance, or null', () => {
  for (const camera of [{}, { orthoWidth: 24 }]) {
    const stage = createStage({ camera, targets: [] }).step()
    const { eid, point, distance } = pick(stage.world, stage.camera, 0.5, 0.5)
    assert.is(eid, stage.occluders[1])
    assertClose([...point, distance], [0, 3, 2, 8 * Math.SQRT2])
    assert.is(stage.pickThrough([30, 0, 0]), null)
  }
})

test('a pick stops at the stub and at the cap, and passes the cap when caps are off', () => {
  for (const walls of [[NEAR_WALL], tile(NEAR_WALL, [1, 1, 2]), [{ mesh: boxesAsMesh([NEAR_WALL]) }]]) {
    const stage = createStage({ occluders: [FLOOR, ...walls] }).run()
    assertClose(stage.pickThrough([0, 0.1, 1.5]).point, [0, 0.1, 1.5])
    assert.is(stage.pickThrough([0, 0, 0.6]).eid, stage.occluders[1])
    assert.is(stage.pickThrough([0, 0, 0.6], { caps: false }).eid, stage.occluders[0])
    assert.is(stage.pickThrough([0, 0, 0]).eid, stage.occluders[0])
  }
})

test('a pick stops at the cap of a wall with no bottom, one-sided or not, that stands below the floor', () => {
  for (const side of ['both', 'front']) {
    const mesh = { ...bottomless({ ...NEAR_WALL, position: [0, 1.95, 1] }), side }
    const stage = createStage({ occluders: [FLOOR, { mesh }] }).run()
    assert.is(stage.pickThrough([0, 0, 0.6]).eid, stage.occluders[1])
    assert.is(stage.pickThrough([0, 0, 0.6], { caps: false }).eid, stage.occluders[0])
    assert.ok(lineOfSight(stage.world, [0, 1, 1], [0, 0.01, 1]))
  }
})

test('a house with no floor has no cap while a target stands in it, but a door that one passes through has', () => {
  const picked = (box, point) => {
    const stage = createStage({ occluders: [FLOOR, { mesh: bottomless(box) }], targets: [{ trigger: 'always' }] }).run()
    return stage.occluders.indexOf(stage.pickThrough(point).eid)
  }
  assert.is(picked({ position: [0, 1.5, 0], scale: [6, 3, 6] }, [0.3, 0, 0.5]), 0)
  assert.is(picked({ position: [0, 1.5, 0], scale: [0.3, 3, 3] }, [0, 0, 0.8]), 1)
})

test('the undrawn back of a one-sided wall opens no hole and is not picked, but blocks a line of sight', () => {
  const facingCamera = [-4, 0, 2, 4, 0, 2, 0, 9, 2]
  for (const [side, hidden] of [
    ['front', 1],
    ['back', 0],
  ]) {
    const stage = createStage({ occluders: [FLOOR, { mesh: { positions: facingCamera, side } }] }).run()
    assert.is(stage.hole().hidden, hidden)
    assert.is(stage.pickThrough([2.9, 1, 2]).eid, stage.occluders[hidden])
    assert.not(lineOfSight(stage.world, [0, 1, 0], [0, 1, 5]))
  }
})

test('a short line that rests on the tiled floor of a tall mesh catches on no joint', () => {
  const tiles = tile({ position: [0, 11.75, 0], scale: [8, 0.5, 8] }, [8, 1, 8])
  const mesh = boxesAsMesh([...tiles, { position: [20, 0, 0], scale: [1, 200, 1] }])
  for (const rotation of [
    [0, 0, 0, 1],
    [0, 0.6, 0, 0.8],
  ]) {
    const { world } = createStage({ occluders: [{ mesh, rotation }] })
    assert.ok(lineOfSight(world, [-0.3, 12, -0.2], [0.4, 12, 0.3]))
  }
})

test('a pick passes what is less than half there, and no more', () => {
  for (const [kept, index] of [
    [0.4, 0],
    [0.6, 1],
  ]) {
    const cut = createStage({ targets: [{ minOpacity: kept }] }).run()
    const faded = createStage({ occluders: [FLOOR, { ...FRONT_WALL, mode: 'fade', fadeOpacity: kept }] }).run()
    for (const stage of [cut, faded]) assert.is(stage.pickThrough([0, 0, 0]).eid, stage.occluders[index])
  }
})

test('ignoreCuttable reaches a solid floor, or any floor below keepBelow, with no hole open', () => {
  const solid = createStage({ occluders: [{ ...FLOOR, mode: 'solid' }, FRONT_WALL], targets: [] })
  assertClose(solid.pickThrough([1, 0, 0], { ignoreCuttable: true }).point, [1, 0, 0])
  const oneMesh = createStage({ occluders: [{ mesh: boxesAsMesh([FLOOR, FRONT_WALL]) }], targets: [] })
  assert.is(oneMesh.pickThrough([1, 0, 0], { ignoreCuttable: true }), null)
  assertClose(oneMesh.pickThrough([1, 0, 0], { ignoreCuttable: true, keepBelow: 0.1 }).point, [1, 0, 0])
})

test('layers choose what a pick hits and what blocks a line of sight', () => {
  const stage = createStage({ occluders: [FLOOR, { ...FRONT_WALL, layers: 2 }], targets: [] })
  assert.is(stage.pickThrough([0, 0, 0], { layers: 1 }).eid, stage.occluders[0])
  assert.equal(
    [1, 2, 3].map((layers) => lineOfSight(stage.world, [0, 1, 0], [0, 1, 5], { layers })),
    [true, false, false],
  )
})

test('a line of sight is blocked by every mode, holes and fades ignored', () => {
  for (const mode of ['hole', 'fade', 'solid']) {
    const { world } = createStage({ occluders: [{ ...FRONT_WALL, mode }] }).run()
    assert.not(lineOfSight(world, [0, 1, 0], [0, 11, 10]))
    assert.ok(lineOfSight(world, [0, 1, 0], [0, 1, 1.4]))
    assert.ok(lineOfSight(world, [0, 1, 0], [0, 1, 0]))
  }
})

test.run()
