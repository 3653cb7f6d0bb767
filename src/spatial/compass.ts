import { vec3 } from 'gl-matrix'

/** The world's up, and two horizontal directions. A heading is measured in turns, from `east` toward `north`. */
export class Compass {
  readonly up = new Float64Array(3)
  readonly east = new Float64Array(3)
  readonly north = new Float64Array(3)

  constructor(up: ArrayLike<number>) {
    vec3.normalize(this.up, Float64Array.from(up))
    vec3.cross(this.north, this.up, Math.abs(this.up[0]) < 0.9 ? [1, 0, 0] : [0, 1, 0])
    vec3.normalize(this.north, this.north)
    vec3.cross(this.east, this.north, this.up)
  }
}

/** A private copy of gl-matrix's `dot`, so that the game's other array types do not slow down the hot loops. */
export const dot = (a: Float64Array, b: Float64Array) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2]

/** Whether `dot` is above 0. Returning the number would allocate wherever the call is not inlined. */
export const pointsAlong = (a: Float64Array, b: Float64Array) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2] > 0

export const RADIANS_PER_TURN = 2 * Math.PI

/** Wraps an angle to between −0.5 and 0.5 turns. It is small enough to be inlined always, so it never allocates. */
export const wrapTurns = (turns: number) => turns - Math.round(turns)
