import { type OccluderComponent, OccluderMode } from '../components/occluder'
import { removeBySwap } from '../spatial/arrays'
import type { Clock } from './clock'
import { Fader, type Pace } from './fader'

/** The fade of one group, or of one occluder that has no group. */
class ObjectFade extends Fader implements Pace {
  fadeDuration = 0
  closeDelay = 0

  constructor(
    readonly index: Map<number, ObjectFade>,
    readonly key: number,
  ) {
    super()
  }
}

/** The whole-object fades that are under way. An occluder with none is whole. */
export class ObjectFades {
  private readonly running: ObjectFade[] = []
  private readonly byGroup = new Map<number, ObjectFade>()
  private readonly byEntity = new Map<number, ObjectFade>()

  constructor(private readonly store: OccluderComponent) {}

  isAnyRunning(): boolean {
    return this.running.length > 0
  }

  clearRequests(): void {
    for (let i = 0; i < this.running.length; i++) this.running[i].wanted = false
  }

  /** Of several targets behind one occluder, the quickest sets the pace and the most patient the delay. */
  request(eid: number, pace: Pace): void {
    const fade = this.find(eid) ?? this.start(eid)
    fade.fadeDuration = Math.min(fade.wanted ? fade.fadeDuration : Infinity, pace.fadeDuration)
    fade.closeDelay = Math.max(fade.wanted ? fade.closeDelay : 0, pace.closeDelay)
    fade.wanted = true
  }

  step(clock: Clock): void {
    const { running } = this
    for (let i = running.length - 1; i >= 0; i--) {
      const fade = running[i]
      fade.step(fade, clock)
      if (fade.wanted || fade.amount > 0) continue
      fade.index.delete(fade.key)
      removeBySwap(running, i)
    }
  }

  /** Keeps a removed occluder's fade from passing to the next entity with its id. */
  forget(eid: number): void {
    const fade = this.byEntity.get(eid)
    if (!fade) return
    fade.wanted = false
    fade.amount = 0
  }

  /** 0 whole, 1 fully faded. */
  amountOf(eid: number): number {
    return this.store.mode[eid] === OccluderMode.fade ? (this.find(eid)?.amount ?? 0) : 0
  }

  opacityOf(eid: number): number {
    const amount = this.amountOf(eid)
    const kept = this.store.fadeOpacity[eid]
    return amount > 0 && kept >= 0 && kept < 1 ? 1 - amount * (1 - kept) : 1
  }

  private find(eid: number): ObjectFade | undefined {
    const group = this.store.group[eid]
    return group === 0 ? this.byEntity.get(eid) : this.byGroup.get(group)
  }

  private start(eid: number): ObjectFade {
    const group = this.store.group[eid]
    const fade = group === 0 ? new ObjectFade(this.byEntity, eid) : new ObjectFade(this.byGroup, group)
    fade.index.set(fade.key, fade)
    this.running.push(fade)
    return fade
  }
}
