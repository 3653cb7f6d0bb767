import {
  Cut,
  KEEP_HEIGHT_PER_BODY_HEIGHT,
  KEEP_HEIGHT_UNSET,
  RadiusUnit,
  type TargetComponent,
  Trigger,
} from '../components/target'
import { dot } from '../spatial/compass'
import type { Pace } from './fader'

/** The game's own positions: a component with `x`, `y` and `z` arrays, or a function that writes three numbers. */
export type PositionSource =
  | { readonly x: ArrayLike<number>; readonly y: ArrayLike<number>; readonly z: ArrayLike<number> }
  | ((out: Float64Array, eid: number) => void)

/** A move in one update of more than this many body heights, in any direction or straight up or down, is a teleport. */
const TELEPORT_DISTANCE = 8
const TELEPORT_CLIMB = 1.25

const position = new Float64Array(3)

/** One target as the current update sees it. */
export class Body implements Pace {
  readonly feet = new Float64Array(3)
  /** The height of the feet along the world's up. */
  level = 0
  /** False while its data is bad. */
  usable = true
  teleported = false
  bodyHeight = 0
  bodyRadius = 0
  radius = 0
  radiusUnit = 0
  softness = 0
  minOpacity = 0
  fadeDuration = 0
  threshold = 0
  closeDelay = 0
  keepHeight = 0
  trigger = 0
  cut = 0
  layers = 0

  constructor(readonly eid: number) {}

  /** Returns the name of a field whose value is not allowed, if there is one. */
  read(store: TargetComponent, source: PositionSource | undefined, up: Float64Array): string | undefined {
    const { eid, feet } = this
    this.readSettings(store)
    const positions = source && !store.ownPosition[eid] ? source : store
    if (typeof positions === 'function') {
      position[0] = position[1] = position[2] = NaN
      positions(position, eid)
    } else {
      position[0] = positions.x[eid]
      position[1] = positions.y[eid]
      position[2] = positions.z[eid]
    }
    const level = dot(position, up)
    if (!Number.isFinite(level)) return 'position'

    const squaredMove = (position[0] - feet[0]) ** 2 + (position[1] - feet[1]) ** 2 + (position[2] - feet[2]) ** 2
    this.teleported =
      squaredMove > (TELEPORT_DISTANCE * this.bodyHeight) ** 2 ||
      Math.abs(level - this.level) > TELEPORT_CLIMB * this.bodyHeight
    feet[0] = position[0]
    feet[1] = position[1]
    feet[2] = position[2]
    this.level = level
    return this.findBadSetting()
  }

  private readSettings(store: TargetComponent): void {
    const { eid } = this
    const keepHeight = store.keepHeight[eid]
    this.bodyHeight = store.bodyHeight[eid]
    this.bodyRadius = store.bodyRadius[eid]
    this.radius = store.radius[eid]
    this.radiusUnit = store.radiusUnit[eid]
    this.softness = store.softness[eid]
    this.minOpacity = store.minOpacity[eid]
    this.fadeDuration = store.fadeDuration[eid]
    this.threshold = store.threshold[eid]
    this.closeDelay = store.closeDelay[eid]
    this.keepHeight = keepHeight === KEEP_HEIGHT_UNSET ? KEEP_HEIGHT_PER_BODY_HEIGHT * this.bodyHeight : keepHeight
    this.trigger = store.trigger[eid]
    this.cut = store.cut[eid]
    this.layers = store.layers[eid]
  }

  /** Written out, since it runs for every target in every frame. NaN fails each comparison. */
  private findBadSetting(): string | undefined {
    if (!(this.bodyHeight > 0 && this.bodyHeight < Infinity)) return 'bodyHeight'
    if (!(this.bodyRadius >= 0 && this.bodyRadius < Infinity)) return 'bodyRadius'
    if (!(this.radius >= 0 && this.radius < Infinity)) return 'radius'
    if (!(this.softness >= 0 && this.softness <= 1)) return 'softness'
    if (!(this.minOpacity >= 0 && this.minOpacity <= 1)) return 'minOpacity'
    if (!(this.fadeDuration >= 0 && this.fadeDuration < Infinity)) return 'fadeDuration'
    if (!(this.threshold >= 0 && this.threshold <= 1)) return 'threshold'
    if (!(this.closeDelay >= 0 && this.closeDelay < Infinity)) return 'closeDelay'
    if (!(this.keepHeight >= 0 && this.keepHeight < Infinity)) return 'keepHeight'
    if (this.radiusUnit > RadiusUnit.world) return 'radiusUnit'
    if (this.trigger > Trigger.never) return 'trigger'
    if (this.cut > Cut.all) return 'cut'
    return undefined
  }
}
