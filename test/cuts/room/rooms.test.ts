import { removeEntity } from 'bitecs'
import {
  getHoles,
  getHoleTable,
  getRoom,
  LIMITS,
  roomAt,
  setActor,
  setOccluder,
  setTarget,
  visibilityAt,
} from 'bitecs-occlusion-mask'
import { CylinderGeometry } from 'three'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { assertClose } from '../../support/assert'
import { boxesAsMesh } from '../../support/stage'
import {
  block,
  CEILING,
  cottage,
  door,
  fieldsOf,
  GROUND,
  inwardCeiling,
  inwardFloor,
  inwardWalls,
  ring,
  sidesOf,
  slab,
  square,
  STOREY,
  wall,
} from '../../support/buildings'
import { createRoomStage } from '../../support/room-stage'

// Points of the cottage. The camera looks from the front right.
const PARLOUR = [-2, 0, 1]
const KITCHEN = [3.5, 0, 1]
const PARLOUR_CEILING = [-5, 3.1, -3]
const FRONT_WALL = [-2.5, 1.5, 4]
const LEFT_WALL = [-6, 2, 0]
const CRATE = block('crate', [3, 4], [0, 0.5], [-1, 0])

const inCottage = (targets = [{ position: PARLOUR }], more = []) =>
  createRoomStage([...more, ...cottage().parts], targets).run()
const seesCrate = (visit) => visit.pickThrough([3.5, 0.5, -0.5])?.eid === visit.occluders[0]
/** One room of 8 by 6, with a door in its front wall. */
const hut = () => [...ring(square(-4, 4, -3, 3), { gapsOf: { 2: [door(6)] } }), slab(-4, 4, -3, 3)]
const spanOf = ({ outline }, axis) => [Math.min, Math.max].map((pick) => pick(...outline.map((corner) => corner[axis])))

test('describeSight gives the outline of the room, its floor and where its walls are cut', () => {
  const room = inCottage().room()
  assertClose(spanOf(room, 0), [-5.85, 0.85], 0.05)
  assertClose(spanOf(room, 2), [-3.85, 3.85], 0.05)
  assertClose([room.floor, room.top], [0, 1.4 * 1.8], 0.02)
  assert.is(inCottage([{ position: [-3, 0, 7] }]).room(), undefined)
})

test('a room is open although nothing hides the body, and needs no round hole', () => {
  const visit = createRoomStage([GROUND, ...ring(square(-6, 6, -6, 6))]).run()
  assert.is(visit.hole().hidden, 0)
  assert.is(visit.hole().open, 1)
  assert.is(getHoleTable(visit.world, visit.camera).open[0], 1)
  assert.is(getHoles(visit.world, visit.camera).count, 0)
})

test("trigger 'never' shuts a room within its fade, and 'always' adds no round hole to it", () => {
  const visit = inCottage([{ position: PARLOUR, trigger: 'always' }]).run()
  assert.is(visit.hole().radius, 0)
  setTarget(visit.world, visit.targets[0], { trigger: 'never' })
  assertClose(visit.run(0.15).kept(PARLOUR_CEILING), 0.5, 0.06)
  assert.equal([visit.run(0.15).kept(PARLOUR_CEILING), visit.hole().open], [1, 0])
})

test('the stubs are 0.3 body heights high, or as high as keepHeight', () => {
  const visit = inCottage()
  const keptAt = (heights) => heights.map((y) => visit.kept([-2.5, y, 4]))
  assert.equal(keptAt([0.5, 0.58]), [1, 0])
  setTarget(visit.world, visit.targets[0], { keepHeight: 0.9 })
  visit.run()
  assert.equal(keptAt([0.85, 0.95]), [1, 0])
})

test('a room cuts only its layers, and leaves minOpacity', () => {
  const visit = inCottage([{ position: PARLOUR, layers: 3, minOpacity: 0.25 }])
  assertClose(
    [2, 4].map((layers) => visit.opacity(PARLOUR_CEILING, layers)),
    [0.25, 1],
    1e-4,
  )
})

test('a solid wall bounds a room, and stays', () => {
  const visit = createRoomStage([
    GROUND,
    ...hut().map((part) => ({ ...part, mode: part.kind === 'wall' ? 'solid' : 'hole' })),
  ]).run()
  assert.ok(visit.room())
  assertClose(visit.pickThrough([0, 2, 3.15]).point, [0, 2, 3.15], 1e-3)
})

test('in a doorway both rooms are open, and past it only the new one', () => {
  const visit = inCottage(undefined, [CRATE, block('crate', [-4, -3], [0, 0.5], [-1, 0])])
  const seesParlour = () => visit.pickThrough([-3.5, 0.5, -0.5])?.eid === visit.occluders[1]
  assert.equal([seesParlour(), seesCrate(visit)], [true, false])
  visit.walk([PARLOUR, [0, 0, 0], [1, 0, 0]]).run()
  assert.equal([seesParlour(), seesCrate(visit)], [true, true])
  visit
    .walk([
      [1, 0, 0],
      [2.5, 0, 1],
    ])
    .run()
  assert.equal([seesParlour(), seesCrate(visit)], [false, true])
})

test('leaning on a wall or a window opens nothing behind it', () => {
  assert.not(seesCrate(inCottage([{ position: [0.6, 0, 2.5] }], [CRATE])))
  assert.is(inCottage([{ position: [4, 0, 4.4] }]).room(), undefined)
})

test('a click on a dark room reaches its floor, through whatever stands there', () => {
  const visit = inCottage(undefined, [CRATE])
  assertClose(visit.pickThrough([3.5, 0, 0]).point, [3.5, 0, 0], 1e-3)
  const { eid, point } = visit.pickThrough([3.5, 0.5, -0.5])
  assert.equal([eid, +point[1].toFixed(3) + 0], [visit.occluders[1], 0])
})

test('a floor that lies a little over the ground is the floor of its room, and takes a click in the dark', () => {
  for (const height of [0.05, 0.1]) {
    const boards = block('boards', [-6, 6], [0, height], [-4, 4])
    const purse = block('purse', [4.3, 4.7], [height, height + 0.06], [1.8, 2.2])
    const visit = inCottage([{ position: [-2, height, 1] }], [purse, boards])
    assertClose(visit.pickThrough([3.5, height, 0]).point, [3.5, height, 0], 1e-3)
    assert.is(visit.pickThrough([4.5, height + 0.06, 2]).eid, visit.occluders[1])
    assertClose(visit.room().floor, height, 1e-3)
    assertClose(getRoom(visit.world, roomAt(visit.world, [3.5, height, 0])).floor, height, 1e-3)
  }
})

test('the far end of a narrow passage is indoors, in a building with an open side', () => {
  const shed = [slab(-4, 4, -9, 4), ...wall([-4, -9], [-4, 4]), ...wall([4, -9], [4, 4]), ...wall([-4, -9], [4, -9])]
  const besidePassage = [
    block('wall', [-4, -0.5], [0, CEILING], [-9, -3]),
    block('wall', [0.5, 4], [0, CEILING], [-9, -3]),
  ]
  const visit = createRoomStage([GROUND, ...shed, ...besidePassage], [{ position: [0, 0, -8] }]).run()
  assert.is(visit.kept([0, CEILING + 0.1, 2]), 0)
  assert.ok(roomAt(visit.world, [0, 0, -8]) > 0)
})

test('walking up stairs changes the storey once, before the top is reached, and walking down does too', () => {
  const onStairs = (height) => [height * 2.5 - 4.2, height, -5]
  const visit = inCottage([{ position: [-5, 0, -5] }])
  const floors = []
  const note = () => floors.at(-1) === visit.room().floor || floors.push(visit.room().floor)
  visit.walk([[-5, 0, -5], onStairs(0.2), onStairs(3.2)], note)
  assertClose(floors, [0, STOREY], 1e-3)
  visit.walk([onStairs(3.2), [5, STOREY, -5]], note).run()
  visit.walk([[5, STOREY, -5], onStairs(3.2), onStairs(0.2), [-5, 0, -5]], note)
  assertClose(floors, [0, STOREY, 0], 1e-3)
})

test('a jump, a table and a crouch change nothing', () => {
  const visit = inCottage(undefined, [block('table', [-4, -2.5], [0.75, 0.8], [-2, 0])])
  const before = visit.room()
  for (const feet of [
    [-2, 1, 1],
    [-2, 2, 1],
    [-3, 0.8, -1],
  ])
    assert.equal(visit.stand(feet).run(0.5).room(), before)
  setTarget(visit.world, visit.targets[0], { bodyHeight: 1.1 })
  assert.equal(visit.run().room(), before)
})

test('the floor of a dais is never cut, from the hall or from on it', () => {
  const hall = [GROUND, ...ring(square(-8, 8, -8, 8), { height: 7 }), slab(-8, 8, -8, 8, 7)]
  const visit = createRoomStage([...hall, block('dais', [3, 8], [0, 1], [-5, 8])]).run()
  const keptAt = () =>
    [
      [5, 1, 5],
      [0, 0, 5],
      [-2, 7.1, -6],
    ].map(visit.kept)
  assert.equal(keptAt(), [1, 1, 0])
  visit.walk(
    [
      [0, 0, 0],
      [3, 1, 0],
      [6, 1, 0],
    ],
    () => assert.equal(keptAt(), [1, 1, 0]),
  )
  assertClose([visit.run().room().floor, ...keptAt()], [1, 1, 1, 0], 1e-3)
})

test('of two targets on different storeys the lower wins, unless it is an actor', () => {
  const visit = inCottage([{ position: [-2, STOREY, 1] }, { position: KITCHEN }])
  assert.equal([visit.room(0), visit.kept(PARLOUR_CEILING)], [undefined, 0])
  setActor(visit.world, visit.targets[1])
  visit.run()
  assert.equal([visit.room(1), visit.kept(PARLOUR_CEILING), visit.kept([-5, 6.3, -3])], [undefined, 1, 0])
})

test('each camera lowers its own walls', () => {
  const visit = inCottage()
  const first = visit.camera
  assert.equal([FRONT_WALL, LEFT_WALL].map(visit.kept), [0, 1])
  visit.camera = visit.addCamera({ eye: [-14, 18, -10], at: PARLOUR })
  assert.equal([FRONT_WALL, LEFT_WALL].map(visit.run().kept), [1, 0])
  visit.camera = first
  assert.equal([FRONT_WALL, LEFT_WALL].map(visit.kept), [0, 1])
})

test('an orthographic camera gets the same cut, and one that looks straight down lowers no wall', () => {
  const visit = inCottage(undefined, [CRATE])
    .aim({ eye: [6, 18, 14], at: PARLOUR, orthoWidth: 30 })
    .run()
  assert.equal([...[PARLOUR_CEILING, FRONT_WALL, LEFT_WALL].map(visit.kept), seesCrate(visit)], [0, 0, 1, false])
  visit.aim({ eye: [-2, 20, 1], at: PARLOUR, up: [0, 0, -1] }).run()
  assert.equal([PARLOUR_CEILING, FRONT_WALL, LEFT_WALL].map(visit.kept), [0, 1, 1])
})

test('past the limit, the target furthest from the middle of the screen gets a round hole, with one warning', () => {
  const places = Array.from({ length: LIMITS.roomsPerCamera + 1 }, (_, i) => [
    10 * (i % 3) - 10,
    0,
    8 * Math.floor(i / 3) - 8,
  ])
  const huts = places.flatMap(([x, , z]) =>
    hut().map(({ position, ...part }) => ({ ...part, position: [position[0] + x, position[1], position[2] + z] })),
  )
  const visit = createRoomStage(
    [GROUND, ...huts],
    places.map((position) => ({ position })),
  )
  visit.aim({ eye: [0, 40, 25], at: [2, 0, -2] }).run(3)
  assert.equal(
    places.map((_, i) => +(visit.room(i) === undefined)),
    [0, 0, 0, 0, 0, 0, 1, 0, 0],
  )
  assert.equal(visit.warnings.length, 1)
  assert.match(visit.warnings[0], /more than 8/)
})

test('a wall that is built divides a room, and one that is knocked down joins it again', () => {
  const visit = createRoomStage([GROUND, ...hut()], [{ position: [-2, 0, 0] }]).run()
  const built = visit.addOccluder(fieldsOf(wall([1, -3], [1, 3])[0]))
  assertClose(spanOf(visit.run().room(), 0), [-3.85, 0.85], 0.05)
  removeEntity(visit.world, built)
  assertClose(spanOf(visit.run().room(), 0), [-3.85, 3.85], 0.05)
})

test('a wall that was built in the next house is known on arriving there', () => {
  const nextDoor = (part) => ({ ...part, position: part.position.with(0, part.position[0] + 22) })
  const visit = createRoomStage([GROUND, ...hut(), ...hut().map(nextDoor)]).run()
  visit.addOccluder(fieldsOf(nextDoor(wall([1, -3], [1, 3])[0])))
  visit
    .run()
    .walk([
      [0, 0, 0],
      [-2, 0, 2],
      [-2, 0, 5],
      [20, 0, 5],
      [20, 0, 0],
    ])
    .run()
  assertClose(spanOf(visit.room(), 0), [18.15, 22.85], 0.05)
})

test('a target that starts out crouched gets the same room once it stands', () => {
  const visit = inCottage([{ position: PARLOUR, bodyHeight: 1 }])
  setTarget(visit.world, visit.targets[0], { bodyHeight: 1.8 })
  assert.equal(visit.run().room(), inCottage().room())
})

test('a lintel parts a room, and bounds one whose side is open', () => {
  const shed = [GROUND, ...hut().filter(({ position }) => position[2] < 2)]
  assert.ok(spanOf(createRoomStage(shed).run().room(), 2)[1] > 3)
  const lintels = [block('lintel', [-4, 4], [1.8, 2.52], [2.9, 3]), block('lintel', [1, 1.1], [1.8, 2.52], [-3, 3])]
  const room = createRoomStage(
    [...shed, ...lintels.map((lintel) => ({ ...lintel, mode: 'solid' }))],
    [{ position: [-1, 0, 0] }],
  )
    .run()
    .room()
  assertClose([...spanOf(room, 0), ...spanOf(room, 2)], [-3.85, 1, -2.85, 2.9], 0.05)
})

test('a door that swings and rests leaves the room as it is', () => {
  const visit = inCottage(undefined, [CRATE, { position: [1, 1.05, 0], scale: [0.06, 2.1, 1.2] }])
  for (let frame = 0; frame < 200; frame++) {
    const angle = Math.min(frame % 100, 40) / 26
    const position = [1 - 0.6 * Math.sin(angle), 1.05, 0.6 * Math.cos(angle) - 0.6]
    if (frame % 100 <= 40)
      setOccluder(visit.world, visit.occluders[1], {
        position,
        rotation: [0, -Math.sin(angle / 2), 0, Math.cos(angle / 2)],
      })
    assert.equal(
      [...[PARLOUR_CEILING, FRONT_WALL, LEFT_WALL].map(visit.step().kept), seesCrate(visit)],
      [0, 0, 1, false],
    )
  }
})

for (const [name, speed] of Object.entries({
  'a lift that rises': [0, 8, 0],
  'a lift that falls': [0, -8, 0],
  'a ship': [5, 0, 3],
})) {
  test(`${name} looks as it does at rest, from setting off until it has stopped`, () => {
    const parts = [block('deck', [-4, 4], [-0.2, 0], [-3, 3]), ...hut()]
    const visit = createRoomStage(parts).run()
    for (let frame = 0; frame < 240; frame++) {
      const moved = (point) => point.map((value, axis) => value + (speed[axis] * Math.min(frame, 150)) / 60)
      if (frame <= 150)
        parts.forEach(({ position }, i) => setOccluder(visit.world, visit.occluders[i], { position: moved(position) }))
      visit.stand(moved([0, 0, 0])).step()
      const points = [
        [-3, 3.1, -2],
        [2, 0.65, 3],
        [2, 0.45, 3],
        [0, 2.45, -3],
        [1, 0, 1],
      ]
      assert.equal(
        points.map((point) => visit.kept(moved(point))),
        [0, 0, 1, 1, 1],
        `frame ${frame}`,
      )
    }
  })
}

test('walls that are single sheets, and meshes that are wound clockwise, make a room', () => {
  const sheets = hut().map((part) => ({
    ...part,
    scale: part.kind === 'wall' ? part.scale.with(2, 0) : part.scale.with(1, 0),
  }))
  const { positions, indices } = boxesAsMesh()
  const clockwise = [GROUND, ...ring(square(-4, 4, -3, 3)), slab(-4, 4, -3, 3)].map((part) => ({
    ...part,
    mesh: { positions, indices: indices.toReversed() },
  }))
  for (const parts of [[GROUND, ...sheets], clockwise])
    assert.equal(
      [
        [-3, 3.1, -2],
        [2, 1.5, 3],
        [0, 2, -3],
      ].map(createRoomStage(parts).run().kept),
      [0, 0, 1],
    )
})

test('whatever is broad and overhead makes a room: a shut shell, a pavilion, and a hut on a slope', () => {
  const posts = square(-3, 3, -3, 3).map(([x, z]) =>
    block('post', [x - 0.2, x + 0.2], [0, CEILING], [z - 0.2, z + 0.2]),
  )
  const slope = { position: [0, -0.5, 0], scale: [30, 1, 30], rotation: [Math.sin(0.2), 0, 0, Math.cos(0.2)] }
  const levels = [
    [GROUND, { position: [0, 1.55, 0], scale: [8, 3.1, 8], mesh: boxesAsMesh() }],
    [GROUND, ...posts, slab(-3, 3, -3, 3)],
    [slope, ...ring(square(-4, 4, -3, 3), { floor: -2, height: 5 }), slab(-4, 4, -3, 3)],
  ]
  for (const parts of levels) {
    const visit = createRoomStage(parts).run()
    assert.equal([visit.room() !== undefined, visit.kept([-2, 3.1, -2]), visit.hole().radius], [true, 0, 0])
  }
})

test('solid earth round a cellar is removed only near it, at any angle', () => {
  const earth = [-1, 1].flatMap((side) => [
    { position: [22 * side, 1.5, 0], scale: [36, 3, 80] },
    { position: [0, 1.5, 21.5 * side], scale: [8, 3, 37] },
  ])
  const floorAndCeiling = [-0.15, 3.1].map((y) => ({ position: [0, y, 0], scale: [80, 0.3, 80] }))
  for (const turn of [0, 0.8]) {
    const stage = createRoomStage([...earth, ...floorAndCeiling], [{}], { turn }).run(2)
    assert.equal(
      [0, -18, 18].map((x) => stage.kept([x, 3.25, 0])),
      [0, 1, 1],
    )
  }
})

test('the rock of a tile map is not shaded, also where it is lower than the top of the cut', () => {
  const rock = (x, z) => block('rock', x, [0, 2.3], z)
  const parts = [rock([-12, 12], [-12, -2]), rock([-12, 12], [2, 12]), rock([-12, -4], [-2, 2]), rock([4, 12], [-2, 2])]
  const visit = createRoomStage([GROUND, ...parts]).run(2)
  assert.is(visit.kept([0, 1.5, 2.1]), 0)
  for (let x = -11; x < 12; x += 0.5)
    for (let z = -11; z < 12; z += 0.5)
      if (Math.abs(x) > 4.2 || Math.abs(z) > 2.2)
        assert.is(visibilityAt(visit.world, visit.camera, [x, 2.3, z]), visit.kept([x, 2.3, z]), `at ${x}, ${z}`)
})

test('no strip of a broad pillar that tapers is left standing over its stub', () => {
  const { attributes, index } = new CylinderGeometry(1.6, 2.6, 6, 8).translate(0, 3, 0)
  const pillar = { position: [0, 0, 0], mesh: { positions: attributes.position.array, indices: index.array } }
  const hall = [GROUND, ...ring(square(-9, 9, -9, 9), { height: 6 }), slab(-9, 9, -9, 9, 6)]
  const visit = createRoomStage([pillar, ...hall], [{ position: [-5, 0, -5] }]).run(2)
  for (let turn = 0; turn < 6.28; turn += 0.1)
    assert.is(visit.kept([2.25 * Math.sin(turn), 1.5, 2.25 * Math.cos(turn)]), 0, `at ${turn}`)
})

test('the top is under a low ceiling, though tables fill the room and a high roof spreads around it', () => {
  const tables = [-1, 1].map((side) => block('table', [-5.8, 5.8], [0, 0.9], [2.8 * side - 2, 2.8 * side + 2]))
  const house = [...ring(square(-6, 6, -5, 5), { height: 2 }), slab(-6, 6, -5, 5, 2), slab(-9, 9, -8, 8, 5)]
  assertClose(
    createRoomStage([GROUND, ...tables, ...house])
      .run(2)
      .room().top,
    1.85,
    0.15,
  )
})

test('in a level of inward faces, an alcove that is lower than the walls opens, together with its hall', () => {
  const [hall, alcove] = [square(-6, 6, -4, 4), square(-6, 6, -5.8, -4)]
  const positions = [
    ...[hall, alcove].flatMap((corners) => inwardFloor(corners)),
    ...[
      inwardCeiling(hall, 5),
      inwardWalls(sidesOf(hall).slice(1), 0, 5),
      inwardWalls([sidesOf(hall)[0]], 2, 5),
    ].flat(),
    ...[inwardCeiling(alcove, 2), inwardWalls(sidesOf(alcove).toSpliced(2, 1), 0, 2)].flat(),
  ]
  const visit = createRoomStage([{ position: [0, 0, 0], mesh: { positions } }], [{ position: [0, 0, -5.2] }]).run(2)
  assert.equal([visit.kept([5, 2, -5]), visit.kept([-5, 5, 0])], [0, 0])
  assert.is(visibilityAt(visit.world, visit.camera, [0, 1, 0]), 1)
})

test('a corridor that runs on past the survey has its near wall lowered all along, at any angle', () => {
  const corridor = [...ring(square(-70, 70, -1.2, 1.2)), slab(-70, 70, -1.2, 1.2), GROUND]
  for (const turn of [0.3, 0.6, 1.2]) {
    const visit = createRoomStage(corridor, [{}], { turn }).run(2)
    // From along the corridor, both walls are lowered.
    for (const [heading, far] of [
      [0.3, 1],
      [0.8, 1],
      [1.2, 0],
    ]) {
      visit.stand([0, 0, 0], heading).run(1)
      for (const x of [-12, 0, 12])
        assert.equal([visit.kept([x, 2, 1.2]), visit.kept([x, 2, -1.2])], [0, far], `${turn}, ${heading}`)
    }
  }
})

test('a crown of foliage over a yard goes whole', () => {
  const crown = { ...block('crown', [-4, -1], [2, 5], [-4, -1]), mode: 'foliage' }
  const visit = createRoomStage([GROUND, ...ring(square(-5, 5, -5, 5)), crown], [{ position: [2, 0, 2] }]).run()
  assert.is(visit.pickThrough([-3.9, 4.9, -3.9]).eid === visit.occluders.at(-1), false)
  assert.is(visit.pickThrough([-2, 2.1, -1]).eid === visit.occluders.at(-1), false)
})

test.run()
