import { addComponent, addEntity, createWorld, query } from 'bitecs'
import { updateOcclusion } from 'bitecs-occlusion-mask'
import { getHeapStatistics } from 'node:v8'
import { caveLevel } from '../levels/generate'
import { createLevelWorld, type Level } from '../levels/level'
import { surveyLevel } from '../levels/survey'
import { collectGarbage, liveBytes } from '../memory'
import { median, type Result } from '../timing'
import { createCrowd } from './crowd'

const FRAMES_A_SAMPLE = 16
/** Milliseconds. */
const WARM_UP_TIME = 3000

/** The median growth of the heap over a run of frames. A sample that a collection cut short falls out as an outlier. */
export function bytesAFrame(frame: () => void): number {
  collectGarbage()
  // A full collection also throws away compiled code, and code that is not yet compiled again makes garbage.
  for (const end = performance.now() + WARM_UP_TIME; performance.now() < end;) frame()
  const samples = Array.from({ length: 41 }, () => {
    const before = getHeapStatistics().used_heap_size
    for (let i = 0; i < FRAMES_A_SAMPLE; i++) frame()
    return getHeapStatistics().used_heap_size - before
  })
  return median(samples.map((bytes) => (bytes < 0 ? Infinity : bytes))) / FRAMES_A_SAMPLE
}

export function benchGarbage(level: Level): Result {
  const { update } = createCrowd(level.chooseSpot ?? surveyLevel(level).chooseSpot).addTo(createLevelWorld(level).world)
  for (let frame = 0; frame < 5000; frame++) update()
  const bytes = Math.max(0, bytesAFrame(update) - bytesAFrame(() => {}))
  return {
    work: `Garbage, 256 targets: ${level.name}`,
    measured: 'heap growth, less that of an empty frame',
    figure: `${Math.round(bytes)} bytes a frame`,
  }
}

export function benchMemory(): Result {
  const level = caveLevel(100_000)
  const held: unknown[] = []
  const bytesABox = (build: () => unknown) => {
    const before = liveBytes()
    held.push(build())
    return (liveBytes() - before) / level.boxes.length
  }
  const bitecsAlone = bytesABox(() => {
    const [world, Tag] = [createWorld(), {}]
    query(world, [Tag])
    for (let i = 0; i < level.boxes.length; i++) addComponent(world, addEntity(world), Tag)
    return world
  })
  const withModule = bytesABox(() => updateOcclusion(createLevelWorld(level).world, 0))
  return {
    work: 'Memory for each of 100,000 boxes',
    measured: `${Math.round(withModule)} bytes, of which bitecs takes ${Math.round(bitecsAlone)} for any entity in a query`,
    figure: `${Math.round(withModule - bitecsAlone)} bytes`,
  }
}
