import { mat4, vec3 } from 'gl-matrix'
import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { HOLE_STRIDE, HoleField } from '../../src/mask/layout'
import { findHoleFrustum } from '../../src/render/hole-frustum'
import { Lens } from '../../src/spatial/lens'
import { assertAtLeast } from '../support/assert'
import { createDice } from '../support/random'
import { cameraFields } from '../support/stage'

test('the frustum round the holes holds just what lies in the rectangle round them', () => {
  const dice = createDice(1)
  const aspect = 9 / 16
  let insideCount = 0
  for (let round = 0; round < 40; round++) {
    const { view, projection } = cameraFields({ eye: dice.vector(9, 12), orthoWidth: round % 2 ? 14 : undefined })
    const lens = new Lens()
    lens.aim(view, projection)
    const holes = [0, 1].map(() => ({ x: dice.next(), y: dice.next(), radius: dice.next() * 0.2 }))
    const data = new Float32Array(holes.length * HOLE_STRIDE)
    holes.forEach((hole, i) =>
      Object.keys(hole).forEach((name) => (data[i * HOLE_STRIDE + HoleField[name]] = hole[name])),
    )
    const packed = { data, count: holes.length, stride: HOLE_STRIDE }
    const planes = findHoleFrustum(new Float64Array(24), lens, { packed, aspect, sphere: [0] })

    for (let i = 0; i < 200; i++) {
      const point = dice.vector(-5, 5)
      const [clipX, clipY] = vec3.transformMat4([], point, mat4.multiply([], projection, view))
      const isBetween = (value, name, scale) =>
        Math.abs(value - 0.5) < 0.5 &&
        holes.some((hole) => value > hole[name] - hole.radius / scale) &&
        holes.some((hole) => value < hole[name] + hole.radius / scale)
      const isInside = [0, 4, 8, 12, 16, 20].every((at) => vec3.dot(planes.subarray(at), point) + planes[at + 3] >= 0)
      assert.is(isInside, isBetween(0.5 + clipX / 2, 'x', 1) && isBetween(0.5 - clipY / 2, 'y', aspect))
      insideCount += +isInside
    }
  }
  assertAtLeast(insideCount, 1000)
})

test.run()
