import { Cut } from '../../components/target'
import { readFeet } from '../../components/target-table'
import { BELOW_ALL, HoleField } from '../../mask/layout'
import { type Compass, dot, RADIANS_PER_TURN } from '../../spatial/compass'
import type { State } from '../../world/state'
import type { View } from '../../world/view'

/**
 * In viewport widths: about an eighth of a pixel. A floor exactly at `keepHeight`, or a face exactly in the wall plane,
 * would otherwise flicker with the GPU's rounding.
 */
const GATE_MARGIN = 1e-4
/** In turns from the camera's heading. A half that folded further would leave the body itself outside the cut. */
const MOST_FOLD = 0.21
/** In body heights: the distance assumed for an orthographic camera, when the ground tilts toward it. */
const ORTHOGRAPHIC_RUN = 1000

const PLANE_OFFSET = 3

/** The values that the planes of one gate share, relative to the eye. */
class Anchor {
  readonly feet = new Float64Array(3)
  margin = 0.5
  /** The heading of the plane that is packed next. */
  heading = 0.5
}
const anchor = new Anchor()

/** Writes a hole's gate, as planes and heights relative to the eye, into the packed hole that starts at `at`. */
export function packGate(state: State, view: View, slot: number, at: number): void {
  const { compass, targets } = state
  const { packed, lens, holes } = view
  const { data } = packed
  const { feet } = anchor
  readFeet(feet, targets, slot)
  for (let axis = 0; axis < 3; axis++) feet[axis] -= lens.eye[axis]
  anchor.margin = (GATE_MARGIN * (lens.isPerspective ? Math.abs(dot(feet, lens.backward)) : 1)) / lens.widthsPerUnit

  data[at + HoleField.isBent] = 0
  packWallPlanes(compass, view, slot, at, anchor)
  packGround(state, view, slot, at, anchor)
  if (targets.cut[slot] === Cut.all) {
    data[at + HoleField.planeOffset] = data[at + HoleField.leftOffset] = data[at + HoleField.rightOffset] = BELOW_ALL
    data[at + HoleField.keepBelow] = data[at + HoleField.groundOffset] = BELOW_ALL
    data[at + HoleField.isBent] = 0
  }

  const eyeLevel = dot(lens.eye, compass.up)
  const { ceiling, ceilingStrength, formerCeiling, formerCeilingStrength } = holes
  data[at + HoleField.ceiling] = ceilingStrength[slot] > 0 ? ceiling[slot] - eyeLevel : 0
  data[at + HoleField.ceilingStrength] = ceilingStrength[slot]
  data[at + HoleField.formerCeiling] = formerCeilingStrength[slot] > 0 ? formerCeiling[slot] - eyeLevel : 0
  data[at + HoleField.formerCeilingStrength] = formerCeilingStrength[slot]
}

function packWallPlanes(compass: Compass, { packed, holes }: View, slot: number, at: number, on: Anchor): void {
  const { data } = packed
  const heading = (on.heading = holes.heading[slot])
  packWallPlane(data, at + HoleField.normalX, compass, on)
  if (holes.leftTurn[slot] === 0 && holes.rightTurn[slot] === 0) {
    for (let i = 0; i <= PLANE_OFFSET; i++)
      data[at + HoleField.leftX + i] = data[at + HoleField.rightX + i] = data[at + HoleField.normalX + i]
    return
  }
  // This is `wrapTurns`, inlined by hand. The engine would not inline it on this rare path, and would allocate.
  const away = heading - holes.cameraHeading[slot]
  const turn = away - Math.round(away)
  on.heading = heading + Math.max(0, Math.min(holes.leftTurn[slot], MOST_FOLD - turn))
  packWallPlane(data, at + HoleField.leftX, compass, on)
  on.heading = heading - Math.max(0, Math.min(holes.rightTurn[slot], MOST_FOLD + turn))
  packWallPlane(data, at + HoleField.rightX, compass, on)
  data[at + HoleField.isBent] = 1
}

function packWallPlane(data: Float32Array, at: number, { east, north }: Compass, on: Anchor): void {
  const cos = Math.cos(on.heading * RADIANS_PER_TURN)
  const sin = Math.sin(on.heading * RADIANS_PER_TURN)
  for (let axis = 0; axis < 3; axis++) data[at + axis] = east[axis] * cos + north[axis] * sin
  data[at + PLANE_OFFSET] = dot(on.feet, east) * cos + dot(on.feet, north) * sin - on.margin
}

/**
 * What is kept must never hide the body. So toward the camera the ground rises no faster than the line of sight does,
 * and toward a camera below the feet it falls with that line.
 */
function packGround(
  { compass, targets }: State,
  { packed, lens, holes }: View,
  slot: number,
  at: number,
  on: Anchor,
): void {
  const { data } = packed
  const { up, east, north } = compass
  const keep = holes.ground[slot] + targets.keepHeight[slot] + on.margin - dot(lens.eye, up)
  const feetEast = dot(on.feet, east)
  const feetNorth = dot(on.feet, north)
  const far = ORTHOGRAPHIC_RUN * targets.bodyHeight[slot]
  const cameraEast = lens.isPerspective ? -feetEast : dot(lens.backward, east) * far
  const cameraNorth = lens.isPerspective ? -feetNorth : dot(lens.backward, north) * far
  const cameraRise = lens.isPerspective ? -keep : dot(lens.backward, up) * far
  const squaredRun = cameraEast * cameraEast + cameraNorth * cameraNorth

  let slopeEast = holes.slopeEast[slot]
  let slopeNorth = holes.slopeNorth[slot]
  const excess = slopeEast * cameraEast + slopeNorth * cameraNorth - cameraRise
  if (excess > 0 && squaredRun > 0) {
    slopeEast -= (excess * cameraEast) / squaredRun
    slopeNorth -= (excess * cameraNorth) / squaredRun
  }
  data[at + HoleField.keepBelow] = keep + Math.min(0, cameraRise)
  for (let axis = 0; axis < 3; axis++)
    data[at + HoleField.groundX + axis] = up[axis] - slopeEast * east[axis] - slopeNorth * north[axis]
  data[at + HoleField.groundOffset] = keep - slopeEast * feetEast - slopeNorth * feetNorth
  if (slopeEast !== 0 || slopeNorth !== 0) data[at + HoleField.isBent] = 1
}
