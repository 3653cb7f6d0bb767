import { isForGame, keyAxis, walkDirection } from '../common/keys'
import { fitCanvas, onFilesDropped, runLoop, showMessage } from '../common/page'
import { listenToPointer } from '../common/pointer'
import { createReglView } from '../common/regl-view'
import { play, sendHeroTo } from './game/behaviour'
import { type FollowCamera, groundAt, radians, updateCameras } from './game/cameras'
import { Game } from './game/game'
import { applyHoleSettings, describeFrame, runOcclusion } from './game/occlusion'
import { generateLevel } from './level/generate'
import type { Spot } from './level/grid'
import { furnishMap, type Level } from './level/level'
import { checkMapSize, parseMap } from './level/parse-map'
import { drawOverlay } from './page/overlay'
import { createPanel } from './page/panel'
import { CHOICES, clampSetting, readSettings, writeSettings } from './page/settings'
import { setUpDrawing } from './view/draw-game'

/** What `npm start -- --map FILE` was given. */
declare const STARTUP_MAP: { name: string; base64: string } | null

/** Milliseconds. Browsers limit how often the address may change. */
const ADDRESS_DELAY = 250

const canvas = document.querySelector<HTMLCanvasElement>('#game')!
const overlay = document.querySelector<HTMLCanvasElement>('#overlay')!
const query = new URLSearchParams(location.search)
const { settings, ignored } = readSettings(query)
if (ignored.length > 0) showMessage(`These settings in the address were ignored: ${ignored.join(', ')}`)

const startupLevel =
  STARTUP_MAP &&
  readMap(
    STARTUP_MAP.name,
    Uint8Array.from(atob(STARTUP_MAP.base64), (byte) => byte.charCodeAt(0)),
  )
const start = query.get('at')?.split(',').map(Number)
const cameras: FollowCamera[] = []
let game = new Game(startupLevel ?? generateLevel(settings.seed), start?.length === 2 ? (start as Spot) : undefined)
let playedSeed = settings.seed
let addressTimer = 0

const view = createReglView(canvas, (regl) => setUpDrawing(regl, game, cameras, settings))
const refreshPanel = createPanel(settings, applySettings)
applySettings()

function readMap(name: string, bytes: Uint8Array): Level | undefined {
  try {
    return furnishMap(parseMap(bytes))
  } catch (error) {
    showMessage(`${name}, ${(error as Error).message}`)
  }
}

function enter(level: Level): void {
  game = new Game(level)
  playedSeed = settings.seed
  cameras.length = 0
  query.delete('at')
  showMessage('')
  applySettings()
  update(0)
  view.restart()
}

function applySettings(): void {
  if (settings.seed !== playedSeed) return enter(generateLevel(settings.seed))
  game.resizeCrowd(settings.crowd)
  applyHoleSettings(game, settings)
  refreshPanel()
  clearTimeout(addressTimer)
  addressTimer = window.setTimeout(() => {
    writeSettings(query, settings)
    history.replaceState(null, '', `?${query}`)
  }, ADDRESS_DELAY)
}

function orbit(yaw: number, pitch = 0, zoom = 1): void {
  settings.yaw = ((settings.yaw + yaw + 540) % 360) - 180
  settings.pitch = clampSetting('pitch', settings.pitch + pitch)
  settings.distance = clampSetting('distance', settings.distance * zoom)
  applySettings()
}

function update(dt: number): void {
  const turn = keyAxis(['KeyQ'], ['KeyE'])
  if (turn !== 0) orbit(turn * 90 * dt)
  fitCanvas(canvas)
  play(game, walkDirection(radians(settings.yaw)), dt)
  updateCameras(game, cameras, settings, canvas, dt)
  runOcclusion(game, settings, dt)
}

function draw(): void {
  view.draw()
  overlay.hidden = !settings.debug
  if (settings.debug) {
    fitCanvas(overlay)
    drawOverlay(overlay, game, cameras)
  }
  document.getElementById('readout')!.textContent = describeFrame(game, cameras)
}

listenToPointer(canvas, {
  click(x, y) {
    const spot = groundAt(game, cameras, x, y)
    if (spot) sendHeroTo(game, spot)
  },
  drag: (dx, dy) => orbit(-dx * 0.3, dy * 0.2),
  zoom: (factor) => orbit(0, 0, factor),
})

addEventListener('keydown', (event) => {
  if (event.code !== 'KeyT' || !isForGame(event)) return
  settings.technique = CHOICES.technique[(CHOICES.technique.indexOf(settings.technique) + 1) % CHOICES.technique.length]
  applySettings()
})

onFilesDropped(async ([file]) => {
  try {
    checkMapSize(file.size)
    const level = readMap(file.name, new Uint8Array(await file.arrayBuffer()))
    if (level) enter(level)
  } catch (error) {
    showMessage(`${file.name}: ${(error as Error).message}`)
  }
})

runLoop(update, draw, { cameras, settings, getGame: () => game })
