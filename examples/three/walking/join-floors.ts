// Levels are made for heroes of every size. These find the stride and the scale with which ours gets furthest.
import { Floors, isWorthReaching, NoFloorError } from './floors'
import { HIGH_STEP } from './nav-mesh'

/** The smallest changes come first, so that they win a tie. */
const SCALES = [0.75, 1.5, 0.5, 2, 0.3, 3]
/** A smaller gain than this is not worth changing a level's size for. */
const LEAST_GAIN = 1.02

const joinsMore = (joined: number, before: number) => isWorthReaching(joined - before, before)

/** He takes high steps only in a level where they lead to another floor. */
export function findFloors(triangles: Float32Array): Floors {
  const usual = new Floors(triangles)
  if (usual.unreached.length === 0) return usual
  const striding = new Floors(triangles, undefined, HIGH_STEP)
  return joinsMore(striding.measureJoined(usual), usual.reached.size) ? striding : usual
}

/** For a level with no floor: the first of these factors that gives it one. None does for an empty or upright model. */
export const findEnlargement = (triangles: Float32Array) =>
  [10, 100].find((factor) => {
    try {
      return new Floors(triangles.map((value) => value * factor))
    } catch (error) {
      if (!(error instanceof NoFloorError)) throw error
    }
  })

export interface BetterScale {
  /** What to multiply the level's size by. */
  factor: number
  /** How much floor is then joined to the start, in square units of the present scale. */
  joined: number
}

/** The scale that joins the most floor to the start, if any joins more. It surveys the level again for each. */
export function findBetterScale(triangles: Float32Array): BetterScale | undefined {
  const floors = findFloors(triangles)
  let best = { factor: 1, joined: floors.reached.size }
  for (const factor of SCALES) {
    try {
      const joined = findFloors(triangles.map((value) => value * factor)).measureJoined(floors, factor)
      if (joinsMore(joined, best.joined * LEAST_GAIN)) best = { factor, joined }
    } catch (error) {
      if (!(error instanceof NoFloorError)) throw error
    }
  }
  return best.factor === 1 ? undefined : best
}
