// MODEL_RUNS=1000 makes it long, and MODEL_SEED tries other sequences.
import { addComponent, addEntity, query, removeComponent, removeEntity, set } from 'bitecs'
import fc from 'fast-check'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { createOccluderMesh, setCamera, setOccluder, setTarget, updateOcclusion } from 'bitecs-occlusion-mask'
import { assertAtLeast } from '../support/assert'
import { trianglesOf } from '../support/brute-force'
import { createModel, forget, stepAndCompare } from '../support/model'
import { createDice } from '../support/random'
import { cameraFields, createStage } from '../support/stage'

const SOURCE = createDice(1).soup(12)
const MESH = createOccluderMesh(SOURCE)

/** For each kind: its component, its setter, the most that a world gets, and random fields with what the model keeps. */
const KINDS = {
  occluders: {
    name: 'Occluder',
    setter: setOccluder,
    most: 60,
    roll(dice) {
      const [shape, hasMesh] = [dice.transform(4), dice.next() < 0.25]
      const traits = {
        mode: dice.choose(['hole', 'hole', 'fade', 'solid']),
        layers: dice.choose([1, 2, 3]),
        dynamic: dice.next() < 0.5,
      }
      return [
        { ...shape, ...traits, mesh: hasMesh ? MESH : null },
        { triangles: trianglesOf({ ...shape, mesh: hasMesh ? SOURCE : undefined }) },
      ]
    },
  },
  targets: {
    name: 'OcclusionTarget',
    setter: setTarget,
    most: 4,
    roll: (dice, before) => [
      {
        position: dice.vector(-3, 3).map((value) => value * dice.choose([1, 1, 1, 1, 9])),
        ...{
          radius: dice.between(0.02, 0.3),
          threshold: dice.choose([0.15, 0.45, 0.85]),
          layers: dice.choose([1, 2, 255]),
        },
        ...{
          trigger: dice.choose(['hidden', 'hidden', 'hidden', 'always', 'never']),
          fadeDuration: dice.between(0.05, 0.5),
        },
        closeDelay: before?.closeDelay ?? dice.between(0, 0.3),
      },
    ],
  },
  cameras: {
    name: 'Camera',
    setter: setCamera,
    most: 3,
    roll: (dice) => [
      cameraFields({
        eye: [dice.between(-12, 12), dice.between(2, 14), dice.between(3, 12)],
        orthoWidth: dice.choose([0, 20]),
      }),
    ],
  },
}

function write(stage, kind, eid, dice) {
  const { name, setter, most, roll } = KINDS[kind]
  const known = stage.model[kind]
  if (!known.has(eid) && known.size >= most) return
  const [fields, more] = roll(dice, known.get(eid))
  if (dice.next() < 0.5) setter(stage.world, eid, fields)
  else addComponent(stage.world, eid, set(stage[name], fields))
  known.set(eid, { ...fields, ...more })
}

const anyKind = (dice) => dice.choose(['occluders', 'occluders', 'targets', 'cameras'])
const anyOf = (stage, kind, dice) => dice.choose([...stage.model[kind].keys()])

const ACTIONS = {
  add: (stage, dice) => write(stage, anyKind(dice), addEntity(stage.world), dice),
  addMany: (stage, dice) => Array.from({ length: 35 }, () => write(stage, 'occluders', addEntity(stage.world), dice)),
  /** Changes an entity, or gives it a second component. */
  write: (stage, dice, eid = anyOf(stage, anyKind(dice), dice)) => eid && write(stage, anyKind(dice), eid, dice),
  writeDirectly(stage, dice, eid = anyOf(stage, 'occluders', dice)) {
    const occluder = stage.model.occluders.get(eid)
    if (!occluder?.dynamic) return
    const shift = dice.between(-2, 2)
    stage.Occluder.x[eid] += shift
    occluder.triangles = occluder.triangles.map((corners) => corners.map(([x, y, z]) => [x + shift, y, z]))
  },
  removeEntity(stage, dice, eid = anyOf(stage, anyKind(dice), dice)) {
    if (!eid) return
    removeEntity(stage.world, eid)
    for (const kind in KINDS) forget(stage.model, kind, eid)
  },
  removeComponent(stage, dice, kind = anyKind(dice), eid = anyOf(stage, kind, dice)) {
    if (!eid) return
    removeComponent(stage.world, eid, stage[KINDS[kind].name])
    forget(stage.model, kind, eid)
  },
  query(stage, dice, kind = anyKind(dice)) {
    assert.equal([...query(stage.world, [stage[KINDS[kind].name]])].sort(), [...stage.model[kind].keys()].sort())
  },
  update(stage, dice, dt = dice.choose([0, 1 / 60, 1 / 60, 0.11, 1])) {
    stepAndCompare(stage.model, updateOcclusion(stage.world, dt), dt)
    holesSeen += [...stage.model.holes.values()].filter(({ walledIn }) => walledIn).length
  },
}
let holesSeen = 0

test('long random sequences in two worlds agree with a brute-force model', () => {
  const names = [...Object.keys(ACTIONS), 'add', 'add', 'add', 'write', 'write', 'update', 'update']
  const step = fc.record({
    world: fc.nat(1),
    action: fc.constantFrom(...names),
    seed: fc.noShrink(fc.noBias(fc.nat())),
  })
  const property = fc.property(fc.array(step, { minLength: 1, maxLength: 250, size: 'max' }), (steps) => {
    const stages = [0, 1].map(() =>
      Object.assign(createStage({ occluders: [], targets: [] }), { model: createModel() }),
    )
    for (const stage of stages) stage.model.cameras.set(stage.camera, cameraFields())
    for (const { world, action, seed } of steps) ACTIONS[action](stages[world], createDice(seed))
    assert.equal(
      stages.flatMap(({ warnings }) => warnings),
      [],
    )
  })
  fc.assert(property, { seed: Number(process.env.MODEL_SEED ?? 1), numRuns: Number(process.env.MODEL_RUNS ?? 25) })
  assertAtLeast(holesSeen, 200, 'hidden targets met')
})

test.run()
