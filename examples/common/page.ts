const messageBox = document.getElementById('message')!

/** What a message offers at its end: a link, or something to do. */
export type Offer = { text: string; href: string } | { text: string; act: () => void }

/** Shown as text, never as markup, since it may quote a dropped file. An empty message hides the box. */
export function showMessage(text: string, offer?: Offer): void {
  messageBox.textContent = text
  if (!offer) return
  const element = document.createElement('href' in offer ? 'a' : 'button')
  element.textContent = offer.text
  if ('href' in offer) element.setAttribute('href', offer.href)
  else {
    element.addEventListener('click', () => {
      showMessage('')
      offer.act()
    })
  }
  messageBox.append(' ', element)
}

messageBox.addEventListener('click', (event) => event.target === messageBox && showMessage(''))
addEventListener('keydown', (event) => event.key === 'Escape' && showMessage(''), { capture: true })
addEventListener('error', ({ error }) => error instanceof Error && showMessage(error.message))

/** Stops the page, with a message on it, in a browser that cannot draw it. */
export function requireWebGL(version: 'webgl' | 'webgl2'): void {
  if (document.createElement('canvas').getContext(version)) return
  throw new Error(
    `This page needs ${version === 'webgl' ? 'WebGL' : 'WebGL 2'}, which this browser does not offer. ` +
      'Turn on hardware acceleration in its settings, or try another browser.',
  )
}

/** One pixel for each of the screen's, up to twice the CSS size. */
export function pixelSizeOf(canvas: HTMLCanvasElement): { width: number; height: number } {
  const ratio = Math.min(devicePixelRatio, 2)
  return { width: Math.round(canvas.clientWidth * ratio), height: Math.round(canvas.clientHeight * ratio) }
}

export function fitCanvas(canvas: HTMLCanvasElement): void {
  const { width, height } = pixelSizeOf(canvas)
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height })
}

/** Seconds. After a paused tab or a slow frame, the game takes one short step instead of leaping. */
const LONGEST_STEP = 0.1

/** With `manual` in the address, time moves only when a script says so, and a picture can be repeated exactly. */
export const isManual = new URLSearchParams(location.search).has('manual')

/** Gives scripts `window.example`, whose `advance(seconds)` plays on and draws the last frame. */
export function exposeExample(update: (dt: number) => void, draw: () => void, exposed: object = {}): void {
  const advance = (seconds = 0) => {
    for (let frame = 0; frame < Math.round(seconds * 60); frame++) update(1 / 60)
    update(0)
    draw()
  }
  Object.assign(window, { example: Object.assign(exposed, { advance }) })
}

/** Calls `update` and `draw` once a frame, unless that is left to a script. */
export function runLoop(update: (dt: number) => void, draw: () => void, exposed?: object): void {
  exposeExample(update, draw, exposed)
  if (isManual) return

  let before: number | undefined
  requestAnimationFrame(function frame(now) {
    update(Math.min(LONGEST_STEP, (now - (before ?? now)) / 1000))
    draw()
    before = now
    requestAnimationFrame(frame)
  })
}
