import { test } from 'uvu'
import { caveLevel, generateKit, kitLevel } from '../../bench/levels/generate'
import { judgeLevel, LEAST_SHARE } from '../../bench/levels/judge'
import { assertAtLeast } from '../support/assert'

for (const level of [caveLevel(800), kitLevel('a kit', generateKit(), 6)]) {
  test(`independent rays agree with the holes in ${level.name}`, () => {
    for (const [name, { count, share }] of Object.entries(judgeLevel(level, 400))) {
      assertAtLeast(count, 25, `positions for ${name}`)
      assertAtLeast(share, LEAST_SHARE, name)
    }
  })
}

test.run()
