// The proportions of buildings. All lengths in this folder are in cells of the survey's grid, unless a comment says not.
import { CELL_PER_BODY_HEIGHT } from '../../survey/grid'

/** A body's height. */
export const BODY = 1 / CELL_PER_BODY_HEIGHT

/** A wall that is no thicker is sure to go whole with its building. */
export const THICKEST_WALL = 0.75 * BODY

// Heights over a storey's floor.
/** Where lowered walls end, unless the target has a `keepHeight`. Only a doorway is open at this height. */
export const KNEE = 0.3 * BODY
/** Over tables and chests. What passes through this height stands on the floor, and what begins above it hangs. */
export const WAIST = 0.6 * BODY
/** Nothing lower is a ceiling. */
export const HEAD = 1.05 * BODY
/** Walls are sought at this height, which is over most doors, windows and furniture, and under most beams. */
export const OVER_DOORS = 1.3 * BODY
/** A roof is sought up to here. */
export const HIGHEST_ROOF = 8 * BODY
/** Walls are cut this far under the ceiling, so that its beams and cornices go with it. */
export const CEILING_DEPTH = 0.16 * BODY
