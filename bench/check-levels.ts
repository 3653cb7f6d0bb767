// Usage: npm run check-levels -- [--positions NUMBER] [--places NUMBER] [house, flat, MAP, GLTF OR KIT FOLDER ...]
import { parseArgs } from 'node:util'
import { caveLevel, generateKit, kitLevel } from './levels/generate'
import { judgeLevel, LEAST_SHARE } from './levels/judge'
import type { Level } from './levels/level'
import { loadLevel } from './levels/load'
import { FIGURES, findMisses, judgeReveal } from './levels/reveal'
import { flatLevel, houseLevel } from './levels/storeys'

const { values, positionals } = parseArgs({
  options: { positions: { type: 'string', default: '3000' }, places: { type: 'string', default: '60' } },
  allowPositionals: true,
})
/** All their places are under a roof, so they can tell what a hole shows, but not when it opens. */
const INTERIORS: Record<string, () => Level> = { house: houseLevel, flat: flatLevel }
const files = positionals.filter((name) => !Object.hasOwn(INTERIORS, name))
const levels =
  positionals.length > 0
    ? await Promise.all(files.map((file) => loadLevel(file)))
    : [caveLevel(3000), kitLevel('generated kit', generateKit())]
const interiors =
  positionals.length > 0
    ? positionals.filter((name) => !files.includes(name)).map((name) => INTERIORS[name]())
    : [houseLevel()]

const percent = (share: number) => `${(share * 100).toFixed(2)}%`
const cell = ({ count, share }: { count: number; share: number }) =>
  count > 0 ? `${percent(share)} of ${count}` : 'no such position'

console.log(
  '| Level | Hidden, gets a hole | In sight, gets none | Body shown | Worst position |\n|---|---|---|---|---|',
)
for (const level of levels) {
  const { hidden, inSight, shown } = judgeLevel(level, Number(values.positions))
  console.log(`| ${level.name} | ${cell(hidden)} | ${cell(inSight)} | ${cell(shown)} | ${percent(shown.worst)} |`)
  // A level with no position of some kind has proved nothing, and its share of NaN fails too.
  if (![hidden, inSight, shown].every(({ share }) => share >= LEAST_SHARE)) process.exitCode = 1
}

console.log(`\n| Level | Cut | ${FIGURES.join(' | ')} |\n|---|---|${'---|'.repeat(FIGURES.length)}`)
for (const level of [...levels, ...interiors]) {
  for (const cut of ['front', 'seen'] as const) {
    const shares = judgeReveal(level, cut, Number(values.places))
    const misses = cut === 'seen' ? findMisses(shares) : []
    const cells = FIGURES.map((figure) => {
      const text = Number.isNaN(shares[figure]) ? 'none' : `${(shares[figure] * 100).toFixed(1)}%`
      return misses.includes(figure) ? `${text}, a miss` : text
    })
    console.log(`| ${level.name} | '${cut}' | ${cells.join(' | ')} |`)
    if (misses.length > 0) process.exitCode = 1
  }
}
console.log(process.exitCode ? '\nA figure is missing or short of its floor.' : '\nAll figures meet their floors.')
