import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { setCamera } from 'bitecs-occlusion-mask'
import { assertClose } from '../support/assert'
import { createStage } from '../support/stage'

// Level and orthographic, 10 units wide: a radius of 0.1 is one unit.
const camera = { eye: [0, 0.9, 20], at: [0, 0.9, 0], orthoWidth: 10 }
const open = (...targets) =>
  createStage({
    camera,
    occluders: [],
    targets: targets.map((more) => ({ trigger: 'always', radius: 0.1, ...more })),
  }).run()

test('the rim is a linear ramp, and round at any aspect', () => {
  const stage = open({})
  const distances = [0, 0.79, 0.85, 0.9, 1.01]
  assertClose(
    distances.map((d) => stage.opacity([d, 0.9, 1])),
    [0, 0, 0.25, 0.5, 1],
  )
  assertClose(
    distances.map((d) => stage.opacity([0, 0.9 + d, 1])),
    [0, 0, 0.25, 0.5, 1],
  )
})

test('a softness of 0 is a step, and a radius of 0 cuts nothing', () => {
  assert.equal(
    [0.99, 1.01].map((d) => open({ softness: 0 }).opacity([d, 0.9, 1])),
    [0, 1],
  )
  assert.is(open({ radius: 0 }).opacity([0, 0.9, 1]), 1)
})

test('minOpacity is left inside the hole, and holes combine by the minimum', () => {
  const stage = open({ minOpacity: 0.5 }, { minOpacity: 0.2, position: [1, 0, 0] })
  assertClose(
    [-0.9, -0.5, 0.5].map((x) => stage.opacity([x, 0.9, 1])),
    [0.75, 0.5, 0.2],
  )
})

test('each hole has its own gate and its own layers', () => {
  const stage = open({ layers: 1, position: [0, 0, 2] }, { layers: 6 })
  assert.equal(
    [1, 2, 4, 8].map((layers) => stage.opacity([0, 0.9, 1], layers)),
    [1, 0, 0, 1],
  )
})

test('a point behind the camera is whole', () => {
  const stage = createStage().run()
  assert.equal([stage.opacity([0, 5.95, 5]), stage.opacity([0, 21.1, 20])], [0, 1])
})

test('the sphere mask ramps with the distance from the eye, within its range, and can be turned off', () => {
  const stage = open()
  const at = (sphereMask, distances) => {
    setCamera(stage.world, stage.camera, { sphereMask })
    return distances.map((d) => stage.step().opacity([0, 0.9, 20 - d]))
  }
  assertClose(at({ radius: 10, softness: 0.5 }, [1, 7.5, 11]), [0, 0.5, 1])
  assertClose(at({ radius: 10, softness: 0.5, range: [2, 8] }, [1, 3, 7.5, 9]), [1, 0, 0.5, 1])
  assertClose(at(null, [1]), [1])
})

test.run()
