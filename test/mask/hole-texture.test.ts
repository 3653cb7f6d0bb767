import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { HoleTexture, TEXTURE_HEIGHT } from '../../src/mask/hole-texture'
import { HOLE_STRIDE } from '../../src/mask/layout'
import { assertAtMost } from '../support/assert'
import { createDice } from '../support/random'

for (const [name, count, largest] of [
  ['a few small', 20, 0.05],
  ['256 small', 256, 0.05],
  ['256 screen-filling', 256, 3],
]) {
  test(`the tile of any point lists each of ${name} holes that covers it`, () => {
    const dice = createDice(count)
    for (const aspect of [9 / 16, 1, 3, 0.01]) {
      const circles = Array.from({ length: count }, () => [
        dice.between(-0.1, 1.1),
        dice.between(-0.1, 1.1),
        dice.between(0, largest),
      ])
      const data = Float32Array.from(circles.flatMap((circle) => [...circle, ...Array(HOLE_STRIDE - 3).fill(0)]))
      const texture = new HoleTexture()
      texture.fill({ packed: { count, stride: HOLE_STRIDE, data }, aspect, cutters: [] })
      assertAtMost(texture.usedRows, TEXTURE_HEIGHT)
      for (let i = 0; i < 300; i++) {
        const [x, y] = [dice.next(), dice.next()]
        const tile = Math.floor(y * texture.rows) * texture.columns + Math.floor(x * texture.columns)
        const listed = new Set()
        let link = tile
        do listed.add(texture.data[link * 4 + 2])
        while ((link = texture.data[link * 4 + 3] >> 8) > 0)
        for (const [cx, cy, radius] of circles) {
          if (Math.hypot(x - cx, (y - cy) * aspect) < radius) assert.ok(listed.has(Math.fround(radius)))
        }
      }
    }
  })
}

test.run()
