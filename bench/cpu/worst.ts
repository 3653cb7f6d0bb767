// The worst frame of one target in scenes that make a cut do much at once, against three-mesh-bvh casting 200 rays.
import { type OcclusionWorld, opacityAt, updateOcclusion } from 'bitecs-occlusion-mask'
import { vec3 } from 'gl-matrix'
import type { Level, Point } from '../levels/level'
import { mergedGeometry } from '../levels/survey'
import { meshBvhCaster } from '../peers/peers'
import { ms, type Result, timeOnce, times } from '../timing'
import { castAround, planWalk, SETTLING } from './seen'
import { type CutName, FRAME_TIME, listScenes, type Scene, walkScene } from './worst-scenes'

const RUNS = 7

/** Plays a scene from its start. `play` runs each timed frame, by calling what it is given. */
function run(scene: Scene, play: (update: () => void, frame: number, stage: ReturnType<Scene['build']>) => void): void {
  const stage = scene.build()
  const update = () => void updateOcclusion(stage.world, FRAME_TIME)
  for (let frame = -SETTLING; frame < scene.frames; frame++) {
    stage.move(frame)
    if (frame < 0) update()
    else play(update, frame, stage)
  }
}

/** Every run does the same work, so the least time that a frame ever took is its time without the machine's noise. */
function timeFrames(scene: Scene): number[] {
  const least = new Array<number>(scene.frames).fill(Infinity)
  for (let i = 0; i < RUNS; i++)
    run(scene, (update, frame) => (least[frame] = Math.min(least[frame], timeOnce(update))))
  return least
}

const mean = (values: number[]) => values.reduce((sum, value) => sum + value) / values.length

/** Points round the feet, at the heights of a wall and of a roof. */
const AROUND = Array.from({ length: 450 }, (_, i) => [(i % 15) - 7, i < 225 ? 1.5 : 3, (Math.floor(i / 15) % 15) - 7])

/** `from` leaves out the points that are nearer to the feet. */
export const readCutAround = (world: OcclusionWorld, camera: number, feet: Point, from = 0) =>
  AROUND.filter(([x, , z]) => Math.hypot(x, z) >= from).map((offset) =>
    opacityAt(world, camera, vec3.add([], feet, offset)),
  )

/** The longest time in seconds, over a scene's stays, until the cut round the target has stopped changing. */
function timeToOpen(scene: Scene, stay: number): number {
  let [before, longest] = [[] as number[], 0]
  run(scene, (update, frame, { world, camera, feet }) => {
    update()
    const now = readCutAround(world, camera, feet)
    if (now.some((opacity, i) => opacity !== before[i])) longest = Math.max(longest, (frame % stay) + 1)
    before = now
  })
  return longest * FRAME_TIME
}

/** `unit` is the milliseconds that the peer's rays take in a frame of the walk. */
export function timePeer(level: Level): { walk: Point[]; unit: number } {
  const cast = meshBvhCaster(mergedGeometry(level))
  const walk = planWalk(level, cast)
  const castRays = castAround(walk, cast)
  // The peer is timed as the scenes are, so that a busy machine flatters neither.
  const peerRuns = Array.from({ length: RUNS }, () => walk.map(() => timeOnce(castRays)))
  return { walk, unit: mean(walk.map((_, frame) => Math.min(...peerRuns.map((run) => run[frame])))) }
}

export function benchWorst(level: Level, cut: CutName): Result[] {
  const { walk, unit } = timePeer(level)
  const rows = listScenes(level, walk, cut).map((scene) => {
    const frames = timeFrames(scene)
    const worst = Math.max(...frames)
    const opening = scene.stay ? `; fully open in ${timeToOpen(scene, scene.stay).toFixed(2)} s` : ''
    return {
      work: `The worst '${cut}' frame ${scene.name}`,
      measured: `worst ${ms(worst)}, mean ${ms(mean(frames))}, three-mesh-bvh's 200 rays ${ms(unit)}${opening}`,
      figure: `${times(worst / unit)} the time`,
    }
  })
  const [one, four] = [1, 4].map((cameras) => mean(timeFrames(walkScene(level, walk, cut, cameras))))
  return rows.concat({
    work: `Four cameras on one walking '${cut}' target, against one: ${level.name}`,
    measured: `four ${ms(four)}, one ${ms(one)}`,
    figure: `${times(four / one)} the time`,
  })
}
