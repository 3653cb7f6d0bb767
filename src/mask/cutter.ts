// The interface of all cuts. A cut decides what is removed to show a target, and a cap is the face that closes a solid
// where it is cut. Each camera has a cutter for each cut that its targets use. The systems call the first half of it,
// and the mask the second. A cut leaves out the parts that it does not need.
import type { EyeBounds } from '../spatial/eye-bounds'
import type { Hits, Rays } from '../spatial/rays'

/** What a cut may do to an occluder. Only an occluder that is cut into can show a cap. */
export const UNTOUCHED = 0
export const CUT_THROUGH = 1
export const CUT_INTO = 2
/** The whole occluder is removed, so it need not be drawn. This is returned only when it is certain. */
export const CUT_AWAY = 3

/** One target's sight rays, which have just been cast. */
export interface SightHits {
  readonly rays: Rays
  /** The first `'hole'` surface on each of `walledRays`, or else the first foliage. */
  readonly hits: Hits
  /** As bits: the rays that a `'hole'` occluder or foliage stops, and those that foliage alone stops. */
  walledRays: number
  readonly leafRays: number
  /** A cut that shows the target by other means may set this in `filterHits`, to override the threshold. */
  needsHole: boolean | undefined
}

/** A run of texels that a cut keeps in the mask's texture. */
export interface TexelBlock {
  readonly texels: Float32Array
  readonly count: number
  /** Increases whenever the texels or the count change. */
  readonly version: number
}

/** What a cut removes within a round hole. `at` is the hole's offset in the packed holes. Points are eye-relative. */
export interface HoleRule {
  /** From 0, not cut, to 1. */
  strengthAt(point: Float64Array, at: number, layers: number): number
  /** Returns `UNTOUCHED`, `CUT_THROUGH` or `CUT_INTO`. The result may be too high, but never too low. */
  reachOf(bounds: EyeBounds, at: number, layers: number): number
  /** Fills the hole's own texel, which starts at `to`. The cutter's blocks lie one after another from `firstTexel`. */
  writeTexel?(texels: Float32Array, to: number, at: number, firstTexel: number): void
}

/** How a closed room shades a point. */
export class Shade {
  /** From 0 to 1. */
  darkness = 0
  /** Whether the point is hidden from the player: actors there are not drawn, and only the floor can be picked. */
  isHidden = false
  isFloor = false
  /** Above 0 just over the ground, where a point is on a floor if its surface is level for this many world units around. */
  floorRadius = 0
  /** How far the room's roof has been removed, from 0 to 1. */
  exposure = 0
}

/** What a cut removes anywhere on the screen, with no circle. It applies while the cutter has blocks. */
export interface ScreenRule {
  strengthAt(point: Float64Array, layers: number): number
  /** `isSurface` says that the point is on a drawn surface, and so takes the shade of the air in front of it. */
  findShade(out: Shade, point: Float64Array, isSurface: boolean): void
  /** Like `HoleRule.reachOf`, but it may also return `CUT_AWAY`. */
  reachOf(bounds: EyeBounds, layers: number): number
  /**
   * Paint needs a surface behind it. This writes where a centred unit cube must lie, so that its back faces are behind all
   * of one part of the paint. Returns false if there are not so many parts.
   */
  placeBackdrop(part: number, axes: Float32Array, origin: Float64Array): boolean
}

export interface Cutter {
  /** May remove rays that need no hole from `walledRays`. Called before the hole's trigger is tested. */
  filterHits?(slot: number, sight: SightHits): void
  /** Called for each hole that is wanted or open. */
  trace?(slot: number, sight: SightHits): void
  /** Whether a hole that has just been traced would, once open, cut the floor at a world point under another target. */
  wouldCutFloor?(slot: number, other: number, point: Float64Array): boolean
  /** Called after all of a camera's targets have been traced. */
  find?(): void
  /** Moves what is shown toward what was found, before the holes open or close by one step. */
  ease(): void
  /** Shows what was found at once, from the next update on. */
  skipDissolve?(): void
  /** Called after the holes have opened or closed by one step, and before any is packed. */
  pack?(): void
  /** Fills in its part of one packed hole. */
  packHole?(slot: number, at: number): void
  /** Whether more updates will change the picture although nothing moves. */
  isBusy?(): boolean
  /** Returns this cut's part of `describeSight`. */
  describe?(slot: number): object | undefined

  readonly inHole?: HoleRule
  readonly onScreen?: ScreenRule
  /** The blocks that change most often come first, since the texture is uploaded from its start. */
  readonly blocks: readonly TexelBlock[]
}

/** A cut's shader text, in the subset that `opacity-shader.ts` describes. */
export interface CutShader {
  /** With this macro defined, `OCCLUSION_GLSL` leaves the cut out. */
  readonly leftOutBy?: string
  readonly functions: string
  /**
   * The shader's name for `HoleRule.strengthAt`: `vec3 name(float hole, vec4 limits, vec3 point, vec3 other)`. It gives
   * the strengths at two points of one view ray, and how strongly the line along the cut lights the first.
   */
  readonly inHole?: string
  /**
   * The name of the shader's version of `ScreenRule`: `vec2 name(float firstTexel, vec3 point, vec3 other, float
   * layers, float inHole)`. It gives the strengths, and sets `occlusionPaint` and `occlusionDarkness`. `inHole` is how
   * far a round hole is open at this pixel.
   */
  readonly onScreen?: string
}
