// Keeps one camera's layout in step with its targets' rooms and with its direction.
import { DEFAULT_ROOM_OPTIONS, roomOptionsOf } from '../../rooms/options'
import { dot } from '../../spatial/compass'
import { SIDE } from '../../survey/slicer'
import { surveyOf } from '../../survey/survey'
import { Job, type Work } from '../../survey/work'
import type { State } from '../../world/state'
import type { View } from '../../world/view'
import { type Layout, listParts, makeLayout, NO_LAYOUT, type Part, turnToPlan } from './layout'
import { RoomRequests } from './requests'

/** The cosine of 6°. A camera that only shakes must not make a wall rise and fall. */
const LEAST_TURN = 0.9945

const inPlan = new Float64Array(3)

export class LayoutMaker {
  readonly requests: RoomRequests
  latest: Layout = NO_LAYOUT
  private readonly job = new Job()
  /** Of the layout that is being made. */
  private parts: readonly Part[] = []
  /** The direction toward the camera, as of its last real turn. */
  private readonly toCamera = new Float64Array(3)
  private options = DEFAULT_ROOM_OPTIONS
  private texels = 0

  constructor(
    private readonly state: State,
    private readonly view: View,
  ) {
    this.requests = new RoomRequests(state, view)
  }

  get isBusy(): boolean {
    return this.job.isBusy || this.requests.hasChanged || this.requests.isWaiting()
  }

  /** `texels` is what a layout may take. */
  update(texels: number): void {
    const { state, requests, job } = this
    const { backward } = this.view.lens
    requests.update()
    if (!job.isBusy && this.isOutdated(texels)) {
      if (this.hasTurned() || dot(this.toCamera, backward) < LEAST_TURN) this.toCamera.set(backward)
      this.options = roomOptionsOf(state)
      this.texels = texels
      requests.hasChanged = false
      this.parts = listParts(state, requests.list.slice(0, requests.count), this.toCamera, texels)
      if (this.parts.length === 0) this.latest = NO_LAYOUT
      else job.start(this.makeLatest())
    }
    for (let i = 0; i < this.parts.length; i++) if (!this.parts[i].plan.site.placement.carrier.isKnown) return
    job.run(surveyOf(state).budget)
  }

  private *makeLatest(): Work {
    this.latest = yield* makeLayout(this.state, this.parts, this.latest)
  }

  private isOutdated(texels: number): boolean {
    if (this.requests.hasChanged) return true
    if (this.latest === NO_LAYOUT) return false
    return (
      texels !== this.texels || this.options !== roomOptionsOf(this.state) || this.hasTurned() || this.hasLeftFocus()
    )
  }

  private hasTurned(): boolean {
    const { parts } = this.latest
    for (let i = 0; i < parts.length; i++)
      if (dot(turnToPlan(inPlan, parts[i].plan, this.view.lens.backward), parts[i].toCamera) < LEAST_TURN) return true
    return false
  }

  /** Whether the targets of a cutaway that is too large to be held whole are a tile from where they were. */
  private hasLeftFocus(): boolean {
    const { parts, shown } = this.latest
    const { list, count } = this.requests
    for (let i = 0; i < parts.length; i++) {
      const { plan, inputs } = parts[i]
      for (let axis = 0; axis < 2 && shown[i].cutaway.isCropped; axis++) {
        let least = Infinity
        let most = -Infinity
        for (let j = 0; j < count; j++) {
          if (list[j].plan !== plan) continue
          least = Math.min(least, list[j].target.place[axis])
          most = Math.max(most, list[j].target.place[axis])
        }
        const focus = axis === 0 ? plan.site.columnOf(inputs.focus) : plan.site.rowOf(inputs.focus)
        if (Math.abs((least + most) / 2 - focus) > SIDE) return true
      }
    }
    return false
  }
}
