import { query } from 'bitecs'
import { createMaskSource, type MaskSource } from '../glsl'
import { getHoleTable, type OcclusionWorld } from '../index'
import { WorldLink } from '../render/world-link'

/** Seconds to go on for after the longest `closeDelay`, so that the closing is seen to start. */
const MARGIN = 0.05

/**
 * Tells a canvas that draws on demand whether the holes need another frame.
 *
 * They do while anything that the systems put out differs from the frame before, and while a cut is still being
 * worked out. A hole or a thinned actor also waits for its `closeDelay` with nothing changing, so while anything is open,
 * frames go on for that long after the last change.
 */
export class Motion {
  private sources = new Map<number, MaskSource>()
  private before: number[] = []
  private stillSeconds = 0
  private readonly link: WorldLink

  constructor(private readonly world: OcclusionWorld) {
    this.link = new WorldLink('<Occlusion>', world)
  }

  /** Call it after each update. */
  needsFrame(dt: number): boolean {
    const { world, link } = this
    const { Camera, OcclusionTarget } = world.occlusion
    const cameras = [...query(world, [Camera])]
    this.sources = new Map(cameras.map((eid) => [eid, this.sources.get(eid) ?? createMaskSource(world)]))

    const now = link.listFadeProgress()
    let hasNewTexels = false
    let wait = 0
    const isAnyFaded = now.length > 0
    for (const [camera, source] of this.sources) {
      if (source.update(camera) > 0) hasNewTexels = true
      const { count, target, x, y, hidden, open } = getHoleTable(world, camera)
      for (let row = 0; row < count; row++) {
        const shown = link.opacityOfActor(camera, target[row])
        if (open[row] === 0 && hidden[row] === 0 && shown === 1 && !isAnyFaded) continue
        now.push(x[row], y[row], hidden[row], open[row], shown)
        wait = Math.max(wait, OcclusionTarget.closeDelay[target[row]] + MARGIN)
      }
    }

    const isSame = now.length === this.before.length && now.every((value, i) => Object.is(value, this.before[i]))
    const hasChanged = hasNewTexels || !isSame || link.isBusy()
    this.before = now
    this.stillSeconds = hasChanged ? 0 : this.stillSeconds + dt
    return hasChanged || this.stillSeconds < wait
  }
}
