// Finds the space that a target sees: the open air that it looks over, from the ground to a little above its head.
// Seen from above, that is an outline round its eye. Under and over each node within it lie the ground and the ceiling.
import { scroll, type SeenGoal, TILE_SIDE, TILES } from './seen-space'
import { readFeet } from '../../components/target-table'
import { GRID_SIDE, OUTERMOST } from './seen-volume'
import { BOUNDS_SIZE } from '../../spatial/bounds'
import { dot } from '../../spatial/compass'
import { Region } from '../../spatial/region'
import { LOG_LENGTH } from '../../world/change-log'
import type { State } from '../../world/state'
import type { View } from '../../world/view'
import { useGridSpace } from './blockers'
import { encloseTile } from './find-columns'
import { findDepths } from './find-depths'
import { findHeights } from './find-heights'
import { findOutline } from './find-outline'
import { EYE_HEIGHT, LEVEL_STEP } from './proportions'

/** In body heights. A hole too large for the grid makes its cells grow, by steps of √2. */
const FINEST_CELL = 0.14
const COARSEST_CELL = 0.55
/** In cells: as far as the grid reaches from anywhere in its middle tile. */
const LONGEST_RANGE = GRID_SIDE / 2 - TILE_SIDE / 2 - 3
/** In radii of the hole. Seen at a slant, its circle covers more ground than its radius. */
const RANGE = 1.6
/** In body heights. Even a tiny hole looks through this much air round the body. */
const SHORTEST_RANGE = 1.5
/** In cells, and in seconds. A target on the move is surveyed again after either, and easing covers the frames between. */
const SURVEYED_MOVE = 1.5
const SURVEYED_TIME = 0.06

const region = new Region()
const feet = new Float64Array(3)
/** As the target stands now: its eye in grid space, and its range in cells. */
const now = { eye: new Float64Array(3), range: 0.5 }

/** Brings a goal up to date. With an unchanged target in an unchanged level, there is nothing to do. */
export function findSpace(state: State, view: View, target: number, goal: SeenGoal): void {
  const isRestarted = fitGrid(state, view, target, goal)
  useGridSpace(region, state, goal)
  const isChanged = forgetChanged(state, goal)
  const { eye, formerEye } = goal
  const moved = Math.abs(now.eye[0] - eye[0]) + Math.abs(now.eye[1] - eye[1]) + Math.abs(now.eye[2] - eye[2])
  const isStill = now.eye[0] === formerEye[0] && now.eye[1] === formerEye[1] && now.eye[2] === formerEye[2]
  const isDue = isStill || state.clock.time - goal.time > SURVEYED_TIME
  const hasMoved = moved > (isDue ? 1e-6 : SURVEYED_MOVE) || Math.abs(now.range - goal.range) > SURVEYED_MOVE
  formerEye.set(now.eye)
  if (!isRestarted && !isChanged && !hasMoved && goal.hasFloor === view.holes.hasFloor[target]) return

  eye.set(now.eye)
  goal.range = now.range
  goal.time = state.clock.time
  goal.hasFloor = view.holes.hasFloor[target]
  findOutline(region, state, goal)
  findDepths(goal)
  findHeights(region, state, goal)
  goal.surveys++
}

/** Chooses the grid's cell and place, and fills `now`. Returns whether the grid has nothing to do with the former. */
function fitGrid({ targets, compass }: State, { lens, holes }: View, target: number, goal: SeenGoal): boolean {
  const height = targets.bodyHeight[target]
  readFeet(feet, targets, target)
  const clipW = lens.isPerspective ? dot(lens.eye, lens.backward) - dot(feet, lens.backward) : 1
  const range = Math.max(SHORTEST_RANGE * height, (RANGE * holes.fullRadius[target] * clipW) / lens.widthsPerUnit)
  const ground = holes.groundGoal[target]

  const isSameBody = goal.owner === targets.eid[target] && goal.bodyHeight === height / goal.cell
  let cell = isSameBody ? goal.cell : FINEST_CELL * height
  // The two limits lie well apart, so that a zoom does not go back and forth between two sizes.
  while (range > 1.2 * LONGEST_RANGE * cell && cell < COARSEST_CELL * height) cell *= Math.SQRT2
  while (range < 0.7 * LONGEST_RANGE * cell && cell > 1.01 * FINEST_CELL * height) cell /= Math.SQRT2
  const isRestarted = !isSameBody || cell !== goal.cell || Math.abs(ground - goal.zeroLevel) > 1000 * cell
  if (isRestarted) {
    goal.owner = targets.eid[target]
    goal.cell = cell
    goal.bodyHeight = height / cell
    goal.zeroLevel = LEVEL_STEP * height * Math.round(ground / (LEVEL_STEP * height))
    goal.lowestEyes.fill(NaN)
    goal.restarts++
  }

  const east = dot(feet, compass.east) / cell
  const north = dot(feet, compass.north) / cell
  const tilesEast = Math.round((east - GRID_SIDE / 2 - goal.east) / TILE_SIDE)
  const tilesNorth = Math.round((north - GRID_SIDE / 2 - goal.north) / TILE_SIDE)
  if (tilesEast !== 0 || tilesNorth !== 0) moveGrid(goal, tilesEast, tilesNorth)
  now.eye[0] = east - goal.east
  now.eye[1] = north - goal.north
  now.eye[2] = (ground + EYE_HEIGHT * height - goal.zeroLevel) / cell
  now.range = Math.min(LONGEST_RANGE, range / cell)
  return isRestarted
}

/** Only what is known of the tiles moves along. The rest is surveyed again, since its eye is put off the grid. */
function moveGrid(goal: SeenGoal, tilesEast: number, tilesNorth: number): void {
  goal.east += tilesEast * TILE_SIDE
  goal.north += tilesNorth * TILE_SIDE
  goal.eye[0] = OUTERMOST
  scroll(goal.grounds, GRID_SIDE, tilesEast * TILE_SIDE, tilesNorth * TILE_SIDE, 0)
  scroll(goal.undergrounds, GRID_SIDE, tilesEast * TILE_SIDE, tilesNorth * TILE_SIDE, 0)
  scroll(goal.ceilings, GRID_SIDE, tilesEast * TILE_SIDE, tilesNorth * TILE_SIDE, 0)
  scroll(goal.lowestEyes, TILES, tilesEast, tilesNorth, NaN)
  scroll(goal.highestEyes, TILES, tilesEast, tilesNorth, 0)
}

/** Forgets the tiles in which the level has changed. Returns whether there were any. */
function forgetChanged({ occluders: { changes } }: State, goal: SeenGoal): boolean {
  const first = goal.changes
  goal.changes = changes.total
  if (changes.total - first > LOG_LENGTH) {
    goal.lowestEyes.fill(NaN)
    return true
  }
  const { low, high, fromWorld } = region
  // A tile that is known for another level of the eye may be used again, so a change is forgotten at any height.
  low[2] = -Infinity
  high[2] = Infinity
  let isChanged = false
  for (let change = first; change < changes.total; change++) {
    const at = (change % LOG_LENGTH) * BOUNDS_SIZE
    low[0] = low[1] = 0
    high[0] = high[1] = GRID_SIDE
    if (changes.eids[change % LOG_LENGTH] === goal.owner || !region.touches(changes.bounds, at, fromWorld)) continue
    isChanged = true
    for (let tile = 0; tile < TILES * TILES; tile++) {
      if (Number.isNaN(goal.lowestEyes[tile])) continue
      encloseTile(region, tile)
      if (region.touches(changes.bounds, at, fromWorld)) goal.lowestEyes[tile] = NaN
    }
  }
  return isChanged
}
