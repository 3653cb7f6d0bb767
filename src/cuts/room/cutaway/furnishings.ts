// What is in the rooms. What passes through waist height stands on the floor, and stays. What begins above it hangs from
// the ceiling or from a wall, and goes with that.
import { OVER_DOORS, WAIST } from '../measures'
import type { Plan } from '../plan/plan'
import { SITE } from '../plan/site'
import { Drawing } from '../shape/drawing'
import { fieldOf, leastWithin } from '../shape/fields'
import { Groups } from '../shape/groups'
import type { Lattice } from '../shape/lattice'
import { markSolids } from '../shape/solids'
import type { Work } from '../work'
import { WALL_BAND, WALL_MARGIN } from './texels'

// In steps of the lattice.

/** A node this near to a section is on it, so the nodes along a sheet all touch. */
const ON_SECTION = 0.75
/** What touches a wall and reaches no further into the room than this, such as an open door, is fixed to that wall. */
const FARTHEST_FIXED = 7.5
/** Something that stands is spared this far round its section, for its arms and its top. */
const SPARED_AROUND = 2
/** Something that hangs over all nodes this far round one is a gallery or a stair, and no beam or lamp. */
const BROAD = 2

export interface Furnishings {
  /** The height of the underside of what hangs at each node, or Infinity. */
  readonly hanging: Float32Array
  /** The same for what hangs too high to be part of any furniture, and a little way round it. */
  readonly beams: Float32Array
  /** Each is below 0 where something stands, where that is fixed to a wall, or where what hangs is broad. */
  readonly standing: Float32Array
  readonly fixed: Float32Array
  readonly broad: Float32Array
}

export function* findFurnishings(plan: Plan, lattice: Lattice, air: Float32Array, top: number): Work<Furnishings> {
  const { site } = plan
  const undersides = new Float32Array(lattice.size).fill(Infinity)
  for (let row = 0; row < lattice.rows; row++) {
    for (let column = 0, node = row * lattice.columns; column < lattice.columns; column++, node++) {
      const siteNode = SITE.nodeNear(lattice.xOf(column), lattice.yOf(row))
      if (air[node] <= 0) continue
      if (!site.knows(siteNode)) yield* site.read(siteNode)
      if (site.hanging[siteNode] < top) undersides[node] = site.hanging[siteNode]
    }
    yield lattice.columns
  }
  // Each of these is 0 where it holds, and 1 where not.
  const isBare = yield* fieldOf(lattice, (node) => +(undersides[node] < top))
  const bareNearby = yield* leastWithin(lattice, isBare, BROAD)
  const broad = yield* leastWithin(lattice, yield* fieldOf(lattice, (node) => -bareNearby[node]), BROAD + 2)

  const waist = new Drawing(lattice, 1)
  yield* plan.sectionAt(WAIST).drawOn(waist)
  yield* markSolids(waist, () => false, 0)
  const stands = yield* fieldOf(lattice, (node) => -(waist.distances[node] < ON_SECTION && air[node] > WALL_BAND))
  const high = yield* fieldOf(lattice, (node) => (undersides[node] > OVER_DOORS ? undersides[node] : Infinity))
  return {
    hanging: yield* leastWithin(lattice, undersides, 1),
    beams: yield* leastWithin(lattice, high, SPARED_AROUND + 1),
    fixed: yield* leastWithin(lattice, yield* findFixed(lattice, waist.distances, air), SPARED_AROUND),
    standing: yield* leastWithin(lattice, stands, SPARED_AROUND),
    broad,
  }
}

/** Gives −1 for each node of something that is fixed to a wall, and otherwise 0. */
function* findFixed(lattice: Lattice, toSection: Float32Array, air: Float32Array): Work<Float32Array> {
  const things = new Groups()
  const members = new Map<number, number>()
  for (let node = 0; node < lattice.size; node++) {
    if (toSection[node] >= ON_SECTION || air[node] < WALL_MARGIN) continue
    members.set(node, things.add())
    for (const before of [node - 1, node - lattice.columns])
      if (members.has(before)) things.join(members.get(node)!, members.get(before)!)
  }
  const touching = new Set<number>()
  const reaching = new Set<number>()
  for (const [node, member] of members) {
    if (air[node] < WALL_MARGIN + 1) touching.add(things.rootOf(member))
    if (air[node] > FARTHEST_FIXED) reaching.add(things.rootOf(member))
  }
  const fixed = new Float32Array(lattice.size)
  for (const [node, member] of members)
    fixed[node] = -(touching.has(things.rootOf(member)) && !reaching.has(things.rootOf(member)))
  yield lattice.size / 8 + 12 * members.size
  return fixed
}
