import { describeSight, prepareRooms, setRoomOptions } from 'bitecs-occlusion-mask'
import type { ThreeOcclusion } from 'bitecs-occlusion-mask/three'
import { type Camera, NoToneMapping, Raycaster, Scene, Vector2, Vector3 } from 'three'
import { describeIgnored, keepAddress, parseNumbers } from '../common/address'
import { walkDirection } from '../common/keys'
import { pixelSizeOf, requireWebGL, runLoop, showMessage } from '../common/page'
import { acceptFiles, createGui } from '../common/panel'
import { listenToPointer } from '../common/pointer'
import { Daylight } from './daylight'
import { FollowCamera } from './follow-camera'
import { buildInn } from './inn/inn'
import { adviseOnFloors } from './level/advice'
import { brighten } from './level/brighten'
import { findModel } from './level/check-files'
import { describeSize, type Level, type LevelSource, sizeOf, surveyLevel } from './level/level'
import { disposeModel, loadModel } from './level/load-level'
import { createRenderer } from './renderers'
import { RoomOutline } from './room-outline'
import { fillPanel, lookOf, readSettings, roomOptionsOf, targetFieldsOf, writeSettings } from './settings'
import { NoFloorError } from './walking/floors'
import { Guide } from './walking/guide'
import { Hero } from './walking/hero'

/** Silhouettes: red, green, blue and opacity. */
const FRIEND = [0.45, 0.8, 1, 0.6]
const STRANGER = [1, 0.55, 0.95, 0.7]

requireWebGL('webgl2')
const stage = document.getElementById('stage')!
const note = document.getElementById('note')!
const query = new URLSearchParams(location.search)
const { settings, ignored } = readSettings(query)

const scene = new Scene()
const camera = new FollowCamera()
const hero = new Hero()
const guide = new Guide(hero)
const daylight = new Daylight(scene)
const outline = new RoomOutline()
const { companions } = guide.party
scene.add(hero, ...companions, guide.trail, outline)

const inn = { name: 'The inn', ...buildInn() }
let level = surveyLevel(inn, 1)
/** Whether the hero's room is open. */
let isInRoom = false
let drawing = await startRenderer()
let cameraId: number, heroId: number
let occlusion = seeThroughWalls()
const gui = createGui()
enter(level)
if (settings.scale !== 1) tryLevel(inn, settings.scale)
if (query.has('at')) standAt(query.get('at')!)
if (ignored.length > 0) showMessage(describeIgnored(ignored))
keepAddress(query, writeAddress)

// The whole effect is the next three functions, and `occlusion.update` in `update`.
function seeThroughWalls(): ThreeOcclusion {
  const adapter = drawing.createThreeOcclusion(scene)
  cameraId = adapter.addCamera(camera)
  // The dots go with the floor that they lie on, and hide nothing.
  adapter.addOccluders(guide.trail.dots, { mode: 'passive' })
  return adapter
}

function addLevel({ model, leaves, people = [] }: Level): void {
  for (const person of people) occlusion.addActor(person)
  occlusion.addOccluders(model)
  if (leaves) occlusion.addOccluders(leaves, { mode: 'foliage' })
}

function applySettings(): void {
  const shown = (silhouette: number[] | null) => ({ silhouette: settings.silhouettes ? silhouette : null })
  heroId = occlusion.addTarget(hero, targetFieldsOf(settings, isInRoom))
  for (const companion of companions) occlusion.addActor(companion, shown(FRIEND))
  // Behind the far wall of an open room, his silhouette would seem to stand in that room.
  if (level.sentry) occlusion.addActor(level.sentry, shown(isInRoom ? null : STRANGER))
  occlusion.setOptions(lookOf(settings))
  setRoomOptions(occlusion.world, roomOptionsOf(settings))
}

/** Does the work of a loading screen, so that the next frame already shows the hero's room. */
function openRoom(): void {
  camera.aim.copy(hero.position)
  update(0)
  prepareRooms(occlusion.world)
  // A round hole opens over time.
  for (let step = 0; step < 5; step++) occlusion.update(0.1)
  update(0)
}

function enter(next: Level): void {
  // First, because it throws for a level that it cannot take, and the old one should then stay.
  addLevel(next)
  const isNew = next.model !== level.model
  if (isNew) {
    for (const old of [level.model, level.sentry ?? []].flat()) {
      occlusion.remove(old)
      disposeModel(old)
    }
  }
  level = next
  level.model.scale.setScalar(level.scale)
  level.model.traverse((object) => (object.castShadow = object.receiveShadow = 'isMesh' in object))
  scene.add(level.model)
  if (level.sentry) scene.add(level.sentry)
  applySettings()
  daylight.reflectSky(!level.hasOwnLighting)
  guide.begin(level)
  camera.groundAt = (x, z) => next.floors.groundAt(x, z)
  if (isNew) {
    brighten(level, photographLevel)
    camera.takeIn(level.floors.reached.bounds)
  }
  openRoom()
}

/** The level alone, in the shade, and with no tone mapping to crush its darkest colours. */
function photographLevel(from: Camera): HTMLCanvasElement {
  const { renderer } = drawing
  const { toneMapping } = renderer
  for (const walker of [hero, ...companions]) walker.visible = false
  renderer.toneMapping = NoToneMapping
  daylight.inShade(() => renderer.render(scene, from))
  renderer.toneMapping = toneMapping
  for (const walker of [hero, ...companions]) walker.visible = true
  return renderer.domElement
}

/** `at=x,y,z` in the address skips the tour. */
function standAt(text: string): void {
  const numbers = parseNumbers(text, 3)
  const place = numbers && level.floors.nearest(new Vector3(...numbers))
  if (!place) return void ignored.push(`at=${text}, which is not the x,y,z of a floor`)
  hero.rotation.y = 0
  guide.putAt(place)
  openRoom()
}

/** An address cannot bring back a dropped level, so its scale and the hero's place in it are not kept. */
function writeAddress(): void {
  const isInn = level.model === inn.model
  writeSettings(query, { ...settings, scale: isInn ? level.scale : 1 })
  const { x, y, z } = hero.position
  if (isInn && !guide.isTouring) query.set('at', [x, y, z].map((coordinate) => +coordinate.toFixed(2)).join(','))
  else query.delete('at')
}

/** Plays a level at a scale, or says why not and lets the current one play on. */
function tryLevel(source: LevelSource, scale: number): void {
  const rescaled = (text: string, factor: number) => ({
    text,
    act: () => tryLevel(source, +(scale * factor).toPrecision(6)),
  })
  showMessage('')
  try {
    enter(surveyLevel(source, scale))
    if (!level.floors.coversAll && !level.walkableWidth) {
      const text = `${level.name} measures ${describeSize(sizeOf(level.model))}, and only its middle can be walked.`
      showMessage(text, rescaled('Make it ten times smaller.', 0.1))
    } else if (level.hasAddedGround) showMessage(`${level.name} has no ground of its own, so it was given a lawn.`)
    adviseOnFloors(level, (factor) => rescaled(`Play it at scale ${+(scale * factor).toPrecision(3)}.`, factor))
  } catch (error) {
    const factor = error instanceof NoFloorError && error.enlargement
    showMessage((error as Error).message, factor ? rescaled(`Try it ${factor} times larger.`, factor) : undefined)
  }
  settings.scale = level.scale
  refreshPanel()
}

async function openFiles(files: File[], superseded: AbortSignal): Promise<void> {
  try {
    const { name } = findModel(files)
    note.textContent = `Opening ${name}…`
    const model = await loadModel(files, drawing.renderer)
    if (superseded.aborted) return disposeModel(model)
    tryLevel({ name, model }, 1)
  } catch (error) {
    if (superseded.aborted) return
    showMessage((error as Error).message)
  }
  note.textContent = ''
}

async function startRenderer() {
  const made = await createRenderer(settings.renderer).catch((error: Error) => {
    showMessage(`${error.message} The page draws with WebGL.`)
    return createRenderer((settings.renderer = 'WebGL'))
  })
  stage.replaceChildren(made.renderer.domElement)
  return made
}

async function switchRenderer(): Promise<void> {
  const next = await startRenderer()
  occlusion.dispose()
  daylight.renewSun()
  drawing.renderer.dispose()
  drawing = next
  camera.coordinateSystem = next.renderer.coordinateSystem
  occlusion = seeThroughWalls()
  addLevel(level)
  applySettings()
  openRoom()
  refreshPanel()
}

function walkToClick(x: number, y: number): void {
  const raycaster = new Raycaster()
  raycaster.setFromCamera(new Vector2(x * 2 - 1, 1 - y * 2), camera)
  const hits = occlusion.filterHits(raycaster.intersectObject(level.model), camera).filter(({ face }) => face)
  const goal = level.floors.clicked(
    hits.map(({ point }) => point),
    hero.place,
  )
  const { floors } = level
  if (!goal) showMessage('There is no way there: it is no floor that he can stand on.')
  else if (guide.sendTo(goal)) showMessage('')
  else
    showMessage('There is no way there on foot.', {
      text: 'Put him there.',
      act: () => floors === level.floors && guide.putAt(goal),
    })
}

function update(dt: number): void {
  guide.update(walkDirection(camera.orbit.theta), dt)
  const { renderer } = drawing
  const { width, height } = pixelSizeOf(renderer.domElement)
  // A hidden canvas has no size, and keeps its last one.
  if (width * height > 0 && !renderer.getSize(new Vector2()).equals(new Vector2(width, height)))
    renderer.setSize(width, height, false)
  camera.follow(hero.position, renderer.domElement.width / renderer.domElement.height, dt)
  daylight.follow(camera.aim, camera.orbit.radius)
  occlusion.update(dt)
  const { room } = describeSight(occlusion.world, cameraId, heroId)
  outline.show(settings.debug ? room : undefined)
  if (isInRoom === Boolean(room)) return
  isInRoom = !isInRoom
  applySettings()
}

function refreshPanel(): void {
  for (const controller of gui.controllersRecursive()) controller.updateDisplay()
}

fillPanel(gui, settings, {
  hole: applySettings,
  scale: () => settings.scale !== level.scale && tryLevel(level, settings.scale),
  renderer: switchRenderer,
})
acceptFiles(gui, 'Open your glTF level…', openFiles)
listenToPointer(stage, {
  click: walkToClick,
  drag: (dx, dy) => camera.turn(dx, dy),
  zoom: (factor) => camera.dolly(factor),
})

runLoop(update, () => drawing.renderer.render(scene, camera), {
  ...{ hero, guide, camera, settings, applySettings },
  getOcclusion: () => occlusion,
  getRenderer: () => drawing.renderer,
  getLevel: () => level.model,
})
