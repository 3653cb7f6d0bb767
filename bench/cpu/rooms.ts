// What the cuts cost while targets stroll about the hall of the house, which has been surveyed already.
import { addEntity } from 'bitecs'
import { describeSight, roomAt, setCamera, setTarget, updateOcclusion } from 'bitecs-occlusion-mask'
import { createMaskSource } from 'bitecs-occlusion-mask/glsl'
import { mat4, vec3 } from 'gl-matrix'
import { Vector3 } from 'three'
import { createRandom } from '../../examples/common/random'
import { createLevelWorld, type Level, type Point } from '../levels/level'
import { houseLevel } from '../levels/storeys'
import { mergedGeometry, surveyLevel } from '../levels/survey'
import { meshBvhCaster } from '../peers/peers'
import { listTimes, ms, race, type Result, timeOnce, times } from '../timing'
import { bytesAFrame } from './footprint'
import { FROM_FEET_TO_EYE, RADIUS } from './seen'
import { type CutName, FRAME_TIME } from './worst-scenes'

/** Round the hall's post and back, at about 3 units a second. */
const LAP = Array.from({ length: 180 }, (_, frame): Point => {
  const angle = (2 * Math.PI * frame) / 180
  return [-2.2 + 1.3 * Math.cos(angle), 0, 1.7 * Math.sin(angle)]
})
const VIEWS = LAP.map((feet) => mat4.lookAt([], vec3.add([], feet, FROM_FEET_TO_EYE), feet, [0, 1, 0]))
const BYTES_A_TEXEL = 16

/** The camera follows the first target. Those that do not walk stand on the lap. `step` plays one frame. */
function stroll(cut: CutName, count = 1, walking = count) {
  const { world } = createLevelWorld(houseLevel())
  const { Camera, OcclusionTarget } = world.occlusion
  const camera = addEntity(world)
  const projection = mat4.perspective([], Math.PI / 4, 16 / 9, 0.1, 200)
  setCamera(world, camera, { view: VIEWS[0], projection, width: 1280, height: 720 })
  const targets = Array.from({ length: count }, () => addEntity(world))
  const placeOf = (target: number, frame: number) => LAP[(frame + 11 * target) % LAP.length]
  targets.forEach((eid, i) =>
    setTarget(world, eid, { cut, radius: RADIUS, radiusUnit: 'world', position: placeOf(i, 0) }),
  )
  const mask = createMaskSource(world)

  let frame = 0
  function step(): number {
    frame = (frame + 1) % LAP.length
    for (let i = 0; i < walking; i++) {
      OcclusionTarget.x[targets[i]] = placeOf(i, frame)[0]
      OcclusionTarget.z[targets[i]] = placeOf(i, frame)[2]
    }
    Camera.view[camera].set(VIEWS[frame])
    updateOcclusion(world, FRAME_TIME)
    return mask.update(camera)
  }
  LAP.forEach(step)
  const { gate, seen, room } = describeSight(world, camera, targets[0])
  if (!(cut === 'seen' ? seen : cut === 'room' ? room : gate)) throw new Error(`The '${cut}' cut did not open.`)
  return { step, mask }
}

/** Kilobytes a frame over one lap: of the changed rows, and of an upload in one piece. */
function measureUploads({ step, mask }: ReturnType<typeof stroll>): number[] {
  let [changed, inOnePiece] = [0, 0]
  for (let frame = 0; frame < LAP.length; frame++) {
    inOnePiece += step()
    mask.forEachChange((_, rows) => (changed += rows))
  }
  return [changed, inOnePiece].map(
    (rows) => +((rows * mask.holes.width * BYTES_A_TEXEL) / 1024 / LAP.length).toFixed(1),
  )
}

export function benchUploads(): Result[] {
  const cases: [string, ...Parameters<typeof stroll>][] = [
    ["one walking 'front' hole", 'front'],
    ['a hero who walks about a known room', 'room'],
    ["one walking 'seen' hole", 'seen'],
    ["sixteen 'seen' holes, of which one walks", 'seen', 16, 1],
    ["sixteen walking 'seen' holes", 'seen', 16],
  ]
  return cases.map(([name, ...settings]) => {
    const [changed, inOnePiece] = measureUploads(stroll(...settings))
    return { work: `Uploads for ${name}`, measured: `${inOnePiece} KB in one piece`, figure: `${changed} KB a frame` }
  })
}

export function benchKnownRoom(): Result {
  const [room, front] = [stroll('room'), stroll('front')]
  const laps = race({ room: () => LAP.forEach(room.step), front: () => LAP.forEach(front.step) })
  const idle = bytesAFrame(() => {})
  const garbage = [room, front].map(({ step }) => Math.max(0, Math.round(bytesAFrame(step) - idle)))
  const sent = [room, front].map((one) => measureUploads(one)[1])
  const medians = { room: laps.room / LAP.length, front: laps.front / LAP.length }
  return {
    work: "Walking about a known room, against a 'front' hole: the systems and the mask",
    measured: `${listTimes(medians)}; ${garbage.join(' and ')} bytes of garbage, ${sent.join(' and ')} KB uploaded a frame`,
    figure: `${times(laps.room / laps.front)} the time`,
  }
}

const ENTITIES = 500
const DOWN = new Vector3(0, -1, 0)

/** The peer casts one ray down from each entity, as a game does to find what it stands on. */
export function benchRoomAt(level: Level): Result {
  const { world } = createLevelWorld(level)
  const chooseSpot = level.chooseSpot ?? surveyLevel(level).chooseSpot
  const random = createRandom(3)
  const feet = Array.from({ length: ENTITIES }, () => chooseSpot(random))
  const knees = feet.map(([x, y, z]) => new Vector3(x, y + 0.4, z))
  const cast = meshBvhCaster(mergedGeometry(level))
  const ids = new Int32Array(ENTITIES)
  const ask = () => {
    for (let i = 0; i < ENTITIES; i++) ids[i] = roomAt(world, feet[i])
  }
  updateOcclusion(world, FRAME_TIME)
  const surveying = timeOnce(ask)
  const medians = race({ roomAt: ask, 'three-mesh-bvh': () => knees.forEach((knee) => cast(knee, DOWN, 1)) })
  const garbage = Math.max(0, Math.round(bytesAFrame(ask) - bytesAFrame(() => {})))
  const rooms = new Set(ids.filter((id) => id !== 0)).size
  return {
    work: `roomAt for ${ENTITIES} entities in ${rooms} rooms, against a ray for each: ${level.name}`,
    measured: `${listTimes(medians)}; ${garbage} bytes of garbage; the first time, with the survey, ${ms(surveying)}`,
    figure: `${times(medians.roomAt / medians['three-mesh-bvh'])} the time`,
  }
}
