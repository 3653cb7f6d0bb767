const held = new Set<string>()

const GAME_KEYS = /^(Key[WASDQET]|Arrow)/
/** Whether the focus last moved by the Tab key. Whoever works the panel that way needs its keys. */
let isTabbing = false

const isTextField = (target: unknown): target is HTMLInputElement =>
  target instanceof HTMLInputElement && !['checkbox', 'color'].includes(target.type)

/** A key that is part of a shortcut, or that is typed into a field of the panel, is not meant for the game. */
function isForGame({ code, ctrlKey, metaKey, altKey, target }: KeyboardEvent): boolean {
  if (ctrlKey || metaKey || altKey || !GAME_KEYS.test(code)) return false
  if (target instanceof HTMLSelectElement) return !isTabbing
  if (!isTextField(target)) return true
  // A number has no letters in it.
  return code.startsWith('Key') && target.closest('.lil-number') !== null
}

const actions = new Map<string, () => void>()

/** Calls `action` each time that a key goes down. */
export function onKey(code: string, action: () => void): void {
  actions.set(code, action)
}

// The panel stops key events from bubbling, so they are caught on their way down to it.
const ON_THE_WAY_DOWN = { capture: true }
addEventListener(
  'keydown',
  (event) => {
    if (event.code === 'Tab') isTabbing = true
    // Enter ends the typing, and the keys are the game's again.
    if (event.key === 'Enter' && isTextField(event.target)) event.target.blur()
    if (!isForGame(event)) return
    // Or a menu that still has the focus would take the key too.
    event.preventDefault()
    if (event.target instanceof HTMLElement) event.target.blur()
    held.add(event.code)
    if (!event.repeat) actions.get(event.code)?.()
  },
  ON_THE_WAY_DOWN,
)
// macOS reports no release of a key while Command is down, and no browser does while a menu is open.
addEventListener('keyup', ({ key, code }) => (key === 'Meta' ? held.clear() : held.delete(code)), ON_THE_WAY_DOWN)
addEventListener(
  'pointerdown',
  ({ target }) => {
    isTabbing = false
    if (target instanceof HTMLSelectElement) held.clear()
  },
  ON_THE_WAY_DOWN,
)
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
