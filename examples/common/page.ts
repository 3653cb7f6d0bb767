/** Shown as text, never as markup, since it may quote a dropped file. An empty message hides the box. */
export function showMessage(text: string): void {
  document.getElementById('message')!.textContent = text
}

export function onFilesDropped(handle: (files: File[]) => void): void {
  addEventListener('dragover', (event) => event.preventDefault())
  addEventListener('drop', (event) => {
    event.preventDefault()
    if (event.dataTransfer?.files.length) handle([...event.dataTransfer.files])
  })
}

/** Gives the canvas one pixel for each of the screen's, up to twice its CSS size. */
export function fitCanvas(canvas: HTMLCanvasElement): void {
  const ratio = Math.min(devicePixelRatio, 2)
  const [width, height] = [Math.round(canvas.clientWidth * ratio), Math.round(canvas.clientHeight * ratio)]
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
}

/** Seconds. After a paused tab or a slow frame, the game takes one short step instead of leaping. */
const LONGEST_STEP = 0.1

/**
 * Calls `update` and `draw` once a frame. With `?manual` in the address it leaves that to a script, through
 * `window.example.advance(seconds)`, so that a picture can be repeated exactly.
 */
export function runLoop(update: (dt: number) => void, draw: () => void, exposed: object = {}): void {
  const advance = (seconds = 0) => {
    for (let frame = 0; frame < Math.round(seconds * 60); frame++) update(1 / 60)
    update(0)
    draw()
  }
  Object.assign(window, { example: Object.assign(exposed, { advance }) })
  if (new URLSearchParams(location.search).has('manual')) return

  let before: number | undefined
  requestAnimationFrame(function frame(now) {
    update(Math.min(LONGEST_STEP, (now - (before ?? now)) / 1000))
    draw()
    before = now
    requestAnimationFrame(frame)
  })
}
