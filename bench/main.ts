// Usage: npm run bench -- [--only PART,PART] [--gpu] [MAP, GLTF OR KIT FOLDER ...]
import { cpus } from 'node:os'
import { parseArgs } from 'node:util'
import { findBrowser, launchBrowser, NO_BROWSER } from '../scripts/lib/browser'
import { injectModule } from '../scripts/lib/bundle'
import { benchActors } from './cpu/actors'
import { benchBuild, benchChurn, benchMoving } from './cpu/changes'
import { benchDenseMesh, benchGridRefusal, benchLargeMesh } from './cpu/dense'
import { benchFirstRoom } from './cpu/first-room'
import { benchGarbage, benchMemory } from './cpu/footprint'
import { benchKnownRoom, benchRoomAt, benchUploads } from './cpu/rooms'
import { benchSeen } from './cpu/seen'
import { benchLevelSize, benchUpdate } from './cpu/update'
import { benchWorst } from './cpu/worst'
import { caveLevel, generateKit, kitLevel } from './levels/generate'
import { loadLevel } from './levels/load'
import { benchBatch, benchFirstTouch, benchInstances, benchOneAmongMany, benchRefusal } from './three/changes'
import { benchDeforming, benchFadeMemory, benchOrdinaryGame, benchStillScene } from './three/frames'
import type { Result } from './timing'

const { values, positionals } = parseArgs({
  options: { only: { type: 'string' }, gpu: { type: 'boolean' } },
  allowPositionals: true,
})
const levels =
  positionals.length > 0
    ? await Promise.all(positionals.map((file) => loadLevel(file, { skipVoid: true })))
    : [caveLevel(30_000), caveLevel(800), kitLevel('generated kit', generateKit())]
const worstLevels = positionals.length > 0 ? levels : levels.slice(-1)
const notes = new Set([`${cpus()[0].model.trim()}, ${cpus().length} cores, Node ${process.version}.`])

function nameRasteriser(): string {
  const gl = document.createElement('canvas').getContext('webgl')!
  return gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)
}

/** Calls a function of a module in the browser. */
async function benchInBrowser(module: string, name: string, webgpu = false): Promise<Result[]> {
  if (!findBrowser()) {
    notes.add(`Drawing was not measured. ${NO_BROWSER}`)
    return []
  }
  const browser = await launchBrowser({ gpu: values.gpu, webgpu })
  try {
    const page = await browser.newPage()
    // WebGPU needs a secure origin. The page is answered inside the browser, so nothing listens there.
    if (webgpu) await page.route('**', (route) => route.fulfill({ contentType: 'text/html', body: '<!doctype html>' }))
    if (webgpu) await page.goto('http://127.0.0.1/')
    await injectModule(page, module, 'bench')
    notes.add(`Drawn by Chromium ${browser.version()} on ${await page.evaluate(nameRasteriser)}.`)
    return await page.evaluate(`bench.${name}()`)
  } finally {
    await browser.close()
  }
}

const BENCHES: Record<string, () => Result | Result[] | Promise<Result[]>> = {
  game: benchOrdinaryGame,
  update: () => levels.map((level) => benchUpdate(level)),
  actors: () => levels.map(benchActors),
  seen: () => levels.flatMap(benchSeen),
  worst: () => worstLevels.flatMap((level) => benchWorst(level, 'seen')),
  'worst-room': () => worstLevels.flatMap((level) => benchWorst(level, 'room')),
  'first-room': () => worstLevels.flatMap((level, i) => benchFirstRoom(level, positionals[i])),
  room: benchKnownRoom,
  'room-at': () => worstLevels.map(benchRoomAt),
  uploads: benchUploads,
  garbage: () => levels.map(benchGarbage),
  size: benchLevelSize,
  memory: benchMemory,
  build: benchBuild,
  moving: benchMoving,
  churn: benchChurn,
  mesh: benchLargeMesh,
  dense: benchDenseMesh,
  refusal: () => [benchGridRefusal(), benchRefusal()],
  still: benchStillScene,
  fades: benchFadeMemory,
  streaming: () => [benchOneAmongMany(), benchInstances(), benchBatch()],
  touch: benchFirstTouch,
  deforming: benchDeforming,
  draw: () => benchInBrowser('bench/draw/page.ts', 'benchDrawing'),
  'draw-seen': () => benchInBrowser('bench/draw/cuts.ts', 'benchCutDrawing'),
  fetches: () => benchInBrowser('bench/draw/cuts.ts', 'benchFetches'),
  'draw-three': () => benchInBrowser('bench/three/page.ts', 'benchThreeDrawing'),
  'mask-three': () => benchInBrowser('bench/three/masking.ts', 'benchMasking', true),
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
console.log(`\n${[...notes].join('\n')}`)
