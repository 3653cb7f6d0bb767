// The lattice as the camera sees it: in strips that run away from the camera, each with the floor that must show in it.
import type { Lattice, Mask } from '../../rooms/lattice'
import { NICHE } from '../../rooms/proportions'
import { each, type Work } from '../../survey/work'

const QUARTER_TURN = Math.PI / 2
/** Cells toward the camera for each strip: the line along a wall that is seen edge-on. */
const STEEPEST_LINE = 1000

/** The direction toward the camera, in radians. */
export interface Aim {
  /** From east, and from the way that the walls run. */
  readonly heading: number
  readonly offGrain: number
  /** Over the level. A quarter turn looks straight down, and lowers no wall. */
  readonly pitch: number
}

export class SightStrips {
  /** By cell: its strip, and how near to the camera it is. */
  private readonly strips: Int16Array
  private readonly nearness: Float32Array
  /** By strip: the nearness of the farthest and of the nearest floor that must show, and that of the line. */
  private readonly farthest: Float32Array
  private readonly nearest: Float32Array
  private line: Float32Array
  /** How far something hides the floor behind it, for each cell of its height. */
  private readonly shadow: number

  constructor(
    private readonly lattice: Lattice,
    private readonly aim: Aim,
  ) {
    const count = 2 * (lattice.columns + lattice.rows) + 1
    this.strips = new Int16Array(lattice.count)
    this.nearness = lattice.newField()
    this.farthest = new Float32Array(count).fill(Infinity)
    this.nearest = new Float32Array(count).fill(-Infinity)
    this.line = this.farthest.slice()
    this.shadow = 1 / Math.tan(aim.pitch)
  }

  *measure(core: Mask): Work {
    const { lattice, strips, nearness, farthest, nearest } = this
    const east = Math.cos(this.aim.heading)
    const north = Math.sin(this.aim.heading)
    const middle = lattice.columns + lattice.rows + 0.5
    yield* lattice.each((cell) => {
      const x = lattice.columnOf(cell)
      const y = lattice.rowOf(cell)
      const strip = (strips[cell] = (y * east - x * north + middle) | 0)
      nearness[cell] = x * east + y * north
      if (!core[cell]) return
      farthest[strip] = Math.min(farthest[strip], nearness[cell])
      nearest[strip] = Math.max(nearest[strip], nearness[cell])
    }, 2)
    if (this.aim.pitch < QUARTER_TURN) yield* this.drawLine()
  }

  /** Whether a cell is on the camera's side of the line along the far edge of the floor. */
  isInFront(cell: number): boolean {
    return this.nearness[cell] > this.line[this.strips[cell]]
  }

  /** Whether something in a cell may hide floor that must show. Its height is `peaks[cell] - base[cell]`. */
  hides(cell: number, peaks: Float32Array, base: Float32Array): boolean {
    const strip = this.strips[cell]
    const own = this.nearness[cell]
    return own >= this.farthest[strip] && own - (peaks[cell] - base[cell]) * this.shadow <= this.nearest[strip]
  }

  /** Past each end of the floor, the line runs on toward the camera along the walls. It then skips narrow recesses. */
  private *drawLine(): Work {
    const line = this.farthest.slice()
    const first = line.findIndex(Number.isFinite)
    if (first < 0) return
    let last = line.length - 1
    while (line[last] === Infinity) last--
    for (let strip = first; strip < last; strip++) if (line[strip] === Infinity) line[strip] = line[strip - 1]
    const { offGrain } = this.aim
    const [before, after] = [QUARTER_TURN - offGrain, offGrain].map((turn) =>
      offGrain === 0 ? STEEPEST_LINE : Math.tan(turn),
    )
    for (let strip = first - 1; strip >= 0; strip--) line[strip] = line[strip + 1] + after
    for (let strip = last + 1; strip < line.length; strip++) line[strip] = line[strip - 1] + before
    this.line = yield* foldNear(yield* foldNear(line, 1), -1)
  }
}

/** The greatest value near each place, or for a sign of −1 the least. */
function* foldNear(values: Float32Array, sign: number): Work<Float32Array> {
  const radius = Math.round(NICHE / 2)
  const folded = values.slice()
  const fold = (at: number) => {
    for (let i = Math.max(0, at - radius); i <= at + radius && i < values.length; i++)
      if (sign * values[i] > sign * folded[at]) folded[at] = values[i]
  }
  yield* each(values.length, fold, radius)
  return folded
}
