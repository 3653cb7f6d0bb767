/** CSS pixels that a press may travel and still be a click. */
const CLICK_SLACK = 10

export interface PointerActions {
  /** 0 to 1 across the canvas from its top left. */
  click(x: number, y: number): void
  /** CSS pixels. */
  drag(dx: number, dy: number): void
  /** Above 1 moves away. */
  zoom(factor: number): void
}

/** Clicks and taps, drags, and the wheel or a pinch. */
export function listenToPointer(canvas: HTMLElement, actions: PointerActions): void {
  const pressed = new Map<number, PointerEvent>()
  let travel = 0
  const gap = (a: PointerEvent, b: PointerEvent) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY)

  canvas.addEventListener('pointerdown', (event) => {
    travel = pressed.size === 0 ? 0 : Infinity
    pressed.set(event.pointerId, event)
    canvas.setPointerCapture(event.pointerId)
  })
  canvas.addEventListener('pointermove', (event) => {
    const before = pressed.get(event.pointerId)
    if (!before) return
    const other = [...pressed.values()].find((each) => each !== before)
    pressed.set(event.pointerId, event)
    travel += gap(before, event)
    if (other) actions.zoom(Math.max(1, gap(before, other)) / Math.max(1, gap(event, other)))
    else if (travel > CLICK_SLACK) actions.drag(event.clientX - before.clientX, event.clientY - before.clientY)
  })
  canvas.addEventListener('pointerup', (event) => {
    if (pressed.delete(event.pointerId) && travel <= CLICK_SLACK && event.button === 0) {
      actions.click(event.offsetX / canvas.clientWidth, event.offsetY / canvas.clientHeight)
    }
  })
  canvas.addEventListener('pointercancel', (event) => pressed.delete(event.pointerId))
  canvas.addEventListener('contextmenu', (event) => event.preventDefault())
  canvas.addEventListener(
    'wheel',
    (event) => {
      event.preventDefault()
      actions.zoom(Math.exp(Math.sign(event.deltaY) * Math.min(0.15, Math.abs(event.deltaY) / 30)))
    },
    { passive: false },
  )
}
