import { removeComponent, removeEntity } from 'bitecs'
import { SphereGeometry } from 'three'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import {
  createOccluderMesh,
  describeSight,
  OcclusionTraceSystem,
  ScreenProjectSystem,
  setOccluder,
} from 'bitecs-occlusion-mask'
import { assertAtLeast, assertClose } from '../support/assert'
import { castSlowly, trianglesOf } from '../support/brute-force'
import { boxesAsMesh, createStage, FLOOR, FRONT_WALL, IN_SIGHT, tile } from '../support/stage'

const LEVEL_CAMERA = { eye: [0, 0.9, 20], at: [0, 0.9, 0], orthoWidth: 12 }
/** A wall that reaches from the left to `x`. */
const wallUpTo = (x) => ({ position: [x - 5, 2, 2], scale: [10, 4, 0.5] })

test('tracing alone gives the hidden share and opens nothing', () => {
  const stage = createStage()
  assert.is(OcclusionTraceSystem(ScreenProjectSystem(stage.world)), stage.world)
  const { hidden, occluded, open } = stage.hole()
  assert.equal([hidden, occluded, open], [1, true, 0])
})

test('the hidden share follows an edge across the body and up it', () => {
  for (const share of [0.1, 0.3, 0.5, 0.7, 0.9]) {
    const low = { position: [0, 0, 2], scale: [8, 3.6 * share, 0.5] }
    for (const wall of [wallUpTo(0.8 * share - 0.4), low]) {
      assertClose(
        createStage({ camera: LEVEL_CAMERA, occluders: [wall] })
          .step()
          .hole().hidden,
        share,
        0.101,
      )
    }
  }
})

test('a hole opens at the threshold and closes below half of it', () => {
  for (const threshold of [0.2, 0.4, 0.8, 1]) {
    const stage = createStage({ camera: LEVEL_CAMERA, occluders: [wallUpTo(-1)], targets: [{ threshold }] })
    const at = (x) => (setOccluder(stage.world, stage.occluders[0], wallUpTo(x)), stage.step().hole())
    const edges = Array.from({ length: 101 }, (_, i) => i / 100 - 0.5)
    for (const { hidden, occluded } of edges.map(at)) assert.is(occluded, hidden >= threshold)
    for (const { hidden, occluded } of edges.reverse().map(at)) assert.is(occluded, hidden >= threshold / 2)
  }
})

test('a threshold of 0 opens for any hit and not for none', () => {
  const stage = createStage({ targets: [{ threshold: 0 }, { threshold: 0, position: IN_SIGHT }] }).run()
  assert.equal([stage.hole(0).open, stage.hole(1).open], [1, 0])
})

test('a target that trembles at an edge does not flicker', () => {
  const settled = new Set()
  let trembled = 0
  for (let x = -0.4; x <= 0.4; x += 0.02) {
    const stage = createStage({ camera: LEVEL_CAMERA, occluders: [wallUpTo(x)] })
    const holes = Array.from({ length: 20 }, (_, i) =>
      stage
        .moveTo([i % 2 ? 0.05 : -0.05, 0, 0])
        .step()
        .hole(),
    )
    assert.is(new Set(holes.map(({ occluded }) => occluded)).size, 1, `edge at ${x}`)
    settled.add(holes[0].occluded)
    if (holes[0].hidden >= 0.4 && holes[1].hidden < 0.4) trembled++
  }
  assert.is(settled.size, 2)
  assert.ok(trembled > 0, 'the hidden share never crossed the threshold')
})

test('a kerb at the ankles and a wall that is brushed open nothing', () => {
  const kerb = { position: [0, 0.15, 0.55], scale: [8, 0.3, 0.3] }
  const brushed = { position: [0.85, 1.5, 0], scale: [1, 3, 8] }
  for (const eye of [
    [0, 11, 10],
    [0, 4, 12],
  ]) {
    const openWith = (wall) =>
      createStage({ camera: { eye }, occluders: [FLOOR, wall, brushed] })
        .run()
        .hole().open
    assert.equal([openWith(kerb), openWith({ ...kerb, scale: [8, 4, 0.3] })], [0, 1])
  }
})

test('sight rays end at the near plane', () => {
  const sheet = { position: [0, 0.9, 18], scale: [4, 4, 0] }
  for (const orthoWidth of [0, 12]) {
    const hidden = (near) =>
      createStage({ camera: { ...LEVEL_CAMERA, orthoWidth, near }, occluders: [sheet] })
        .step()
        .hole().hidden
    assert.equal([hidden(1.9), hidden(2.1)], [1, 0])
  }
})

test('a trigger decides the opening and leaves hidden true to the scene', () => {
  const stage = createStage({ targets: [{ trigger: 'never' }, { trigger: 'always', position: IN_SIGHT }] }).run()
  assert.equal(
    [0, 1].map((i) => [stage.hole(i).hidden, stage.hole(i).open]),
    [
      [1, 0],
      [0, 1],
    ],
  )
})

test('direct writes move a dynamic occluder, and only setOccluder moves another', () => {
  for (const dynamic of [true, false]) {
    const stage = createStage({ occluders: [{ ...FRONT_WALL, dynamic }] }).run()
    stage.Occluder.x[stage.occluders[0]] = 20
    assert.is(stage.step().hole().hidden, dynamic ? 0 : 1)
    setOccluder(stage.world, stage.occluders[0], {})
    assert.is(stage.step().hole().hidden, 0)
  }
})

test('an occluder stops hiding when its component or its entity is removed', () => {
  const stage = createStage({ occluders: [FRONT_WALL, FRONT_WALL] }).step()
  removeComponent(stage.world, stage.occluders[0], stage.Occluder)
  assert.is(stage.step().hole().hidden, 1)
  removeEntity(stage.world, stage.occluders[1])
  assert.is(stage.step().hole().hidden, 0)
})

test('the ground is the occluder underfoot, or the feet when none is near', () => {
  const groundAt = (y) =>
    createStage({ targets: [{ position: [0, y, 0], trigger: 'always' }] })
      .run()
      .gate().ground
  assertClose([-0.05, 0, 1.7, 1.9].map(groundAt), [0, 0, 0, 1.9])
})

test('keepHeight follows bodyHeight until it is set', () => {
  const stage = createStage({ targets: [{ bodyHeight: 1 }, { bodyHeight: 1, keepHeight: 0 }] }).run()
  assertClose([stage.gate(0).keepBelow, stage.gate(1).keepBelow], [0.14, 0])
  assert.equal([stage.opacity([0, 0, 0.5]), stage.opacity([0, 0.05, 0.5])], [1, 0])
})

test('the wall plane turns toward the face that is hit by at most 45 degrees, however the wall is tiled', () => {
  const wall = { position: [0, 3, 0.95], scale: [40, 6, 0.5] }
  for (const occluders of [[wall], tile(wall, [40, 3, 1])]) {
    for (const [yaw, heading] of [
      [0, 0],
      [30, 0],
      [-45, 0],
      [65, 20],
    ]) {
      const eye = [Math.sin((yaw * Math.PI) / 180) * 12, 8, Math.cos((yaw * Math.PI) / 180) * 12]
      const { normal } = createStage({ camera: { eye }, occluders }).run().gate()
      assertClose((Math.atan2(normal[0], normal[2]) * 180) / Math.PI, heading, 1e-3, `heading at a yaw of ${yaw}`)
    }
  }
})

test("the ceiling lies just under the first cuttable surface, and a roof's edge counts", () => {
  const roof = (y, more) => ({ position: [0, y + 0.1, 0], scale: [8, 0.2, 8], ...more })
  const ceilingUnder = (...roofs) =>
    createStage({ occluders: [FLOOR, FRONT_WALL, ...roofs] })
      .run()
      .gate().ceiling
  assert.is(ceilingUnder(), null)
  assertClose(ceilingUnder(roof(6), roof(3)), 2.982)
  assertClose(ceilingUnder(roof(6), roof(3, { mode: 'solid' })), 5.982)
  assertClose(ceilingUnder(roof(3, { position: [4.1, 3.1, 0] })), 2.982)
})

test('a wall that the body dips into is no ceiling', () => {
  assert.is(
    createStage({ occluders: [FLOOR, { position: [0, 1.5, 0.6], scale: [8, 3, 1] }] })
      .run()
      .gate().ceiling,
    null,
  )
})

test("a character's own shape neither hides it nor is its ground", () => {
  const shape = { position: [0, 1.9, 0], scale: [0.8, 1.8, 0.8] }
  for (const mesh of [null, createOccluderMesh(boxesAsMesh())]) {
    const stage = createStage({ occluders: [FLOOR], targets: [{ position: [0, 1, 0], trigger: 'always' }] })
    setOccluder(stage.world, stage.targets[0], { ...shape, mesh })
    assert.equal([stage.run().hole().hidden, stage.gate().ceiling], [0, null])
    assertClose(stage.gate().ground, 0)
  }
  const inABox = createStage({ occluders: [FLOOR, FRONT_WALL, { ...shape, mode: 'solid' }] }).moveTo([0, 1, 0])
  assertClose(inABox.run().gate().ground, 0)
})

test('rays that part at a dense mesh find what brute force finds', () => {
  const { attributes, index } = new SphereGeometry(1, 96, 64)
  const wall = { mesh: { positions: [...attributes.position.array], indices: [...index.array] }, position: [0, 3, 2] }
  const [stage, triangles] = [createStage({ occluders: [wall] }), trianglesOf(wall)]
  const shares = [0, 0.95, 1.2, 3].map((x) => {
    const { hidden } = stage.moveTo([x, 0, 0]).run(0.6).hole()
    const { rays } = describeSight(stage.world, stage.camera, stage.targets[0])
    assert.is(hidden, rays.filter(({ from, to }) => castSlowly(triangles, from, to) < Infinity).length / 10)
    return hidden
  })
  assertAtLeast(new Set(shares).size, 3, 'different shares')
})

test.run()
