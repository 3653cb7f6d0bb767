// The goal of a gate can jump between frames, when the rays hit another wall or the feet reach another floor. To avoid
// a pop, the wall plane turns and the ground slides and tilts, each reaching its goal within `fadeDuration`.
//
// A ceiling cannot slide, because a whole roof would vanish in one frame. It keeps its height, and the strength of its
// cut fades. When the target walks under another ceiling, the new one fades in while the former fades out.
import { type HoleColumns, isGateStale } from '../../components/hole-table'
import type { TargetTable } from '../../components/target-table'
import { wrapTurns } from '../../spatial/compass'
import { type Clock, ROUNDING } from '../../world/clock'

/** In body heights per second. A ground or ceiling that moves slower is a slope or a lift, and is followed without lag. */
const FOLLOWED_SPEED = 2
/** In body heights. */
const HIGHEST_STAIR = 0.2
/** In body heights: how far the kept ground may lag above the feet during a fall. */
const HIGHEST_LAG = 0.6

export function easeGate(holes: HoleColumns, targets: TargetTable, slot: number, clock: Clock): void {
  if (isGateStale(holes, targets, slot) || targets.fadeDuration[slot] === 0) return snap(holes, slot)
  easeHeading(holes, targets, slot, clock)
  approach(holes.leftTurn, holes.leftTurnGoal, holes.leftTurnSpeed, targets, slot, clock)
  approach(holes.rightTurn, holes.rightTurnGoal, holes.rightTurnSpeed, targets, slot, clock)
  approach(holes.slopeEast, holes.slopeEastGoal, holes.slopeEastSpeed, targets, slot, clock)
  approach(holes.slopeNorth, holes.slopeNorthGoal, holes.slopeNorthSpeed, targets, slot, clock)
  easeGround(holes, targets, slot, clock)
  chooseCeilings(holes, targets, slot, clock)
  fadeCeilings(holes, targets, slot, clock)
}

function snap(holes: HoleColumns, slot: number): void {
  const isCovered = holes.ceilingGoal[slot] < Infinity
  holes.heading[slot] = holes.headingGoal[slot]
  holes.leftTurn[slot] = holes.leftTurnGoal[slot]
  holes.rightTurn[slot] = holes.rightTurnGoal[slot]
  holes.slopeEast[slot] = holes.slopeEastGoal[slot]
  holes.slopeNorth[slot] = holes.slopeNorthGoal[slot]
  holes.leftTurnSpeed[slot] = holes.rightTurnSpeed[slot] = holes.slopeEastSpeed[slot] = holes.slopeNorthSpeed[slot] = 0
  holes.ground[slot] = holes.formerGroundGoal[slot] = holes.groundGoal[slot]
  holes.headingSpeed[slot] = holes.groundSpeed[slot] = holes.formerCeilingStrength[slot] = 0
  holes.ceilingStrength[slot] = +isCovered
  if (isCovered) holes.ceiling[slot] = holes.ceilingGoal[slot]
}

/** Moves a value linearly, so that it arrives within `fadeDuration` of the goal's last change at any frame rate. */
function approach(
  values: Float64Array,
  goals: Float64Array,
  speeds: Float64Array,
  { fadeDuration }: TargetTable,
  slot: number,
  { dt }: Clock,
): void {
  const gap = goals[slot] - values[slot]
  const speed = Math.max(speeds[slot], Math.abs(gap) / fadeDuration[slot])
  const isThere = Math.abs(gap) <= speed * dt * (1 + ROUNDING)
  values[slot] = isThere ? goals[slot] : values[slot] + Math.sign(gap) * speed * dt
  speeds[slot] = isThere ? 0 : speed
}

/** The turn is clamped first, so that a camera jump or a fast orbit never leaves the plane facing away. */
function easeHeading(holes: HoleColumns, targets: TargetTable, slot: number, clock: Clock): void {
  const { heading, reachableHeading } = holes
  const toCamera = holes.cameraHeading[slot]
  const mostTurn = holes.mostTurn[slot]
  const turn = Math.max(-mostTurn, Math.min(mostTurn, wrapTurns(heading[slot] - toCamera)))
  const goalTurn = Math.max(-mostTurn, Math.min(mostTurn, wrapTurns(holes.headingGoal[slot] - toCamera)))
  heading[slot] = toCamera + turn
  // If the plane may turn freely, it takes the shorter direction.
  reachableHeading[slot] = heading[slot] + (mostTurn < 0.5 ? goalTurn - turn : wrapTurns(goalTurn - turn))
  approach(heading, reachableHeading, holes.headingSpeed, targets, slot, clock)
}

function easeGround(holes: HoleColumns, targets: TargetTable, slot: number, clock: Clock): void {
  const { ground, groundGoal } = holes
  const bodyHeight = targets.bodyHeight[slot]
  const rise = groundGoal[slot] - holes.formerGroundGoal[slot]
  holes.formerGroundGoal[slot] = groundGoal[slot]
  if (Math.abs(rise) <= FOLLOWED_SPEED * bodyHeight * clock.dt) {
    ground[slot] += rise
  } else if (rise > 0 && rise <= HIGHEST_STAIR * bodyHeight) {
    // On stairs the lag would add up until the step under the feet was cut.
    ground[slot] += Math.max(0, Math.min(rise, groundGoal[slot] - ground[slot] - targets.keepHeight[slot]))
  }
  ground[slot] = Math.min(ground[slot], targets.level[slot] + HIGHEST_LAG * bodyHeight)
  approach(ground, groundGoal, holes.groundSpeed, targets, slot, clock)
}

/** Decides which of the two ceilings is overhead. A third ceiling waits until the former one has faded out. */
function chooseCeilings(holes: HoleColumns, targets: TargetTable, slot: number, clock: Clock): void {
  const { ceiling, ceilingStrength, formerCeiling, formerCeilingStrength } = holes
  const goal = holes.ceilingGoal[slot]
  if (goal === Infinity) return
  const followed = (FOLLOWED_SPEED * clock.dt + ROUNDING) * targets.bodyHeight[slot]
  if (ceilingStrength[slot] === 0 || Math.abs(goal - ceiling[slot]) <= followed) {
    ceiling[slot] = goal
  } else if (formerCeilingStrength[slot] === 0 || Math.abs(goal - formerCeiling[slot]) <= followed) {
    const strength = formerCeilingStrength[slot]
    formerCeiling[slot] = ceiling[slot]
    formerCeilingStrength[slot] = ceilingStrength[slot]
    ceiling[slot] = goal
    ceilingStrength[slot] = strength
  }
}

/**
 * With no ceiling overhead, both fade out. A new ceiling below the former fades in, and the former holds until it is
 * overtaken. A new one above takes over the former's strength at once, and the former fades out.
 */
function fadeCeilings(holes: HoleColumns, targets: TargetTable, slot: number, clock: Clock): void {
  const { ceilingStrength: strength, formerCeilingStrength: formerStrength } = holes
  const step = (clock.dt / targets.fadeDuration[slot]) * (1 + ROUNDING)
  const isCovered = holes.ceilingGoal[slot] < Infinity
  const isFormerAbove = holes.formerCeiling[slot] > holes.ceiling[slot]
  // What lies above both ceilings must not reappear during the cross-fade.
  if (isCovered && !isFormerAbove) strength[slot] = Math.max(strength[slot], formerStrength[slot])
  strength[slot] = Math.max(0, Math.min(1, strength[slot] + (isCovered ? step : -step)))

  if (!isCovered || !isFormerAbove) formerStrength[slot] = Math.max(0, formerStrength[slot] - step)
  else if (strength[slot] >= formerStrength[slot]) formerStrength[slot] = 0
}
