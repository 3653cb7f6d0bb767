import type { Compass } from '../spatial/compass'
import type { Lens } from '../spatial/lens'
import type { Cutter } from './cutter'

/**
 * Where each value sits in one hole of `getHoles(...).data`. Fields are only ever appended, so step by `stride`.
 * Planes and heights are relative to the camera's eye, and heights run along the world's `up`.
 */
export const HoleField = Object.freeze({
  /** The centre: 0 to 1 across the viewport from its top left. */
  x: 0,
  y: 1,
  /** The current radius, in viewport widths. */
  radius: 2,
  softness: 3,
  /** A point is on the camera's side of the wall plane when `normal · point > planeOffset`. */
  normalX: 4,
  normalY: 5,
  normalZ: 6,
  planeOffset: 7,
  /** Nothing at or below this height is cut. */
  keepBelow: 8,
  minOpacity: 9,
  layers: 10,
  /** The target's entity id. */
  target: 11,
  /** From this height up, points behind the wall plane are cut too, by a strength from 0 to 1. */
  ceiling: 12,
  ceilingStrength: 13,
  /** The same two values for a ceiling that is fading out while another fades in. */
  formerCeiling: 14,
  formerCeilingStrength: 15,
  /** The tilted ground. Nothing is cut unless `ground · point > groundOffset`. */
  groundX: 16,
  groundY: 17,
  groundZ: 18,
  groundOffset: 19,
  /** The two halves of a folded wall plane. Below the ceiling, a point must be on the camera's side of both. */
  leftX: 20,
  leftY: 21,
  leftZ: 22,
  leftOffset: 23,
  rightX: 24,
  rightY: 25,
  rightZ: 26,
  rightOffset: 27,
  /** A number from `Cut`. Except with `Cut.all`, the fields above describe `'front'`, which a simpler mask can use. */
  cut: 28,
  /** 1 if the ground is tilted or the wall plane folded. With 0, those three planes add nothing. */
  isBent: 29,
})

/** Added to a surface's layers to mark it as foliage. */
export const FOLIAGE_MARK = 256

/** Private: the number of the cutter whose rule applies within a hole, and which of its spaces the hole has. */
export const HOLE_CUTTER = 30
export const HOLE_SPACE = 31
export const HOLE_STRIDE = 32
/** A height or offset that every point lies above, and that fits in single precision. */
export const BELOW_ALL = -1e30

export interface PackedHoles {
  readonly count: number
  readonly stride: number
  readonly data: Float32Array
  /** Open holes that were left out because the camera's limit was reached. */
  readonly dropped: number
}

/** Offsets in a camera's sphere mask. A radius of 0 means that there is none. */
export const SPHERE_RADIUS = 0
export const SPHERE_SOFTNESS = 1
export const SPHERE_NEAREST = 2
export const SPHERE_FARTHEST = 3
export const SPHERE_SIZE = 4

/** Everything that the opacity rule reads for one camera. */
export interface Mask {
  readonly packed: PackedHoles
  readonly sphere: Float64Array
  /** Indexed by the cut's number. A cut has no cutter until a target uses it. */
  readonly cutters: readonly (Cutter | undefined)[]
  readonly compass: Compass
  readonly lens: Lens
  /** The viewport's height over its width. */
  readonly aspect: number
}
