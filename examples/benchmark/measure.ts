import { NeutralToneMapping, WebGLRenderer } from 'three'
import { GpuTimer, nextFrame } from './gpu-timer'
import { CASES, createGame, type Game } from './scenes'

/** Milliseconds. A sample plays frames for this long, well above the grain of a browser's clock. */
const SAMPLE_TIME = 120

/** Medians, in milliseconds. */
export interface Row {
  name: string
  frame: number
  /** `undefined` where the browser has no GPU timer. */
  gpu: number | undefined
  compile: number
}

const median = (values: number[]): number | undefined => [...values].sort((a, b) => a - b)[values.length >> 1]

export const createRenderer = (canvas?: HTMLCanvasElement) =>
  Object.assign(new WebGLRenderer({ canvas, antialias: true }), { toneMapping: NeutralToneMapping })

function timeFrame(game: Game, renderer: WebGLRenderer): number {
  const start = performance.now()
  game.play(renderer)
  return performance.now() - start
}

/** How much longer a new renderer's first frame takes than its second. It has no program yet, so it compiles them all. */
function timeCompile(name: string, aspect: number): number {
  const [game, renderer] = [createGame(name, aspect), createRenderer()]
  renderer.setSize(64, Math.ceil(64 / aspect))
  const time = timeFrame(game, renderer) - timeFrame(game, renderer)
  renderer.dispose()
  renderer.forceContextLoss()
  return time
}

/** The cases take turns, so that a device that slows down as it warms up slows them all alike. */
export async function measure(
  renderer: WebGLRenderer,
  rounds: number,
  report: (status: string) => void,
): Promise<Row[]> {
  const aspect = renderer.domElement.width / renderer.domElement.height
  const timer = new GpuTimer(renderer.getContext() as WebGL2RenderingContext)
  const show = async (status: string) => (report(status), await nextFrame(), await nextFrame())
  const cases = []
  for (const name of Object.keys(CASES)) {
    await show(`Compiling: ${name}`)
    const compile = timeCompile(name, aspect)
    const game = createGame(name, aspect)
    game.play(renderer)
    cases.push({ name, compile, game, frames: [] as number[], draws: [] as number[] })
  }

  for (let round = 1; round <= rounds; round++) {
    for (const { name, game, frames, draws } of cases) {
      await show(`Round ${round} of ${rounds}: ${name}`)
      const start = performance.now()
      let played = 0
      for (; played === 0 || performance.now() < start + SAMPLE_TIME; played++) game.play(renderer, timer.time)
      frames.push((performance.now() - start) / played)
      draws.push(...(await timer.collect()))
      if (renderer.getContext().isContextLost())
        throw new Error('The browser took the GPU away. Reload the page to try again.')
    }
  }
  return cases.map(({ name, compile, frames, draws }) => ({
    name,
    compile,
    frame: median(frames)!,
    gpu: median(draws),
  }))
}
