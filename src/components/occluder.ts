import { checkFields, refuse } from '../input/check'
import {
  BOOLEAN,
  COLOR,
  integer,
  isFiniteNumber,
  isListOf,
  LAYERS,
  MATRIX,
  oneOf,
  orNull,
  rule,
  type Rules,
  SHARE,
  VECTOR,
  type Vector3,
} from '../input/rules'
import { Mesh, type OccluderMesh } from '../spatial/mesh'
import { countFlatAxes, decompose, Transform } from '../spatial/transform'
import { writeVector } from './store'

export const OccluderMode = Object.freeze({ hole: 0, fade: 1, solid: 2 })

/** How an occluder takes part, whatever its shape. */
export interface OccluderTraits {
  /** True: direct writes to its fields are picked up every update. Default false. */
  dynamic?: boolean
  /** `'hole'`, the default, is cut; `'fade'` fades as a whole; `'solid'` is never cut and opens nothing. */
  mode?: keyof typeof OccluderMode
  /** Fading occluders with the same group, other than 0, fade together. Default 0. */
  group?: number
  /** What a faded occluder keeps. Default 0.2. */
  fadeOpacity?: number
  /** 8 bits. Default 1. */
  layers?: number
  /** RGB from 0 to 1, for the regl draw command. Default stone grey. */
  color?: Vector3
}

export interface OccluderFields extends OccluderTraits {
  position?: Vector3
  /** A quaternion: x, y, z, w. */
  rotation?: ArrayLike<number>
  /** A box's size. Negative mirrors, and 0 on one axis flattens. */
  scale?: Vector3
  /** In place of the three above: a column-major affine matrix, shear included. */
  matrix?: ArrayLike<number>
  /** From `createOccluderMesh`. Default `null`: the centred unit cube. */
  mesh?: OccluderMesh | null
}

export interface OccluderComponent {
  x: Float64Array
  y: Float64Array
  z: Float64Array
  qx: Float32Array
  qy: Float32Array
  qz: Float32Array
  qw: Float32Array
  sx: Float32Array
  sy: Float32Array
  sz: Float32Array
  /** What a `matrix` has beyond position, rotation and scale. */
  shearXY: Float32Array
  shearXZ: Float32Array
  shearYZ: Float32Array
  /** 1 when `setOccluder` gave it a mesh. */
  hasMesh: Uint8Array
  dynamic: Uint8Array
  mode: Uint8Array
  group: Int32Array
  fadeOpacity: Float32Array
  layers: Uint8Array
  r: Float32Array
  g: Float32Array
  b: Float32Array
}

export const createOccluderStore = (capacity: number): OccluderComponent => ({
  x: new Float64Array(capacity),
  y: new Float64Array(capacity),
  z: new Float64Array(capacity),
  qx: new Float32Array(capacity),
  qy: new Float32Array(capacity),
  qz: new Float32Array(capacity),
  qw: new Float32Array(capacity),
  sx: new Float32Array(capacity),
  sy: new Float32Array(capacity),
  sz: new Float32Array(capacity),
  shearXY: new Float32Array(capacity),
  shearXZ: new Float32Array(capacity),
  shearYZ: new Float32Array(capacity),
  hasMesh: new Uint8Array(capacity),
  dynamic: new Uint8Array(capacity),
  mode: new Uint8Array(capacity),
  group: new Int32Array(capacity),
  fadeOpacity: new Float32Array(capacity),
  layers: new Uint8Array(capacity),
  r: new Float32Array(capacity),
  g: new Float32Array(capacity),
  b: new Float32Array(capacity),
})

const NO_SHEAR = [0, 0, 0]

const DEFAULTS: OccluderFields = {
  position: [0, 0, 0],
  rotation: [0, 0, 0, 1],
  scale: [1, 1, 1],
  mesh: null,
  dynamic: false,
  mode: 'hole',
  group: 0,
  fadeOpacity: 0.2,
  layers: 1,
  color: [0.62, 0.6, 0.56],
}

export const resetOccluder = (store: OccluderComponent, eid: number) => writeOccluder(store, eid, DEFAULTS)

const parts = new Transform()

/** An inverted or multiplied matrix rarely has an exact last row. */
const isAffine = (m: ArrayLike<number>) =>
  Math.abs(m[3]) + Math.abs(m[7]) + Math.abs(m[11]) + Math.abs(m[15] - 1) < 1e-4

export const AFFINE_MATRIX = rule(
  `${MATRIX.allowed}, column-major, with a last row of 0, 0, 0, 1 and at most one axis flat`,
  (value) => isListOf(value, 16, isFiniteNumber) && isAffine(value) && countFlatAxes(decompose(parts, value).scale) < 2,
)

export const TRAIT_RULES: Rules<OccluderTraits> = {
  dynamic: BOOLEAN,
  mode: oneOf(Object.keys(OccluderMode)),
  group: integer(-(2 ** 31), 2 ** 31 - 1),
  fadeOpacity: SHARE,
  layers: LAYERS,
  color: COLOR,
}

const RULES: Rules<OccluderFields> = {
  position: VECTOR,
  rotation: rule(
    'a quaternion of 4 finite numbers, not all 0',
    (q) => isListOf(q, 4, isFiniteNumber) && Math.abs(q[0]) + Math.abs(q[1]) + Math.abs(q[2]) + Math.abs(q[3]) > 1e-30,
  ),
  scale: rule(
    `${VECTOR.allowed}, at most one of them 0`,
    (s) => isListOf(s, 3, isFiniteNumber) && countFlatAxes(s) < 2,
  ),
  matrix: AFFINE_MATRIX,
  mesh: orNull(rule('what createOccluderMesh returns', (value) => value instanceof Mesh)),
  ...TRAIT_RULES,
}

export function checkOccluderFields(caller: string, fields: OccluderFields): void {
  checkFields(caller, 'fields', fields, RULES)
  if (fields.matrix && (fields.position ?? fields.rotation ?? fields.scale)) {
    refuse(caller, 'matrix', fields.matrix, 'left out when position, rotation or scale is given')
  }
}

/** The mesh itself has no place in a typed array, so the caller keeps it. */
export function writeOccluder(store: OccluderComponent, eid: number, fields: OccluderFields): void {
  const { position, rotation, scale } = fields.matrix ? decompose(parts, fields.matrix) : fields
  if (position) writeVector(store.x, store.y, store.z, eid, position)
  if (rotation) {
    writeVector(store.qx, store.qy, store.qz, eid, rotation)
    store.qw[eid] = rotation[3]
  }
  if (scale) writeVector(store.sx, store.sy, store.sz, eid, scale)
  if (rotation && scale)
    writeVector(store.shearXY, store.shearXZ, store.shearYZ, eid, fields.matrix ? parts.shear : NO_SHEAR)
  if (fields.mesh !== undefined) store.hasMesh[eid] = fields.mesh ? 1 : 0
  if (fields.dynamic !== undefined) store.dynamic[eid] = fields.dynamic ? 1 : 0
  if (fields.mode) store.mode[eid] = OccluderMode[fields.mode]
  if (fields.group !== undefined) store.group[eid] = fields.group
  if (fields.fadeOpacity !== undefined) store.fadeOpacity[eid] = fields.fadeOpacity
  if (fields.layers !== undefined) store.layers[eid] = fields.layers
  if (fields.color) writeVector(store.r, store.g, store.b, eid, fields.color)
}

/** The layers on which holes cut an occluder: none, unless its mode is `'hole'`. */
export const cutLayersOf = ({ mode, layers }: OccluderComponent, eid: number) =>
  mode[eid] === OccluderMode.hole ? layers[eid] : 0

export function readTransform(
  { position, rotation, scale, shear }: Transform,
  store: OccluderComponent,
  eid: number,
): void {
  position[0] = store.x[eid]
  position[1] = store.y[eid]
  position[2] = store.z[eid]
  rotation[0] = store.qx[eid]
  rotation[1] = store.qy[eid]
  rotation[2] = store.qz[eid]
  rotation[3] = store.qw[eid]
  scale[0] = store.sx[eid]
  scale[1] = store.sy[eid]
  scale[2] = store.sz[eid]
  shear[0] = store.shearXY[eid]
  shear[1] = store.shearXZ[eid]
  shear[2] = store.shearYZ[eid]
}
