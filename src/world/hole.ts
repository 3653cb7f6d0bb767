import type { Body } from './body'
import { Fader } from './fader'

/** A value on its way to a goal. */
export class Eased {
  value = 0
  goal = 0
  /** Units a second. */
  speed = 0
}

export class Ceiling {
  height = 0
  /** From 0 to 1: how strongly what lies above is cut. */
  strength = 0
}

/** What a hole may cut. The trace system sets the goals, and the fade system moves toward them. Heights run along up. */
export class Gate {
  /** The heading of the wall plane's normal, in turns. */
  readonly heading = new Eased()
  /** The heading toward the camera, and how far the normal may be turned from it. */
  cameraHeading = 0
  mostTurn = 0
  readonly ground = new Eased()
  formerGroundGoal = 0
  /** Infinity for none. */
  ceilingGoal = Infinity
  ceiling = new Ceiling()
  formerCeiling = new Ceiling()
  /** True when the values are left from another place or time, and so should jump to their goals. */
  stale = true
}

/** One target on one camera's screen. Its `amount` is how far it is open. */
export class Hole extends Fader {
  /** From 0 to 1 across the viewport, from its top left. */
  x = 0
  y = 0
  onScreen = false
  /** Whether any of the full circle would be in the viewport. Only then is the target traced and the hole drawn. */
  inView = false
  /** In viewport widths. 0 while the target is behind the camera or sits out. */
  fullRadius = 0
  hidden = 0
  occluded = false
  /** Like `occluded`, but counting only the occluders that a hole can cut. */
  walledIn = false
  readonly gate = new Gate()

  constructor(readonly body: Body) {
    super()
  }
}
