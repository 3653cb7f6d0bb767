// Usage: npm run bench -- [--only PART,PART] [--gpu] [MAP, GLTF OR KIT FOLDER ...]
import { cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { findBrowser, launchBrowser, NO_BROWSER } from '../scripts/lib/browser'
import { injectModule } from '../scripts/lib/bundle'
import { benchBuild, benchChurn, benchMoving } from './cpu/changes'
import { benchDenseMesh, benchGridRefusal, benchLargeMesh } from './cpu/dense'
import { benchGarbage, benchMemory } from './cpu/footprint'
import { benchLevelSize, benchUpdate } from './cpu/update'
import { caveLevel, generateKit, kitLevel } from './levels/generate'
import { loadLevel } from './levels/load'
import type { Result } from './timing'

const { values, positionals } = parseArgs({
  options: { only: { type: 'string' }, gpu: { type: 'boolean' } },
  allowPositionals: true,
})
const levels =
  positionals.length > 0
    ? await Promise.all(positionals.map((file) => loadLevel(file, { skipVoid: true })))
    : [caveLevel(30_000), caveLevel(800), kitLevel('generated kit', generateKit())]
const notes = [`${cpus()[0].model.trim()}, ${cpus().length} cores, Node ${process.version}.`]

async function benchDrawing(): Promise<Result[]> {
  if (!findBrowser()) {
    notes.push(`Drawing was not measured. ${NO_BROWSER}`)
    return []
  }
  const browser = await launchBrowser({ gpu: values.gpu })
  try {
    const page = await browser.newPage()
    await injectModule(page, 'bench/draw/page.ts', 'bench')
    notes.push(`Drawn at 1280 × 720 by Chromium ${browser.version()} on ${await page.evaluate('bench.rasteriser()')}.`)
    return await page.evaluate('bench.benchDrawing()')
  } finally {
    await browser.close()
  }
}

const BENCHES: Record<string, () => Result | Result[] | Promise<Result[]>> = {
  update: () => levels.map(benchUpdate),
  garbage: () => levels.map(benchGarbage),
  size: benchLevelSize,
  memory: benchMemory,
  build: benchBuild,
  moving: benchMoving,
  churn: benchChurn,
  mesh: benchLargeMesh,
  dense: benchDenseMesh,
  refusal: benchGridRefusal,
  draw: benchDrawing,
}

const chosen = values.only?.split(',') ?? Object.keys(BENCHES)
if (!chosen.every((name) => Object.hasOwn(BENCHES, name))) {
  console.error(`--only takes any of ${Object.keys(BENCHES)}, but is ${values.only}.`)
  process.exit(1)
}
console.log('| Work | Medians | Figure |\n|---|---|---|')
for (const name of chosen) {
  for (const { work, measured, figure } of [await BENCHES[name]()].flat())
    console.log(`| ${work} | ${measured} | ${figure} |`)
}
console.log(`\n${notes.join('\n')}`)
