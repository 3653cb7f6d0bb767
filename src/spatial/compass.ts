import { vec3 } from 'gl-matrix'

/** The world's up direction, and two level ones to measure headings by. A heading is in whole turns, from `east` toward `north`. */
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

/** gl-matrix's `dot`, kept apart so that the host's other array types do not slow the hot loops. */
export const dot = (a: Float64Array, b: Float64Array) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2]

/** Whether `dot` is above 0. A number that is returned makes garbage wherever the call is not inlined. */
export const pointsAlong = (a: Float64Array, b: Float64Array) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2] > 0

export const RADIANS_PER_TURN = 2 * Math.PI

/** The same angle, from half a turn back to half a turn on. Small enough to be inlined always, so it boxes no number. */
export const wrapTurns = (turns: number) => turns - Math.round(turns)
