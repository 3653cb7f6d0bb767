// Line segments drawn onto a lattice. Each node near one learns exactly how far it is from it, so what is rebuilt from
// the nodes is straight along straight walls at any angle. Distances here are in steps of the lattice.
import { STEPS_AT_ONCE, type Work } from '../work'
import type { Lattice } from './lattice'

/** A segment's numbers: x and y of its start and of its end, its side, and the slot of the occluder that it is part of. */
export const SEGMENT_SIZE = 6
/** 1 if what it bounds lies on its left, −1 if on its right, and 0 for a sheet, which has no inner side. */
export const SIDE = 4
export const SLOT = 5

/** Bits of `Drawing.walled`. */
export const TO_NEXT_COLUMN = 1
export const TO_NEXT_ROW = 2

const SAME_PLACE = 0.02

export class Drawing {
  /** To the nearest segment, but at most the reach. */
  readonly distances: Float32Array
  /** From each node to the nearest point of that segment. */
  readonly towardX: Float32Array
  readonly towardY: Float32Array
  /** 1 if the node lies on that segment's inner side, −1 if on its outer side, and otherwise 0. */
  readonly sides: Int8Array
  /** Which of a node's links to its neighbours a segment crosses. */
  readonly walled: Uint8Array
  /** Summed along a row, these count the outlines round a node. */
  readonly windings: Int8Array

  constructor(
    readonly lattice: Lattice,
    readonly reach: number,
  ) {
    const { size } = lattice
    this.distances = new Float32Array(size).fill(reach)
    this.towardX = new Float32Array(size)
    this.towardY = new Float32Array(size)
    this.sides = new Int8Array(size)
    this.walled = new Uint8Array(size)
    this.windings = new Int8Array(size)
  }

  *draw(segments: readonly number[]): Work {
    let steps = 0
    for (let at = 0; at < segments.length; at += SEGMENT_SIZE) {
      steps += 12 + (this.drawSegment(segments, at) >> 1)
      if (steps < STEPS_AT_ONCE) continue
      yield steps
      steps = 0
    }
    yield steps
  }

  /** Returns how many nodes it looked at. */
  private drawSegment(segments: readonly number[], at: number): number {
    const { distances, towardX, towardY, sides, reach } = this
    const { left, bottom, step, columns, rows } = this.lattice
    const x = (segments[at] - left) / step
    const y = (segments[at + 1] - bottom) / step
    const endX = (segments[at + 2] - left) / step
    const endY = (segments[at + 3] - bottom) / step
    const runX = endX - x
    const runY = endY - y
    const squaredLength = runX * runX + runY * runY
    if (squaredLength === 0) return 0
    this.crossLinks(x, y, endX, endY)

    let looked = 0
    const lastRow = Math.min(rows - 1, Math.floor(Math.max(y, endY) + reach))
    for (let row = Math.max(0, Math.ceil(Math.min(y, endY) - reach)); row <= lastRow; row++) {
      // The part of the segment that is within reach of this row.
      const from = x + runX * (runY ? Math.max(0, Math.min(1, (row - reach - y) / runY)) : 0)
      const to = x + runX * (runY ? Math.max(0, Math.min(1, (row + reach - y) / runY)) : 1)
      const last = Math.min(columns - 1, Math.floor(Math.max(from, to) + reach))
      for (let column = Math.max(0, Math.ceil(Math.min(from, to) - reach)); column <= last; column++, looked++) {
        const along = ((column - x) * runX + (row - y) * runY) / squaredLength
        const share = Math.max(0, Math.min(1, along))
        const dx = x + share * runX - column
        const dy = y + share * runY - row
        const distance = Math.sqrt(dx * dx + dy * dy)
        const node = row * columns + column
        if (distance >= distances[node] + SAME_PLACE || distance >= reach) continue
        const side = share === along ? segments[at + SIDE] * Math.sign(dx * runY - dy * runX) || -1 : 0
        // Where two blocks touch, a node is before one face and behind the other, which tells nothing.
        sides[node] = distance < distances[node] - SAME_PLACE ? side : Math.sign(sides[node] + side)
        if (distance >= distances[node]) continue
        distances[node] = distance
        towardX[node] = dx
        towardY[node] = dy
      }
    }
    return looked
  }

  private crossLinks(x: number, y: number, endX: number, endY: number): void {
    const { walled, windings } = this
    const { columns, rows } = this.lattice
    for (let row = Math.max(0, Math.ceil(Math.min(y, endY))); row < Math.min(rows, Math.max(y, endY)); row++) {
      const after = Math.max(0, Math.ceil(x + ((row - y) * (endX - x)) / (endY - y)))
      if (after < columns) windings[row * columns + after] += endY < y ? 1 : -1
      if (after > 0 && after < columns) walled[row * columns + after - 1] |= TO_NEXT_COLUMN
    }
    for (
      let column = Math.max(0, Math.ceil(Math.min(x, endX)));
      column < Math.min(columns, Math.max(x, endX));
      column++
    ) {
      const after = Math.ceil(y + ((column - x) * (endY - y)) / (endX - x))
      if (after > 0 && after < rows) walled[(after - 1) * columns + column] |= TO_NEXT_ROW
    }
  }
}
