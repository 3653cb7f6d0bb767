// `cut: 'front'` and `cut: 'all'`. A gate is the set of planes that limits what a round hole cuts: the ground below, a
// vertical wall plane through the feet, and the ceiling above. Only what is over the ground, and either on the camera's
// side of the wall plane or over the ceiling, is cut. Every hole has a gate, which the other cuts fall back to.
import { Cut } from '../../components/target'
import type { Cutter, SightHits } from '../../mask/cutter'
import { dot, RADIANS_PER_TURN } from '../../spatial/compass'
import type { CutKind } from '../../world/cut-kind'
import type { State } from '../../world/state'
import type { View } from '../../world/view'
import { easeGate } from './ease-gate'
import { findGate } from './find-gate'
import { GateRule } from './gate-rule'
import { packGate } from './pack-gate'
import { GATE_SHADER } from './gate-shader'

const offset = new Float64Array(3)

class FrontCutter implements Cutter {
  readonly inHole: GateRule
  readonly blocks = []

  constructor(
    private readonly state: State,
    private readonly view: View,
  ) {
    this.inHole = new GateRule(view)
  }

  trace(slot: number, sight: SightHits): void {
    findGate(this.state, this.view, slot, sight)
  }

  wouldCutFloor(slot: number, other: number, point: Float64Array): boolean {
    const { targets, compass } = this.state
    const { holes } = this.view
    if (targets.cut[slot] === Cut.all) return true
    offset[0] = point[0] - targets.x[slot]
    offset[1] = point[1] - targets.y[slot]
    offset[2] = point[2] - targets.z[slot]
    const level = dot(point, compass.up)
    const east = dot(offset, compass.east)
    const north = dot(offset, compass.north)
    const rise = holes.slopeEastGoal[slot] * east + holes.slopeNorthGoal[slot] * north
    if (level <= holes.groundGoal[slot] + Math.max(0, rise) + targets.keepHeight[slot]) return false
    // The other cuts reach behind the wall plane too.
    if (targets.cut[slot] !== Cut.front || level >= holes.ceilingGoal[slot]) return true
    const angle = holes.headingGoal[slot] * RADIANS_PER_TURN
    return east * Math.cos(angle) + north * Math.sin(angle) > -targets.bodyRadius[other]
  }

  ease(): void {
    const { targets, clock } = this.state
    const { holes } = this.view
    const { count, inView, wanted, open, hasGate } = holes
    for (let slot = 0; slot < count; slot++) {
      const isInUse = inView[slot] === 1 && (wanted[slot] === 1 || open[slot] > 0)
      if (isInUse) easeGate(holes, targets, slot, clock)
      hasGate[slot] = +isInUse
    }
  }

  packHole(slot: number, at: number): void {
    packGate(this.state, this.view, slot, at)
  }
}

export const frontCut: CutKind = {
  name: 'front',
  number: 0,
  serves: [Cut.front, Cut.all],
  Cutter: FrontCutter,
  shader: GATE_SHADER,
}
