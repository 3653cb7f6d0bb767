// A cutaway is an opening as one camera sees it, with its near walls lowered, as the texels that `texels.ts` describes.
// It never changes. When something does, another is made and the two are dissolved.
import type { TexelBlock } from '../../../mask/cutter'
import { WAIST } from '../measures'
import { fieldOf } from '../shape/fields'
import { eachRow, type Work } from '../work'
import { findLowered } from './lower-walls'
import type { Opening } from './opening'
import {
  AIR,
  BUILDING,
  CAP,
  CELL_TEXELS,
  encode,
  LID,
  LIMIT_PLACE,
  LOWERED,
  NO_LIMIT,
  OPEN,
  WALL_BAND,
  WALL_MARGIN,
} from './texels'

/** In steps of the halved lattice. A cap stands out from its wall by this much, which gives a sheet one too. */
const CAP_OVERLAP = 0.6

export interface Cutaway extends TexelBlock {
  readonly opening: Opening
  /** 1 for each of the opening's pieces that is lowered. */
  readonly choice: Uint8Array
  /** The way to the camera when that choice was last checked. */
  readonly aim: Float64Array
}

export function* makeCutaway(opening: Opening, choice: Uint8Array, aim: Float64Array): Work<Cutaway> {
  const { lattice, air, lid, lidded, building, open } = opening
  const near = yield* findLowered(opening, choice)
  // Where the roof is off, all that is in a room with a lid is lowered too, since it must not rise through the lid.
  const lowered = opening.hasRoof
    ? yield* fieldOf(lattice, (node) => Math.max(near[node], lidded[node] - WALL_MARGIN / 2))
    : near
  const zones = yield* fieldOf(
    lattice,
    (node) =>
      encode(AIR, air[node]) +
      encode(LOWERED, lowered[node]) +
      encode(LID, lid[node]) +
      encode(BUILDING, building[node]) +
      encode(OPEN, open[node]),
    2,
  )
  const limits = yield* fieldOf(lattice, (node) => {
    const share = (limitAt(opening, node, lowered[node] > 0) - WAIST) / (opening.top - WAIST)
    return LIMIT_PLACE * (share < 1 ? Math.max(0, Math.floor(share * NO_LIMIT - 0.1)) : NO_LIMIT)
  })

  const { columns, rows } = lattice
  const fine = lattice.halved()
  const caps = new Int32Array(fine.size)
  yield* eachRow(fine.rows, fine.columns / 3, (row) => chooseCaps(caps, opening, lowered, limits, row))

  const count = (columns - 1) * (rows - 1) * CELL_TEXELS
  const texels = new Float32Array(count * 4)
  yield* eachRow(rows - 1, 1.5 * columns, (row) => packRow(texels, zones, limits, caps, columns, row))
  // The shader reads the first cell in place of any that is off the lattice.
  texels.fill(0, 0, CELL_TEXELS * 4)
  return { opening, choice, aim, texels, count, version: 0 }
}

/** A place has a stub's cap or a top's, never both, so one field serves. This fills a row of the halved lattice. */
function chooseCaps(
  caps: Int32Array,
  opening: Opening,
  lowered: Float32Array,
  limits: Float32Array,
  row: number,
): void {
  const { air, lidded, stubCaps, topCaps, walls } = opening
  const { columns } = opening.lattice
  for (let column = 0, node = row * (2 * columns - 1); column < 2 * columns - 1; column++, node++) {
    // The two nodes of the lattice that this one lies between.
    const first = (row >> 1) * columns + (column >> 1)
    const last = first + (row & 1) * columns + (column & 1)
    const isLowered = lowered[first] + lowered[last] > 0
    const offWall = (air[first] + air[last]) / 2
    let outside = 2
    if (isLowered && offWall < WALL_BAND) {
      // Under a lid only walls get a cap, and no furniture does.
      const inLidded = lidded[first] + lidded[last]
      if (inLidded < 2) outside = Math.max(stubCaps[node], walls ? Math.min(walls[node], inLidded + CAP_OVERLAP) : -2)
    } else if (topCaps && (offWall < WALL_BAND || Math.min(limits[first], limits[last]) === LIMIT_PLACE * NO_LIMIT)) {
      outside = topCaps[node]
    }
    if (outside < CAP_OVERLAP + CAP.range) caps[node] = encode(CAP, CAP_OVERLAP - outside)
  }
}

function packRow(
  texels: Float32Array,
  zones: Float32Array,
  limits: Float32Array,
  caps: Int32Array,
  columns: number,
  row: number,
): void {
  const { levels } = CAP
  for (let column = 0, to = row * (columns - 1) * CELL_TEXELS * 4; column < columns - 1; column++, to += 4) {
    for (let corner = 0; corner < 4; corner++, to++) {
      const node = (row + (corner >> 1)) * columns + column + (corner & 1)
      const low = (2 * row + (corner >> 1)) * (2 * columns - 1) + 2 * column + (corner & 1)
      const high = low + 2 * columns - 1
      texels[to] = zones[node]
      texels[to + 4] =
        limits[node] + caps[low] + levels * (caps[low + 1] + levels * (caps[high] + levels * caps[high + 1]))
    }
  }
}

/** The height above which all is cut at a node in the air. It passes between things, and through none that stands indoors. */
function limitAt(
  { air, outdoors, standing, fixed, hanging, beams, broad, open, hasRoof }: Opening,
  node: number,
  isNear: boolean,
): number {
  if (outdoors[node] > 0) return isNear ? WAIST : Infinity
  const stands = standing[node] < 0
  if (isNear && (fixed[node] < 0 || air[node] < WALL_BAND + (stands ? -0.5 : 1))) return WAIST
  if (!hasRoof) return stands || open[node] < 0 ? Infinity : hanging[node]
  return broad[node] < 0 && !isNear ? Infinity : stands ? beams[node] : hanging[node]
}
