import { test } from 'uvu'
import * as assert from 'uvu/assert'
import * as occlusion from '../../src'
import { maskGlsl } from '../../src/cuts/mask-glsl'
import { createLook } from '../../src/mask/look'
import { CAPPED, Frame, MASKED } from '../../src/render/frame'
import { createStage, FLOOR } from '../support/stage'

const WALL = { position: [0, 1.5, 2], scale: [8, 3, 0.3] }
const ROOF = { position: [0, 3.1, 0], scale: [12, 0.2, 12] }
const SEEN = { cut: 'seen', trigger: 'always', radius: 5, radiusUnit: 'world' }

function readFrame(targets, look = {}) {
  const stage = createStage({ occlusion, occluders: [FLOOR, WALL, ROOF], targets }).run()
  const frame = new Frame('test', stage.world)
  frame.readCamera('test', stage.camera, createLook(look))
  frame.listOccluders()
  const treatmentOf = (eid) => frame.treatments[frame.slots.ids.findIndex((slot) => frame.entityAt(slot) === eid)]
  return { treatments: stage.occluders.map(treatmentOf), shader: maskGlsl(frame.chooseCuts()) }
}

test('a seen space leaves the floor plain, caps the wall that it cuts into, and only masks the roof over it', () => {
  assert.equal(readFrame([SEEN]).treatments, [0, MASKED | CAPPED, MASKED])
})

test('the shader leaves out the kind of cut that no target has, under any look', () => {
  for (const look of [{}, { glow: [1, 0, 0] }]) {
    const hasSeen = (...targets) => readFrame(targets, look).shader.includes('occlusionSeenCut')
    assert.equal([hasSeen({}), hasSeen(SEEN), hasSeen({}, SEEN)], [false, true, true])
  }
})

test('the shader is the same whether the holes are open or shut', () => {
  for (const targets of [[{}], [SEEN], [{}, SEEN], Array(17).fill(SEEN)]) {
    const shut = targets.map((target) => ({ ...target, trigger: 'never' }))
    assert.is(readFrame(shut).shader, readFrame(targets).shader)
  }
})

test.run()
