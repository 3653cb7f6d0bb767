// The measures of a seen space, in body heights.
export const EYE_HEIGHT = 0.9
export const KNEE_HEIGHT = 0.3
/** The top of the space is `TOP_HEIGHT` over the target's ground, and at least `HEADROOM` over higher ground. */
export const TOP_HEIGHT = 1.35
export const HEADROOM = 1.1
export const CEILING_GAP = 0.02
/** The top follows the target's ground in such steps, or every bump in the floor would move every node. */
export const LEVEL_STEP = 0.1
/** Ground that is less than this under the feet counts as level. */
export const SMALLEST_DROP = 0.2
/** Surfaces count only within these distances under and over the eye. */
export const DEEPEST_GROUND = 4.2
export const HIGHEST_CEILING = 1.6
