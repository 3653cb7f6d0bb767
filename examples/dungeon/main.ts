import { describeIgnored, keepAddress } from '../common/address'
import { keyAxis, onKey, walkDirection } from '../common/keys'
import { fitCanvas, runLoop, showMessage } from '../common/page'
import { listenToPointer } from '../common/pointer'
import { createReglView } from '../common/regl-view'
import { play, sendHeroTo } from './game/behaviour'
import { type FollowCamera, groundAt, radians, updateCameras } from './game/cameras'
import { Game } from './game/game'
import { applyHoleSettings, describeFrame, openCuts, runOcclusion } from './game/occlusion'
import { generateLevel } from './level/generate'
import { furnishMap, type Level } from './level/level'
import { parseMap } from './level/parse-map'
import { drawMinimap } from './page/minimap'
import { drawOverlay, fillLegend } from './page/overlay'
import { createPanel, TECHNIQUE_NOTES } from './page/panel'
import { readPlace, writePlace } from './page/place'
import { findMapFile, readMapFile } from './page/read-map-file'
import { CHOICES, clampSetting, readSettings, writeSettings } from './page/settings'
import { setUpDrawing } from './view/draw-game'

/** What `npm start -- --map FILE` was given. */
declare const STARTUP_MAP: { name: string; text: string } | null

const [canvas, overlay, minimap] = document.querySelectorAll('canvas')
const [divider, legend, note, readout] = ['divider', 'legend', 'note', 'readout'].map((id) =>
  document.getElementById(id)!,
)
const query = new URLSearchParams(location.search)
const { settings, ignored } = readSettings(query)

const cameras: FollowCamera[] = []
let game = new Game(readStartupMap() ?? generateLevel(settings.seed), readPlace(query))
if (query.has('at') && game.tourStop !== null) {
  ignored.push(`at=${query.get('at')}, which is not the x,z of a floor`)
  query.delete('at')
}
if (ignored.length > 0) showMessage(describeIgnored(ignored))
let playedSeed = settings.seed
/** An address cannot bring back a dropped map, so a place in one is not kept. */
let isDropped = false

const view = createReglView(canvas, (regl) => setUpDrawing(regl, game, cameras, settings))
const refreshPanel = createPanel(settings, applySettings, openMap)
fillLegend(legend)
applySettings()
begin()
keepAddress(query, writeAddress)

function readStartupMap(): Level | undefined {
  if (!STARTUP_MAP) return undefined
  try {
    return furnishMap(parseMap(STARTUP_MAP.text))
  } catch (error) {
    showMessage(`${STARTUP_MAP.name}, ${(error as Error).message}`)
  }
}

async function openMap(files: File[], superseded: AbortSignal): Promise<void> {
  const file = findMapFile(files)
  const model = files.find(({ name }) => /\.(glb|gltf|fbx|obj|blend|dae|stl|ply|usdz?)$/i.test(name))
  if (model) {
    const link = { text: 'Drop a .glb or a .gltf on the three.js page.', href: 'three/' }
    return showMessage(`${model.name} is a model, and no text map.`, link)
  }
  try {
    const grid = await readMapFile(file)
    if (!superseded.aborted) enter(furnishMap(grid), { dropped: true })
  } catch (error) {
    if (!superseded.aborted) showMessage(`${file.name}, ${(error as Error).message}`)
  }
}

function enter(level: Level, { dropped = false } = {}): void {
  game = new Game(level)
  playedSeed = settings.seed
  isDropped = dropped
  cameras.length = 0
  query.delete('at')
  showMessage('')
  applySettings()
  begin()
  view.restart()
}

function begin(): void {
  fitCanvas(canvas)
  updateCameras(game, cameras, settings, canvas, 0)
  openCuts(game, settings)
}

function applySettings(): void {
  if (settings.seed !== playedSeed) return enter(generateLevel(settings.seed))
  game.resizeCrowd(settings.crowd)
  applyHoleSettings(game, settings)
  refreshPanel()
  note.textContent = TECHNIQUE_NOTES[settings.technique]
  divider.hidden = !settings.split
  overlay.hidden = legend.hidden = !settings.debug
}

function writeAddress(): void {
  writeSettings(query, settings)
  // An address with a place skips the tour, so it gets one only when the player has taken over.
  if (game.tourStop === null && !isDropped) writePlace(query, game.hero.spot)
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
  drawMinimap(minimap, game, radians(settings.yaw))
  if (settings.debug) {
    fitCanvas(overlay)
    drawOverlay(overlay, game, cameras)
  }
  readout.textContent = describeFrame(game, cameras)
}

listenToPointer(canvas, {
  click(x, y) {
    const spot = groundAt(game, cameras, x, y)
    if (spot) sendHeroTo(game, spot)
  },
  drag: (dx, dy) => orbit(-dx * 0.3, dy * 0.2),
  zoom: (factor) => orbit(0, 0, factor),
})

onKey('KeyT', () => {
  settings.technique = CHOICES.technique[(CHOICES.technique.indexOf(settings.technique) + 1) % CHOICES.technique.length]
  applySettings()
})

runLoop(update, draw, { cameras, settings, getGame: () => game })
