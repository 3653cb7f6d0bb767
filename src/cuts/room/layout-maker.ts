// Keeps one camera's layout up to date with its targets' rooms and with its direction.
import { DEFAULT_ROOM_OPTIONS, roomOptionsOf } from '../../rooms/options'
import { surveyOf } from '../../survey/survey'
import { Job, type Work } from '../../survey/work'
import type { State } from '../../world/state'
import type { View } from '../../world/view'
import { type Layout, listParts, makeLayout, NO_LAYOUT, type Part, turnToPlan } from './layout'
import { FOCUS_RADIUS } from './opening'
import { RoomRequests } from './requests'

/** The cosine of 6°. A camera that only shakes must not make a wall rise and fall. */
const LEAST_TURN = 0.9945
/** New rooms that have waited this long for their layout get the fastest pace. With the dissolve, that is under a second. */
const SECONDS_TO_WAIT = 0.6

const differ = (a: Float64Array, b: Float64Array) => a[0] * b[0] + a[1] * b[1] + a[2] * b[2] < LEAST_TURN

const inPlan = new Float64Array(3)

export class LayoutMaker {
  readonly requests: RoomRequests
  latest: Layout = NO_LAYOUT
  private readonly job = new Job()
  /** The parts of the layout that is being made. */
  private parts: readonly Part[] = []
  /** The direction toward the camera, as of its last turn of more than `LEAST_TURN`. */
  private readonly toCamera = new Float64Array(3)
  private options = DEFAULT_ROOM_OPTIONS
  private texels = 0
  /** The time on the world's clock when the requests changed, for the running job and for the next. Otherwise NaN. */
  private jobAskedAt = NaN
  private nextAskedAt = NaN

  constructor(
    private readonly state: State,
    private readonly view: View,
  ) {
    this.requests = new RoomRequests(state, view)
  }

  get isBusy(): boolean {
    return this.job.isBusy || this.requests.hasChanged || this.requests.isWaiting()
  }

  /** `texels` is the most that a layout may use. */
  update(texels: number): void {
    const { state, requests, job } = this
    const { backward } = this.view.lens
    requests.update()
    if (requests.hasChanged && Number.isNaN(this.nextAskedAt)) this.nextAskedAt = state.clock.time
    if (surveyOf(state).budget.isEndless) job.run(surveyOf(state).budget)
    if (!job.isBusy && this.isOutdated(texels)) {
      if (this.hasTurned() || differ(this.toCamera, backward)) this.toCamera.set(backward)
      this.options = roomOptionsOf(state)
      this.texels = texels
      requests.hasChanged = false
      this.jobAskedAt = this.nextAskedAt
      this.nextAskedAt = NaN
      this.parts = listParts(state, requests.list.slice(0, requests.count), this.toCamera, texels)
      if (this.parts.length === 0) this.latest = NO_LAYOUT
      else job.start(this.makeLatest())
    }
    if (job.isBusy && state.clock.time - this.jobAskedAt > SECONDS_TO_WAIT) surveyOf(state).budget.speedUp(0, 0)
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
      if (differ(turnToPlan(inPlan, parts[i].plan, this.view.lens.backward), parts[i].toCamera)) return true
    return false
  }

  private hasLeftFocus(): boolean {
    const { parts, shown } = this.latest
    const { list, count } = this.requests
    for (let i = 0; i < parts.length; i++) {
      for (let j = 0; j < count && shown[i].cutaway.followsFoci; j++) {
        const focus = parts[i].inputs.foci[parts[i].eids.indexOf(list[j].eid)]
        const { place } = list[j].target
        if (focus && Math.max(Math.abs(place[0] - focus[0]), Math.abs(place[1] - focus[1])) > FOCUS_RADIUS) return true
      }
    }
    return false
  }
}
