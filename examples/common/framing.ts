/** The least width of a view, as a share of the height that it has on a wide screen. */
const LEAST_WIDTH = 0.75

/** How many times taller than usual a view must be, so that an upright phone still shows what is beside the hero. */
export const heightScaleFor = (aspect: number) => Math.max(1, LEAST_WIDTH / aspect)

/** The vertical field of view for this aspect, given the one for a wide screen. Both are in degrees. */
export const fieldOfViewFor = (degrees: number, aspect: number) =>
  (Math.atan(Math.tan((degrees * Math.PI) / 360) * heightScaleFor(aspect)) * 360) / Math.PI

/** How far a camera's focus may trail behind the hero, as a share of its distance, with him still well in view. */
export const LONGEST_LAG = 0.12
