// Usage: npm run check-levels -- [--positions NUMBER] [MAP, GLTF OR KIT FOLDER ...]
import { parseArgs } from 'node:util'
import { caveLevel, generateKit, kitLevel } from './levels/generate'
import { judgeLevel, LEAST_SHARE } from './levels/judge'
import { loadLevel } from './levels/load'

const { values, positionals } = parseArgs({
  options: { positions: { type: 'string', default: '3000' } },
  allowPositionals: true,
})
const levels =
  positionals.length > 0
    ? await Promise.all(positionals.map((file) => loadLevel(file)))
    : [caveLevel(3000), kitLevel('generated kit', generateKit())]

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
console.log(
  process.exitCode
    ? `\nA figure is missing or under ${percent(LEAST_SHARE)}.`
    : `\nAll figures reach ${percent(LEAST_SHARE)}.`,
)
