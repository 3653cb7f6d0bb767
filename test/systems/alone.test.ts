// Each system by itself: its input columns are filled by hand, and its output columns read. The tables are private, so
// this file takes everything from the source.
import { addEntity, createWorld } from 'bitecs'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import * as api from '../../src'
import { FADED, HOLE_LAYOUT, PROJECTED, TRACED } from '../../src/components/hole-table'
import { stateOf, viewOf } from '../../src/world/state'
import { assertClose } from '../support/assert'
import { cameraFields, FLOOR, FRONT_WALL } from '../support/stage'

/** Two targets that no system has met, and a level camera that is 10 units wide. */
function setUp(occluders = [], lens = { eye: [0, 0.9, 20], at: [0, 0.9, 0], orthoWidth: 10 }) {
  const world = api.withOcclusion(createWorld())
  const [camera, ...entities] = [0, 1, 2].map(() => addEntity(world))
  api.setCamera(world, camera, cameraFields(lens))
  for (const eid of entities) api.setTarget(world, eid)
  for (const fields of occluders) api.setOccluder(world, addEntity(world), fields)
  const state = stateOf('setUp', world)
  return { world, camera, entities, targets: state.targets, holes: viewOf('setUp', state, camera).holes }
}

function fill(table, columns) {
  for (const [name, value] of Object.entries(columns)) table[name].set(Array.isArray(value) ? value : [value, value])
}

function assertColumns(table, columns) {
  for (const [name, values] of Object.entries(columns)) assertClose(table[name].subarray(0, 2), values, 1e-5, name)
}

const BODY = { bodyHeight: 1.8, bodyRadius: 0.4, keepHeight: 0.25, threshold: 0.4, layers: 255 }

test('projecting turns the component into checked targets and places on the screen', () => {
  const { world, entities, targets, holes } = setUp()
  const { OcclusionTarget } = world.occlusion
  OcclusionTarget.x[entities[0]] = 2.5
  OcclusionTarget.x[entities[1]] = 6
  for (const eid of entities) OcclusionTarget.radius[eid] = 0.2
  api.ScreenProjectSystem(world)
  assertColumns(targets, { x: [2.5, 6], usable: [1, 1], keepHeight: [0.252, 0.252] })
  assertColumns(holes, { x: [0.75, 1.1], y: [0.5, 0.5], onScreen: [1, 0], inView: [1, 1], fullRadius: [0.2, 0.2] })
})

test('tracing measures the rows that are in view, and sets the goals of the gate', () => {
  const roof = { position: [0, 3.1, 0], scale: [4, 0.2, 3] }
  const { world, targets, holes } = setUp([FLOOR, FRONT_WALL, roof])
  fill(targets, { ...BODY, y: 0.3, level: 0.3 })
  fill(holes, { inView: [1, 0], fullRadius: 0.2, hidden: 0.5, wanted: [0, 1] })
  api.OcclusionTraceSystem(world)
  assertColumns(holes, {
    hidden: [1, 0],
    occluded: [1, 0],
    wanted: [1, 0],
    groundGoal: [0, 0],
    ceilingGoal: [2.982, 0],
  })
})

test('tracing keeps a half-hidden row as it was, open or shut', () => {
  const { world, targets, holes } = setUp([{ position: [0, 0, 2], scale: [8, 1.1, 0.5] }])
  fill(targets, BODY)
  fill(holes, { inView: 1, occluded: [1, 0], walledIn: [1, 0] })
  api.OcclusionTraceSystem(world)
  assertColumns(holes, { hidden: [0.3, 0.3], occluded: [1, 0], wanted: [1, 0] })
})

test('fading opens what is wanted, closes the rest after its delay, and packs both', () => {
  const { world, camera, targets, holes } = setUp()
  fill(targets, { ...BODY, fadeDuration: 0.5, closeDelay: 0.1 })
  fill(holes, { inView: 1, fullRadius: 0.2, wanted: [1, 0], open: [0, 1], delayLeft: [0, 0.1], ceilingGoal: Infinity })
  api.RadiusFadeSystem(world, 0.2)
  assertColumns(holes, { open: [0.4, 0.8], radius: [0.08, 0.16], delayLeft: [0.1, 0] })
  const { count, stride, data } = api.getHoles(world, camera)
  assertClose([count, data[api.HoleField.radius], data[stride + api.HoleField.radius]], [2, 0.08, 0.16])
})

test('fading moves a gate that is in use toward its goals, and puts a new one there at once', () => {
  const { world, targets, holes } = setUp()
  fill(targets, { ...BODY, fadeDuration: 0.5, level: 1 })
  fill(holes, { inView: 1, wanted: 1, open: 1, hasGate: [1, 0], mostTurn: 0.125 })
  fill(holes, { headingGoal: 0.1, groundGoal: 1, ceilingGoal: 4 })
  api.RadiusFadeSystem(world, 0.1)
  assertColumns(holes, { heading: [0.02, 0.1], ground: [0.2, 1], ceiling: [4, 4], ceilingStrength: [0.2, 1] })
})

test('each column of the hole table is written by one system', () => {
  const { world, entities, holes } = setUp([FLOOR, FRONT_WALL, { position: [-3, 3.1, 0], scale: [4, 0.2, 3] }], {})
  const systems = [
    [api.ScreenProjectSystem, PROJECTED],
    [api.OcclusionTraceSystem, TRACED],
    [api.RadiusFadeSystem, FADED],
  ]
  const written = new Set()
  for (let frame = 0; frame < 200; frame++) {
    api.setTarget(world, entities[0], { position: [frame / 8 - 6, 0, 0], trigger: frame === 50 ? 'never' : 'hidden' })
    for (const [system, own] of systems) {
      const before = structuredClone(holes)
      system(world, 1 / 60)
      for (const name in HOLE_LAYOUT) {
        if (holes[name].every((value, row) => value === before[name][row])) continue
        assert.ok(name in own, `${system.name} wrote ${name}`)
        written.add(name)
      }
    }
  }
  for (const name of ['x', 'inView', 'hidden', 'ceilingGoal', 'open', 'delayLeft']) assert.ok(written.has(name), name)
})

test.run()
