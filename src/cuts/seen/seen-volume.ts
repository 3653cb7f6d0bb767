// A target's seen space as the opacity rule reads it: a horizontal grid, fixed to its carrier. The seen space is the
// open air that the target can see, and a node is a corner of the grid's cells. Each node holds how deep inside the
// space it lies, seen from above, and the heights between which the space runs there.
//
// Depth is a signed distance, so blending four nodes gives straight edges along straight walls, and a soft edge for
// free. All lengths are in cells of the grid. Grid space has x east, y north and z up, and turns with a vehicle.

/** Depths are clamped to these. A lower `OUTERMOST` allows longer steps along a view ray. */
export const OUTERMOST = -2.25
export const INNERMOST = 2

/** A point is cut if its view ray reaches this depth behind it. The cut grows from nothing to full between the two. */
export const EDGE_START = -0.2
export const EDGE_END = 0.3
/** A point is kept if its view ray has already reached this depth in front of it. */
export const SPARED_START = 0.05
export const SPARED_END = 0.3
/**
 * Above the floor, a ray's depth falls by `JUTTING` per unit of height, up to the limit. So bricks and frames that jut
 * from a near wall are removed with it, and do not hang in the air.
 */
export const JUTTING = 0.3
export const MOST_JUTTING = 0.45
/**
 * A ray that is leaving the space gains `LEAVING` times the depth that it loses per cell, up to the limit. So a wall
 * that it hits from the inside is kept, however flat the angle.
 */
export const LEAVING = 6
export const MOST_LEAVING = 0.75
/**
 * For a cut, the space narrows by `TAPER` per unit of height, up to the limit. A ray that only clips a top corner, such
 * as that of the beam through a door, would show ground that the target does not see.
 */
export const TAPER = 0.14
export const MOST_TAPER = 1.4
/** Depth for each unit of height under the top, and over the floor. */
export const TOP_STEEPNESS = 2
export const FLOOR_STEEPNESS = 4

/** The most steps along a view ray. Later steps are longer, so that the ray always reaches its end. */
export const MOST_STEPS = 32
/** This step jumps to the end of the ray, which leaves one step to sample the end. */
export const LAST_STRIDE = MOST_STEPS - 2
export const SHORTEST_STEP = 0.4

/** In body radii from its axis: the body shows fully within the first, and the cut for it ends at the second. */
export const BODY_CORE = 0.9
export const BODY_RIM = 1.1
/** Above the feet, where the cut cannot touch the ground, both radii are wider by this. */
export const BODY_FLARE = 0.17

/** A node packs its depth, floor and top into one integer that single precision holds exactly. These are their ranges. */
const DEPTH_STEPS = 128
export const FLOOR_STEPS = 512
export const TOP_STEPS = 256
export const DEPTH_STEP = (INNERMOST - OUTERMOST) / (DEPTH_STEPS - 1)

/** Where each value sits in `SeenVolume.header`, four to a texel. */
export const SeenField = Object.freeze({
  /** The eye in grid space. */
  eyeX: 0,
  eyeY: 1,
  eyeZ: 2,
  cellsPerUnit: 3,
  /** The box outside which nothing is seen. It starts at x = 0, y = 0. */
  width: 4,
  length: 5,
  bottom: 6,
  top: 7,
  feetX: 8,
  feetY: 9,
  feetZ: 10,
  bodyRadius: 11,
  bodyHeight: 12,
  /** The height of one step of a node's floor. A step of its top is twice as high. */
  heightStep: 13,
  /** Cells from one node to the next: 1, or 2 when many volumes must share the texture. */
  spacing: 14,
  /** From 0 to 1: how far the seen space has replaced the hole's gate. */
  share: 15,
  /** A quaternion, from the world's east, north and up to the grid's. */
  turn: 16,
})

/** Nodes along each side of the largest grid. */
export const GRID_SIDE = 104
/** The limit for all of a camera's volumes together. Sixteen of the largest fit at a spacing of 2. */
export const SEEN_TEXELS = 16 * (GRID_SIDE / 2) ** 2

export const HEADER_TEXELS = 5

/** For each cell, row by row, the nodes at its four corners, so that interpolation needs one fetch. All cameras share it. */
export class SeenCells {
  readonly texels = new Float32Array(GRID_SIDE * GRID_SIDE * 4)
  count = 0
  version = 0
}

/** One camera's view of a seen space. */
export class SeenVolume {
  readonly header = new Float32Array(HEADER_TEXELS * 4)
  /** The grid's x, y and z as directions in the world. */
  readonly axes = [new Float64Array(3), new Float64Array(3), new Float64Array(3)]

  constructor(public cells: SeenCells) {}
}
