// `cut: 'seen'`: each open hole has one of the world's seen spaces. Until that is ready the hole keeps its gate, and
// then dissolves from the one to the other.
import { isGateStale } from '../../components/hole-table'
import { Cut } from '../../components/target'
import { LIMITS } from '../../input/limits'
import type { Cutter, TexelBlock } from '../../mask/cutter'
import { HeaderBlock } from '../../mask/header-block'
import { HOLE_CUTTER, HOLE_SPACE, HoleField } from '../../mask/layout'
import type { CutKind, OcclusionCut } from '../../world/cut-kind'
import type { State } from '../../world/state'
import type { View } from '../../world/view'
import { describeSeen } from './describe-seen'
import { placeVolume } from './pack-seen'
import { SeenRule } from './seen-rule'
import type { SeenSpace } from './seen-space'
import { type SeenSpaces, seenSpacesOf } from './seen-spaces'
import { HEADER_TEXELS, SeenVolume } from './seen-volume'
import { SEEN_SHADER } from './seen-shader'

const TOO_MANY = `are more than ${LIMITS.seenPerCamera}. The further ones use 'front'.`

const needsSpace = ({ targets }: State, { holes }: View, slot: number) =>
  targets.cut[slot] === Cut.seen && holes.inView[slot] === 1 && (holes.wanted[slot] === 1 || holes.open[slot] > 0)

class SeenCutter implements Cutter {
  readonly inHole: SeenRule
  readonly blocks: TexelBlock[] = []
  private readonly spaces: SeenSpaces
  private readonly headers = new HeaderBlock(LIMITS.seenPerCamera * HEADER_TEXELS)
  private readonly subject: string

  constructor(
    private readonly state: State,
    private readonly view: View,
    private readonly number: number,
  ) {
    this.inHole = new SeenRule(view)
    this.spaces = seenSpacesOf(state)
    this.subject = view.subjectOf("the open holes with cut 'seen'")
  }

  find(): void {
    const { state, view } = this
    const { count, seenSpace } = view.holes
    // The holes that have a space keep it, and the others share what is left of the limit.
    let left = LIMITS.seenPerCamera
    for (let slot = 0; slot < count; slot++) {
      if (seenSpace[slot] > 0 && needsSpace(state, view, slot)) left--
      else seenSpace[slot] = 0
    }
    for (let slot = 0; slot < count; slot++) {
      if (seenSpace[slot] > 0 || (needsSpace(state, view, slot) && left-- > 0))
        seenSpace[slot] = this.spaces.ask(view, slot)
    }
    if (left < 0) state.warnings.raise(this.subject, TOO_MANY)
    else state.warnings.settle(this.subject)
    if (view === state.views.at(-1)) this.spaces.find()
  }

  ease(): void {
    const { targets, clock } = this.state
    const { holes } = this.view
    const { seenShare, open } = holes
    this.spaces.ease()
    for (let slot = 0; slot < holes.count; slot++) {
      if (!this.spaceOf(slot)?.isShown) seenShare[slot] = 0
      else if (isGateStale(holes, targets, slot) || targets.fadeDuration[slot] === 0) seenShare[slot] = 1
      // A hole that has only begun to open has little to dissolve.
      else seenShare[slot] = Math.min(1, seenShare[slot] + clock.dt / targets.fadeDuration[slot] / open[slot])
    }
  }

  pack(): void {
    this.headers.clear()
    this.inHole.count = 0
    while (this.blocks.length > 0) this.blocks.pop()
  }

  packHole(slot: number, at: number): void {
    const { state, view, inHole, blocks, headers } = this
    const { data } = view.packed
    const space = this.spaceOf(slot)
    if (!space && state.targets.cut[slot] === Cut.seen) data[at + HoleField.cut] = Cut.front
    if (!space?.isShown) return
    const volume = (inHole.volumes[inHole.count] ??= new SeenVolume(space.cells))
    placeVolume(volume, state, view, slot, space)
    data[at + HOLE_CUTTER] = this.number
    data[at + HOLE_SPACE] = inHole.count++
    headers.append(volume.header)
    if (blocks.length === 0) blocks.push(headers)
    blocks.push(space.cells)
  }

  isBusy(): boolean {
    const { count, seenShare } = this.view.holes
    for (let slot = 0; slot < count; slot++) {
      const space = this.spaceOf(slot)
      if (space && (seenShare[slot] < 1 || this.spaces.isBusy(space))) return true
    }
    return false
  }

  describe(slot: number): object | undefined {
    const space = this.spaceOf(slot)
    const hasGoal = space?.isShown && space.search.isReady
    return hasGoal && this.view.holes.open[slot] > 0 ? { seen: describeSeen(this.state, space.search) } : undefined
  }

  private spaceOf(slot: number): SeenSpace | undefined {
    const number = this.view.holes.seenSpace[slot]
    return number > 0 ? this.spaces.all[number - 1] : undefined
  }
}

const kind: CutKind = { name: 'seen', number: 1, serves: [Cut.seen], Cutter: SeenCutter, shader: SEEN_SHADER }

/** Pass this in the `cuts` option of a lean world, to enable `cut: 'seen'`. */
export const seenCut: OcclusionCut = kind
