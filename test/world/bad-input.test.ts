import {
  addComponent,
  addEntity,
  createEntityIndex,
  createWorld,
  getAllEntities,
  hasComponent,
  removeEntity,
  set,
} from 'bitecs'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { createMaskSource } from 'bitecs-occlusion-mask/glsl'
import * as api from 'bitecs-occlusion-mask'
import { createStage, FLOOR, FRONT_WALL } from '../support/stage'

const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]
const BAD_FIELDS = {
  setTarget: {
    position: [[0, NaN, 0], [0, 0], '000', null],
    bodyHeight: [0, -1, Infinity],
    radius: [-0.1, '1', 1e39],
    radiusUnit: ['pixels', 2],
    softness: [1.1],
    threshold: [NaN],
    keepHeight: [-1],
    layers: [256, 1.5],
    trigger: ['toString'],
    raduis: [1],
  },
  setOccluder: {
    rotation: [
      [0, 0, 0, 0],
      [0, 0, 1],
    ],
    scale: [[0, 0, 1], 2],
    matrix: [IDENTITY.with(11, -1), IDENTITY.with(0, 0).with(5, 0), IDENTITY.slice(1)],
    mesh: [{ positions: [] }],
    dynamic: [1],
    mode: ['ghost'],
    group: [0.5, 2 ** 31],
    color: [[255, 0, 0]],
    constructor: [1],
  },
  setCamera: {
    view: [IDENTITY.with(3, NaN), []],
    width: [-1],
    x: [Infinity],
    sphereMask: [5, {}, { radius: 1, range: [2, 1] }, { radius: 1, hardness: 1 }],
  },
}
const GOOD_FIELDS = { setTarget: { minOpacity: 0.5 }, setOccluder: { fadeOpacity: 0.5 }, setCamera: { y: 5 } }

for (const [setter, fields] of Object.entries(BAD_FIELDS)) {
  test(`${setter} names itself and the field, and changes nothing`, () => {
    const { world, camera, occluders, targets } = createStage()
    const bare = addEntity(world)
    const before = structuredClone(world.occlusion)
    for (const [field, values] of Object.entries(fields)) {
      for (const value of values) {
        for (const eid of [bare, { setTarget: targets[0], setOccluder: occluders[0], setCamera: camera }[setter]]) {
          assert.throws(
            () => api[setter](world, eid, { ...GOOD_FIELDS[setter], [field]: value }),
            new RegExp(`^${setter}: '?${field}`),
            `${field}: ${value}`,
          )
        }
      }
    }
    assert.equal(structuredClone(world.occlusion), before)
    assert.not(Object.values(world.occlusion).some((component) => hasComponent(world, bare, component)))
  })
}

test('a message gives the value and what is allowed', () => {
  const { world, targets } = createStage()
  const message = 'setTarget: softness must be a number from 0 to 1, but is 1.5.'
  assert.throws(
    () => api.setTarget(world, targets[0], { softness: 1.5 }),
    (error) => error.message === message,
  )
})

test('every function that takes a world refuses one without the module', () => {
  const takeAWorld = Object.entries(api).filter(
    ([name, value]) =>
      typeof value === 'function' && !['createOccluderMesh', 'withOcclusion', 'withLeanOcclusion'].includes(name),
  )
  assert.ok(takeAWorld.length > 15)
  for (const [name, call] of [...takeAWorld, ['createMaskSource', createMaskSource]]) {
    for (const world of [createWorld(), undefined])
      assert.throws(() => call(world, 1, 1), new RegExp(`^${name}: world must be.*withOcclusion`))
  }
})

test('the other functions refuse wrong arguments, and add no entity', () => {
  const { world, camera, occluders, targets } = createStage()
  const gone = addEntity(world)
  removeEntity(world, gone)
  const grid = { columns: 2, rows: 1, blocked: [1, 1] }
  const calls = [
    ['withOcclusion: world', {}],
    ['withOcclusion: up', createWorld(), { up: [0, 0, 0] }],
    ['withOcclusion: capacity', createWorld(), { capacity: -1 }],
    ['withOcclusion: position', createWorld(), { position: { x: [] } }],
    ["withOcclusion: 'delta'", createWorld(), { delta: 1 }],
    ['setTarget: eid', world, gone, {}],
    ['setCamera: eid', world, 1.5, {}],
    ['setTarget: fields', world, targets[0], null],
    ['setTarget: radius.*new radiusUnit', world, targets[0], { radiusUnit: 'world' }],
    ['setOccluder: matrix.*position', world, occluders[0], { matrix: IDENTITY, position: [0, 0, 0] }],
    ['createOccluderMesh: positions', {}],
    ['createOccluderMesh: positions.length', { positions: [0, 0, 0] }],
    ['createOccluderMesh: positions\\[2\\].*NaN', { positions: [0, 0, NaN], indices: [] }],
    ['createOccluderMesh: indices\\[2\\].*0 to 0.*1', { positions: [0, 0, 0], indices: [0, 0, 1] }],
    ['addGridOccluders: blocked.length', world, { ...grid, rows: 2 }],
    ['addGridOccluders: rows', world, { ...grid, rows: undefined }],
    ['addGridOccluders: mode', world, { ...grid, mode: 'x' }],
    ['updateOcclusion: dt', world, '16'],
    ['readHole: camera', world, targets[0], targets[0]],
    ['readHole: target', world, camera, camera],
    ['readHole: out', world, camera, targets[0], 3],
    ['getHoles: camera', world, gone],
    ['opacityAt: point', world, camera, [0, 0]],
    ['opacityAt: layers', world, camera, [0, 0, 0], -1],
    ['pick: y', world, camera, 0.5, NaN],
    ["pick: 'layer'", world, camera, 0.5, 0.5, { layer: 1 }],
    ['lineOfSight: to', world, [0, 0, 0], [0, Infinity, 0]],
    ['readFade: occluder', world, camera],
    ['listOccluders: target', world, camera, gone],
    ['describeSight: camera', world, gone, targets[0]],
  ]
  const entities = getAllEntities(world)
  for (const [pattern, ...args] of calls)
    assert.throws(() => api[pattern.split(':')[0]](...args), new RegExp(`^${pattern}`), pattern)
  assert.equal(getAllEntities(world), entities)
})

test('a bad set() throws, and a component that it added stays with its defaults', () => {
  const { world, OcclusionTarget } = createStage()
  const eid = addEntity(world)
  assert.throws(
    () => addComponent(world, eid, set(OcclusionTarget, { layers: 3, radius: -1 })),
    /set\(OcclusionTarget\): radius/,
  )
  assert.equal([hasComponent(world, eid, OcclusionTarget), OcclusionTarget.layers[eid]], [true, 255])
})

for (const [plural, limit, setter, name] of [
  ['cameras', 16, 'setCamera', 'Camera'],
  ['targets', 4096, 'setTarget', 'OcclusionTarget'],
  ['occluders', 1_000_000, 'setOccluder', 'Occluder'],
]) {
  test(`${limit} ${plural} fit, and one more is refused until one leaves`, () => {
    const world = api.withOcclusion(createWorld(), { capacity: limit + 1 })
    for (let i = 0; i < limit; i++) api[setter](world, addEntity(world))
    const extra = addEntity(world)
    const pattern = new RegExp(`the number of ${plural} must be at most ${limit}, but is ${limit + 1}`)
    assert.throws(() => api[setter](world, extra), pattern)
    assert.throws(() => addComponent(world, extra, world.occlusion[name]), pattern)
    assert.not(hasComponent(world, extra, world.occlusion[name]))
    api[setter](world, 1)
    removeEntity(world, 1)
    api[setter](world, extra)
    assert.ok(hasComponent(world, extra, world.occlusion[name]))
  })
}

test('a mesh may be given 5,000,000 triangles, and not one more', () => {
  const source = (count) => ({
    positions: [0, 0, 0, 1, 0, 0, 0, 1, 0],
    indices: new Uint8Array(count * 3).fill(1, -2).fill(2, -1),
  })
  assert.is(api.createOccluderMesh(source(5_000_000)).triangleCount, 1)
  assert.throws(() => api.createOccluderMesh(source(5_000_001)), /at most 5000000, but is 5000001/)
})

const SPOILERS = {
  'a NaN position': ['target', ({ OcclusionTarget }, eid) => [OcclusionTarget.x, eid, NaN]],
  'a negative radius': ['target', ({ OcclusionTarget }, eid) => [OcclusionTarget.radius, eid, -1]],
  'a NaN fadeDuration': ['target', ({ OcclusionTarget }, eid) => [OcclusionTarget.fadeDuration, eid, NaN]],
  'a singular view': ['camera', ({ Camera }, eid) => [Camera.view[eid], 0, 0]],
  'an infinite projection': ['camera', ({ Camera }, eid) => [Camera.projection[eid], 0, Infinity]],
  'an empty viewport': ['camera', ({ Camera }, eid) => [Camera.height, eid, 0]],
  'a NaN sphere': ['camera', ({ Camera }, eid) => [Camera.sphereMask[eid], 0, NaN]],
  'a NaN scale': ['occluder', ({ Occluder }, eid) => [Occluder.sx, eid, NaN]],
  'a rotation of zeros': ['occluder', ({ Occluder }, eid) => [Occluder.qw, eid, 0]],
}

for (const [what, [kind, locate]] of Object.entries(SPOILERS)) {
  test(`with ${what} that ${kind} sits out, one warning names it, and it recovers`, () => {
    const otherWall = { position: [-7, 2, 1.75], scale: [5, 4, 0.5] }
    const stage = createStage({
      occluders: [FLOOR, { ...FRONT_WALL, dynamic: true }, otherWall],
      targets: [{}, { position: [-7, 0, 0] }],
    })
    const otherCamera = stage.addCamera({})
    const healthy = stage.run().hole()
    const bystander = () => api.readHole(stage.world, otherCamera, stage.targets[1])
    const before = bystander()

    const eid = { target: stage.targets[0], camera: stage.camera, occluder: stage.occluders[1] }[kind]
    const [array, index, bad] = locate(stage, eid)
    const good = array[index]
    array[index] = bad
    stage.run()
    assert.equal([stage.hole().radius, stage.opacity([0, 2.9, 2]), bystander(), before.open], [0, 1, before, 1])
    assert.ok([...Object.values(stage.hole()), ...stage.holes().data].every((value) => Number.isFinite(+value)))
    assert.is(stage.warnings.length, 1)
    assert.match(stage.warnings[0], `${kind} ${eid} `)

    array[index] = good
    assert.equal([stage.run().hole(), stage.warnings.length], [healthy, 1])
  })
}

test("a target that the game's positions do not cover sits out", () => {
  for (const position of [{ x: [], y: [], z: [] }, () => {}]) {
    const stage = createStage({ options: { position } }).run()
    assert.equal([stage.holes().count, stage.warnings.length], [0, 1])
  }
})

test('a NaN, negative or infinite dt stops the fades and warns once', () => {
  for (const dt of [NaN, -1, Infinity]) {
    const stage = createStage().run(0.1)
    const before = stage.hole()
    assert.equal([stage.step(dt).step(dt).hole(), stage.warnings.length, stage.run().hole().open], [before, 1, 1])
  }
})

test('a dt in milliseconds, frame after frame, gets one warning that says so', () => {
  const stage = createStage()
  for (let frame = 0; frame < 100; frame++) stage.step(frame % 10 ? 1 : 30)
  assert.equal(stage.warnings, [])
  for (let frame = 0; frame < 100; frame++) stage.step(16.7)
  assert.is(stage.warnings.length, 1)
  assert.match(stage.warnings[0], 'milliseconds')
})

test('warnings go to the console unless a handler is given', () => {
  const [warn, heard] = [console.warn, []]
  console.warn = (message) => heard.push(message)
  try {
    createStage().step(NaN)
    createStage({ options: { onWarning: undefined } }).step(NaN)
  } finally {
    console.warn = warn
  }
  assert.is(heard.length, 1)
})

test("a class's getters are checked like plain fields", () => {
  const { world, targets } = createStage()
  class Settings {
    get radius() {
      return NaN
    }
  }
  assert.throws(() => api.setTarget(world, targets[0], new Settings()), /setTarget: radius.*NaN/)
})

test('an entity of another world that shares its ids is refused', () => {
  const index = createEntityIndex()
  const [world, other] = [api.withOcclusion(createWorld(index)), createWorld(index)]
  assert.throws(
    () => api.setOccluder(world, addEntity(other), {}),
    /setOccluder: eid must be an entity that exists in this world/,
  )
})

test('a grid of characters, all of which would be truthy, is refused', () => {
  assert.throws(
    () => api.addGridOccluders(createStage().world, { columns: 2, rows: 1, blocked: ['#', '.'] }),
    /blocked must be/,
  )
})

test('a look is copied, so a later write to its arrays changes nothing', () => {
  const { world, camera } = createStage()
  const look = { glow: [1, 0, 0], ragged: { strength: 0.5, speed: [0, 0] } }
  const [given, changed] = [createMaskSource(world, look), createMaskSource(world)]
  changed.setOptions(look)
  const read = () => [given, changed].map((mask) => (mask.update(camera), structuredClone(mask.uniforms)))
  const before = read()
  look.glow[0] = look.ragged.strength = look.ragged.speed[0] = NaN
  assert.equal(read(), before)
})

test.run()
