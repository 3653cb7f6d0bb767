import { getHoleTable, setActor, setTarget, updateOcclusion } from 'bitecs-occlusion-mask'
import { createLevelWorld, type Level } from '../levels/level'
import { surveyLevel } from '../levels/survey'
import { listTimes, race, type Result, times } from '../timing'
import { createCrowd } from './crowd'
import { bytesAFrame } from './footprint'

const ACTORS = 200
/** Code on a rare path takes this many to be compiled, and makes garbage until then. */
const WARM_UP_FRAMES = 5000
/** It is always open, and takes in part of the crowd. */
const HEROS_HOLE = { radius: 0.1, trigger: 'always' } as const

/** A hero with an open hole, and 200 who run round it: once as actors, and once as targets that open no hole. */
export function benchActors(level: Level): Result {
  const crowd = createCrowd(level.chooseSpot ?? surveyLevel(level).chooseSpot, ACTORS + 1)
  const play = (areActors: boolean) => {
    const { world } = createLevelWorld(level)
    const { update, camera } = crowd.addTo(world)
    const { target, count } = getHoleTable(world, camera)
    const [hero, ...others] = target.slice(0, count)
    setTarget(world, hero, HEROS_HOLE)
    for (const eid of others) {
      setTarget(world, eid, { trigger: 'never' })
      if (areActors) setActor(world, eid)
    }
    updateOcclusion(world, 1)
    return update
  }
  const [actors, targets] = [play(true), play(false)]
  const medians = race({ actors, targets })
  for (let frame = 0; frame < WARM_UP_FRAMES; frame++) actors()
  const bytes = Math.max(0, bytesAFrame(actors) - bytesAFrame(() => {}))
  return {
    work: `${ACTORS} running actors, against targets with \`trigger: 'never'\`: ${level.name}`,
    measured: `${listTimes(medians)}; ${Math.round(bytes)} bytes of garbage a frame`,
    figure: times(medians.actors / medians.targets),
  }
}
