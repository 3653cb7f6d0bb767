const held = new Set<string>()

/** A key pressed in a field of the panel, or as part of a shortcut, is not meant for the game. */
export const isForGame = (event: KeyboardEvent) =>
  !(event.ctrlKey || event.metaKey || event.altKey) &&
  !(event.target instanceof HTMLInputElement && event.target.type !== 'checkbox')

addEventListener('keydown', (event) => {
  if (!isForGame(event)) return
  held.add(event.code)
  // Or a menu of the panel that still has the focus would take the arrows too.
  if (event.target instanceof HTMLSelectElement) event.target.blur()
})
addEventListener('keyup', (event) => held.delete(event.code))
addEventListener('blur', () => held.clear())

/** −1, 0 or 1. */
export const keyAxis = (less: string[], more: string[]) =>
  +more.some((code) => held.has(code)) - +less.some((code) => held.has(code))

/** The x and z of the way that WASD or the arrows point, for a camera at this yaw in radians. Of length 1, or 0. */
export function walkDirection(yaw: number): [number, number] {
  const right = keyAxis(['KeyA', 'ArrowLeft'], ['KeyD', 'ArrowRight'])
  const back = keyAxis(['KeyW', 'ArrowUp'], ['KeyS', 'ArrowDown'])
  const length = Math.hypot(right, back) || 1
  const [sin, cos] = [Math.sin(yaw) / length, Math.cos(yaw) / length]
  return [right * cos + back * sin, back * cos - right * sin]
}
