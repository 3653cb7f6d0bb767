// Times the drawing of each cut on the visitor's own device, and gives the result as a table for a bug report.
import { REVISION } from 'three'
import { pixelSizeOf, requireWebGL, showMessage } from '../common/page'
import { createRenderer, measure, type Row } from './measure'
import { createGame } from './scenes'

requireWebGL('webgl2')
const canvas = document.querySelector('canvas')!
const table = document.querySelector('table')!
const report = document.querySelector('textarea')!
const status = document.getElementById('status')!
const [run, copy] = document.querySelectorAll('button')
/** `rounds=N` in the address makes a run shorter or longer. */
const rounds = Math.max(1, Math.floor(Number(new URLSearchParams(location.search).get('rounds'))) || 9)

const renderer = createRenderer(canvas)
const preview = createGame('Room', fitCanvas())
// During a run the picture keeps its size, so that the times stay comparable.
new ResizeObserver(() => run.disabled || showPreview()).observe(canvas)

function showPreview(): void {
  preview.setAspect(fitCanvas())
  preview.play(renderer)
}

/** Returns its aspect. */
function fitCanvas(): number {
  const { width, height } = pixelSizeOf(canvas)
  renderer.setSize(width, height, false)
  // A hidden canvas has no aspect.
  return width / height || 1
}

function tabulate(rows: Row[]): string[][] {
  const [unmasked] = rows
  const hasGpuTimes = rows.every(({ gpu }) => gpu)
  const compare = (time: number, plain: number) => `${time.toFixed(time < 100 ? 2 : 0)} (${(time / plain).toFixed(2)}×)`
  return [
    ['Cut', 'Frame, ms', ...(hasGpuTimes ? ['GPU, ms'] : []), 'Compile, ms'],
    ...rows.map(({ name, frame, gpu, compile }) => [
      name,
      compare(frame, unmasked.frame),
      ...(hasGpuTimes ? [compare(gpu!, unmasked.gpu!)] : []),
      compile.toFixed(0),
    ]),
  ]
}

function describeDevice(): string[] {
  const gl = renderer.getContext()
  const name = gl.getParameter(gl.getExtension('WEBGL_debug_renderer_info')?.UNMASKED_RENDERER_WEBGL ?? gl.RENDERER)
  return [
    name,
    `${canvas.width} × ${canvas.height} pixels, ${gl.getParameter(gl.SAMPLES)} samples, three r${REVISION}`,
    navigator.userAgent,
  ]
}

function showResult(rows: Row[]): void {
  const [head, ...body] = tabulate(rows)
  table.replaceChildren()
  for (const cells of [head, ...body]) {
    const tag = cells === head ? 'th' : 'td'
    table.insertRow().append(...cells.map((textContent) => Object.assign(document.createElement(tag), { textContent })))
  }
  const lines = [head, head.map(() => '---'), ...body].map((cells) => `| ${cells.join(' | ')} |`)
  report.value = [...lines, '', ...describeDevice().map((line) => `- ${line}`)].join('\n')
  status.textContent =
    'A frame is the update, the drawing and the wait for the GPU. ' +
    (head.includes('GPU, ms') ? '' : 'This browser gave no GPU times. ') +
    'Browsers keep compiled shaders, so only a first run shows that cost in full.'
  table.hidden = report.hidden = copy.hidden = false
}

run.addEventListener('click', async () => {
  run.disabled = table.hidden = report.hidden = copy.hidden = true
  fitCanvas()
  try {
    showResult(await measure(renderer, rounds, (text) => (status.textContent = text)))
  } catch (error) {
    showMessage((error as Error).message)
  }
  run.disabled = false
  showPreview()
})

copy.addEventListener('click', async () => {
  report.select()
  // A phone that gets the page from a computer nearby is on plain HTTP, where there is no clipboard object.
  if (navigator.clipboard) await navigator.clipboard.writeText(report.value)
  else document.execCommand('copy')
  status.textContent = 'Copied, as Markdown.'
})
