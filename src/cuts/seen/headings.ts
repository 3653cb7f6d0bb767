// Headings are spaced evenly along a diamond around the eye, not a circle, so they need no trigonometry.
export const HEADINGS = 256
export const LAST_HEADING = HEADINGS - 1
const QUARTER = HEADINGS / 4

/** The heading of a direction. It is 0 at east, and rises through north to `HEADINGS`. */
export function headingOf(x: number, y: number): number {
  const share = y / (Math.abs(x) + Math.abs(y) + 1e-30)
  return (x < 0 ? 2 - share : y < 0 ? 4 + share : share) * QUARTER
}

/** By heading: its unit direction. */
export const HEADING_X = new Float64Array(HEADINGS)
export const HEADING_Y = new Float64Array(HEADINGS)
for (let heading = 0; heading < HEADINGS; heading++) {
  const quarters = heading / QUARTER
  const x = Math.abs(quarters - 2) - 1
  const y = Math.sign(2 - quarters) * (1 - Math.abs(x))
  HEADING_X[heading] = x / Math.hypot(x, y)
  HEADING_Y[heading] = y / Math.hypot(x, y)
}
