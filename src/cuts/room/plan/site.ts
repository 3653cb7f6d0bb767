// A site is a square of one storey, and knows what lies over each of its nodes. Places in a plan count from its corner.
import type { Grid } from '../../../survey/grid'
import { BESIDE, FACES_DOWN, FACES_UP, type Tile, TILE_HEIGHT, TILE_SIDE } from '../../../survey/tile'
import { BODY, HEAD, HIGHEST_ROOF, WAIST } from '../measures'
import { Lattice } from '../shape/lattice'
import { waitForTile, type Work } from '../work'

/** Nodes along each side: 36 body heights. */
export const SITE_SIDE = 256
export const SITE = new Lattice(0, 0, 1, SITE_SIDE, SITE_SIDE)
/** A floor this far under the storey's own still belongs to it. */
export const SUNKEN = 0.6 * BODY

const TILES = SITE_SIDE / TILE_SIDE
const TILE_WORK = 100

const tileOf = (node: number) =>
  Math.floor(node / (SITE_SIDE * TILE_SIDE)) * TILES + Math.floor((node % SITE_SIDE) / TILE_SIDE)

/** Heights are over the floor. They are read from the survey only where they are asked for, so call `read` first. */
export class Site {
  /** The lowest surface over head height, or Infinity. */
  readonly overhead = new Float32Array(SITE.size).fill(Infinity)
  /** The lowest underside over waist height at the node or beside it, or Infinity. */
  readonly hanging = new Float32Array(SITE.size).fill(Infinity)
  readonly hasFloor = new Uint8Array(SITE.size)
  private readonly known = new Uint8Array(TILES * TILES)

  /** `left`, `bottom` and `floor` are in the grid's space, and the first two are whole tiles. */
  constructor(
    readonly grid: Grid,
    readonly left: number,
    readonly bottom: number,
    readonly floor: number,
    readonly isClockwise: boolean,
  ) {}

  knows(node: number): boolean {
    return this.known[tileOf(node)] === 1
  }

  isCovered(node: number): boolean {
    return this.overhead[node] < Infinity || this.hanging[node] < Infinity
  }

  *read(node: number): Work {
    const x = (tileOf(node) % TILES) * TILE_SIDE
    const y = Math.floor(tileOf(node) / TILES) * TILE_SIDE
    const highest = this.floor + HIGHEST_ROOF
    let isCovered = false
    for (let z = Math.floor((this.floor - SUNKEN) / TILE_HEIGHT); z * TILE_HEIGHT < highest && !isCovered; z++) {
      const tile = yield* waitForTile(this.grid, (this.left + x) / TILE_SIDE, (this.bottom + y) / TILE_SIDE, z)
      if (tile.starts[TILE_SIDE * TILE_SIDE] === 0) continue
      isCovered = this.readTile(tile, y * SITE_SIDE + x)
      yield TILE_WORK
    }
    this.known[tileOf(node)] = 1
  }

  /** Returns whether all its nodes now have something overhead. */
  private readTile({ starts, heights, kinds, z }: Tile, firstNode: number): boolean {
    const { overhead, hanging, hasFloor } = this
    const facesUp = this.isClockwise ? FACES_DOWN : FACES_UP
    let isCovered = true
    for (let own = 0; own < TILE_SIDE * TILE_SIDE; own++) {
      const node = firstNode + (own % TILE_SIDE) + Math.floor(own / TILE_SIDE) * SITE_SIDE
      for (let at = starts[own]; at < starts[own + 1]; at++) {
        const height = heights[at] + z * TILE_HEIGHT - this.floor
        if (height > HEAD && kinds[at] !== BESIDE) overhead[node] = Math.min(overhead[node], height)
        if (height > WAIST && kinds[at] !== facesUp) hanging[node] = Math.min(hanging[node], height)
        if (height > -SUNKEN && height < WAIST && kinds[at] !== BESIDE) hasFloor[node] = 1
      }
      isCovered &&= overhead[node] < Infinity
    }
    return isCovered
  }
}
