import * as assert from 'uvu/assert'

export function assertClose(actual, expected, tolerance = 1e-5, what = 'value') {
  const [got, wanted] = [actual, expected].map((value) => (typeof value === 'number' ? [value] : Array.from(value)))
  const isClose = got.length === wanted.length && got.every((value, i) => Math.abs(value - wanted[i]) <= tolerance)
  assert.ok(isClose, `${what} is ${got}, expected ${wanted} within ${tolerance}`)
}

export const assertAtMost = (actual, most, what = 'value') =>
  assert.ok(actual <= most, `${what} is ${actual}, over ${most}`)
export const assertAtLeast = (actual, least, what = 'value') =>
  assert.ok(actual >= least, `${what} is ${actual}, under ${least}`)
