import { checkFields, refuse } from '../input/check'
import { FINITE, isListOf, MATRIX, NOT_NEGATIVE, objectOf, orNull, rule, type Rules, SHARE } from '../input/rules'
import { ClipDepth } from '../spatial/lens'
import { choice, scalar, Schema } from './schema'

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
  /** Perspective or orthographic, column-major. */
  projection?: ArrayLike<number>
  /** The projection's depth from near to far: −1 to 1 as in WebGL, the default; 0 to 1 as in WebGPU; or 1 to 0. */
  clipDepth?: keyof typeof ClipDepth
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

/** `clipDepth` is not enumerable, so that a snapshot with cameras in it keeps its layout. */
export type CameraStore = CameraComponent & { clipDepth: Uint8Array }

const SCHEMA = new Schema<CameraStore, Omit<CameraFields, keyof typeof LISTS>>({
  x: scalar(Float32Array, 0, FINITE),
  y: scalar(Float32Array, 0, FINITE),
  width: scalar(Float32Array, 0, NOT_NEGATIVE),
  height: scalar(Float32Array, 0, NOT_NEGATIVE),
  clipDepth: choice(ClipDepth),
})

/** The fields that hold an array for each camera, and their defaults. */
const LISTS = { view: IDENTITY, projection: IDENTITY, sphereMask: [0, DEFAULT_SPHERE_SOFTNESS, 0, Infinity] }
const LIST_NAMES = Object.keys(LISTS) as (keyof typeof LISTS)[]

export function createCameraStore(length: number): CameraStore {
  const store = Object.assign({ view: [], projection: [] }, SCHEMA.createStore(length), { sphereMask: [] })
  return Object.defineProperty(store, 'clipDepth', { enumerable: false })
}

export function emptyCameraStore(store: CameraStore): void {
  SCHEMA.resize(store, 0)
  for (const name of LIST_NAMES) store[name].length = 0
}

export function resetCamera(store: CameraStore, eid: number): void {
  SCHEMA.reset(store, eid)
  for (const name of LIST_NAMES) {
    let list = Float64Array.from(LISTS[name])
    // bitecs's serializers take each of these arrays for one number, and would put that number back in its place.
    Object.defineProperty(store[name], eid, {
      get: () => list,
      set: (given) => (list = typeof given === 'number' ? list : given),
      enumerable: true,
      configurable: true,
    })
  }
}

const RANGE = rule(
  'two distances, 0 or more, the nearer first',
  (value) => isListOf(value, 2, (end) => typeof end === 'number' && end >= 0) && value[0] <= value[1],
)

export const CAMERA_RULES: Rules<CameraFields> = {
  view: MATRIX,
  projection: MATRIX,
  ...SCHEMA.rules,
  sphereMask: orNull(objectOf<SphereMask>({ radius: NOT_NEGATIVE, softness: SHARE, range: RANGE })),
}

export function checkCameraFields(caller: string, fields: CameraFields): void {
  checkFields(caller, 'fields', fields, CAMERA_RULES)
  if (fields.sphereMask && fields.sphereMask.radius === undefined) {
    refuse(caller, 'sphereMask.radius', undefined, NOT_NEGATIVE.allowed)
  }
}

export function writeCamera(store: CameraStore, eid: number, fields: CameraFields): void {
  const { view, projection, sphereMask } = fields
  SCHEMA.write(store, eid, fields)
  if (view) store.view[eid].set(view)
  if (projection) store.projection[eid].set(projection)
  if (sphereMask !== undefined) {
    const { radius, softness = DEFAULT_SPHERE_SOFTNESS, range = [0, Infinity] } = sphereMask ?? { radius: 0 }
    store.sphereMask[eid].set([radius, softness, range[0], range[1]])
  }
}

export function readCamera(store: CameraStore, eid: number): CameraFields {
  const [radius, softness, ...range] = store.sphereMask[eid]
  return {
    view: Array.from(store.view[eid]),
    projection: Array.from(store.projection[eid]),
    ...SCHEMA.read(store, eid),
    sphereMask: radius > 0 ? { radius, softness, range } : null,
  }
}
