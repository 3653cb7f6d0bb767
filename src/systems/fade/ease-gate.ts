import { wrapTurns } from '../../spatial/compass'
import type { Body } from '../../world/body'
import type { Clock } from '../../world/clock'
import { ROUNDING } from '../../world/fader'
import type { Eased, Gate } from '../../world/hole'

/** Body heights a second. A ground or ceiling that moves slower is a slope or a lift, and is followed without lag. */
const FOLLOWED_SPEED = 2
/** Body heights. */
const HIGHEST_STAIR = 0.2
/** Body heights. In a fall the stub may lag this far above the feet. */
const HIGHEST_LAG = 0.6

/** Moves a gate toward its goals so that nothing pops. */
export function easeGate(gate: Gate, body: Body, clock: Clock): void {
  if (gate.stale || body.fadeDuration === 0) return snap(gate)
  easeHeading(gate, body, clock)
  easeGround(gate, body, clock)
  chooseCeilings(gate, body, clock)
  fadeCeilings(gate, body, clock)
}

function snap(gate: Gate): void {
  const { heading, ground, ceiling } = gate
  heading.value = heading.goal
  ground.value = gate.formerGroundGoal = ground.goal
  heading.speed = ground.speed = gate.formerCeiling.strength = 0
  ceiling.strength = gate.ceilingGoal < Infinity ? 1 : 0
  if (ceiling.strength > 0) ceiling.height = gate.ceilingGoal
  gate.stale = false
}

/** Linear, and there within `fadeDuration` of the goal's last change, at any frame rate. */
function approach(eased: Eased, { fadeDuration }: Body, { dt }: Clock): void {
  const gap = eased.goal - eased.value
  eased.speed = Math.max(eased.speed, Math.abs(gap) / fadeDuration)
  if (Math.abs(gap) > eased.speed * dt * (1 + ROUNDING)) {
    eased.value += Math.sign(gap) * eased.speed * dt
  } else {
    eased.value = eased.goal
    eased.speed = 0
  }
}

/** The limit comes first, so a camera cut or a fast orbit never leaves the plane facing away. */
function easeHeading({ heading, cameraHeading, mostTurn }: Gate, body: Body, clock: Clock): void {
  const turn = Math.max(-mostTurn, Math.min(mostTurn, wrapTurns(heading.value - cameraHeading)))
  const goalTurn = Math.max(-mostTurn, Math.min(mostTurn, wrapTurns(heading.goal - cameraHeading)))
  heading.value = cameraHeading + turn
  heading.goal = heading.value + (mostTurn < 0.5 ? goalTurn - turn : wrapTurns(goalTurn - turn))
  approach(heading, body, clock)
}

function easeGround(gate: Gate, body: Body, clock: Clock): void {
  const { ground } = gate
  const rise = ground.goal - gate.formerGroundGoal
  gate.formerGroundGoal = ground.goal
  if (Math.abs(rise) <= FOLLOWED_SPEED * body.bodyHeight * clock.dt) {
    ground.value += rise
  } else if (rise > 0 && rise <= HIGHEST_STAIR * body.bodyHeight) {
    // On stairs the lag would add up until the tread underfoot was cut.
    ground.value += Math.max(0, Math.min(rise, ground.goal - ground.value - body.keepHeight))
  }
  ground.value = Math.min(ground.value, body.level + HIGHEST_LAG * body.bodyHeight)
  approach(ground, body, clock)
}

/** A ceiling keeps its height. One at a new height is a second ceiling, since sliding through a roof would pop it. */
function chooseCeilings(gate: Gate, body: Body, clock: Clock): void {
  const { ceilingGoal, ceiling, formerCeiling } = gate
  if (ceilingGoal === Infinity) return
  const followed = (FOLLOWED_SPEED * clock.dt + ROUNDING) * body.bodyHeight
  if (ceiling.strength === 0 || Math.abs(ceilingGoal - ceiling.height) <= followed) {
    ceiling.height = ceilingGoal
  } else if (formerCeiling.strength === 0 || Math.abs(ceilingGoal - formerCeiling.height) <= followed) {
    gate.ceiling = formerCeiling
    gate.formerCeiling = ceiling
    formerCeiling.height = ceilingGoal
  }
  // With a third height, it waits until the former ceiling is gone.
}

/**
 * With no ceiling overhead, both fade out. A new ceiling below the former fades in, and the former holds until it is
 * overtaken. A new one above takes over the former's strength at once, and the former fades out.
 */
function fadeCeilings({ ceilingGoal, ceiling, formerCeiling }: Gate, body: Body, clock: Clock): void {
  const step = (clock.dt / body.fadeDuration) * (1 + ROUNDING)
  const isCovered = ceilingGoal < Infinity
  const isFormerAbove = formerCeiling.height > ceiling.height
  // What lies above both must not come back while one hands over to the other.
  if (isCovered && !isFormerAbove) ceiling.strength = Math.max(ceiling.strength, formerCeiling.strength)
  ceiling.strength = Math.max(0, Math.min(1, ceiling.strength + (isCovered ? step : -step)))

  if (!isCovered || !isFormerAbove) formerCeiling.strength = Math.max(0, formerCeiling.strength - step)
  else if (ceiling.strength >= formerCeiling.strength) formerCeiling.strength = 0
}
