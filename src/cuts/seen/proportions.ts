// The measures of a seen space, in body heights.
export const EYE_HEIGHT = 0.9
export const KNEE_HEIGHT = 0.3
/** Of the top: over the target's own ground, and over higher ground, so that someone who stands there stays whole. */
export const TOP_HEIGHT = 1.35
export const HEADROOM = 1.1
export const CEILING_GAP = 0.02
/** The top follows the target's ground in such steps, or every bump in the floor would move every node. */
export const LEVEL_STEP = 0.1
/** Ground that is less far under the feet is as good as level. */
export const SMALLEST_DROP = 0.2
/** How far from the eye surfaces count. */
export const DEEPEST_GROUND = 4.2
export const HIGHEST_CEILING = 1.6
