import { checkFields, refuse } from '../input/check'
import { LAYERS, NOT_NEGATIVE, POSITIVE, SHARE, VECTOR, type Vector3 } from '../input/rules'
import { choice, derived, scalar, Schema, vector } from './schema'

export const RadiusUnit = Object.freeze({ viewportWidth: 0, viewportHeight: 1, world: 2 })
export const Trigger = Object.freeze({ hidden: 0, always: 1, never: 2 })
export const Cut = Object.freeze({ front: 0, all: 1, seen: 2, room: 3, storey: 4 })

/** In `keepHeight`: not set, so it follows `bodyHeight`. */
export const KEEP_HEIGHT_UNSET = -1
export const KEEP_HEIGHT_PER_BODY_HEIGHT = 0.14

export const DEFAULT_BODY = { height: 1.8, radius: 0.4 } as const

const DEFAULT_RADIUS = 0.1
/** In `radius`, with the default unit: not set, so the hole grows to cover the body. */
export const RADIUS_UNSET = Math.fround(DEFAULT_RADIUS)
/** The stored format has no room for a flag, so the default is stored one step of single precision up when it is set. */
const RADIUS_SET_TO_DEFAULT = RADIUS_UNSET + 2 ** -27

export interface TargetFields {
  /** The feet. Default the origin, or what the world's `position` option gives. */
  position?: Vector3
  /** The upright capsule that should be seen. Defaults 1.8 and 0.4. */
  bodyHeight?: number
  bodyRadius?: number
  /** The full hole, in `radiusUnit`. Until it is set: 0.1, or as much more as it takes to show the whole body. */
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
  /** Nothing this close above the ground is cut. Default 0.14 × `bodyHeight`, and 0.3 × for a room's lowered walls. */
  keepHeight?: number
  /** What opens the hole. Default `'hidden'`. */
  trigger?: keyof typeof Trigger
  /**
   * `'front'`, the default, cuts what is on the camera's side of the target. `'room'` does that out of doors. Indoors it
   * takes the top off the building, lowers the near walls and keeps the other rooms dark. `'storey'` is the same with
   * no dark rooms. `'seen'` cuts what hides the places that the target can see. `'all'` cuts the whole circle.
   */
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

// The order and the types are a stored format.
const FIELDS = {
  position: vector(Float64Array, ['x', 'y', 'z'], [0, 0, 0], VECTOR),
  ownPosition: derived(Uint8Array, ['ownPosition']),
  bodyHeight: scalar(Float32Array, DEFAULT_BODY.height, POSITIVE),
  bodyRadius: scalar(Float32Array, DEFAULT_BODY.radius, NOT_NEGATIVE),
  radius: scalar(Float32Array, DEFAULT_RADIUS, NOT_NEGATIVE),
  radiusUnit: choice(RadiusUnit),
  softness: scalar(Float32Array, 0.2, SHARE),
  minOpacity: scalar(Float32Array, 0, SHARE),
  fadeDuration: scalar(Float32Array, 0.3, NOT_NEGATIVE),
  threshold: scalar(Float32Array, 0.4, SHARE),
  closeDelay: scalar(Float32Array, 0.15, NOT_NEGATIVE),
  keepHeight: scalar(Float32Array, KEEP_HEIGHT_UNSET, NOT_NEGATIVE),
  trigger: choice(Trigger),
  cut: choice(Cut),
  layers: scalar(Uint8Array, 0xff, LAYERS),
}

export const TARGET_SCHEMA = new Schema<TargetComponent, TargetFields>(FIELDS)
export const TARGET_RULES = TARGET_SCHEMA.rules

export type TargetSetting = Exclude<keyof TargetFields, 'position'>

/** The fields that are one number each, with the stored values that they allow beside their default. */
export const TARGET_SETTINGS = Object.entries(FIELDS).flatMap(([name, field]) => {
  if (!('rule' in field) || field.columns) return []
  const [min, max] = field.rule.range ?? [-Infinity, Infinity]
  return { name: name as TargetSetting, initial: field.defaults[0], min, max }
})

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
  TARGET_SCHEMA.write(store, eid, fields)
  if (fields.position) store.ownPosition[eid] = 1
  if (fields.radius !== undefined && isRadiusUnset(store, eid)) store.radius[eid] = RADIUS_SET_TO_DEFAULT
}

/** Leaves out what has not been set and so follows something else, so that a copy follows it too. */
export function readTarget(store: TargetComponent, eid: number, hasPositionSource: boolean): TargetFields {
  const fields = TARGET_SCHEMA.read(store, eid)
  if (hasPositionSource && !store.ownPosition[eid]) delete fields.position
  if (fields.keepHeight === KEEP_HEIGHT_UNSET) delete fields.keepHeight
  if (isRadiusUnset(store, eid)) delete fields.radius
  return fields
}

const isRadiusUnset = ({ radius, radiusUnit }: TargetComponent, eid: number) =>
  radius[eid] === RADIUS_UNSET && radiusUnit[eid] === RadiusUnit.viewportWidth

/** What a lean world needs for a cut that it lacks. */
export const describeImport = (cut: number) =>
  `import ${cut === Cut.seen ? 'seenCut' : 'roomCut'} from 'bitecs-occlusion-mask', and list it in the option cuts`
