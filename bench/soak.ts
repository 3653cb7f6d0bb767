// Plays a long game in a level that streams past, and reports memory and frame time for each tenth of it.
// Usage: npm run soak -- [--frames NUMBER] [--rooms]
import { addEntity, createWorld, removeEntity } from 'bitecs'
import {
  createOccluderMesh,
  describeSight,
  getHoles,
  type OccluderFields,
  setCamera,
  setOccluder,
  setTarget,
  updateOcclusion,
  withOcclusion,
} from 'bitecs-occlusion-mask'
import { mat4 } from 'gl-matrix'
import { parseArgs } from 'node:util'
import { ball } from '../examples/dungeon/level/shapes'
import { createRandom } from '../examples/common/random'
import { liveBytes } from './memory'
import { median, ms, times } from './timing'

const CHUNK_LENGTH = 8
const CHUNK_BREADTH = 40
const BOXES_A_CHUNK = 60
const CHUNKS_KEPT = 40
const FRAMES_A_CHUNK = 50
const TARGETS = 32
/** Bytes, from the first tenth to the last. Compiled code comes and goes by a few hundred thousand. */
const MOST_GROWTH = 1_000_000

const { values } = parseArgs({
  options: { frames: { type: 'string', default: '1000000' }, rooms: { type: 'boolean' } },
})
const frames = Number(values.frames)
const leastFrames = values.rooms ? 300_000 : 50_000
if (!(frames >= leastFrames))
  throw new Error(`--frames must be ${leastFrames} or more, so that the level and the caches fill in the first tenth.`)

const random = createRandom(1)
const world = withOcclusion(createWorld(), {
  onWarning: (message) => {
    throw new Error(message)
  },
})
const camera = addEntity(world)
const projection = mat4.perspective([], 0.8, 16 / 9, 0.1, 200)
const chunks: number[][] = []
const targets = Array.from({ length: TARGETS }, () => addEntity(world))

/** With `--rooms`, a hero walks through a row of houses, one in each chunk. */
const hero = addEntity(world)
const HOUSES_AT = CHUNK_BREADTH / 2 + 5
let framesInRooms = 0

function buildHouse(index: number): OccluderFields[] {
  const box = (x: number, y: number, z: number, ...scale: number[]) => ({
    position: [(index + 0.5) * CHUNK_LENGTH + x, y, HOUSES_AT + z],
    scale,
  })
  return [
    ...[-0.1, 3.1].map((y) => box(0, y, 0, CHUNK_LENGTH, 0.2, 8)),
    ...[-1, 1].flatMap((side) => [box(0, 1.5, 4 * side, CHUNK_LENGTH, 3, 0.3), box(-4, 1.5, 2.3 * side, 0.3, 3, 3.4)]),
  ]
}

/** A floor, boxes of every mode, a door that moves, and a mesh of its own. */
function loadChunk(index: number): number[] {
  const place = (y: number) => [(index + random()) * CHUNK_LENGTH, y, (random() - 0.5) * CHUNK_BREADTH]
  const occluders: OccluderFields[] = [
    { position: place(1.5), scale: [2, 3, 0.3], dynamic: true },
    { position: [(index + 0.5) * CHUNK_LENGTH, -0.1, 0], scale: [CHUNK_LENGTH, 0.2, CHUNK_BREADTH], mode: 'solid' },
    { position: place(3), mesh: createOccluderMesh({ positions: ball(1 + random(), [0, 0, 0]) }) },
    { position: place(3.2), scale: [5, 0.2, 5], mode: 'fade', group: index + 1 },
    ...Array.from({ length: BOXES_A_CHUNK }, () => ({ position: place(1.5), scale: [1, 3, 1] })),
    ...(values.rooms ? buildHouse(index) : []),
  ]
  return occluders.map((fields) => {
    const eid = addEntity(world)
    setOccluder(world, eid, fields)
    return eid
  })
}

function playFrame(frame: number): void {
  if (frame % FRAMES_A_CHUNK === 0) {
    const index = frame / FRAMES_A_CHUNK
    if (chunks.push(loadChunk(index)) > CHUNKS_KEPT) for (const eid of chunks.shift()!) removeEntity(world, eid)
    removeEntity(world, targets[index % TARGETS])
    targets[index % TARGETS] = addEntity(world)
  }
  const x = (frame / FRAMES_A_CHUNK - CHUNKS_KEPT / 2) * CHUNK_LENGTH
  for (const [door] of chunks) world.occlusion.Occluder.y[door] = 1.5 + Math.sin(frame / 30)
  targets.forEach((eid, i) =>
    setTarget(world, eid, { position: [x + (i % 8) * 3 - 10, 0, (i >> 3) * 4 - 6 + Math.sin(frame / 90 + i)] }),
  )
  const middle = values.rooms ? HOUSES_AT - 5 : 0
  setCamera(world, camera, {
    view: mat4.lookAt([], [x, 20, 18 + middle], [x, 0, middle], [0, 1, 0]),
    projection,
    width: 1280,
    height: 720,
  })
  if (values.rooms) setTarget(world, hero, { cut: 'room', position: [x, 0, HOUSES_AT] })
  updateOcclusion(world, 1 / 60)
  if (values.rooms && frame % 100 === 0 && describeSight(world, camera, hero).room) framesInRooms += 100
}

function playTenth(tenth: number) {
  const length = Math.floor(frames / 10)
  let holes = 0
  const frameTimes = Array.from({ length }, (_, i) => {
    const start = performance.now()
    playFrame(tenth * length + i)
    holes += getHoles(world, camera).count
    return performance.now() - start
  })
  return { played: (tenth + 1) * length, time: median(frameTimes), holes: holes / length }
}

console.log('| Frames | Live memory | Median frame | Mean open holes |\n|---|---|---|---|')
const tenths = Array.from({ length: 10 }, (_, tenth) => {
  const { played, time, holes } = playTenth(tenth)
  // A plan that is half made holds a megabyte or two, so the hero stands until his is done.
  for (let i = 0; values.rooms && i < 120; i++) updateOcclusion(world, 1 / 60)
  const bytes = liveBytes()
  console.log(`| ${played} | ${(bytes / 1e6).toFixed(2)} MB | ${ms(time)} | ${holes.toFixed(1)} |`)
  return { time, bytes }
})
const growth = tenths[9].bytes - tenths[0].bytes
console.log(
  `\nFrom the first tenth to the last, memory changed by ${Math.round(growth / 1000)} KB, and a frame took ${times(tenths[9].time / tenths[0].time)} as long.`,
)
if (values.rooms) console.log(`The hero had a room in ${Math.round((100 * framesInRooms) / frames)}% of the frames.`)
if (growth > MOST_GROWTH) process.exitCode = 1
