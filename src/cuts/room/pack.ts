// Writes a cutaway's fields as texels, in the form that `texels.ts` describes.
import type { Plan } from '../../rooms/plan'
import { TEXEL_SIZE } from '../../mask/hole-texture'
import { mix } from '../../spatial/hash'
import { greater, lesser } from '../../spatial/numbers'
import type { Work } from '../../survey/work'
import type { Extent } from './extent'
import { type Limits, NO_LIMIT } from './limits'
import type { NodeLattice } from './nodes'
import { type RoomMap, SPILL_NODES } from './room-map'
import { NEAR_SECTION, type Section, SECTION_RANGE } from './section'
import type { Surface } from './surface'
import {
  BLANK,
  CUTS_LEAVES,
  DETAIL_PLACE,
  HEIGHT_PLACE,
  HEIGHT_STEPS,
  IS_CUT,
  LIMIT_STEPS,
  LOWEST_HEIGHT,
  NODE_PLACE,
  ROOM_PLACE,
  SHADES_CAP,
} from './texels'

/** In nodes. Caps are this much wider than their walls, so that one between two nodes still has a cap. */
const CAP_OVERHANG = 0.15

export interface Fields {
  readonly plan: Plan
  readonly surface: Surface
  readonly extent: Extent
  readonly limits: Limits
  readonly nodes: NodeLattice
  readonly section: Section
  readonly roomMap: RoomMap
  /** The height that the heights in the texels are relative to. */
  readonly stubLevel: number
}

/** The details that `texels.ts` describes. Equal details are stored once. */
class Details {
  count = 0
  /** The nine values of the next detail. */
  readonly values = new Float32Array(9)
  /** An open-addressing hash table of the details' numbers, counted from 1. */
  private readonly table = new Int32Array(2 * DETAIL_PLACE)
  private readonly next = new Int32Array(TEXEL_SIZE)

  constructor(private readonly texels: Float32Array) {
    this.addUniform(1, 0)
  }

  addUniform(value: number, rooms: number): number {
    const { next } = this
    next[0] = next[1] = next[2] = toStep(value) * (1 + NODE_PLACE * (1 + NODE_PLACE))
    return this.find(rooms, true)
  }

  /** The last tenth of the space is reserved for uniform details, which from then on replace all others. */
  add(rooms: number): number {
    const { values, next } = this
    for (let row = 0; row < 3; row++)
      next[row] =
        toStep(values[3 * row]) + NODE_PLACE * (toStep(values[3 * row + 1]) + NODE_PLACE * toStep(values[3 * row + 2]))
    const found = this.find(rooms, this.count * TEXEL_SIZE < 0.9 * this.texels.length)
    return found === BLANK ? this.addUniform(Math.sign(values[4]), rooms) : found
  }

  private find(rooms: number, mayAdd: boolean): number {
    const { table, texels, next } = this
    next[3] = rooms
    for (let hash = mix(mix(mix(rooms, next[0]), next[1]), next[2]); ; hash++) {
      const entry = hash & (table.length - 1)
      const at = (table[entry] - 1) * TEXEL_SIZE
      if (at < 0) {
        if (!mayAdd || this.count * TEXEL_SIZE === texels.length) return BLANK
        texels.set(next, this.count * TEXEL_SIZE)
        return (table[entry] = ++this.count) - 1
      }
      if (
        texels[at] === next[0] &&
        texels[at + 1] === next[1] &&
        texels[at + 2] === next[2] &&
        texels[at + 3] === rooms
      )
        return at / TEXEL_SIZE
    }
  }
}

const toStep = (value: number) => ((greater(-1, lesser(1, value)) + 1) * 0.5 * (NODE_PLACE - 1) + 0.5) | 0

export function* pack(fields: Fields, mostTexels: number): Work<Float32Array> {
  const { plan, surface, extent, limits, nodes, stubLevel } = fields
  const { crop, cut, leavesCut } = extent
  const { heights } = surface
  const columns = crop[2] - crop[0] + 1
  const count = columns * (crop[3] - crop[1] + 1)
  const texels = new Float32Array(Math.min(mostTexels, count + DETAIL_PLACE) * TEXEL_SIZE)
  const details = new Details(texels.subarray(count * TEXEL_SIZE))
  const zero = stubLevel + LOWEST_HEIGHT
  const stepsAt = (corner: number) =>
    greater(0, lesser(HEIGHT_PLACE - 1, (heights[corner] - zero) * HEIGHT_STEPS + 0.5)) | 0

  yield* nodes.eachCell((cell, first, x, y) => {
    const near = cell + y
    const far = near + surface.corners.columns
    const at = ((y - crop[1]) * columns + x - crop[0]) * TEXEL_SIZE
    const limit =
      limits.heights[cell] === NO_LIMIT ? 0 : 1 + ((greater(0, limits.heights[cell] - zero) * LIMIT_STEPS) | 0)
    let flags = IS_CUT * cut[cell] + CUTS_LEAVES * leavesCut[cell]
    let section = BLANK
    let rooms = BLANK
    // The cells at the edge represent all that lies beyond them.
    if (x > crop[0] && y > crop[1] && x < crop[2] && y < crop[3]) {
      section = addSection(details, fields, first)
      if (cut[cell]) rooms = addRooms(details, fields, first)
      if (section !== BLANK && !plan.bounds[cell] && !fields.roomMap.isRock[plan.numbers[cell]]) flags += SHADES_CAP
    }
    texels[at] = stepsAt(near) + HEIGHT_PLACE * stepsAt(near + 1)
    texels[at + 1] = stepsAt(far) + HEIGHT_PLACE * stepsAt(far + 1)
    texels[at + 2] = section + DETAIL_PLACE * flags
    texels[at + 3] = rooms + DETAIL_PLACE * limit
  }, 80)
  return texels.subarray(0, (count + details.count) * TEXEL_SIZE)
}

function addSection(details: Details, { nodes, section }: Fields, first: number): number {
  let least = Infinity
  let most = -Infinity
  for (let i = 0; i < 9; i++) {
    const distance = section.distances[nodes.nodeAt(first, i)]
    details.values[i] = (distance - CAP_OVERHANG) / SECTION_RANGE
    if (distance < least) least = distance
    if (distance > most) most = distance
  }
  return least > NEAR_SECTION ? BLANK : most < 0 ? details.addUniform(-1, 0) : details.add(0)
}

function addRooms(details: Details, { nodes, roomMap }: Fields, first: number): number {
  const { numbers, doorDistances, beyondDoor } = roomMap
  const own = numbers[nodes.nodeAt(first, 4)] | 0
  let other = own
  for (let i = 0; i < 9; i++) {
    const node = nodes.nodeAt(first, i)
    if (numbers[node] !== own) other = numbers[node] | 0
    else if (other === own && beyondDoor[node] > 0) other = beyondDoor[node] - 1
  }
  const rooms = own + ROOM_PLACE * other
  if (other === own) return details.addUniform(1, rooms)
  for (let i = 0; i < 9; i++) {
    const node = nodes.nodeAt(first, i)
    const isAtDoor = beyondDoor[node] - 1 === (numbers[node] === own ? other : own)
    details.values[i] = (numbers[node] === own ? -1 : 1) * (isAtDoor ? doorDistances[node] / SPILL_NODES : 1)
  }
  return details.add(rooms)
}
