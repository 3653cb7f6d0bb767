// A wall plane crosses any wall that stands at an angle behind the target, and the hole would cut that wall too. So
// each half of the plane folds toward the camera, until it lies along the wall on its side.
//
// A half stays flat if the hiding wall continues on its side, because a fold would leave that wall standing in the
// hole. A roof, a pillar, a tree and the end of a wall do not continue.
import type { SightHits } from '../../mask/cutter'
import { type Compass, dot, RADIANS_PER_TURN, wrapTurns } from '../../spatial/compass'
import { CUTTABLE, MISSED, Probes, SHOULDERS } from '../../survey/probes'
import type { State } from '../../world/state'
import type { View } from '../../world/view'

/** In turns from the plane's heading: where each side looks for a wall, along the plane and ahead of it. */
const DIRECTIONS = Float64Array.of(0.25, 0.18)
/** In turns. A cut in a wall that is seen more nearly edge-on than this is not visible. */
const EDGE_ON = 0.24
/** Means that there is no wall. No real turn has this value. */
const NO_WALL = -1
/** The cosine of the largest angle between two faces of one wall. The faces of a tree trunk differ by more. */
const LEAST_FLATNESS = 0.7

// In body heights.
const REACH = 2.5
/** A wall stops two probes that are this far apart. */
const PAIR_GAP = 0.3
/** The hiding wall continues if it is found this far to the side, within `WALL_RELIEF` of its plane. */
const WIDEST_PILLAR = 0.75
const WALL_RELIEF = 0.3
/** A fold keeps this far from what hides the body. */
const CLEARANCE = 0.15

/** The left half turns toward greater headings, and so folds on the side of the lesser ones. */
const LEFT = 1
const RIGHT = -1

const probes = new Probes()
const direction = new Float64Array(3)
const place = new Float64Array(3)
const first = new Float64Array(3)
const second = new Float64Array(3)

/** Finds the turns of the walls behind the target. `isPastWall` says that the plane is aligned with a hiding wall. */
export function findBackWalls(state: State, view: View, target: number, sight: SightHits, isPastWall: boolean): void {
  const { holes } = view
  const continues = isPastWall ? findWhereWallContinues(state, view, target, sight) : 0
  holes.leftWall[target] = holes.rightWall[target] = NO_WALL
  if (!(continues & 1)) findBackWall(holes.leftWall, state, view, target, LEFT)
  if (!(continues & 2)) findBackWall(holes.rightWall, state, view, target, RIGHT)
}

/** Sets the goals of the folds from those turns. They follow the plane, which may turn in every update. */
export function chooseFolds(state: State, view: View, target: number, sight: SightHits, isPastWall: boolean): void {
  const { holes } = view
  const away = holes.headingGoal[target] - holes.cameraHeading[target]
  const turn = away - Math.round(away)
  holes.leftTurnGoal[target] = Math.max(0, holes.leftWall[target] - turn)
  holes.rightTurnGoal[target] = Math.max(0, holes.rightWall[target] + turn)
  if (isPastWall && holes.leftTurnGoal[target] + holes.rightTurnGoal[target] > 0)
    keepHitsCut(state, view, target, sight)
}

/** Writes how far east and north of the target a sight ray was stopped. */
function readHit(out: Float64Array, { east, north }: Compass, { rays, hits }: SightHits, ray: number): void {
  for (let axis = 0; axis < 3; axis++) {
    const offset = rays.offsets[ray * 3 + axis]
    out[axis] = offset + hits.distances[ray] * (rays.apex[axis] - rays.converging * offset)
  }
  const toEast = dot(out, east)
  out[1] = dot(out, north)
  out[0] = toEast
}

/** Returns the halves along which the hiding wall continues, as bits: 1 for the left, 2 for the right. */
function findWhereWallContinues(state: State, { holes }: View, target: number, sight: SightHits): number {
  const { compass, targets } = state
  const height = targets.bodyHeight[target]
  const wallRays = sight.walledRays & ~sight.leafRays
  const cos = Math.cos(holes.headingGoal[target] * RADIANS_PER_TURN)
  const sin = Math.sin(holes.headingGoal[target] * RADIANS_PER_TURN)
  let nearest = -1
  for (let ray = 0; wallRays >> ray !== 0; ray++)
    if (wallRays & (1 << ray) && (nearest < 0 || sight.hits.distances[ray] < sight.hits.distances[nearest]))
      nearest = ray
  readHit(place, compass, sight, nearest)
  probes.start(state, target)
  probes.place[2] = SHOULDERS * height
  probes.place[3] = 2 * WALL_RELIEF * height
  for (let side = LEFT; side >= RIGHT; side -= 2) {
    probes.place[0] = place[0] + (side * WIDEST_PILLAR * sin - WALL_RELIEF * cos) * height
    probes.place[1] = place[1] - (side * WIDEST_PILLAR * cos + WALL_RELIEF * sin) * height
    probes.add(compass)
  }
  for (let axis = 0; axis < 3; axis++) direction[axis] = compass.east[axis] * cos + compass.north[axis] * sin
  probes.cast(state, target, direction, 1, CUTTABLE)
  return +(probes.slots[0] !== MISSED) + 2 * +(probes.slots[1] !== MISSED)
}

/** Raises `out` to the turn of each wall on one side, measured from the camera's heading in this half's direction. */
function findBackWall(out: Float64Array, state: State, { holes }: View, target: number, side: number): void {
  const { compass, targets } = state
  const { distances, normals } = probes.hits
  const height = targets.bodyHeight[target]
  const gap = PAIR_GAP * height
  for (let i = 0; i < DIRECTIONS.length; i++) {
    const heading = holes.headingGoal[target] - side * DIRECTIONS[i]
    const cos = Math.cos(heading * RADIANS_PER_TURN)
    const sin = Math.sin(heading * RADIANS_PER_TURN)
    probes.start(state, target)
    probes.place[2] = SHOULDERS * height
    probes.place[3] = REACH * height
    for (let across = -0.5; across < 1; across++) {
      probes.place[0] = -sin * gap * across
      probes.place[1] = cos * gap * across
      probes.add(compass)
    }
    for (let axis = 0; axis < 3; axis++) direction[axis] = compass.east[axis] * cos + compass.north[axis] * sin
    probes.cast(state, target, direction, 1, CUTTABLE)
    if (probes.slots[0] === MISSED || probes.slots[1] === MISSED) continue
    for (let axis = 0; axis < 3; axis++) {
      first[axis] = normals[axis]
      second[axis] = normals[3 + axis]
    }
    if (dot(first, second) < LEAST_FLATNESS * Math.sqrt(dot(first, first) * dot(second, second))) continue
    // The line between the two hits gives the wall's direction more steadily than the normal of one stone does.
    const facing = heading + Math.atan2(distances[1] - distances[0], -gap) / RADIANS_PER_TURN
    const turn = wrapTurns(facing - holes.cameraHeading[target])
    if (Math.abs(turn) <= EDGE_ON) out[target] = Math.max(out[target], side * turn)
  }
}

/** Opens the folds until all that hides the body is well within them. */
function keepHitsCut({ compass, targets }: State, { holes }: View, target: number, sight: SightHits): void {
  const { leftTurnGoal, rightTurnGoal } = holes
  const clearance = CLEARANCE * targets.bodyHeight[target]
  for (let ray = 0; sight.walledRays >> ray !== 0; ray++) {
    if (!(sight.walledRays & (1 << ray))) continue
    readHit(place, compass, sight, ray)
    const away = Math.atan2(place[1], place[0]) / RADIANS_PER_TURN - holes.headingGoal[target]
    const turn = away - Math.round(away)
    const widest = Math.acos(Math.min(1, clearance / Math.sqrt(place[0] ** 2 + place[1] ** 2))) / RADIANS_PER_TURN
    leftTurnGoal[target] = Math.max(0, Math.min(leftTurnGoal[target], widest + turn))
    rightTurnGoal[target] = Math.max(0, Math.min(rightTurnGoal[target], widest - turn))
  }
}
