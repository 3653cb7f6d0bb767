import { mat4 } from 'gl-matrix'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { readHole, ScreenProjectSystem } from 'bitecs-occlusion-mask'
import { assertClose } from '../support/assert'
import { createStage } from '../support/stage'

const CAMERAS = {
  'a wide perspective camera': {},
  'a tall perspective camera': { width: 600, height: 900 },
  'an orthographic camera': { orthoWidth: 24 },
  'an off-axis camera': { projection: mat4.frustum([], -0.03, 0.11, -0.05, 0.03, 0.1, 100) },
}

for (const [name, camera] of Object.entries(CAMERAS)) {
  test(`the hole centres on the middle of the body for ${name}`, () => {
    const stage = createStage({ camera, targets: [{ position: [2, 0, -1], bodyHeight: 3 }] })
    assert.is(ScreenProjectSystem(stage.world), stage.world)
    const { x, y, onScreen } = stage.hole()
    assertClose([x, y], stage.onScreen([2, 1.5, -1]))
    assert.ok(onScreen)
  })

  test(`a radius in world units spans that many at the target for ${name}`, () => {
    const stage = createStage({ camera, targets: [{ radius: 2, radiusUnit: 'world' }] }).run()
    assertClose(stage.hole().radius, stage.onScreen([2, 0.9, 0])[0] - stage.hole().x)
  })
}

test('a radius in viewport heights is reported in widths', () => {
  assertClose(
    createStage({ targets: [{ radius: 0.16, radiusUnit: 'viewportHeight' }] })
      .run()
      .hole().radius,
    0.09,
  )
})

test('a target behind the camera or past the far plane makes no hole', () => {
  for (const camera of [{}, { orthoWidth: 24 }]) {
    const targets = [
      [0, 15, 15],
      [0, -40, -40],
    ].map((position) => ({ position, trigger: 'always' }))
    const stage = createStage({ camera: { ...camera, far: 30 }, targets }).run()
    assert.equal([stage.hole(0).onScreen, stage.hole(1).onScreen, stage.holes().count], [false, false, 0])
  }
})

test('a target just off the edge keeps the part of its hole that is on screen', () => {
  const stage = createStage({
    camera: { orthoWidth: 24 },
    targets: [{ position: [13, 0, 0], trigger: 'always' }],
  }).run()
  assert.not(stage.hole().onScreen)
  assert.is(stage.opacity([11.8, 2.9, 2]), 0)
  assert.is(stage.moveTo([15, 0, 0]).step().holes().count, 0)
})

test('each camera has its own place and its own hole for a target', () => {
  const stage = createStage({ targets: [{ position: [2, 0, 0] }] })
  const behind = stage.addCamera({ eye: [0, 11, -10] })
  const other = readHole(stage.run().world, behind, stage.targets[0])
  assertClose(other.x, 1 - stage.hole().x)
  assert.equal([stage.hole().open, other.open], [1, 0])
})

test("the game's own positions are read each frame, unless the target was given one", () => {
  const Position = { x: [], y: [], z: [] }
  const read = (out, eid) => out.set([Position.x[eid], Position.y[eid], Position.z[eid]])
  for (const position of [Position, read]) {
    const stage = createStage({ options: { position }, targets: [{}, { position: [-1, 0, 0] }] })
    for (const x of [1, 3]) {
      Object.assign(Position, { x: Array(9).fill(x), y: Array(9).fill(0), z: Array(9).fill(0) })
      stage.step()
      assertClose(
        [stage.hole(0).x, stage.hole(1).x],
        [x, -1].map((at) => stage.onScreen([at, 0.9, 0])[0]),
      )
    }
  }
})

test('direct writes to a target and a camera take effect on the next update', () => {
  const stage = createStage().step()
  stage.OcclusionTarget.x[stage.targets[0]] = 3
  mat4.lookAt(stage.Camera.view[stage.camera], [3, 5, 5], [3, 0.9, 0], [0, 1, 0])
  const { x, y } = stage.step().hole()
  assertClose([x, y], [0.5, 0.5])
})

test('readHole fills the object that it is given', () => {
  const stage = createStage().run()
  const out = {}
  assert.is(readHole(stage.world, stage.camera, stage.targets[0], out), out)
  assert.equal(out, stage.hole())
})

test('behind the camera, x still tells on which side the target is', () => {
  const stage = createStage({ targets: [{ position: [2, 0, 0] }] }).step()
  assert.ok(stage.moveTo([-2, 15, 15]).step().hole().x < 0.5)
})

test.run()
