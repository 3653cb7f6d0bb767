// A room in a game that is being played: things spawn, shake and are rebuilt, and the hero runs.
import { removeEntity } from 'bitecs'
import {
  actorOpacity,
  createOccluderMesh,
  prepareRooms,
  setActor,
  setOccluder,
  setTarget,
  visibilityAt,
} from 'bitecs-occlusion-mask'
import { vec3 } from 'gl-matrix'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { assertAtMost, assertClose } from '../../support/assert'
import { createDice } from '../../support/random'
import { boxesAsMesh } from '../../support/stage'
import { block, BUILDINGS, door, fieldsOf, GROUND, ring, slab, square, STOREY, wall } from '../../support/buildings'
import { createRoomStage } from '../../support/room-stage'

const HALL = [-3, 0, 0]
const STORE = [3, 0, 2]
const ROOF = [-4, 3.2, -2]
const moved = (part, by) => ({ ...part, position: vec3.add([], part.position, by) })

/** A hall with a front door, and a store behind a partition, which comes first. */
const house = (height = 3) => [
  ...wall([0, -4], [0, 4], { height, gaps: [door(1.5)] }),
  ...ring(square(-6, 6, -4, 4), { height, gapsOf: { 3: [door(4)] } }),
  block('floor', [-6.15, 6.15], [-0.2, 0], [-4.15, 4.15]),
  slab(-6, 6, -4, 4, height),
]
const LAWN = moved(GROUND, [0, -0.05, 0])

function addActor(game, position) {
  const eid = game.addTarget({ position: game.place(position), trigger: 'never' })
  setActor(game.world, eid, { fadeOpacity: 1 })
  return eid
}
const shown = (game, actor) => actorOpacity(game.world, game.camera, actor)
const coinAt = (x, z) => ({ position: [x, 0.1, z], scale: [0.1, 0.2, 0.1] })

/** Each gets the game and its parts, and gives what happens in a frame. `put` moves a part from where it was built. */
const DISTURBANCES = {
  'the hero stands on a crate that trembles': {
    more: [block('crate', [-3.5, -2.5], [0, 0.7], [-0.5, 0.5])],
    feet: [-3, 0.7, 0],
    each: ({ put, dice }) => put(-1, [0, dice.between(0, 1e-4), 0]),
  },
  'a plate sinks under the hero': {
    more: [block('plate', [-3.5, -2.5], [0, 0.06], [-0.5, 0.5])],
    feet: [-3, 0.06, 0],
    each: ({ put }, frame) => frame % 100 < 25 && put(-1, [0, -(frame % 100) / 500, 0]),
  },
  'a platform carries the hero about the room': {
    more: [block('deck', [-4, -2], [0, 0.25], [-1, 1])],
    feet: [-3, 0.25, 0],
    each({ put, game }, frame) {
      put(-1, [0, 0, 2 * Math.sin(frame / 40)])
      game.moveTo([-3, 0.25, 2 * Math.sin(frame / 40)])
    },
  },
  'the partition trembles': {
    each: ({ put, dice }) => [0, 1, 2].forEach((i) => put(i, [dice.between(0, 1e-4), 0, 0])),
  },
  'the partition shakes now and then': {
    each: ({ put, dice }, frame) =>
      frame % 100 < 40 && [0, 1, 2].forEach((i) => put(i, [dice.between(-0.03, 0.03), 0, 0])),
  },
  'coins drop': { each: ({ game, dice }, frame) => frame % 4 || game.addOccluder(coinAt(dice.between(-5, -1), 2)) },
  'the hero crouches, lies down and jumps': {
    each: ({ game }, frame) =>
      setTarget(game.world, game.targets[0], {
        bodyHeight: [1, 0.5, 1.8, 1.8][Math.floor(frame / 60)],
        position: [-3, frame < 120 ? 0 : Math.abs(Math.sin(frame / 12)), 0],
      }),
  },
  "the world's origin is shifted": { each: ({ carry }, frame) => frame % 100 || carry([-2.56 * (frame + 100), 0, 0]) },
  'the house sails, and is drawn ten times for each of its steps': {
    hz: 144,
    each: ({ carry }, frame) => frame % 10 || carry([frame / 50, 0, 0]),
  },
}

for (const [name, { more = [], feet = HALL, hz = 60, each }] of Object.entries(DISTURBANCES)) {
  test(`the roof stays off and the next room dark while ${name}`, () => {
    const parts = [...house(), ...more]
    const game = createRoomStage(parts, [{ position: feet }])
    const enemy = addActor(game, STORE)
    let offset = [0, 0, 0]
    const put = (i, by) => setOccluder(game.world, game.occluders.at(i), fieldsOf(moved(parts.at(i), by)))
    function carry(by) {
      offset = by
      parts.forEach((_, i) => put(i, by))
      game.stand(vec3.add([], feet, by))
      setTarget(game.world, enemy, { position: vec3.add([], STORE, by) })
    }
    const dice = createDice(1)
    game.run(2, hz)
    for (let frame = 0; frame < 4 * hz; frame++) {
      each({ game, put, carry, dice }, frame)
      game.step(1 / hz)
      assert.equal([game.kept(vec3.add([], ROOF, offset)), shown(game, enemy)], [0, 0], `frame ${frame}`)
    }
  })
}

test('a house that is one mesh, and is rebuilt every few frames, stays open', () => {
  const sides = [-6, 0, 6].map((x) => block('wall', [x - 0.15, x + 0.15], [0, 3], [-4, 4]))
  const ends = [-4, 4].map((z) => block('wall', [-6, 6], [0, 3], [z - 0.15, z + 0.15]))
  const floor = block('floor', [-6, 6], [-0.2, 0], [-4, 4])
  const meshAt = (frame) => boxesAsMesh([...sides, ...ends, floor, slab(-6, 6, -4, 4), coinAt(-5, frame / 100 - 3)])
  const game = createRoomStage([{ position: [0, 0, 0], mesh: meshAt(0) }], [{ position: HALL }])
  const enemy = addActor(game, STORE)
  game.run(2)
  for (let frame = 1; frame < 240; frame++) {
    if (frame % 5 === 0) setOccluder(game.world, game.occluders[0], { mesh: createOccluderMesh(meshAt(frame)) })
    assert.equal([game.step().kept(ROOF), shown(game, enemy)], [0, 0], `frame ${frame}`)
  }
})

for (const [speed, hz, dropsCoins] of [
  [4, 60, true],
  [7, 30, false],
  [10, 60, false],
]) {
  test(`a hero at ${speed} units a second and ${hz} frames${dropsCoins ? ', dropping coins,' : ''} is never in the dark`, () => {
    const game = createRoomStage(BUILDINGS.barracks().parts, [{ position: [-44, 0, 0] }])
    const friend = addActor(game, [-44, 0, 0.3])
    game.run(2, hz)
    for (let frame = 0, x = -44; x < 12; frame++, x += speed / hz) {
      setTarget(game.world, friend, { position: [x, 0, 0.3] })
      if (dropsCoins && frame % 6 === 0) game.addOccluder(coinAt(x, 2))
      game.stand([x, 0, 0]).step(1 / hz)
      assert.equal([shown(game, friend), game.kept([x, 3.2, -1])], [1, 0], `at ${x}`)
    }
  })
}

test('in a level that fills the survey, a room does not wait long for the one that the hero has just left', () => {
  const lines = Array.from({ length: 8 }, (_, i) => 9 * i - 31.5)
  const gaps = lines.slice(1).map((_, i) => door(9 * i + 3, 1, 3))
  const walls = lines.flatMap((at) => [
    ...wall([at, -31.5], [at, 31.5], { gaps, thickness: 1 }),
    ...wall([-31.5, at], [31.5, at], { gaps, thickness: 1 }),
  ])
  const game = createRoomStage([GROUND, ...walls], [{ position: [2, 0, 0] }], { turn: 0.5 }).run(2)
  const nearWall = [-6, 1.5, 4.5]
  game.stand([7, 0, 0]).run(0.1)
  assert.is(game.kept(nearWall), 1)
  assert.is(game.stand([-7, 0, 0]).run(1.25).kept(nearWall), 0)
})

test('a hero who is put from the ground onto the uneven floor of a shut house gets its room', () => {
  const floor = [block('floor', [-6, 6], [0.1, 0.3], [-6, 6]), block('dais', [0, 6], [0.3, 0.5], [-6, 6])]
  const parts = [GROUND, ...floor, ...ring(square(-6, 6, -6, 6)), slab(-6, 6, -6, 6)]
  const game = createRoomStage(parts, [{ position: [0, 0, 7] }]).run(2)
  assert.ok(game.stand([-0.3, 0.3, 0]).run(2).room())
})

test('a hero who is put two storeys higher gets that storey, at whatever height the house stands', () => {
  const storeys = [0, 3.6, 7.2].flatMap((y) => house().map((part) => moved(part, [0, y, 0])))
  for (let height = 0; height < 4.2; height += 0.5) {
    const game = createRoomStage(storeys, [{ position: HALL }], { shift: [0, height, 0] }).run(1)
    assertClose(game.stand([-3, 7.2, 0]).run(1).room().floor, height + 7.2, 0.01)
  }
})

test('a long corridor opens, though a wing at its far end makes the survey wider', () => {
  for (const z of [-2, 2]) {
    const parts = [GROUND, slab(-40, 40, z - 1, z + 1), ...ring(square(-40, 40, z - 1, z + 1)), slab(32, 40, -40, 40)]
    assert.is(
      createRoomStage(parts, [{ position: [2, 0, z] }])
        .run(1)
        .kept([2, 3.2, z]),
      0,
    )
  }
})

test('an update ends when the level changes beside a target that has a roof and no floor', () => {
  const game = createRoomStage([slab(-6, 6, -4, 4)]).run(1)
  game.addOccluder(fieldsOf(slab(-2, 2, 5, 6)))
  prepareRooms(game.world)
  assert.is(game.run(1).room(), undefined)
})

test('coins that drop beside one player do not keep the room of another shut', () => {
  const far = [100, 0, 0]
  const parts = [...house(), ...house().map((part) => moved(part, far))]
  const game = createRoomStage(parts, [{ position: HALL }, { position: vec3.add([], HALL, far) }])
  game.camera = game.addCamera({ eye: [100, 18, 14], at: [97, 0, 0] })
  for (let frame = 0; frame < 60; frame++, game.step()) if (frame % 3 === 0) game.addOccluder(coinAt(frame / 20 - 5, 2))
  assert.is(game.kept(vec3.add([], ROOF, far)), 0)
})

test('a cursor that jumps from storey to storey never brings the top roof back', () => {
  const game = createRoomStage(BUILDINGS.cottage().parts, [{ position: HALL, cut: 'storey' }]).run(2)
  for (let frame = 0; frame < 240; frame++)
    assert.is(
      game
        .moveTo([-3, frame % 100 < 50 ? STOREY : 0, 0])
        .step()
        .kept([4, 6.3, -2]),
      0,
      `frame ${frame}`,
    )
})

for (const [name, arrive] of Object.entries({
  'walking in at the front door': (frame) => [Math.min(-1.5, frame / 15 - 10), 0, 0],
  'a teleport': (frame) => (frame < 0 ? [197, 0, 0] : [-1, 0, 1]),
})) {
  test(`${name} never gives away who is next door`, () => {
    const game = createRoomStage([LAWN, ...house(), ...house().map((part) => moved(part, [200, 0, 0]))])
    const head = [1.3, 1.6, 1]
    const enemy = addActor(game, [1.3, 0, 1])
    game.stand(arrive(-1), 1.4).run(2)
    for (let frame = 0; frame < 150; frame++) {
      game.stand(arrive(frame), 1.4).step()
      const roof = vec3.lerp([], head, game.eye, 1.5 / (game.eye[1] - head[1]))
      assertAtMost(shown(game, enemy) * (1 - game.kept(roof)), 0.02, `frame ${frame}`)
    }
    assert.is(game.kept(ROOF), 0)
  })
}

test('a wall that is knocked down while there is no camera is known to be gone', () => {
  const game = createRoomStage(house(), [{ position: HALL }]).run()
  for (const eid of [game.camera, ...game.occluders.slice(0, 3)]) removeEntity(game.world, eid)
  game.run(0.1).camera = game.addCamera({ eye: [2, 18, 14], at: HALL })
  assert.is(visibilityAt(game.world, game.run(1.5).camera, [3, 1, 2]), 1)
})

test('a hidden target that passes beside the camera cuts nothing on screen', () => {
  const shed = [block('roof', [24, 36], [3, 3.2], [10, 42]), block('wall', [24, 36], [0, 3], [10, 10.3])]
  const game = createRoomStage([LAWN, ...house(), ...shed], [{ cut: 'front' }]).aim({ eye: [0, 16, 13], at: [0, 0, 0] })
  for (let frame = 0; frame < 480; frame++)
    assert.is(
      game
        .moveTo([30, 0, 25 + frame / 40])
        .step()
        .kept([0, 3.2, 0]),
      1,
    )
})

/** What a camera leaves of many points in and round the house, and how visible they are. */
const POINTS = Array.from({ length: 27 * 19 * 4 }, (_, i) => [
  (i % 27) * 0.5 - 6.5,
  [0.3, 1.2, 2.3, 3.1][Math.floor(i / (27 * 19))],
  (Math.floor(i / 27) % 19) * 0.5 - 4.5,
])
const pictureOf = ({ world, camera }) => POINTS.map((point) => visibilityAt(world, camera, point))
const countChanges = (a, b) => a.filter((value, i) => value !== b[i]).length

test('a camera that shakes by 2° flips no wall, at any heading', () => {
  for (const heading of [0, Math.PI / 8, Math.PI / 4]) {
    const game = createRoomStage(house())
      .stand(HALL, heading + 0.03)
      .run(1.5)
    const before = pictureOf(game)
    for (let frame = 0; frame < 60; frame++) game.stand(HALL, heading + 0.035 * Math.cos(frame)).step()
    assert.is(countChanges(before, pictureOf(game.stand(HALL, heading + 0.03).step())), 0)
  }
})

test('a jump of 4.5 units keeps the room', () => {
  const game = createRoomStage(house(8), [{ position: HALL }]).run()
  for (let frame = 0; frame <= 90; frame++) {
    game.stand([-3, 4.5 * Math.sin((frame * Math.PI) / 90), 0]).step()
    assert.equal([game.kept([-4, 8.1, -2]), game.kept([-3, 1.5, 4]), +game.room().floor.toFixed(3) + 0], [0, 0, 0])
  }
})

test('changing bodyHeight and changing it back gives the same picture', () => {
  const game = createRoomStage(house(), [{ position: HALL }]).run(1.5)
  const before = pictureOf(game)
  for (const bodyHeight of [2.9, 1.8, 0.6, 1.8]) {
    setTarget(game.world, game.targets[0], { bodyHeight })
    if (game.run(1.5) && bodyHeight === 1.8) assert.is(countChanges(before, pictureOf(game)), 0)
  }
})

for (const seed of [1, 2, 3]) {
  test(`a level that is edited at random during a walk ends up as a fresh world shows it, seed ${seed}`, () => {
    const dice = createDice(seed)
    const game = createRoomStage([LAWN, ...house()], [{ position: [-9, 0, 0] }]).run()
    const added = new Map()
    const somePart = () => {
      const [x, z] = [dice.between(-5.5, 1.5), dice.between(1, 3.5)]
      const [width, height, depth] = [0, 1, 2].map((axis) => dice.between(0.1, axis === 1 ? 3.5 : 2.5))
      return {
        position: [x, height / 2, z],
        scale: [width, height, depth],
        mode: dice.between(0, 1) < 0.2 ? 'passive' : 'hole',
      }
    }
    function edit() {
      const [roll, fields] = [dice.between(0, 1), somePart()]
      const eid = [...added.keys()][Math.floor(dice.between(0, added.size))]
      if (roll < 0.06 || !eid) added.set(game.addOccluder(fields), fields)
      else if (roll < 0.1) added.delete((removeEntity(game.world, eid), eid))
      else if (roll < 0.4) {
        const changed = roll < 0.15 ? fields : moved(added.get(eid), [dice.between(-0.1, 0.1), 0, 0])
        setOccluder(game.world, eid, changed)
        added.set(eid, changed)
      }
    }
    const end = [4, 0, -2]
    game.walk([[-9, 0, 0], HALL, [-2, 0, -2.5], end, [-2, 0, -2.5], end], edit).run(3)
    const fresh = createRoomStage([LAWN, ...house(), ...added.values()], [{ position: end }]).run(3)
    assert.is(countChanges(pictureOf(game), pictureOf(fresh)), 0)
  })
}

test('after prepareRooms the first update shows the room as it ends up', () => {
  const game = createRoomStage([LAWN, ...house()], [{ position: HALL }])
  const enemy = addActor(game, STORE)
  prepareRooms(game.world)
  const first = pictureOf(game.step())
  assert.equal([game.kept(ROOF), shown(game, enemy), game.hole().open, game.hole().radius], [0, 0, 1, 0])
  assert.is(countChanges(first, pictureOf(game.run(2))), 0)
})

test.run()
