// How a cutaway lies in the mask's texture. Each cell of its lattice has two texels, so that one fetch gives all four
// corners of a cell. A float holds 24 bits exactly, and those are shared out among whole numbers.
//   the zones   a float for each corner, with the five fields below
//   the details a float for each quarter of the cell: the cap's field at its four corners, and the limit of the nearest node

/** Its whole numbers, of which there are `levels`, stand for minus `range` to `range` steps of the lattice. */
export interface Field {
  readonly firstBit: number
  readonly levels: number
  readonly range: number
}

const field = (firstBit: number, bits: number, range: number): Field => ({
  firstBit,
  levels: 2 ** bits,
  range,
})

export const AIR = field(0, 6, 3)
export const LOWERED = field(6, 5, 1.5)
export const LID = field(11, 5, 1.5)
export const BUILDING = field(16, 4, 1.5)
export const OPEN = field(20, 4, 1.5)

/** For the first corner of a quarter. The other three follow it. */
export const CAP = field(0, 5, 1)
/** A limit is the height above which all is cut. It runs from the waist to the top, where it limits nothing. */
export const LIMIT_PLACE = 2 ** 20
export const NO_LIMIT = 15

export const CELL_TEXELS = 2

/** A cutaway's header: three rows from eye-relative space to its lattice, with the floor at height 0, and then these. */
export const HEIGHTS_TEXEL = 3 // stub, waist, top, weight
export const CELLS_TEXEL = 4 // columns, rows, first texel, and its layers, negated if it has no roof
export const TONE_TEXEL = 5
export const HEADER_TEXELS = 6

// The rule's own lengths, in steps of the lattice.
/** A wall takes with it what is this near to its face. */
export const WALL_MARGIN = 1.1
/** What is no further than this from a wall is fixed to it, and stays or goes with it. */
export const WALL_BAND = 2.8
/** A surface is judged this far toward the camera, so that each side of a sheet is in its own room. */
export const OFF_SURFACE = 0.3
/** In waist heights: what hides this height in an open room is cut, as is what hides its floor. */
export const HEAD_LEVEL = 1.6

export const encode = ({ firstBit, levels, range }: Field, value: number) =>
  Math.round(((Math.max(-1, Math.min(1, value / range)) + 1) * (levels - 1)) / 2) << firstBit
