// A plan is the floor plan of one storey within one site. It depends on no target and no camera. A site is the
// rectangle of the level that is examined. Walls are later cut at the top, or lowered to stubs: see `proportions.ts`.
import { TIER_HEIGHT } from '../survey/voxel-grid'
import type { Work } from '../survey/work'
import { findBasins } from './basins'
import { findFloors, type Floors } from './floors'
import { findCover, findIndoors } from './indoors'
import { findRooms, type Rooms } from './rooms'
import type { Site } from './site'
import { findWalls, type Walls } from './walls'

export interface Plan extends Floors, Walls, Rooms {
  readonly site: Site
  /** The storey's height, in cells over the site's bottom. */
  readonly level: number
  readonly levelInGrid: number
}

/** `levelInGrid` is the storey's height in the site's grid. */
export function* makePlan(site: Site, levelInGrid: number): Work<Plan> {
  const level = levelInGrid - site.tier * TIER_HEIGHT
  yield* site.index()
  // 1. Floors: all that can be walked on at this level, or reached from it.
  const floors = yield* findFloors(site, level)
  // 2. Walls: what is over head height and under the top.
  const walls = yield* findWalls(site, floors)
  // 3. Basins: the space between the walls, divided at its doorways. Partitions divide nothing yet.
  const clearance = yield* site.distanceTo(walls.fullWalls)
  const basins = yield* findBasins(site, clearance)
  // 4. Indoors: the basins that are enclosed, and whatever is under broad cover.
  const spaces = { basins, clearance, cover: yield* findCover(site, floors, walls) }
  const indoors = yield* findIndoors(site, floors, walls, spaces)
  // 5. Rooms: the parts of each basin that are indoors, and connected.
  const rooms = yield* findRooms(site, floors, walls, spaces, indoors)
  return { site, level, levelInGrid, ...floors, ...walls, ...rooms }
}
