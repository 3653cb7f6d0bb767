import { checkFields, refuse } from '../input/check'
import { LAYERS, NOT_NEGATIVE, oneOf, POSITIVE, type Rules, SHARE, VECTOR, type Vector3 } from '../input/rules'
import { writeVector } from './store'

export const RadiusUnit = Object.freeze({ viewportWidth: 0, viewportHeight: 1, world: 2 })
export const Trigger = Object.freeze({ hidden: 0, always: 1, never: 2 })
export const Cut = Object.freeze({ front: 0, all: 1 })

/** In `keepHeight`: not set, so it follows `bodyHeight`. */
export const KEEP_HEIGHT_UNSET = -1
export const KEEP_HEIGHT_PER_BODY_HEIGHT = 0.14

export interface TargetFields {
  /** The feet. Default the origin, or what the world's `position` option gives. */
  position?: Vector3
  /** The upright capsule that should be seen. Defaults 1.8 and 0.4. */
  bodyHeight?: number
  bodyRadius?: number
  /** The full hole, in `radiusUnit`. Default 0.1. */
  radius?: number
  /** Default `'viewportWidth'`. A new unit needs a `radius` with it. */
  radiusUnit?: keyof typeof RadiusUnit
  /** The share of the radius taken by the rim; 0 is a hard edge. Default 0.2. */
  softness?: number
  /** What is left of the wall inside the hole. Default 0. */
  minOpacity?: number
  /** Seconds from shut to fully open, and back. Default 0.3. */
  fadeDuration?: number
  /** The hidden share of the body at which the hole opens. It closes below half of that. Default 0.4. */
  threshold?: number
  /** Seconds in plain sight before closing starts. Default 0.15. */
  closeDelay?: number
  /** Nothing this close above the ground is cut. Default 0.14 × `bodyHeight`. */
  keepHeight?: number
  /** What opens the hole. Default `'hidden'`. */
  trigger?: keyof typeof Trigger
  /** `'front'`, the default, cuts only what is in the way; `'all'` cuts the whole circle. */
  cut?: keyof typeof Cut
  /** 8 bits: which occluders open this hole and are cut by it. Default `0xff`. */
  layers?: number
}

export interface TargetComponent {
  x: Float64Array
  y: Float64Array
  z: Float64Array
  /** 1: use `x`, `y`, `z` even though the world has a `position` option. */
  ownPosition: Uint8Array
  bodyHeight: Float32Array
  bodyRadius: Float32Array
  radius: Float32Array
  radiusUnit: Uint8Array
  softness: Float32Array
  minOpacity: Float32Array
  fadeDuration: Float32Array
  threshold: Float32Array
  closeDelay: Float32Array
  /** −1 until set. */
  keepHeight: Float32Array
  trigger: Uint8Array
  cut: Uint8Array
  layers: Uint8Array
}

export const createTargetStore = (capacity: number): TargetComponent => ({
  x: new Float64Array(capacity),
  y: new Float64Array(capacity),
  z: new Float64Array(capacity),
  ownPosition: new Uint8Array(capacity),
  bodyHeight: new Float32Array(capacity),
  bodyRadius: new Float32Array(capacity),
  radius: new Float32Array(capacity),
  radiusUnit: new Uint8Array(capacity),
  softness: new Float32Array(capacity),
  minOpacity: new Float32Array(capacity),
  fadeDuration: new Float32Array(capacity),
  threshold: new Float32Array(capacity),
  closeDelay: new Float32Array(capacity),
  keepHeight: new Float32Array(capacity),
  trigger: new Uint8Array(capacity),
  cut: new Uint8Array(capacity),
  layers: new Uint8Array(capacity),
})

const DEFAULTS: Required<TargetFields> = {
  position: [0, 0, 0],
  bodyHeight: 1.8,
  bodyRadius: 0.4,
  radius: 0.1,
  radiusUnit: 'viewportWidth',
  softness: 0.2,
  minOpacity: 0,
  fadeDuration: 0.3,
  threshold: 0.4,
  closeDelay: 0.15,
  keepHeight: KEEP_HEIGHT_UNSET,
  trigger: 'hidden',
  cut: 'front',
  layers: 0xff,
}

export function resetTarget(store: TargetComponent, eid: number): void {
  writeTarget(store, eid, DEFAULTS)
  store.ownPosition[eid] = 0
}

export const TARGET_RULES: Rules<TargetFields> = {
  position: VECTOR,
  bodyHeight: POSITIVE,
  bodyRadius: NOT_NEGATIVE,
  radius: NOT_NEGATIVE,
  radiusUnit: oneOf(Object.keys(RadiusUnit)),
  softness: SHARE,
  minOpacity: SHARE,
  fadeDuration: NOT_NEGATIVE,
  threshold: SHARE,
  closeDelay: NOT_NEGATIVE,
  keepHeight: NOT_NEGATIVE,
  trigger: oneOf(Object.keys(Trigger)),
  cut: oneOf(Object.keys(Cut)),
  layers: LAYERS,
}

/** `unitNow` is the target's `RadiusUnit` before the change. */
export function checkTargetFields(
  caller: string,
  fields: TargetFields,
  unitNow: number = RadiusUnit.viewportWidth,
): void {
  checkFields(caller, 'fields', fields, TARGET_RULES)
  const { radius, radiusUnit } = fields
  if (radiusUnit && RadiusUnit[radiusUnit] !== unitNow && radius === undefined) {
    refuse(caller, 'radius', radius, `given with the new radiusUnit '${radiusUnit}'`)
  }
}

export function writeTarget(store: TargetComponent, eid: number, fields: TargetFields): void {
  if (fields.position) {
    writeVector(store.x, store.y, store.z, eid, fields.position)
    store.ownPosition[eid] = 1
  }
  if (fields.bodyHeight !== undefined) store.bodyHeight[eid] = fields.bodyHeight
  if (fields.bodyRadius !== undefined) store.bodyRadius[eid] = fields.bodyRadius
  if (fields.radius !== undefined) store.radius[eid] = fields.radius
  if (fields.radiusUnit) store.radiusUnit[eid] = RadiusUnit[fields.radiusUnit]
  if (fields.softness !== undefined) store.softness[eid] = fields.softness
  if (fields.minOpacity !== undefined) store.minOpacity[eid] = fields.minOpacity
  if (fields.fadeDuration !== undefined) store.fadeDuration[eid] = fields.fadeDuration
  if (fields.threshold !== undefined) store.threshold[eid] = fields.threshold
  if (fields.closeDelay !== undefined) store.closeDelay[eid] = fields.closeDelay
  if (fields.keepHeight !== undefined) store.keepHeight[eid] = fields.keepHeight
  if (fields.trigger) store.trigger[eid] = Trigger[fields.trigger]
  if (fields.cut) store.cut[eid] = Cut[fields.cut]
  if (fields.layers !== undefined) store.layers[eid] = fields.layers
}
