// What a game can ask of rooms and tell them: their ids, their darkness and the world's options.
import { removeEntity } from 'bitecs'
import {
  actorOpacity,
  getRoom,
  prepareRooms,
  roomAt,
  setActor,
  setRoom,
  setRoomOptions,
  visibilityAt,
} from 'bitecs-occlusion-mask'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { assertClose } from '../support/assert'
import { createStage } from '../support/stage'
import {
  block,
  BUILDINGS,
  cottage,
  door,
  fieldsOf,
  GROUND,
  ring,
  slab,
  square,
  STOREY,
  wall,
} from '../support/buildings'
import { createRoomStage } from '../support/room-stage'

const PARLOUR = [-2, 0, 1]
const KITCHEN = [3.5, 0, 1]
const IN_KITCHEN = [3.5, 1, 1]

/** With no target, and before any update. */
const build = (parts) => createStage({ occluders: parts.map(fieldsOf), targets: [] })
const hall = () => [GROUND, ...ring(square(-8, 8, -4, 4)), slab(-8, 8, -4, 4)]
const spanOf = ({ outline }, axis) => [Math.min, Math.max].map((pick) => pick(...outline.map((corner) => corner[axis])))

test('roomAt tells rooms and storeys apart, at any height in them, and gives 0 out of doors and on the roof', () => {
  const { world } = build([...cottage().parts, block('table', [-4, -2.5], [0.75, 0.8], [-2, 0])])
  const ids = [PARLOUR, KITCHEN, [-2, STOREY, 1], [3.5, STOREY, 1]].map((point) => roomAt(world, point))
  assert.is(new Set([0, ...ids]).size, 5)
  for (const point of [
    [-5.7, 0, 3.7],
    [-3, 0.8, -1],
    [-2, 2.6, 1],
    [-3, 0, -1],
  ])
    assert.is(roomAt(world, point), ids[0], `${point}`)
  for (const point of [
    [-9, 0, 0],
    [0, 10.2, 0],
    [0, 100, 0],
    [0, -20, 0],
    [1e6, 0, 0],
  ])
    assert.is(roomAt(world, point), 0, `${point}`)
})

test('getRoom gives the outline, the heights, a point inside, and the rooms that doorways lead to', () => {
  const { world } = build(cottage().parts)
  const [parlour, kitchen, stairs] = [PARLOUR, KITCHEN, [-5, 0, -5]].map((point) => roomAt(world, point))
  const room = getRoom(world, parlour)
  assertClose([...spanOf(room, 0), ...spanOf(room, 2), room.floor, room.top], [-5.85, 0.85, -3.85, 3.85, 0, 2.52], 0.05)
  assertClose(room.point, [-2.5, 0, 0], 1)
  assert.is(roomAt(world, room.point), parlour)
  assert.equal(
    room.neighbours,
    [kitchen, stairs].sort((a, b) => a - b),
  )
  assert.equal([getRoom(world, 0), getRoom(world, 12345)], [undefined, undefined])
})

test('the hollow inside a thick wall makes no neighbours of the rooms on its sides', () => {
  for (const thickness of [0.3, 0.45, 0.6, 0.8]) {
    const { world } = build([...hall(), block('wall', [0, thickness], [0, 3], [-4, 4])])
    for (const point of [PARLOUR, KITCHEN])
      assert.equal(getRoom(world, roomAt(world, point)).neighbours, [], `${thickness}`)
  }
})

test('ids do not depend on the order of asking, or on where the hero has been', () => {
  const { parts, rooms } = BUILDINGS.barracks()
  const points = rooms.flatMap(({ corners: [[x]] }) => [0.5, 7.5].map((along) => [x + along, 0, 2]))
  const [first, walked] = [build(parts), createRoomStage(parts, [{ position: [-30, 0, 0] }])]
  walked.run().walk([
    [-30, 0, 0],
    [-5, 0, 0],
  ])
  const ids = points.map((point) => roomAt(first.world, point))
  assert.equal(
    points
      .toReversed()
      .map((point) => roomAt(walked.world, point))
      .toReversed(),
    ids,
  )
  assert.is(new Set(ids).size, rooms.length)
  assert.ok(ids.every((id, i) => id > 0 && id === ids[i ^ 1]))
})

test('a wall parts a room and its fall joins it again, and the id stays with its point', () => {
  const stage = build(hall())
  const { world } = stage
  const whole = roomAt(world, [0, 0, 0])
  const built = wall([5, -4], [5, 4], { gaps: [door(4)] }).map((part) => stage.addOccluder(fieldsOf(part)))
  const annex = roomAt(world, [7, 0, 0])
  assert.equal([roomAt(world, [0, 0, 0]), annex === whole, getRoom(world, whole).neighbours], [whole, false, [annex]])
  for (const eid of built) removeEntity(world, eid)
  assert.equal(
    [getRoom(world, annex), roomAt(world, [7, 0, 0]), getRoom(world, whole).neighbours],
    [undefined, whole, []],
  )
})

test('furniture, tall bookcases and a row of pillars part no room and change no id', () => {
  const stage = build(hall())
  const id = roomAt(stage.world, [0, 0, 0])
  const { point } = getRoom(stage.world, id)
  const furniture = [
    block('wardrobe', [point[0] - 0.6, point[0] + 0.6], [0, 2], [point[2] - 0.3, point[2] + 0.3]),
    block('bookcase', [-5.2, -4.8], [0, 2.3], [-3.85, 2.6]),
    block('bookcase', [1.8, 2.2], [0, 2.6], [-2.8, 2.8]),
    ...[-3, -1.5, 0, 1.5, 3].map((z) => block('pillar', [4.8, 5.2], [0, 3], [z - 0.2, z + 0.2])),
  ]
  for (const part of furniture) stage.addOccluder(fieldsOf(part))
  for (const x of [-7, -2, 3.5, 7]) assert.is(roomAt(stage.world, [x, 0, 1]), id, `at ${x}`)
})

test('a hall that is larger than a survey has an id at every place, which getRoom knows', () => {
  const { world } = build([
    block('floor', [-60, 60], [-1, 0], [-9, 9]),
    ...ring(square(-60, 60, -8, 8)),
    slab(-60, 60, -8, 8),
  ])
  for (let x = -58; x < 60; x += 13) {
    const id = roomAt(world, [x, 0, 3])
    assert.is(roomAt(world, getRoom(world, id).point), id)
  }
})

function inCottage(cut = 'room') {
  const visit = createRoomStage(cottage().parts, [{ position: PARLOUR, cut }])
  const enemy = visit.addTarget({ position: KITCHEN, trigger: 'never' })
  setActor(visit.world, enemy, { fadeOpacity: 1 })
  const seen = (point) => visibilityAt(visit.world, visit.camera, point)
  return Object.assign(visit.run(1.5), { seen, enemyShows: () => actorOpacity(visit.world, visit.camera, enemy) })
}

test('visibilityAt is 0 in what is cut away and in a closed room, and 1 in the open room and out of doors', () => {
  assert.equal([[-2, 4, 1], IN_KITCHEN, [-2, 1, 1], [-9, 1, 0]].map(inCottage().seen), [0, 0, 1, 1])
  assert.is(inCottage('storey').seen(IN_KITCHEN), 1)
})

test('under a darkness of 1 a closed room shows dimly, and its actors are gone unless that is 0', () => {
  const visit = inCottage()
  setRoomOptions(visit.world, { darkness: 0.75 })
  assert.equal([visit.run(0.5).seen(IN_KITCHEN), visit.enemyShows()], [0.25, 0])
  setRoomOptions(visit.world, { darkness: 0 })
  assert.equal([visit.run(0.5).seen(IN_KITCHEN), visit.enemyShows()], [1, 1])
})

test('an explored room stays dim, hides its actors, and lets the roof come back', () => {
  const visit = inCottage()
  const kitchen = roomAt(visit.world, KITCHEN)
  setRoom(visit.world, kitchen, { darkness: 0.5 })
  assert.equal([visit.run(0.5).seen(IN_KITCHEN), visit.enemyShows(), visit.seen([-5, 1, -5])], [0.5, 0, 0])
  assert.is(visit.stand([-12, 0, 6]).run(1.5).kept([3.5, 3.1, 1]), 1)
  assert.is(visit.stand(PARLOUR).run(1.5).seen(IN_KITCHEN), 0.5)
  setRoom(visit.world, kitchen, { darkness: null })
  assert.is(visit.run(0.5).seen(IN_KITCHEN), 0)
})

test('topHeight raises the standing walls as far as the ceiling, or lowers them all', () => {
  const visit = inCottage()
  const farWallAt = (topHeight) => {
    setRoomOptions(visit.world, { topHeight })
    visit.run()
    return [0.5, 0.6, 2.45, 2.65, 3.1].map((y) => visit.kept([-2, y, -4]))
  }
  assert.equal(farWallAt(9), [1, 1, 1, 1, 0])
  assert.equal(farWallAt(0.54), [1, 0, 0, 0, 0])
  assert.equal(farWallAt(null), [1, 1, 1, 0, 0])
})

test('personHeight takes the place of the height of a hero who is small for his house', () => {
  const small = createRoomStage(cottage().parts, [{ position: PARLOUR, bodyHeight: 0.2, bodyRadius: 0.1 }])
  setRoomOptions(small.world, { personHeight: Math.fround(1.8) })
  assert.equal(small.run(1.5).room(), inCottage().room())
})

test('bad arguments are refused by name, and so are bounds that are too large', () => {
  const { world } = build(hall())
  const id = roomAt(world, [0, 0, 0])
  const refusals = [
    [() => roomAt(world, [0, NaN, 0]), /roomAt: point must be 3 finite numbers/],
    [() => getRoom(world, 'hall'), /getRoom: id must be an integer/],
    [() => setRoom(world, id + 1, { darkness: 0 }), /setRoom: id must be that of a room/],
    [() => setRoom(world, id, { darkness: 2 }), /setRoom: darkness must be a number from 0 to 1, or null/],
    [() => setRoomOptions(world, { top: 2 }), /setRoomOptions: 'top' \(given 2\) is unknown/],
    [() => setRoomOptions(world, { personHeight: 0 }), /setRoomOptions: personHeight must be a finite number above 0/],
    [() => prepareRooms(world, { min: [0, 0, 0] }), /prepareRooms: bounds.max must be 3 finite numbers/],
    [() => prepareRooms(world, { min: [1, 0, 0], max: [0, 1, 1] }), /bounds.max must be at least bounds.min/],
    [() => prepareRooms(world, { min: [-1e3, 0, -1e3], max: [1e3, 3, 1e3] }), /LIMITS.preparedBlocks is 512/],
  ]
  for (const [call, message] of refusals) assert.throws(call, message)
  prepareRooms(world, { min: [-8, 0, -4], max: [8, 3, 4] })
  assert.is(roomAt(world, [7, 1, 3]), id)
})

test.run()
