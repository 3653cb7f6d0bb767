// The one interface of all cuts. Each camera has a cutter for each cut that its targets use. The systems call the
// first half of it, and the mask the second. A cut leaves out the parts that it does not need.
import type { EyeBounds } from '../spatial/eye-bounds'
import type { Hits, Rays } from '../spatial/rays'

/** What a cut may do to an occluder. Only one that is cut into can show a cap. */
export const UNTOUCHED = 0
export const CUT_THROUGH = 1
export const CUT_INTO = 2
/** Nothing is left of it, so it need not be drawn. This answer is never given in doubt. */
export const CUT_AWAY = 3

/** One target's sight rays, which have just been cast. */
export interface SightHits {
  readonly rays: Rays
  /** The first `'hole'` surface on each of `walledRays`, or else the first foliage. */
  readonly hits: Hits
  /** As bits: the rays that a `'hole'` occluder or foliage stops, and those that foliage alone stops. */
  walledRays: number
  readonly leafRays: number
  /** A cut that shows the target by other means may decide this in `sift`, in place of the threshold. */
  needsHole: boolean | undefined
}

/** A run of texels that a cut keeps in the mask's texture. */
export interface TexelBlock {
  readonly texels: Float32Array
  readonly count: number
  /** Goes up whenever either changes. */
  readonly version: number
}

/** What a cut takes within a round hole. `at` is where the hole starts in the packed holes. Points are relative to the eye. */
export interface HoleRule {
  /** From 0, not cut, to 1. */
  strengthAt(point: Float64Array, at: number, layers: number): number
  /** `UNTOUCHED`, `CUT_THROUGH` or `CUT_INTO`. It may answer too high, but never too low. */
  reachOf(bounds: EyeBounds, at: number, layers: number): number
  /** Fills the hole's own texel, which starts at `to`. The cutter's blocks lie one after another from `firstTexel`. */
  writeTexel?(texels: Float32Array, to: number, at: number, firstTexel: number): void
}

/** How a closed room shades a point. */
export class Shade {
  /** From 0 to 1. */
  darkness = 0
  /** Whether something there is kept from the player: an actor is gone, and a click passes through all but the floor. */
  isHidden = false
  isFloor = false
  /** How far the room's roof is off, from 0 to 1. */
  exposure = 0
}

/** What a cut takes anywhere on the screen, with no circle. It applies while the cutter has blocks. */
export interface ScreenRule {
  strengthAt(point: Float64Array, layers: number): number
  /** `isSurface`: the point is on something that is drawn, and takes the shade of the air before that. */
  findShade(out: Shade, point: Float64Array, isSurface: boolean): void
  /** As for a hole, or `CUT_AWAY`. */
  reachOf(bounds: EyeBounds, layers: number): number
  /**
   * Paint needs a surface behind it. This writes where a centred unit cube must lie, so that its back faces are behind all
   * of one part of the paint. Returns false if there are not so many parts.
   */
  placeBackdrop(part: number, axes: Float32Array, origin: Float64Array): boolean
}

export interface Cutter {
  /** May take from `walledRays` those that need no hole. It is called before the hole's trigger is judged. */
  sift?(slot: number, sight: SightHits): void
  /** For each hole that is wanted or open. */
  trace?(slot: number, sight: SightHits): void
  /** Whether a hole that has just been traced would, once open, cut the floor at a world point under another target. */
  wouldCutFloor?(slot: number, other: number, point: Float64Array): boolean
  /** After all of a camera's targets have been traced. */
  find?(): void
  /** Moves what is shown toward what was found, before the holes open or close by one step. */
  ease(): void
  /** Shows what was found at once, from the next update on. */
  skipDissolve?(): void
  /** After they have, and before any is packed. */
  pack?(): void
  /** Fills in its part of one packed hole. */
  packHole?(slot: number, at: number): void
  /** Whether more updates will change the picture although nothing moves. */
  isBusy?(): boolean
  /** Its part of `describeSight`. */
  describe?(slot: number): object | undefined

  readonly inHole?: HoleRule
  readonly onScreen?: ScreenRule
  /** Those that change most often come first, since the texture is uploaded from its start. */
  readonly blocks: readonly TexelBlock[]
}

/** A cut's shader text, in the subset that `opacity-shader.ts` describes. */
export interface CutShader {
  /** With this macro defined, `OCCLUSION_GLSL` leaves the cut out. */
  readonly leftOutBy?: string
  readonly functions: string
  /**
   * The name of its twin of `HoleRule.strengthAt`: `vec3 name(float hole, vec4 limits, vec3 point, vec3 other)`. It
   * gives the strengths at two points of one view ray, and how strongly the line along the cut lights the first.
   */
  readonly inHole?: string
  /**
   * The name of its twin of `ScreenRule`: `vec2 name(float firstTexel, vec3 point, vec3 other, float layers, float
   * inHole)`. It gives the strengths, and sets `occlusionPaint` and `occlusionDarkness`. `inHole` is how far a round hole is open at this pixel.
   */
  readonly onScreen?: string
}
