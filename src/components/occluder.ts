import { vec3 } from 'gl-matrix'
import { checkFields, refuse } from '../input/check'
import {
  COLOR,
  integer,
  isFiniteNumber,
  isListOf,
  LAYERS,
  MATRIX,
  orNull,
  rule,
  type Rules,
  SHARE,
  VECTOR,
  type Vector3,
} from '../input/rules'
import { FOLIAGE_MARK } from '../mask/layout'
import { isMesh, type OccluderMesh } from '../spatial/mesh'
import { composeAxes, countFlatAxes, decompose, Transform } from '../spatial/transform'
import { choice, derived, flag, scalar, Schema, vector } from './schema'

export const OccluderMode = Object.freeze({ hole: 0, fade: 1, solid: 2, passive: 3, foliage: 4 })
/** Stands in for the mode of an actor's own occluder, which is drawn and picked but takes no other part. */
export const ACTORS_MODE = 256

/** How an occluder takes part, whatever its shape. */
export interface OccluderTraits {
  /** True: direct writes to its fields are picked up every update. Default false. */
  dynamic?: boolean
  /**
   * `'hole'`, the default, is cut; `'fade'` fades as a whole; `'solid'` is never cut and opens nothing; `'passive'` is
   * cut but hides nothing; `'foliage'` opens a hole and is cut, but is no wall, ground or ceiling.
   */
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

const parts = new Transform()

/** An inverted or multiplied matrix rarely has an exact last row. */
export const isAffine = (m: ArrayLike<number>) =>
  Math.abs(m[3]) + Math.abs(m[7]) + Math.abs(m[11]) + Math.abs(m[15] - 1) < 1e-4

export const AFFINE_MATRIX = rule(
  `${MATRIX.allowed}, column-major, with a last row of 0, 0, 0, 1 and at most one axis flat`,
  (value) => isListOf(value, 16, isFiniteNumber) && isAffine(value) && countFlatAxes(decompose(parts, value).scale) < 2,
)

const QUATERNION = rule(
  'a quaternion of 4 finite numbers, not all 0',
  (q) => isListOf(q, 4, isFiniteNumber) && Math.abs(q[0]) + Math.abs(q[1]) + Math.abs(q[2]) + Math.abs(q[3]) > 1e-30,
)
const SCALE = rule(
  `${VECTOR.allowed}, at most one of them 0`,
  (s) => isListOf(s, 3, isFiniteNumber) && countFlatAxes(s) < 2,
)

export const DEFAULT_TRAITS = { mode: 'hole', group: 0, fadeOpacity: 0.2, layers: 1 } as const

// The order and the types are a stored format.
export const OCCLUDER_SCHEMA = new Schema<OccluderComponent, Omit<OccluderFields, 'matrix' | 'mesh'>>({
  position: vector(Float64Array, ['x', 'y', 'z'], [0, 0, 0], VECTOR),
  rotation: vector(Float32Array, ['qx', 'qy', 'qz', 'qw'], [0, 0, 0, 1], QUATERNION),
  scale: vector(Float32Array, ['sx', 'sy', 'sz'], [1, 1, 1], SCALE),
  shear: derived(Float32Array, ['shearXY', 'shearXZ', 'shearYZ']),
  hasMesh: derived(Uint8Array, ['hasMesh']),
  dynamic: flag(),
  mode: choice(OccluderMode),
  group: scalar(Int32Array, DEFAULT_TRAITS.group, integer(-(2 ** 31), 2 ** 31 - 1)),
  fadeOpacity: scalar(Float32Array, DEFAULT_TRAITS.fadeOpacity, SHARE),
  layers: scalar(Uint8Array, DEFAULT_TRAITS.layers, LAYERS),
  color: vector(Float32Array, ['r', 'g', 'b'], [0.62, 0.6, 0.56], COLOR),
})

const { position, rotation, scale, ...traitRules } = OCCLUDER_SCHEMA.rules
export const TRAIT_RULES: Rules<OccluderTraits> = traitRules

const RULES: Rules<OccluderFields> = {
  position,
  rotation,
  scale,
  matrix: AFFINE_MATRIX,
  mesh: orNull(rule('what createOccluderMesh returns', isMesh)),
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
  OCCLUDER_SCHEMA.write(store, eid, fields)
  if (fields.matrix) OCCLUDER_SCHEMA.write(store, eid, decompose(parts, fields.matrix))
  if (fields.matrix || (fields.rotation && fields.scale)) {
    store.shearXY[eid] = fields.matrix ? parts.shear[0] : 0
    store.shearXZ[eid] = fields.matrix ? parts.shear[1] : 0
    store.shearYZ[eid] = fields.matrix ? parts.shear[2] : 0
  }
  if (fields.mesh !== undefined) store.hasMesh[eid] = fields.mesh ? 1 : 0
}

/** Only a matrix can hold shear, so a sheared occluder gives one. One whose placement is not wanted gives none. */
export function readOccluder(store: OccluderComponent, eid: number, withPlacement: boolean): OccluderFields {
  const { position, rotation, scale, ...traits } = OCCLUDER_SCHEMA.read(store, eid)
  if (!withPlacement) return traits
  readTransform(parts, store, eid)
  // Decomposing any matrix leaves a trace of shear.
  if (vec3.length(parts.shear) < 1e-6 * vec3.length(parts.scale)) return { position, rotation, scale, ...traits }
  const axes = new Float32Array(9)
  composeAxes(axes, parts)
  const columns = [axes.subarray(0, 3), axes.subarray(3, 6), axes.subarray(6), parts.position]
  return { matrix: columns.flatMap((column, i) => [...column, i === 3 ? 1 : 0]), ...traits }
}

/** A shear that is too small to move anything. Saves from 0.1 have −0 in its place. */
const SHEAR_MARK = 2 ** -100
/** A rotation whose x, y and z are below this may be rounded to no rotation when it is saved. */
const LEAST_SAVED_TURN = 1e-3

/** Whether the fields place an occluder, in a world where the game's own transforms place the others. */
export function isPlaced(store: OccluderComponent, eid: number): boolean {
  if (!Object.is(store.shearXY[eid], 0) || store.shearXZ[eid] !== 0 || store.shearYZ[eid] !== 0) return true
  if (store.x[eid] !== 0 || store.y[eid] !== 0 || store.z[eid] !== 0) return true
  if (store.qx[eid] !== 0 || store.qy[eid] !== 0 || store.qz[eid] !== 0 || store.qw[eid] < 0) return true
  return store.sx[eid] !== 1 || store.sy[eid] !== 1 || store.sz[eid] !== 1
}

/**
 * The stored format has no room for a flag, so a placement that equals the defaults needs a mark. A `qw` of −1 is the same
 * rotation as 1, and survives rounding and bitecs's `diff` serializer. A game that animates the rotation overwrites
 * it, so the shear is marked too. Each mark brings the other back.
 */
export function markPlaced({ qx, qy, qz, qw, shearXY }: OccluderComponent, eid: number): void {
  if (shearXY[eid] === 0) shearXY[eid] = SHEAR_MARK
  const turn = Math.max(Math.abs(qx[eid]), Math.abs(qy[eid]), Math.abs(qz[eid]))
  if (!(turn < LEAST_SAVED_TURN * qw[eid])) return
  // Subtracting from 0 gives no −0.
  qx[eid] = 0 - qx[eid]
  qy[eid] = 0 - qy[eid]
  qz[eid] = 0 - qz[eid]
  qw[eid] = -qw[eid]
}

/** Whether an occluder of this mode blocks sight and can be stood on. One with a bad mode does neither. */
export const isBlocking = (mode: number) => mode <= OccluderMode.solid

/** Whether it is only a surface, which is cut but has no inside for a cap to close. */
export const isHollow = (mode: number) => mode === OccluderMode.passive || mode === OccluderMode.foliage

export const isCuttable = (mode: number) => mode === OccluderMode.hole || isHollow(mode)

/** The layers on which holes cut an occluder: none for a mode that they do not cut. Those of foliage carry its mark. */
export const cutLayersOf = (mode: number, layers: number) =>
  isCuttable(mode) && layers ? layers + (mode === OccluderMode.foliage ? FOLIAGE_MARK : 0) : 0

export function writeTransform(
  store: OccluderComponent,
  eid: number,
  { position, rotation, scale, shear }: Transform,
): void {
  store.x[eid] = position[0]
  store.y[eid] = position[1]
  store.z[eid] = position[2]
  store.qx[eid] = rotation[0]
  store.qy[eid] = rotation[1]
  store.qz[eid] = rotation[2]
  store.qw[eid] = rotation[3]
  store.sx[eid] = scale[0]
  store.sy[eid] = scale[1]
  store.sz[eid] = scale[2]
  store.shearXY[eid] = shear[0]
  store.shearXZ[eid] = shear[1]
  store.shearYZ[eid] = shear[2]
}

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
  shear[0] = store.shearXY[eid] === SHEAR_MARK ? 0 : store.shearXY[eid]
  shear[1] = store.shearXZ[eid]
  shear[2] = store.shearYZ[eid]
}
