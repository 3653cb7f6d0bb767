// The lattice as the camera sees it: in strips that run away from the camera, each with the floor that must show in it.
import type { Field, CellMask } from '../../rooms/lattice'
import { NICHE } from '../../rooms/proportions'
import type { Site } from '../../rooms/site'
import { SIDE } from '../../survey/slicer'
import { each, type Work } from '../../survey/work'

/** The direction toward the camera, in radians. */
export interface ViewAngles {
  /** The camera's heading and the walls' direction, both from east. The second is NaN in a round room. */
  readonly heading: number
  readonly wallAngle: number
  /** Above the horizon. At a quarter turn the camera looks straight down, and no wall is lowered. */
  readonly pitch: number
}

const QUARTER_TURN = Math.PI / 2
/** The walls' direction is only measured, so a long wall may cross this many strips. */
const ASKEW_STRIPS = 4

/** Strips that run along one heading. */
class Strips {
  /** By strip: the farthest and the nearest floor that must be visible, measured toward the camera. */
  readonly farthest: Float32Array
  readonly nearest: Float32Array
  readonly east: number
  readonly north: number
  private readonly middle: number

  constructor({ columns, rows, box }: Site, heading: number) {
    this.farthest = new Float32Array(2 * (columns + rows + 1)).fill(Infinity)
    this.nearest = this.farthest.map((far) => -far)
    this.east = Math.cos(heading)
    this.north = Math.sin(heading)
    // The strips are fixed to the world, so that two sites give one picture.
    const shift = SIDE * (box[1] * this.east - box[0] * this.north) + 0.5
    this.middle = columns + rows + shift - Math.floor(shift)
  }

  stripAt(x: number, y: number): number {
    return (y * this.east - x * this.north + this.middle) | 0
  }

  include(x: number, y: number): void {
    const strip = this.stripAt(x, y)
    const nearness = x * this.east + y * this.north
    if (nearness < this.farthest[strip]) this.farthest[strip] = nearness
    if (nearness > this.nearest[strip]) this.nearest[strip] = nearness
  }
}

export class SightStrips {
  private readonly exact: Strips
  /**
   * For lowering walls, the camera is taken to look either straight at one wall or into a corner. Any other direction
   * would lower only half of a wall that is nearly edge-on.
   */
  private readonly square: Strips
  private readonly looksIntoCorner: boolean
  /** How far something hides the floor behind it, for each cell of its height. */
  private readonly shadow: number

  constructor(
    private readonly lattice: Site,
    private readonly aim: ViewAngles,
  ) {
    const wallAngle = Number.isNaN(aim.wallAngle) ? aim.heading : aim.wallAngle
    const eighths = Math.round((2 * (aim.heading - wallAngle)) / QUARTER_TURN)
    this.exact = new Strips(lattice, aim.heading)
    this.square = new Strips(lattice, wallAngle + (eighths * QUARTER_TURN) / 2)
    this.looksIntoCorner = eighths % 2 !== 0
    this.shadow = 1 / Math.tan(aim.pitch)
  }

  measure(core: CellMask): Work {
    return this.lattice.each((cell, x, y) => {
      if (!core[cell]) return
      this.exact.include(x, y)
      this.square.include(x, y)
    }, 2)
  }

  /** Whether something in a cell may hide floor that must show. Its height is `peaks[cell] - base[cell]`. */
  hides(cell: number, peaks: Field, base: Field): boolean {
    const { exact } = this
    const x = this.lattice.columnOf(cell)
    const y = this.lattice.rowOf(cell)
    const strip = exact.stripAt(x, y)
    const own = x * exact.east + y * exact.north
    return own >= exact.farthest[strip] && own - (peaks[cell] - base[cell]) * this.shadow <= exact.nearest[strip]
  }

  /**
   * The cells on the camera's side of the line along the far edge of the floor. Past each end of the floor, that line
   * continues along the far walls. It skips narrow recesses.
   */
  *findFront(): Work<CellMask> {
    const { square } = this
    const front = this.lattice.newMask()
    const edge = square.farthest.slice()
    const first = edge.findIndex(Number.isFinite)
    if (first < 0 || this.aim.pitch === QUARTER_TURN) return front
    let last = edge.length - 1
    while (edge[last] === Infinity) last--
    for (let strip = first; strip < last; strip++) if (edge[strip] === Infinity) edge[strip] = edge[strip - 1]
    const lean = +this.looksIntoCorner
    // A straight wall that is at a slight angle to the strips leaves only its near end in the outermost ones.
    const inward = lean || Number.isNaN(this.aim.wallAngle) ? 0 : Math.min(ASKEW_STRIPS, (last - first) >> 1)
    for (let strip = first + inward - 1; strip >= 0; strip--) edge[strip] = edge[strip + 1] + lean
    for (let strip = last - inward + 1; strip < edge.length; strip++) edge[strip] = edge[strip - 1] + lean
    const line = yield* foldNear(yield* foldNear(edge, 1), -1)
    yield* this.lattice.each((cell, x, y) => {
      if (x * square.east + y * square.north > line[square.stripAt(x, y)]) front[cell] = 1
    }, 2)
    return front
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
  yield* each(values.length, fold, 2 * radius)
  return folded
}
