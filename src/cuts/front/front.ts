// `cut: 'front'` and `cut: 'all'`. Every hole has a gate, whatever its cut, so that a target has a plain round hole
// wherever another cut has nothing to offer.
import type { Cutter, SightHits } from '../../mask/cutter'
import type { State } from '../../world/state'
import type { View } from '../../world/view'
import { easeGate } from './ease-gate'
import { findGate } from './find-gate'
import { GateRule } from './gate-rule'
import { packGate } from './pack-gate'

export class FrontCutter implements Cutter {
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
