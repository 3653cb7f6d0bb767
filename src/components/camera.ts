import { checkFields, refuse } from '../input/check'
import { FINITE, isListOf, MATRIX, NOT_NEGATIVE, objectOf, orNull, rule, type Rules, SHARE } from '../input/rules'

const DEFAULT_SPHERE_SOFTNESS = 0.2
const IDENTITY = [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1]

/** Cuts everything near the eye. */
export interface SphereMask {
  /** In world units. */
  radius: number
  /** The share of the radius taken by the rim. Default 0.2. */
  softness?: number
  /** Only points whose distance from the eye lies within this are cut. Default `[0, Infinity]`. */
  range?: ArrayLike<number>
}

export interface CameraFields {
  /** World to camera, column-major. */
  view?: ArrayLike<number>
  /** Perspective or orthographic, column-major, with GL's depth range. */
  projection?: ArrayLike<number>
  /** The viewport, in drawing-buffer pixels from the bottom left. */
  x?: number
  y?: number
  width?: number
  height?: number
  sphereMask?: SphereMask | null
}

export interface CameraComponent {
  view: Float64Array[]
  projection: Float64Array[]
  x: Float32Array
  y: Float32Array
  width: Float32Array
  height: Float32Array
  /** Radius (0 for none), softness, and the two ends of the range. */
  sphereMask: Float64Array[]
}

export const createCameraStore = (capacity: number): CameraComponent => ({
  view: [],
  projection: [],
  x: new Float32Array(capacity),
  y: new Float32Array(capacity),
  width: new Float32Array(capacity),
  height: new Float32Array(capacity),
  sphereMask: [],
})

export function resetCamera(store: CameraComponent, eid: number): void {
  store.view[eid] = Float64Array.from(IDENTITY)
  store.projection[eid] = Float64Array.from(IDENTITY)
  store.x[eid] = store.y[eid] = store.width[eid] = store.height[eid] = 0
  store.sphereMask[eid] = Float64Array.of(0, DEFAULT_SPHERE_SOFTNESS, 0, Infinity)
}

const RANGE = rule(
  'two distances, 0 or more, the nearer first',
  (value) => isListOf(value, 2, (end) => typeof end === 'number' && end >= 0) && value[0] <= value[1],
)

export const CAMERA_RULES: Rules<CameraFields> = {
  view: MATRIX,
  projection: MATRIX,
  x: FINITE,
  y: FINITE,
  width: NOT_NEGATIVE,
  height: NOT_NEGATIVE,
  sphereMask: orNull(objectOf<SphereMask>({ radius: NOT_NEGATIVE, softness: SHARE, range: RANGE })),
}

export function checkCameraFields(caller: string, fields: CameraFields): void {
  checkFields(caller, 'fields', fields, CAMERA_RULES)
  if (fields.sphereMask && fields.sphereMask.radius === undefined) {
    refuse(caller, 'sphereMask.radius', undefined, NOT_NEGATIVE.allowed)
  }
}

export function writeCamera(store: CameraComponent, eid: number, fields: CameraFields): void {
  const { view, projection, x, y, width, height, sphereMask } = fields
  if (view) store.view[eid].set(view)
  if (projection) store.projection[eid].set(projection)
  if (x !== undefined) store.x[eid] = x
  if (y !== undefined) store.y[eid] = y
  if (width !== undefined) store.width[eid] = width
  if (height !== undefined) store.height[eid] = height
  if (sphereMask !== undefined) {
    const { radius, softness = DEFAULT_SPHERE_SOFTNESS, range = [0, Infinity] } = sphereMask ?? { radius: 0 }
    store.sphereMask[eid].set([radius, softness, range[0], range[1]])
  }
}
