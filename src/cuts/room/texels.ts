// How a cutaway is stored in the mask's texture, which is not filtered. Every number is an integer below 2²⁴. Places
// are in cells from the cutaway's first corner, and heights in cells over the stubs on the storey's level.
//
// The room cutter's first block has a texel with the direction of an orthographic camera and the number of cutaways,
// then the light on the caps, then a header for each cutaway, then a texel with the darkness of each room. A cutaway's
// own block has a texel for each cell, row by row, and then the details. A detail holds the values at a cell's nine
// nodes, and many cells may share it.

import { LIGHT_TEXELS } from '../../mask/paint-light'

export const FIRST_HEADER = 1 + LIGHT_TEXELS
/** A header: three rows that map from the eye's space, and then these. */
export const CELLS_TEXEL = 3 // columns, rows, the first cell's texel, layers
export const HEIGHTS_TEXEL = 4 // weight, the storey's lowest floor, its top, the first room's texel
export const RANGE_TEXEL = 5 // left, bottom, right, top
export const TONE_TEXEL = 6 // the caps' colour in sRGB
export const HEADER_TEXELS = 7

/** A cell's x holds the heights of its first two corners, and its y those of the other two. */
export const HEIGHT_STEPS = 64
/** In cells. Stored heights and limits count from this one. */
export const LOWEST_HEIGHT = -24
export const HEIGHT_PLACE = 4096
/** A cell's z and w start with the numbers of two details: those of its section, and of its rooms. */
export const DETAIL_PLACE = 16384
/** After its detail, z holds three flags. */
export const IS_CUT = 1
export const CUTS_LEAVES = 2
/** The cap here belongs to furniture, and is as dark as its room. */
export const SHADES_CAP = 4
/** After its detail, w holds the cell's limit, counted from 1, or 0 for none. */
export const LIMIT_STEPS = 8

/** A detail has a value from −1 to 1 for each of a cell's nine nodes. Its x, y and z hold one row each. */
export const NODE_PLACE = 256
/** The first detail of every cutaway, which is 1 everywhere. It means no cap, or no shade. */
export const BLANK = 0
/** A rooms' detail has two rooms in w. Its values are −1 in the first, 1 in the second, and 0 in a doorway. */
export const ROOM_PLACE = 4096

/** In cells. A surface takes the shade of the point this far in front of it on the line of sight. */
export const OFF_SURFACE = 0.6
