import { addComponent, addEntity, createWorld, hasComponent, query, removeComponent } from 'bitecs'
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import {
  actorOpacity,
  lineOfSight,
  readFade,
  readHole,
  setActor,
  setOccluder,
  setTarget,
  Trigger,
  withOcclusion,
} from 'bitecs-occlusion-mask'
import { createStage, FLOOR, FRONT_WALL } from '../support/stage'

/** Over the hero's head and in the camera's way. Its top is at 3. */
const BRIDGE = { position: [0, 2.9, 2], scale: [20, 0.2, 3] }
const ON_BRIDGE = [1, 3, 2]
const WIDE = { radius: 3, radiusUnit: 'world' }
const BOSS = { position: [0, 0, 1.6], bodyHeight: 4, bodyRadius: 1.2 }
const THINNED = Math.fround(0.35)

function withActor(settings, target, fields = {}) {
  const stage = createStage(settings)
  const actor = addEntity(stage.world)
  setActor(stage.world, actor, fields)
  setTarget(stage.world, actor, target)
  return Object.assign(stage, {
    actor,
    shown: (camera = stage.camera) => actorOpacity(stage.world, camera, actor),
    actorsHole: () => readHole(stage.world, stage.camera, actor),
    place: (position) => (setTarget(stage.world, actor, { position }), stage),
  })
}

test('setActor makes a target that opens no hole, and leaves the trigger of one that was a target already', () => {
  const stage = withActor({}, { position: [1, 0, 0] }).run()
  assert.equal([stage.actorsHole().open, stage.actorsHole().hidden, stage.shown()], [0, 1, 1])
  setActor(stage.world, stage.targets[0])
  assert.is(stage.OcclusionTarget.trigger[stage.targets[0]], Trigger.hidden)
})

test('an actor eases away with the ground that a hole cuts, and comes back with it', () => {
  const stage = withActor({ occluders: [FLOOR, BRIDGE], targets: [WIDE] }, { position: ON_BRIDGE })
  const seen = Array.from({ length: 60 }, () => (stage.step(), stage.shown()))
  assert.equal([seen[0], seen.at(-1)], [1, 0])
  assert.ok(seen.every((value, i) => i === 0 || (value <= seen[i - 1] && seen[i - 1] - value < 0.06)))
  assert.is(stage.place([9, 3, 2]).run().shown(), 1, 'on the part that stays')
  assert.is(stage.place([1, 0, 2]).run().shown(), 1, 'under the bridge')
  assert.is(stage.place([1, 3.9, 2]).run().shown(), 0, 'in a jump')
  stage.moveTo([0, 0, 8]).run()
  assert.is(stage.shown(), 1)
})

test('an actor in a hole stays while it jumps from a floor that stays, or stands on a solid one', () => {
  const targets = [WIDE]
  assert.is(
    withActor({ targets }, { position: [1.5, 1, 0.8] })
      .run()
      .shown(),
    1,
  )
  const occluders = [FLOOR, BRIDGE, { position: [1.5, 2.95, 2], scale: [1, 0.2, 1], mode: 'solid' }]
  assert.is(
    withActor({ occluders, targets }, { position: [1.5, 3.05, 2] })
      .run()
      .shown(),
    1,
  )
})

test('an actor that comes into the scene on cut ground is never seen', () => {
  const stage = createStage({ occluders: [FLOOR, BRIDGE], targets: [WIDE] }).run()
  const actor = stage.addTarget({ position: ON_BRIDGE, trigger: 'never' })
  setActor(stage.world, actor)
  assert.is(actorOpacity(stage.step().world, stage.camera, actor), 0)
})

test('an actor goes with a fading floor, and does not keep it standing', () => {
  const occluders = [FLOOR, BRIDGE, { ...BRIDGE, position: [0, 2.9, -8] }].map((box, i) =>
    i ? { ...box, mode: 'fade', group: 1 } : box,
  )
  const stage = withActor({ occluders }, { position: [0, 3, -8] }).run()
  assert.equal([readFade(stage.world, stage.occluders[2]), stage.shown()], [1, 0])
})

test('of the actors in a house, the open room shows its own, and those under a lid or on the storey that went are gone', () => {
  const wall = (x, z, width, depth) => ({ position: [x, 1.5, z], scale: [width, 3, depth] })
  const house = [
    FLOOR,
    wall(4, 4, 16.3, 0.3),
    wall(4, -4, 16.3, 0.3),
    ...[-4, 4, 12].map((x) => wall(x, 0, 0.3, 8)),
    { position: [4, 3.1, 0], scale: [17, 0.2, 9] },
  ]
  const shownAt = (position, cut) =>
    withActor({ occluders: house, targets: [{ cut }], camera: { eye: [0, 17, 12] } }, { position })
      .run(2)
      .shown()
  const spots = [
    [2, 0, -2],
    [8, 0, -1],
    [2, 3.2, -2],
    [0, 0, 8],
  ]
  assert.equal(
    spots.map((spot) => shownAt(spot, 'room')),
    [1, 0, 0, 1],
  )
  assert.equal(
    spots.map((spot) => shownAt(spot, 'storey')),
    [1, 1, 0, 1],
  )
})

test('an actor is thinned only for the camera from which it hides a plain target', () => {
  const stage = withActor({ occluders: [FLOOR] }, BOSS)
  const behind = stage.addCamera({ eye: [0, 11, -10] })
  stage.run()
  assert.equal([Math.fround(stage.shown()), stage.shown(behind), stage.hole().hidden], [THINNED, 1, 0])
  setActor(stage.world, stage.actor, { fadeOpacity: 0.5 })
  assert.is(stage.shown(), 0.5)
  assert.is(stage.place([3, 0, 1.6]).run().shown(), 1)
  setActor(stage.world, stage.targets[0])
  assert.is(stage.place(BOSS.position).run().shown(), 1, 'another actor does not count')
})

test("the plain target's threshold says how much an actor may hide, whatever the camera and the body's shape", () => {
  const shownWith = (threshold, body, camera = {}) =>
    Math.fround(
      withActor({ occluders: [FLOOR], targets: [{ threshold }], camera }, body)
        .run()
        .shown(),
    )
  const half = { ...BOSS, position: [1.15, 0, 1.6] }
  assert.equal([shownWith(0.2, half), shownWith(0.9, half)], [THINNED, 1])
  assert.is(shownWith(0.4, BOSS, { orthoWidth: 20 }), THINNED)
  assert.is(shownWith(0.4, { position: [0, 0, 1.5], bodyHeight: 0.4, bodyRadius: 1.4 }), 1, 'a flat one')
  assert.is(shownWith(0.4, { ...BOSS, position: [0, 0, -1.1] }), 1, 'one that reaches round it from behind')
  assert.is(
    shownWith(0.4, { ...BOSS, position: [0, 3, 0] }, { eye: [0, 20, 0], at: [0, 0, 0], up: [0, 0, -1] }),
    THINNED,
  )
})

test("an actor's own occluder hides nothing and is never cut, and is picked unless the actor is gone", () => {
  const stage = withActor({ occluders: [FLOOR, BRIDGE], targets: [WIDE] }, BOSS)
  setOccluder(stage.world, stage.actor, { position: [0, 1.3, 1.6], scale: [2, 2.6, 2] })
  assert.is(Math.fround(stage.run().shown()), THINNED)
  assert.is(stage.pickThrough([0, 2.6, 1.6]).eid, stage.actor)
  assert.ok(lineOfSight(stage.world, [0, 1, 0], [0, 1, 5]))
  setOccluder(stage.world, stage.actor, { position: [1, 3.5, 2], scale: [1, 1, 1] })
  assert.is(stage.place(ON_BRIDGE).run().pickThrough([1, 3.5, 2]).eid, stage.occluders[0])

  const open = withActor({ occluders: [FLOOR] }, BOSS)
  setOccluder(open.world, open.actor, { position: [0, 2, 1.6], scale: [2, 4, 2] })
  assert.is(open.run().hole().hidden, 0)
  removeComponent(open.world, open.actor, open.world.occlusion.Actor)
  assert.is(open.run().hole().hidden, 1)
})

test("an actor's own hole stays shut while it would take a plain target's floor", () => {
  const settings = { occluders: [FLOOR, BRIDGE], targets: [{ position: ON_BRIDGE }] }
  const stage = withActor(settings, { ...WIDE, trigger: 'hidden' }).run()
  assert.equal([stage.actorsHole().open, stage.opacity(ON_BRIDGE)], [0, 1])
  stage.moveTo([9, 3, 2]).run()
  assert.is(stage.actorsHole().open, 1)
  stage.moveTo([1, 0, 0]).run()
  assert.is(stage.actorsHole().open, 1, 'beside it')

  const ledge = { position: [0, 0.5, -1.6], scale: [8, 1, 1.5] }
  const behind = withActor(
    { occluders: [FLOOR, FRONT_WALL, ledge], targets: [{ position: [1, 1, -1.6] }] },
    { ...WIDE, trigger: 'hidden' },
  )
  assert.is(behind.run().actorsHole().open, 1, 'on a ledge that the hole spares')
})

test('an actor fades no floor that a plain target stands on', () => {
  const settings = { occluders: [FLOOR, { ...BRIDGE, mode: 'fade' }], targets: [{ position: ON_BRIDGE }] }
  const stage = withActor(settings, { trigger: 'hidden' }).run()
  assert.is(readFade(stage.world, stage.occluders[1]), 0)
  assert.is(readFade(stage.moveTo([5, 0, 8]).run().world, stage.occluders[1]), 1)
})

test('an actor comes back from a snapshot, in either order of the components', () => {
  for (const names of [
    ['Actor', 'OcclusionTarget'],
    ['OcclusionTarget', 'Actor'],
  ]) {
    const { world } = withActor({}, { ...BOSS, trigger: 'always' }, { fadeOpacity: 0.5 })
    const saved = createSnapshotSerializer(
      world,
      names.map((name) => world.occlusion[name]),
    )()
    const loaded = createStage({ occluders: [FLOOR], targets: [] })
    createSnapshotDeserializer(
      loaded.world,
      names.map((name) => loaded.world.occlusion[name]),
    )(saved)
    const actors = query(loaded.world, [loaded.world.occlusion.Actor])
    assert.equal([actors.length, loaded.OcclusionTarget.trigger[actors[0]]], [1, Trigger.always])
    assert.is(actorOpacity(loaded.run().world, loaded.camera, actors[0]), 0.5)
    assert.equal(Object.keys(world.occlusion), ['Occluder', 'OcclusionTarget', 'Camera', 'Actor'])
  }
})

test('bad input names its cause and changes nothing, and a bad direct write warns once', () => {
  const world = withOcclusion(createWorld())
  const eid = addEntity(world)
  assert.throws(() => setActor(world, eid, { fadeOpacity: 2 }), /setActor: fadeOpacity must be a number from 0 to 1/)
  assert.throws(() => setActor(world, 99), /setActor: eid must be an entity that exists/)
  assert.not(hasComponent(world, eid, world.occlusion.OcclusionTarget))

  const stage = withActor({ occluders: [FLOOR] }, BOSS)
  const bare = addEntity(stage.world)
  addComponent(stage.world, bare, stage.world.occlusion.Actor)
  for (const other of [stage.targets[0], bare])
    assert.throws(() => actorOpacity(stage.world, stage.camera, other), /actorOpacity: actor must be an entity with/)
  stage.world.occlusion.Actor.fadeOpacity[stage.actor] = NaN
  assert.equal([Math.fround(stage.run().shown()), stage.warnings.length], [THINNED, 1])
  assert.match(stage.warnings[0], `actor ${stage.actor} has a fadeOpacity`)
})

test('foliage opens a hole and is cut, but is no wall, ground or ceiling, and blocks no line of sight', () => {
  const leaves = [
    { ...FRONT_WALL, rotation: [0, 0.26, 0, 0.966] },
    { position: [0, 3, 0], scale: [6, 0.1, 6] },
    { position: [0, 0.05, 0], scale: [6, 0.1, 6] },
  ]
  const stage = createStage({ occluders: [FLOOR, ...leaves.map((box) => ({ ...box, mode: 'foliage' }))] }).run()
  const { normal, ground, ceiling } = stage.gate()
  assert.equal([stage.hole().open, stage.opacity([0, 2.5, 1.75]), ceiling], [1, 0, null])
  assert.ok(Math.abs(normal[0]) < 1e-6 && Math.abs(ground) < 1e-6)
  assert.ok(lineOfSight(stage.world, [0, 1, 0], [0, 1, 5]))
  assert.equal(stage.warnings, [])
})

test('a hole takes the crown over a target on both sides of the wall plane, and leaves a bush at its back', () => {
  const crown = { position: [0, 3.5, 0], scale: [14, 0.1, 14], mode: 'foliage' }
  const bush = { position: [0, 0.5, -2], scale: [2, 1, 1], mode: 'foliage' }
  const stage = createStage({
    camera: { eye: [0, 18, 5] },
    occluders: [FLOOR, crown, bush],
    targets: [{ radius: 5, radiusUnit: 'world' }],
  }).run()
  for (const point of [
    [0, 3.5, 2.5],
    [2.5, 3.5, 0],
    [2, 3.5, -1.2],
  ])
    assert.is(stage.pickThrough(point).eid, stage.occluders[0])
  assert.is(stage.pickThrough([0, 1, -2]).eid, stage.occluders[2])
})

test.run()
