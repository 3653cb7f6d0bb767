// A cutaway as one camera shows it: where it lies, its weight in a dissolve, and how dark each of its rooms is.
import { LIMITS } from '../../input/limits'
import { TEXEL_SIZE } from '../../mask/hole-texture'
import { NO_ROOMS } from '../../rooms/rooms-near'
import type { Lens } from '../../spatial/lens'
import { ROW_SIZE } from '../../spatial/region'
import { MAP_SIZE, mapPoint } from '../../survey/rows'
import { rowOf } from '../../world/scenery'
import { NO_ENTITY } from '../../world/slots'
import type { State } from '../../world/state'
import type { Cutaway } from './cutaway'

/** The caps take their colour from this many occluders, those with the longest sections. */
const TONED_BY = 12

/** A cap's colour before lighting is `base + share × its walls' colour`, in sRGB. It stands out against a dark room. */
const CAP_TONE = { base: 0.2, share: 0.62 }

const eye = new Float64Array(3)

export class ShownCutaway {
  /** From eye-relative space to the cutaway's cells. */
  readonly rows = new Float64Array(MAP_SIZE)
  readonly columnCount: number
  readonly rowCount: number
  /** In the cutaway's cells. */
  readonly range: Float32Array
  /** The lowest floor that has stubs, and the top over the storey's level. */
  readonly level: number
  readonly top: number
  /** The caps' colour in sRGB. */
  readonly tone: number[]
  weight = 0
  /** A texel for each room: its current darkness, its goal, 1 if `setRoom` has set its darkness, and that darkness. */
  readonly darkness: Float32Array
  /** For each of the camera's requests: the rooms of this cutaway that its target is in. */
  readonly visited = Array.from({ length: LIMITS.roomsPerCamera }, () => NO_ROOMS)
  /** The version of the rooms' own darkness that was last read. */
  ownVersion = 0
  isNew = true

  /** `layers` and `strength` come from the cutaway's targets. */
  constructor(
    state: State,
    readonly cutaway: Cutaway,
    readonly layers: number,
    readonly strength: number,
  ) {
    const { crop, range, plan, stubLevel, inputs } = cutaway
    this.columnCount = crop[2] - crop[0] + 1
    this.rowCount = crop[3] - crop[1] + 1
    this.range = Float32Array.from(range, (edge, side) => edge - crop[side & 1])
    this.level = plan.level - stubLevel + cutaway.lowest
    this.top = inputs.top - inputs.stub
    this.tone = findCapTone(state, cutaway)
    this.darkness = new Float32Array(plan.rooms.length * TEXEL_SIZE)
  }

  follow(lens: Lens): void {
    const { rows } = this
    const { plan, crop, stubLevel } = this.cutaway
    mapPoint(eye, plan.site.placement.readMap(rows), lens.eye)
    rows[3] = eye[0] - crop[0]
    rows[ROW_SIZE + 3] = eye[1] - crop[1]
    rows[2 * ROW_SIZE + 3] = eye[2] - stubLevel
  }
}

function findCapTone({ occluders, readWallColor }: State, { capShares }: Cutaway): number[] {
  const longest = [...capShares].sort((a, b) => b[1] - a[1]).slice(0, TONED_BY)
  const total = longest.reduce((sum, [, share]) => sum + share, 0)
  const tone: number[] = Array(3).fill(CAP_TONE.base)
  for (const [slot, share] of longest) {
    const eid = occluders.eids[slot] ?? NO_ENTITY
    const { r, g, b } = occluders.storeOf(eid)
    const color = readWallColor?.(eid) ?? [r, g, b].map((channel) => channel[rowOf(eid)])
    color.forEach((channel, i) => (tone[i] += (CAP_TONE.share * Math.min(1, channel) * share) / total))
  }
  return tone
}
