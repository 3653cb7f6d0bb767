import { createWorld } from 'bitecs'
import { withOcclusion } from 'bitecs-occlusion-mask'
import { createThreeOcclusion } from 'bitecs-occlusion-mask/three'
import {
  ACESFilmicToneMapping,
  Color,
  DirectionalLight,
  HemisphereLight,
  MathUtils,
  type Object3D,
  PerspectiveCamera,
  PMREMGenerator,
  Raycaster,
  Scene,
  Spherical,
  Vector2,
  Vector3,
  WebGLRenderer,
} from 'three'
import { RoomEnvironment } from 'three/addons/environments/RoomEnvironment.js'
import { walkDirection } from '../common/keys'
import { fitCanvas, runLoop, showMessage } from '../common/page'
import { acceptFiles, createGui } from '../common/panel'
import { listenToPointer } from '../common/pointer'
import { disposeLevel, findStart, loadLevel, showBothSides } from './load-level'
import { buildVillage } from './village'
import { Walker } from './walker'

const TO_SUN = new Vector3(-24, 28, 9)
const SHADOW_REACH = 26

const canvas = document.querySelector('canvas')!
const renderer = new WebGLRenderer({ canvas, antialias: true })
renderer.shadowMap.enabled = true
renderer.toneMapping = ACESFilmicToneMapping
const camera = new PerspectiveCamera(38, 1, 0.5, 500)
const sun = new DirectionalLight(0xfff0d8, 2.2)
sun.castShadow = true
sun.shadow.mapSize.setScalar(2048)
sun.shadow.normalBias = 0.08
sun.shadow.bias = -0.0002
Object.assign(sun.shadow.camera, { left: -SHADOW_REACH, right: SHADOW_REACH, top: SHADOW_REACH, bottom: -SHADOW_REACH })

const world = withOcclusion(createWorld())
const village = buildVillage()
const hero = new Walker(world)
const scene = new Scene().add(new HemisphereLight(0xcfe2ff, 0x6b6250, 0.9), sun, sun.target, hero)
scene.background = new Color(0x1b2430)

// The whole effect: these lines, `addOccluders` in `enter`, and `occlusion.update` in `update`.
const occlusion = createThreeOcclusion(world, scene)
const target = occlusion.addTarget(hero, { radius: 2.4, radiusUnit: 'world' })
const cameraEntity = occlusion.addCamera(camera)

const orbit = new Spherical(22, MathUtils.degToRad(46), 0.3)
const focus = new Vector3()
let level: Object3D | undefined
/** Until the player takes over, the hero paces behind the front wall. */
let isPacing = true

function enter(next: Object3D, start: Vector3): void {
  // First, because it throws for a level that it cannot take, and the old one should then stay.
  occlusion.addOccluders(next)
  if (level) {
    occlusion.remove(level)
    disposeLevel(level)
  }
  scene.add((level = next))
  level.traverse((object) => (object.castShadow = object.receiveShadow = true))
  hero.position.copy(focus.copy(start))
  hero.goal = null
}

enter(village.level, new Vector3(-7, 0, 0.6))
occlusion.addOccluders(village.fading, { mode: 'fade' })
for (const part of village.fading.children.slice(0, 2)) occlusion.addOccluders(part, { group: 1 })

function update(dt: number): void {
  const steering = walkDirection(orbit.theta)
  if (steering.some(Boolean)) isPacing = false
  if (isPacing) hero.goal ??= new Vector3(hero.position.x < 0 ? 8 : -8, 0, 0.6)
  hero.update(steering, isPacing ? dt * 0.6 : dt)
  village.sails.rotation.z += dt * 0.5

  focus.lerp(hero.position, 1 - Math.exp(-3 * dt))
  sun.position.addVectors(sun.target.position.copy(focus).round(), TO_SUN)
  camera.position.setFromSpherical(orbit).add(focus)
  camera.lookAt(focus.x, focus.y + 1, focus.z)
  fitCanvas(canvas)
  renderer.setViewport(0, 0, canvas.width, canvas.height)
  camera.aspect = canvas.width / canvas.height
  camera.updateProjectionMatrix()
  occlusion.update(dt)
}

listenToPointer(canvas, {
  click(x, y) {
    const raycaster = new Raycaster()
    raycaster.setFromCamera(new Vector2(x * 2 - 1, 1 - y * 2), camera)
    const hit = occlusion.filterHits(raycaster.intersectObject(level!), camera).find(({ face }) => face)
    if (!hit) return
    isPacing = false
    hero.goal = hit.point
    // A level can have floors that no stairs lead to.
    if (Math.abs(hit.point.y - hero.position.y) > 2.5 && level !== village.level) hero.position.copy(hit.point)
  },
  drag(dx, dy) {
    orbit.theta -= dx * 0.005
    orbit.phi = MathUtils.clamp(orbit.phi - dy * 0.004, 0.03, 1.3)
  },
  zoom: (factor) => (orbit.radius = MathUtils.clamp(orbit.radius * factor, 5, 120)),
})

/** Metals, which glTF materials are by default, are black with nothing to reflect. */
function addEnvironment(): void {
  const generator = new PMREMGenerator(renderer)
  scene.environment = generator.fromScene(new RoomEnvironment(), 0, 0.1, 100, { size: 32 }).texture
  scene.environmentIntensity = 0.12
  generator.dispose()
}
// three restores all else by itself, but this texture was drawn on the GPU.
canvas.addEventListener('webglcontextrestored', () => scene.environment && addEnvironment())

acceptFiles(createGui(), 'Open a glTF level…', async (files) => {
  try {
    const dropped = await loadLevel(files)
    showBothSides(dropped)
    enter(dropped, findStart(dropped))
    if (!scene.environment) addEnvironment()
    isPacing = false
    showMessage('')
  } catch (error) {
    showMessage(`${files[0].name}: ${(error as Error).message}`)
  }
})

runLoop(update, () => renderer.render(scene, camera), {
  world,
  occlusion,
  hero,
  target,
  camera,
  cameraEntity,
  getLevel: () => level,
})
