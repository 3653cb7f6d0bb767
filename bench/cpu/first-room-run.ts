// One run of `first-room.ts`. It prints a `FirstRoom` as JSON.
import { addEntity } from 'bitecs'
import {
  describeSight,
  prepareRooms,
  setCamera,
  setRoomOptions,
  setTarget,
  updateOcclusion,
} from 'bitecs-occlusion-mask'
import { mat4, vec3 } from 'gl-matrix'
import { generateKit, kitLevel } from '../levels/generate'
import { createLevelWorld } from '../levels/level'
import { loadLevel } from '../levels/load'
import { timeOnce } from '../timing'
import type { FirstRoom } from './first-room'
import { FROM_FEET_TO_EYE } from './seen'
import { readCutAround } from './worst'
import { FRAME_TIME } from './worst-scenes'

const FRAMES = 90
/** A round hole may fade in over the body, which is no part of the room. */
const BEYOND_THE_HOLE = 4

const { file, feet, isPrepared, roomsBefore } = JSON.parse(process.argv[2])
const { world } = createLevelWorld(
  file ? await loadLevel(file, { skipVoid: true }) : kitLevel('generated kit', generateKit()),
)
const [camera, hero] = [addEntity(world), addEntity(world)]
const view = mat4.lookAt([], vec3.add([], feet, FROM_FEET_TO_EYE), feet, [0, 1, 0])
setCamera(world, camera, {
  view,
  projection: mat4.perspective([], Math.PI / 4, 16 / 9, 0.1, 200),
  width: 1280,
  height: 720,
})
// Reading the level is the same work for every cut, and has rows of its own.
updateOcclusion(world, FRAME_TIME)
setTarget(world, hero, { cut: 'room', position: feet })

async function playRoom(): Promise<FirstRoom> {
  globalThis.gc?.()
  const result = { preparing: isPrepared ? timeOnce(() => prepareRooms(world)) : 0, worst: 0, updates: 0 }
  for (let frame = 0, before = ''; frame < FRAMES; frame++) {
    const start = performance.now()
    result.worst = Math.max(
      result.worst,
      timeOnce(() => updateOcclusion(world, FRAME_TIME)),
    )
    const now = `${readCutAround(world, camera, feet, BEYOND_THE_HOLE)}`
    if (now !== before) result.updates = frame + 1
    before = now
    // Frames come at a game's rate, since the engine compiles on other threads meanwhile.
    await new Promise((resolve) => setTimeout(resolve, start + 1000 * FRAME_TIME - performance.now()))
  }
  if (!describeSight(world, camera, hero).room) throw new Error(`There is no room at ${feet}.`)
  return result
}

for (let room = 1; room <= roomsBefore; room++) {
  await playRoom()
  // With another size of cell, nothing that was found is of use.
  setRoomOptions(world, { personHeight: 1.8 + room / 100 })
}
console.log(JSON.stringify(await playRoom()))
