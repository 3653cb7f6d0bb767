// A section is where the level's triangles cross one height, as on an architect's plan. It is exact however thin a wall is.
import { Region } from '../../../spatial/region'
import { IS_FLAT, IS_MESH, IS_MIRRORED } from '../../../spatial/shapes'
import { TRIANGLE_SIZE } from '../../../spatial/triangles'
import type { Drawing } from '../shape/drawing'
import type { Work } from '../work'
import { type Site, SITE_SIDE } from './site'

/** It is cut a square at a time, as far as it is asked for. */
const SQUARE = 16
const SQUARES = SITE_SIDE / SQUARE

/** In steps of the budget. */
const SQUARE_WORK = 60
const SHAPE_WORK = 30
const TRIANGLE_WORK = 12

const region = new Region()
/** Where a triangle's edges cross the height: x and y of the one that goes down, then of the one that goes up. */
const ends = new Float64Array(4)

export class Section {
  private readonly squares: (number[] | undefined)[] = Array(SQUARES * SQUARES).fill(undefined)

  /** `height` is over the site's floor. */
  constructor(
    private readonly site: Site,
    private readonly height: number,
  ) {}

  /** The segments of each square that has been cut so far. */
  listKnown(): number[][] {
    return this.squares.filter((segments) => segments !== undefined)
  }

  *drawOn(drawing: Drawing): Work {
    const { lattice } = drawing
    const squareOf = (place: number) => Math.max(0, Math.min(SQUARES - 1, Math.floor(place / SQUARE)))
    for (let y = squareOf(lattice.bottom); y <= squareOf(lattice.yOf(lattice.rows)); y++) {
      for (let x = squareOf(lattice.left); x <= squareOf(lattice.xOf(lattice.columns)); x++) {
        if (!this.squares[y * SQUARES + x]) yield this.cutSquare(x, y)
        yield* drawing.draw(this.squares[y * SQUARES + x]!)
      }
    }
  }

  /** Returns the steps that it took. */
  private cutSquare(x: number, y: number): number {
    const { grid, left, bottom, floor, isClockwise } = this.site
    const { shapes } = grid.carrier.occluders
    const segments: number[] = (this.squares[y * SQUARES + x] = [])
    grid.place(region, left, bottom, floor + this.height)
    region.low.set([x * SQUARE, y * SQUARE, 0])
    region.high.set([(x + 1) * SQUARE, (y + 1) * SQUARE, 0])
    grid.carrier.listShapes(region)
    let steps = SQUARE_WORK
    for (let i = 0; i < region.shapes.count; i++) {
      const slot = region.shapes.ids[i]
      const kind = shapes.kinds[slot]
      const isReversed = Boolean(kind & IS_MIRRORED) !== (isClockwise && Boolean(kind & IS_MESH))
      const side = kind & IS_FLAT ? 0 : isReversed ? -1 : 1
      region.enter(shapes, slot)
      region.listTriangles(shapes, slot)
      for (let at = 0; at < region.triangleCount * TRIANGLE_SIZE; at += TRIANGLE_SIZE)
        if (cutTriangle(region.corners, at) && clipToSquare())
          segments.push(ends[0], ends[1], ends[2], ends[3], side, slot)
      steps += SHAPE_WORK + TRIANGLE_WORK * region.triangleCount
    }
    return steps
  }
}

function cutTriangle(corners: Float64Array, at: number): boolean {
  let crosses = false
  for (let from = at + 6, to = at; to < at + TRIANGLE_SIZE; from = to, to += 3) {
    if (corners[from + 2] > 0 === corners[to + 2] > 0) continue
    const share = corners[from + 2] / (corners[from + 2] - corners[to + 2])
    const end = corners[to + 2] > 0 ? 2 : 0
    ends[end] = corners[from] + share * (corners[to] - corners[from])
    ends[end + 1] = corners[from + 1] + share * (corners[to + 1] - corners[from + 1])
    crosses = true
  }
  return crosses
}

/** Keeps a little more than the square, so that rounding opens no gap between two. Returns whether anything is left. */
function clipToSquare(): boolean {
  let first = 0
  let last = 1
  for (let axis = 0; axis < 2; axis++) {
    const run = ends[axis + 2] - ends[axis]
    const low = (region.low[axis] - 0.01 - ends[axis]) / run
    const high = (region.high[axis] + 0.01 - ends[axis]) / run
    first = Math.max(first, Math.min(low, high))
    last = Math.min(last, Math.max(low, high))
  }
  for (let axis = 0; axis < 2; axis++) {
    const run = ends[axis + 2] - ends[axis]
    if (last < 1) ends[axis + 2] = ends[axis] + last * run
    ends[axis] += first * run
  }
  return first < last
}
