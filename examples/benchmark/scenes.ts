import { describeSight, prepareRooms } from 'bitecs-occlusion-mask'
import { createThreeOcclusion, type ThreeTargetFields } from 'bitecs-occlusion-mask/three'
import { MathUtils, PerspectiveCamera, Scene, Vector3, type WebGLRenderer } from 'three'
import { Daylight } from '../three/daylight'
import { Figure } from '../three/figure'
import { buildInn } from '../three/inn/inn'

const HOLE = { radius: 4, radiusUnit: 'world' } as const

/** The hero's fields in each row of the table. The first row has no adapter at all. */
export const CASES: Record<string, ThreeTargetFields | null> = {
  Unmasked: null,
  'No hole': { trigger: 'never' },
  'Round hole': HOLE,
  "'seen' hole": { ...HOLE, cut: 'seen' },
  Room: { ...HOLE, cut: 'room' },
}

/** In the taproom, and from there to the camera. */
const SPOT = new Vector3(-2, 0, 2.4)
const TO_CAMERA = new Vector3(6, 16, 13)
const FRAME_TIME = 1 / 60
/** Updates in which a hole's surroundings are surveyed and it opens. */
const SETTLING = 120

export type Game = ReturnType<typeof createGame>

/** The inn, with a hero who paces in the taproom and a camera that follows him. */
export function createGame(name: string, aspect: number) {
  const fields = CASES[name]
  const { model, people, leaves } = buildInn()
  const hero = new Figure({ tunic: 0xc23b2e, hair: 0x3b2c26 })
  const scene = new Scene().add(model, hero)
  const daylight = new Daylight(scene)
  daylight.reflectSky(false)
  daylight.follow(SPOT, TO_CAMERA.length())
  const camera = new PerspectiveCamera(45, aspect, 1, 150)
  /** The narrower side of the screen spans 45°, so an upright phone shows the room too. */
  function setAspect(value: number): void {
    camera.aspect = value
    camera.fov = MathUtils.radToDeg(2 * Math.atan(Math.tan(Math.PI / 8) / Math.min(1, value)))
    camera.updateProjectionMatrix()
  }
  setAspect(aspect)

  const occlusion = fields && createThreeOcclusion(scene)
  for (const person of people) occlusion?.addActor(person)
  occlusion?.addOccluders(model)
  occlusion?.addOccluders(leaves, { mode: 'foliage' })
  const [cameraId, heroId] = [occlusion?.addCamera(camera), fields && occlusion?.addTarget(hero, fields)]

  let time = 0
  function update(): void {
    hero.position.copy(SPOT).x += 0.5 * Math.sin(3 * (time += FRAME_TIME))
    camera.position.addVectors(hero.position, TO_CAMERA)
    camera.lookAt(hero.position)
    occlusion?.update(FRAME_TIME)
  }
  update()
  if (occlusion) prepareRooms(occlusion.world)
  for (let frame = 0; frame < SETTLING; frame++) update()
  if (occlusion && fields.trigger !== 'never') {
    const { gate, seen, room } = describeSight(occlusion.world, cameraId!, heroId!)
    if (!(fields.cut === 'seen' ? seen : fields.cut === 'room' ? room : gate)) throw new Error(`${name} did not open.`)
  }

  const pixel = new Uint8Array(4)
  return {
    setAspect,
    /** Plays one frame. Reading a pixel waits until it is really drawn. */
    play(renderer: WebGLRenderer, draw = (render: () => void) => render()): void {
      const gl = renderer.getContext()
      update()
      draw(() => renderer.render(scene, camera))
      gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, pixel)
    },
  }
}
