// `cut: 'seen'`: each open hole has one of its camera's seen spaces.
import { isGateStale } from '../../components/hole-table'
import { Cut } from '../../components/target'
import { LIMITS } from '../../input/limits'
import type { Cutter, TexelBlock } from '../../mask/cutter'
import { HeaderBlock } from '../../mask/header-block'
import { HOLE_CUTTER, HOLE_SPACE, HoleField } from '../../mask/layout'
import type { State } from '../../world/state'
import type { View } from '../../world/view'
import { describeSeen } from './describe-seen'
import { easeSeen } from './ease-seen'
import { findSpace } from './find-space'
import { packSeenSpaces } from './pack-seen'
import { SeenRule } from './seen-rule'
import { SeenSpace } from './seen-space'
import { HEADER_TEXELS, type SeenVolume } from './seen-volume'

const TOO_MANY = `are more than ${LIMITS.seenPerCamera}. The further ones use 'front'.`

const needsSpace = ({ targets }: State, { holes }: View, slot: number) =>
  targets.cut[slot] === Cut.seen && holes.inView[slot] === 1 && (holes.wanted[slot] === 1 || holes.open[slot] > 0)

export class SeenCutter implements Cutter {
  readonly inHole: SeenRule
  readonly blocks: TexelBlock[] = []
  /** Made when a hole first needs one. */
  private readonly spaces: SeenSpace[] = []
  private readonly volumes: SeenVolume[] = []
  private readonly headers = new HeaderBlock(LIMITS.seenPerCamera * HEADER_TEXELS)
  private readonly subject: string

  constructor(
    private readonly state: State,
    private readonly view: View,
    private readonly number: number,
  ) {
    this.inHole = new SeenRule(view, this.volumes)
    this.subject = view.subjectOf("the open holes with cut 'seen'")
  }

  find(): void {
    const { state, view, spaces: seenSpaces } = this
    const { targets, warnings } = state
    const { holes } = view
    // A hole keeps the space that it had, which still knows the ground round it. So those are claimed first.
    let claimed = 0
    let waiting = 0
    for (let slot = 0; slot < holes.count; slot++) {
      holes.spaceNumber[slot] = 0
      if (!needsSpace(state, view, slot)) continue
      let own = seenSpaces.length - 1
      while (own >= 0 && seenSpaces[own].goal.owner !== targets.eid[slot]) own--
      holes.spaceNumber[slot] = own + 1
      if (own >= 0) claimed |= 1 << own
      else waiting++
    }
    if (claimed === 0 && waiting === 0) return warnings.settle(this.subject)

    for (let slot = 0; slot < holes.count; slot++) {
      if (holes.spaceNumber[slot] === 0 && needsSpace(state, view, slot)) {
        const free = 31 - Math.clz32(~claimed & (claimed + 1))
        if (free >= LIMITS.seenPerCamera) continue
        seenSpaces[free] ??= new SeenSpace()
        claimed |= 1 << free
        holes.spaceNumber[slot] = free + 1
        waiting--
      }
      if (holes.spaceNumber[slot] > 0) findSpace(state, view, slot, seenSpaces[holes.spaceNumber[slot] - 1].goal)
    }
    if (waiting === 0) warnings.settle(this.subject)
    else warnings.raise(this.subject, TOO_MANY)
  }

  ease(): void {
    const { targets, clock } = this.state
    const { holes } = this.view
    for (let slot = 0; slot < holes.count; slot++) {
      const number = holes.spaceNumber[slot]
      if (number > 0) easeSeen(this.spaces[number - 1], isGateStale(holes, targets, slot), targets, slot, clock)
    }
  }

  pack(): void {
    packSeenSpaces(this.state, this.view, this.spaces)
    this.headers.clear()
    while (this.volumes.length > 0) this.volumes.pop()
    while (this.blocks.length > 0) this.blocks.pop()
  }

  packHole(slot: number, at: number): void {
    const { holes, packed } = this.view
    const { volumes, blocks, headers } = this
    if (this.state.targets.cut[slot] !== Cut.seen) return
    if (holes.spaceNumber[slot] === 0) return void (packed.data[at + HoleField.cut] = Cut.front)
    const { volume } = this.spaces[holes.spaceNumber[slot] - 1]
    packed.data[at + HOLE_CUTTER] = this.number
    packed.data[at + HOLE_SPACE] = volumes.push(volume) - 1
    headers.append(volume.header)
    if (blocks.length === 0) blocks.push(headers)
    blocks.push(volume)
  }

  describe(slot: number): object | undefined {
    const { spaceNumber, open } = this.view.holes
    if (spaceNumber[slot] === 0 || open[slot] === 0) return undefined
    return { seen: describeSeen(this.state, this.spaces[spaceNumber[slot] - 1].goal) }
  }
}
