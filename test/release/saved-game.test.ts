import { addEntity, createWorld, query } from 'bitecs'
import { createSnapshotDeserializer, createSnapshotSerializer } from 'bitecs/serialization'
import { mat4 } from 'gl-matrix'
import { readFileSync } from 'node:fs'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import * as library from 'bitecs-occlusion-mask'
import { assertClose } from '../support/assert'
import { componentsOf, fileOf, formatOf, load, play, valuesOf } from './play'

function assertSameRows(rows, wanted, what) {
  assert.is(rows.length, wanted.length, `${what}: ${rows.length} rows, expected ${wanted.length}`)
  wanted.forEach((row, i) => {
    for (const name in row) assertClose(+rows[i][name], +row[name], 1e-4, `${what} ${i}: ${name}`)
  })
}

for (const commit of ['bf10083', '515591a', '732647d']) {
  const script = await import(`./${commit}/game.ts`)
  const savedGame = fileOf(commit, 'saved-game.bin')
  const released = JSON.parse(readFileSync(fileOf(commit, 'recording.json'), 'utf8'))

  function loadSavedGame() {
    const { world, warnings, entities } = load(library, savedGame, script)
    const count = released.occluders.length
    return { world, warnings, occluders: entities.slice(0, count), targets: entities.slice(count) }
  }

  test(`the game saved by ${commit} has an occluder and a target with every field off its default`, () => {
    const { Occluder, OcclusionTarget } = released.defaults
    for (const name in Occluder) assert.is.not(released.occluders[0][name], Occluder[name], name)
    for (const name in OcclusionTarget) assert.is.not(released.targets[0][name], OcclusionTarget[name], name)
  })

  test(`the stored fields have the names, the order and the array types of ${commit}`, () => {
    assert.equal(formatOf(library.withOcclusion(createWorld()), script), released.format)
  })

  test(`each choice and each field of a packed hole has the number that it had in ${commit}`, () => {
    for (const [group, numbers] of Object.entries(released.constants))
      for (const name in numbers) assert.is(library[group][name], numbers[name], `${group}.${name}`)
  })

  test(`a new occluder and a new target have the defaults of ${commit}`, () => {
    const world = library.withOcclusion(createWorld())
    const eid = addEntity(world)
    library.setOccluder(world, eid)
    library.setTarget(world, eid)
    for (const name in released.defaults) assert.equal(valuesOf(world.occlusion[name], eid), released.defaults[name])
  })

  test(`a game saved by ${commit} loads whole`, () => {
    const { world, occluders, targets } = loadSavedGame()
    const { Occluder, OcclusionTarget, Actor } = world.occlusion
    const actors = Object.keys(script.ACTORS ?? {}).map((target) => targets[target])
    assert.equal([...query(world, [Actor])], actors)
    assert.equal(
      actors.map((eid) => valuesOf(Actor, eid)),
      released.actors ?? [],
    )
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

  test(`a game saved by ${commit} is saved again byte for byte`, () => {
    const { world } = loadSavedGame()
    const saved = createSnapshotSerializer(world, componentsOf(world, script), new ArrayBuffer(1e4))()
    assert.equal([...new Uint8Array(saved)], [...readFileSync(savedGame)])
  })

  test(`a game saved by ${commit} gives the same holes and fades`, () => {
    const game = loadSavedGame()
    const frames = play(library, game.world, game, Object.keys(released.constants.HoleField), script)
    released.frames.forEach(({ readings, packed, fades, opacities = [], actors = [] }, i) => {
      assertSameRows(frames[i].readings, readings, `reading ${i}, readHole of target`)
      assertSameRows(frames[i].packed, packed, `reading ${i}, packed hole`)
      assertClose(frames[i].fades, fades, 1e-4, `reading ${i}, readFade`)
      assertClose(frames[i].opacities, opacities, 0.01, `reading ${i}, opacityAt`)
      assertClose(frames[i].actors, actors, 1e-4, `reading ${i}, actorOpacity`)
    })
    assert.equal(game.warnings, [])
  })
}

// Each saved three boxes in a world with `transform`: one placed at the origin, one placed at x = 10, and one with no
// placement. 515591a marked the first two with a shear of −0, and 732647d with one of 2⁻¹⁰⁰.
for (const commit of ['515591a', '732647d'])
  test(`an occluder that ${commit} placed at the origin stays there, in a world with \`transform\``, () => {
    const transform = (out) => mat4.fromTranslation(out, [5, 0, 0])
    const { world, warnings } = load(library, fileOf(commit, 'placed-at-origin.bin'), {}, { transform })
    library.updateOcclusion(world, 0.05)
    const wallsAt = [0, 5, 10, 15].filter((x) => !library.lineOfSight(world, [x, 0, -3], [x, 0, 3]))
    assert.equal([wallsAt, warnings], [[0, 5, 10], []])
  })

// It saved `Object.values(world.occlusion)` with a wall at x = 3, a hero at x = 4, an actor at x = 5 and a camera that is
// 640 wide. That list had no `Actor` in it.
test("732647d's snapshot of all of `world.occlusion` opens with Occluder, OcclusionTarget and Camera", () => {
  const world = library.withOcclusion(createWorld())
  const { Occluder, OcclusionTarget, Camera } = world.occlusion
  const bytes = Uint8Array.from(readFileSync(fileOf('732647d', 'all-components.bin'))).buffer
  createSnapshotDeserializer(world, [Occluder, OcclusionTarget, Camera])(bytes)
  const read = (component, name) => Array.from(query(world, [component]), (eid) => component[name][eid])
  assert.equal([read(Occluder, 'x'), read(OcclusionTarget, 'x'), read(Camera, 'width')], [[3], [4, 5], [640]])
})

test('a snapshot of all of `world.occlusion` keeps the actors', () => {
  const [from, to] = [library.withOcclusion(createWorld()), library.withOcclusion(createWorld())]
  const actor = addEntity(from)
  library.setActor(from, actor, { fadeOpacity: 0.5 })
  const saved = createSnapshotSerializer(from, Object.values(from.occlusion), new ArrayBuffer(1e4))()
  const restored = createSnapshotDeserializer(to, Object.values(to.occlusion))(saved).get(actor)
  const { Actor } = to.occlusion
  assert.equal([[...query(to, [Actor])], Actor.fadeOpacity[restored]], [[restored], 0.5])
})

test.run()
