// Each test bounds how far the mask changes from one frame to the next, at points that travel with the target.
import { vec3 } from 'gl-matrix'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { assertAtLeast, assertAtMost, assertClose } from '../support/assert'
import { BACK_WALL, createStage, FLOOR, FRONT_WALL, HIDDEN, IN_SIGHT } from '../support/stage'

const box = (position, scale) => ({ position, scale })
const ROOF = box([0, 3.1, 0], [6, 0.2, 6])
const OFFSETS = Array.from({ length: 16 * 16 * 10 }, (_, i) => [
  (i % 16) * 0.3 - 2.25,
  (i >> 8) * 0.4 + 0.1,
  ((i >> 4) % 16) * 0.3 - 2.25,
])

/** The most that the mean opacity of the points may change in a frame. A hole that pops changes it by 0.25 or more. */
const MOST_CHANGE = 0.04

function assertSmooth(stage, frames, pose) {
  const sample = (frame) => {
    const feet = pose(frame / frames)
    stage.moveTo(feet).step()
    return OFFSETS.map((offset) => stage.opacity(vec3.add([], feet, offset)))
  }
  sample(0)
  stage.run()
  let before = sample(0)
  let mostOpen = 0
  let mostCut = 0
  for (let frame = 1; frame <= frames; frame++) {
    const now = sample(frame)
    const change = now.reduce((sum, opacity, i) => sum + Math.abs(opacity - before[i]), 0) / now.length
    assertAtMost(change, MOST_CHANGE, `the change in frame ${frame}`)
    mostOpen = Math.max(mostOpen, stage.hole().open)
    mostCut = Math.max(mostCut, now.filter((opacity) => opacity === 0).length / now.length)
    before = now
  }
  assert.is(mostOpen, 1)
  assertAtLeast(mostCut, 2 * MOST_CHANGE, 'the share cut')
}

test('walking through a doorway into a roofed room is smooth', () => {
  const doorway = [box([-2, 1.5, 3], [2.6, 3, 0.5]), box([2, 1.5, 3], [2.6, 3, 0.5]), box([0, 2.6, 3], [1.4, 0.8, 0.5])]
  assertSmooth(createStage({ occluders: [FLOOR, ROOF, ...doorway] }), 180, (t) => [0, 0, 5 - 11 * t])
})

test('walking round a corner is smooth', () => {
  const stage = createStage({ camera: { eye: [7.66, 10, 7.66] }, occluders: [FLOOR, box([2.6, 2, 2.6], [4, 4, 4])] })
  assertSmooth(stage, 120, (t) => (t < 0.5 ? [4 - 8 * t, 0, 0] : [0, 0, 8 * t - 4]))
})

test('walking under a camera that looks straight down is smooth', () => {
  for (const x of [0, 0.2]) {
    const camera = { eye: [0, 15, 0], at: [0, 0, 0], up: [0, 0, -1] }
    assertSmooth(createStage({ camera, occluders: [FLOOR, ROOF] }), 150, (t) => [x, 0, 4.5 - 9 * t])
  }
})

test('orbiting a full turn round a walled cell is smooth', () => {
  const walls = [-1.2, 1.2].flatMap((at) => [box([at, 2, 0], [0.4, 4, 2.8]), box([0, 2, at], [2.8, 4, 0.4])])
  const stage = createStage({ occluders: [FLOOR, ...walls] })
  assertSmooth(stage, 240, (t) => {
    stage.aim({ eye: [Math.sin(t * 2 * Math.PI) * 10, 11, Math.cos(t * 2 * Math.PI) * 10] })
    return HIDDEN
  })
})

test('reopening a half-closed hole behind another wall is smooth', () => {
  const turned = { ...box([2.1, 2, 1.6], [2, 4, 0.3]), rotation: [0, 0.38, 0, 0.92] }
  const stage = createStage({ occluders: [FLOOR, box([-2, 2, 1.75], [4, 4, 0.5]), turned] })
  const opens = []
  assertSmooth(stage, 60, (t) => (opens.push(stage.hole().open), [3.8 * t - 1.2, 0, 0]))
  const least = Math.min(...opens.slice(2))
  assert.ok(least > 0 && least < 0.9 && opens.at(-1) === 1, `it closed to ${least}`)
})

test('a ceiling that comes or goes fades at its own height', () => {
  const stage = createStage({
    occluders: [FLOOR, box([2, 1.6, 0], [2, 0.1, 6])],
    targets: [{ trigger: 'always', radius: 0.5 }],
  }).run()
  const above = () => stage.opacity([1, 1.6, -0.5])
  assertClose([above(), stage.moveTo([2, 0, 0]).run(0.1) && above(), stage.run(0.2) && above()], [1, 2 / 3, 0])
  stage.moveTo(HIDDEN).run(0.1)
  assertClose([above(), stage.opacity([1, 1.5, -0.5])], [1 / 3, 1])
})

test('a roof stays cut while a lower ceiling comes and goes, and what lies between fades', () => {
  const stage = createStage({
    occluders: [FLOOR, ROOF, box([2, 2.1, 0], [1, 0.2, 6])],
    targets: [{ radius: 0.5 }],
  }).run()
  for (const [x, from] of [
    [2, 1],
    [0, 0],
  ]) {
    stage.moveTo([x, 0, 0])
    for (let frame = 1; frame <= 18; frame++) {
      assert.is(stage.step().opacity([1, 3.2, -0.5]), 0)
      assertClose(stage.opacity([1, 2.5, -0.5]), Math.abs(from - frame / 18), 1e-4)
    }
  }
})

test('the ground eases onto a platform over fadeDuration at any frame rate', () => {
  for (const hz of [30, 240]) {
    const stage = createStage({
      occluders: [FLOOR, box([2, 0.3, 0], [2, 0.6, 2])],
      targets: [{ trigger: 'always' }],
    }).run()
    stage.moveTo([2, 0.6, 0])
    assertClose(
      [0.1, 0.1, 0.1].map((seconds) => stage.run(seconds, hz).gate().ground),
      [0.2, 0.4, 0.6],
    )
  }
})

test('the floor underfoot is never cut on a lift or on stairs', () => {
  for (const heightAt of [(frame) => frame * 0.05, (frame) => Math.floor(frame / 5) * 0.25]) {
    const stage = createStage({ occluders: [{ ...FLOOR, dynamic: true }], targets: [{ trigger: 'always' }] }).run()
    for (let frame = 0; frame < 60; frame++) {
      stage.Occluder.y[stage.occluders[0]] = heightAt(frame) - 0.1
      stage.aim({ eye: [0, 11 + heightAt(frame), 10], at: [0, 1 + heightAt(frame), 0] })
      stage.moveTo([0, heightAt(frame), 0]).step()
      assert.equal(
        [0, 0.6].map((above) => stage.opacity([0, heightAt(frame) + above, 0.2])),
        [1, 0],
      )
    }
  }
})

test('a teleport to another storey leaves no stale ground or ceiling', () => {
  const stage = createStage({ occluders: [FLOOR, ROOF, box([0, 6.1, 0], [9, 0.2, 9])] }).run()
  const { ground, ceiling } = stage.moveTo([0, 3.2, 0]).step().gate()
  assertClose([ground, ceiling, stage.opacity([0, 3.2, -0.3])], [3.2, 5.982, 1])
})

test('after a camera cut the wall now in front is cut at once', () => {
  const stage = createStage({ occluders: [FLOOR, FRONT_WALL, BACK_WALL] }).run()
  stage.aim({ eye: [0, 11, -10] }).step()
  assert.equal([stage.opacity([0, 1.8, -0.9]), stage.opacity([0, 0.3, 1.5])], [0, 1])
})

test('a hole that closes after its target left the screen is not drawn', () => {
  const stage = createStage().run().moveTo([100, 0, 0]).step()
  assertAtLeast(stage.hole().open, 0.9)
  assert.is(stage.holes().count, 0)
  assert.is(stage.run().moveTo(IN_SIGHT).step().holes().count, 0)
})

test.run()
