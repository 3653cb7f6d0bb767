// A target's seen space as the opacity rule reads it: a level grid of nodes, fixed to its carrier. Each node holds how
// deep inside the space it lies, seen from above, and the heights between which the space runs there.
//
// Depth is a signed distance, so blending four nodes gives straight edges along straight walls, and a soft edge for free.
// All lengths are in cells of the grid. Grid space has x east, y north and z up, and turns with a vehicle.

/** Depths are clamped to these. Outside, the further it reaches, the longer the steps along a view ray. */
export const OUTERMOST = -2.25
export const INNERMOST = 2

/** Between these depths, from not at all to fully, a view ray that gets there after a point cuts that point. */
export const EDGE_START = -0.2
export const EDGE_END = 0.3
/** And one that got there before the point spares it. */
export const SPARED_START = 0.05
export const SPARED_END = 0.3
/**
 * Off the floor, a ray counts as less deep by this for each unit of height, and at most by the second. So the bricks and
 * frames that jut from a near wall go with it, and do not hang in the air.
 */
export const JUTTING = 0.3
export const MOST_JUTTING = 0.45
/**
 * A ray that heads out of the space counts as deeper by this for each unit of depth that it loses over a cell, and at
 * most by the second. So a wall that it meets from the inside stays, however flat the angle.
 */
export const LEAVING = 6
export const MOST_LEAVING = 0.75
/**
 * For a cut, the space narrows by this for each unit of height, and at most by the second. A ray that only clips a top
 * corner, as of the beam through a door, would show ground that the target does not see.
 */
export const TAPER = 0.14
export const MOST_TAPER = 1.4
/** Depth for each unit of height under the top, and over the floor. */
export const TOP_STEEPNESS = 2
export const FLOOR_STEEPNESS = 4

/** Along a view ray. The more steps it has used, the longer they get, so that it reaches its end. */
export const MOST_STEPS = 32
/** This step goes all the way, which leaves one more to look at the end. */
export const LAST_STRIDE = MOST_STEPS - 2
export const SHORTEST_STEP = 0.4

/** In body radii from its axis: the body shows fully within the first, and the cut for it ends at the second. */
export const BODY_CORE = 0.9
export const BODY_RIM = 1.1
/** Above the feet both are wider by this, where they can no longer take a bite from the ground. */
export const BODY_FLARE = 0.17

/** A node is one whole number, which single precision holds exactly: its depth, floor and top as these many steps. */
export const DEPTH_STEPS = 128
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
  /** The height of one step of a node's floor. One of its top is twice that. */
  heightStep: 13,
  /** Cells from one node to the next: 1, or 2 when many volumes must share the texture. */
  spacing: 14,
  /** From 0 to 1: how far it has taken over from the hole's gate. */
  share: 15,
  /** A quaternion, from the world's east, north and up to the grid's. */
  turn: 16,
})

/** Nodes along each side of the largest grid. */
export const GRID_SIDE = 104
/** For all of a camera's volumes together. Sixteen of the largest fit at a spacing of 2. */
export const SEEN_TEXELS = 16 * (GRID_SIDE / 2) ** 2

export const HEADER_TEXELS = 5

/** For each cell, row by row, the nodes at its four corners, so that one fetch serves a blend. All cameras share it. */
export class SeenCells {
  readonly texels = new Float32Array(GRID_SIDE * GRID_SIDE * 4)
  count = 0
  version = 0
}

/** A seen space as one camera has it. */
export class SeenVolume {
  readonly header = new Float32Array(HEADER_TEXELS * 4)
  /** The grid's x, y and z as directions in the world. */
  readonly axes = [new Float64Array(3), new Float64Array(3), new Float64Array(3)]

  constructor(public cells: SeenCells) {}
}
