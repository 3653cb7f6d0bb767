// The first rooms of a process, whose code the engine has not compiled yet. Each run is a process of its own, and each
// room comes after a full garbage collection.
import { execFileSync } from 'node:child_process'
import { fileURLToPath } from 'node:url'
import type { Level } from '../levels/level'
import { median, ms, type Result, times } from '../timing'
import { timePeer } from './worst'

const RUNS = 5
const SCRIPT = fileURLToPath(new URL('first-room-run.ts', import.meta.url))

const SCENES = [
  { name: 'The first room of a fresh process', isPrepared: false, roomsBefore: 0 },
  { name: 'The first room of a fresh process, after prepareRooms', isPrepared: true, roomsBefore: 0 },
  { name: 'The fifth room of a fresh process', isPrepared: false, roomsBefore: 4 },
]

export interface FirstRoom {
  /** Milliseconds. */
  preparing: number
  worst: number
  /** Until the cut has stopped changing. */
  updates: number
}

/** With no file, the level is the generated kit. */
export function benchFirstRoom(level: Level, file = ''): Result[] {
  const { walk, unit } = timePeer(level)
  return SCENES.map(({ name, isPrepared, roomsBefore }) => {
    const args = [...process.execArgv, SCRIPT, JSON.stringify({ file, feet: walk[0], isPrepared, roomsBefore })]
    const runs = Array.from({ length: RUNS }, (): FirstRoom => JSON.parse(`${execFileSync(process.execPath, args)}`))
    const [preparing, worst, updates] = (['preparing', 'worst', 'updates'] as const).map((name) =>
      median(runs.map((run) => run[name])),
    )
    const before = isPrepared ? `prepareRooms ${ms(preparing)}, ` : ''
    return {
      work: `${name}: ${level.name}`,
      measured: `${before}worst frame ${ms(worst)}, three-mesh-bvh's 200 rays ${ms(unit)}; fully open in update ${updates}`,
      figure: `${times(worst / unit)} the time`,
    }
  })
}
