// One camera's holes, with a row for each target's slot. Each column has one system that writes it.
// Heights run along the world's up, and headings are in whole turns.
import type { Table } from './table'
import type { TargetTable } from './target-table'

/** Written by `ScreenProjectSystem`. */
export const PROJECTED = {
  /** From 0 to 1 across the viewport, from its top left. */
  x: Float64Array,
  y: Float64Array,
  onScreen: Uint8Array,
  /** Whether any of the full circle would be in the viewport. Only then is the target traced and the hole drawn. */
  inView: Uint8Array,
  /** In viewport widths. 0 while the target is behind the camera or has bad data. */
  fullRadius: Float64Array,
}

/** Written by `OcclusionTraceSystem`. */
export const TRACED = {
  hidden: Float64Array,
  occluded: Uint8Array,
  /** Like `occluded`, but counting only the occluders that a hole can cut. */
  walledIn: Uint8Array,
  /** Whether the hole should open. */
  wanted: Uint8Array,
  /** For an actor: whether its body hides a plain target. */
  hides: Uint8Array,
  /** Of the wall plane's normal. */
  headingGoal: Float64Array,
  /** The heading toward the camera, and how far the normal may be turned from it. */
  cameraHeading: Float64Array,
  mostTurn: Float64Array,
  /** How far the plane's left and right halves, as the camera sees them, fold toward it. */
  leftTurnGoal: Float64Array,
  rightTurnGoal: Float64Array,
  /** How far the walls at the target's back are turned from the camera's heading, the way that each half folds. */
  leftWall: Float64Array,
  rightWall: Float64Array,
  groundGoal: Float64Array,
  /** Whether that is an occluder's level, and not just that of the feet. */
  hasFloor: Uint8Array,
  /** The ground's rise over a unit east and north. */
  slopeEastGoal: Float64Array,
  slopeNorthGoal: Float64Array,
  /** Infinity for none. */
  ceilingGoal: Float64Array,
  /** With `cut: 'seen'`: which of the world's seen spaces it has, counted from 1. 0 for none. */
  seenSpace: Uint32Array,
  /** How things stood when the surroundings were last probed. */
  probedX: Float64Array,
  probedY: Float64Array,
  probedZ: Float64Array,
  probedHeading: Float64Array,
  probedChanges: Float64Array,
  probedInTheWay: Uint8Array,
  skippedWalls: Uint8Array,
  /** The level of the feet in the last update. */
  footLevel: Float64Array,
}

/** Written by `RadiusFadeSystem`, which moves the gate toward the goals above. */
export const FADED = {
  open: Float64Array,
  /** What a game reads as `open`: the same, or more while a cut that needs no round hole is open. */
  shownOpen: Float64Array,
  /** From 0 to 1: how far a room has narrowed the hole to the body. */
  narrowed: Float64Array,
  /** Seconds left until closing starts. */
  delayLeft: Float64Array,
  /** Now, in viewport widths. */
  radius: Float64Array,
  /** 0 when the columns below are left from another place or time. */
  hasGate: Uint8Array,
  heading: Float64Array,
  /** The goal, as far as the plane may turn toward it. */
  reachableHeading: Float64Array,
  /** Turns a second. */
  headingSpeed: Float64Array,
  leftTurn: Float64Array,
  leftTurnSpeed: Float64Array,
  rightTurn: Float64Array,
  rightTurnSpeed: Float64Array,
  slopeEast: Float64Array,
  slopeEastSpeed: Float64Array,
  slopeNorth: Float64Array,
  slopeNorthSpeed: Float64Array,
  ground: Float64Array,
  groundSpeed: Float64Array,
  formerGroundGoal: Float64Array,
  ceiling: Float64Array,
  /** From 0 to 1: how strongly what lies above is cut. */
  ceilingStrength: Float64Array,
  formerCeiling: Float64Array,
  formerCeilingStrength: Float64Array,
  /** From 0 to 1: how far its seen space has taken over from its gate. */
  seenShare: Float64Array,
  /** For an actor, from 0 to 1: how far it has faded out with its ground, and how far it is thinned. */
  gone: Float64Array,
  thinned: Float64Array,
  thinDelayLeft: Float64Array,
  /** 0 when `gone` is left from another time. */
  wasJudged: Uint8Array,
}

export const HOLE_LAYOUT = { ...PROJECTED, ...TRACED, ...FADED }

export type HoleColumns = Table<typeof HOLE_LAYOUT>

/** Whether a hole's gate should jump to its goals instead of moving there. */
export const isGateStale = (holes: HoleColumns, targets: TargetTable, slot: number) =>
  holes.hasGate[slot] === 0 || holes.open[slot] === 0 || targets.teleported[slot] === 1

/** One camera's results, with a row for every target. Each column means what that field of `readHole` means. */
export interface HoleTable {
  /** The rows in use. The arrays may be longer. */
  readonly count: number
  /** The row's entity. */
  readonly target: Uint32Array
  readonly x: Float64Array
  readonly y: Float64Array
  /** 1 or 0. */
  readonly onScreen: Uint8Array
  readonly hidden: Float64Array
  /** 1 or 0. */
  readonly occluded: Uint8Array
  readonly open: Float64Array
  readonly radius: Float64Array
}

export function resultsOf(holes: HoleColumns, targets: TargetTable): HoleTable {
  const { count, x, y, onScreen, hidden, occluded, shownOpen: open, radius } = holes
  return { count, target: targets.eid, x, y, onScreen, hidden, occluded, open, radius }
}
