import { test } from 'uvu'
import * as assert from 'uvu/assert'
import { caveLevel, generateKit, kitLevel } from '../../bench/levels/generate'
import { judgeLevel, LEAST_SHARE } from '../../bench/levels/judge'
import { findMisses, judgeReveal } from '../../bench/levels/reveal'
import { houseLevel } from '../../bench/levels/storeys'
import { assertAtLeast } from '../support/assert'

for (const level of [caveLevel(800), kitLevel('a kit', generateKit(), 6)]) {
  test(`independent rays agree with the holes in ${level.name}`, () => {
    for (const [name, { count, share }] of Object.entries(judgeLevel(level, 400))) {
      assertAtLeast(count, 25, `positions for ${name}`)
      assertAtLeast(share, LEAST_SHARE, name)
    }
  })
}

test("independent rays find that 'seen' shows a furnished house as it should, and that 'front' does not", () => {
  assert.equal(findMisses(judgeReveal(houseLevel(), 'seen', 16)), [])
  const missed = findMisses(judgeReveal(houseLevel(), 'front', 8))
  assert.ok(missed.includes('leak') && missed.includes('lost'))
})

test.run()
