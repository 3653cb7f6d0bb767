import { quat, vec3 } from 'gl-matrix'

/** A scale this small beside the largest counts as 0. */
const NEGLIGIBLE = 1e-12
/** The thickness that a flat shape is given, beside its largest scale, so that its axes can be inverted. */
const FLAT_THICKNESS = 1e-9
/** The same beside its shear, whose rounding to single precision would swallow a thinner one. */
const SHEARED_THICKNESS = 1e-5

/** Any affine transform, as position · rotation · an upper triangle with the scale on its diagonal and the shear above. */
export class Transform {
  readonly position = new Float64Array(3)
  readonly rotation = new Float64Array(4)
  readonly scale = new Float64Array(3)
  /** How far x moves along y, x along z, and y along z. */
  readonly shear = new Float64Array(3)
}

/** How many of a scale's three axes are 0. */
export function countFlatAxes(scale: ArrayLike<number>): number {
  const x = Math.abs(Math.fround(scale[0]))
  const y = Math.abs(Math.fround(scale[1]))
  const z = Math.abs(Math.fround(scale[2]))
  const negligible = (x + y + z) * NEGLIGIBLE
  return +(x <= negligible) + +(y <= negligible) + +(z <= negligible)
}

/** Writes the three columns of the transform's linear part. The rotation need not be normalised. */
export function composeAxes(axes: Float32Array, { rotation, scale, shear }: Transform): void {
  const x = rotation[0]
  const y = rotation[1]
  const z = rotation[2]
  const w = rotation[3]
  const two = 2 / (x * x + y * y + z * z + w * w)
  const size = Math.abs(scale[0]) + Math.abs(scale[1]) + Math.abs(scale[2])
  const thinnest =
    size * FLAT_THICKNESS + (Math.abs(shear[0]) + Math.abs(shear[1]) + Math.abs(shear[2])) * SHEARED_THICKNESS
  const scaleX = Math.abs(scale[0]) < thinnest ? thinnest : scale[0]
  const scaleY = Math.abs(scale[1]) < thinnest ? thinnest : scale[1]
  const scaleZ = Math.abs(scale[2]) < thinnest ? thinnest : scale[2]
  turned[0] = 1 - two * (y * y + z * z)
  turned[1] = two * (x * y + z * w)
  turned[2] = two * (x * z - y * w)
  turned[3] = two * (x * y - z * w)
  turned[4] = 1 - two * (x * x + z * z)
  turned[5] = two * (y * z + x * w)
  turned[6] = two * (x * z + y * w)
  turned[7] = two * (y * z - x * w)
  turned[8] = 1 - two * (x * x + y * y)
  for (let row = 0; row < 3; row++) {
    axes[row] = turned[row] * scaleX
    axes[3 + row] = turned[row] * shear[0] + turned[3 + row] * scaleY
    axes[6 + row] = turned[row] * shear[1] + turned[3 + row] * shear[2] + turned[6 + row] * scaleZ
  }
}

const turned = new Float64Array(9)
const [unitX, unitY, unitZ] = [0, 3, 6].map((at) => turned.subarray(at, at + 3))
const [columnX, columnY, columnZ] = [0, 1, 2].map(() => new Float64Array(3))

/** Gram-Schmidt. gl-matrix's own decomposition drops shear and mirroring, and fails on a flat matrix. */
export function decompose(out: Transform, matrix: ArrayLike<number>): Transform {
  for (let row = 0; row < 3; row++) {
    columnX[row] = matrix[row]
    columnY[row] = matrix[4 + row]
    columnZ[row] = matrix[8 + row]
    out.position[row] = matrix[12 + row]
  }
  const negligible = (vec3.length(columnX) + vec3.length(columnY) + vec3.length(columnZ)) * NEGLIGIBLE

  // Where a column gives no direction of its own, the other two do.
  if (vec3.length(columnX) > negligible) vec3.normalize(unitX, columnX)
  else vec3.normalize(unitX, vec3.cross(unitX, columnY, columnZ))
  vec3.scaleAndAdd(unitY, columnY, unitX, -vec3.dot(columnY, unitX))
  if (vec3.length(unitY) <= negligible) vec3.cross(unitY, columnZ, unitX)
  vec3.normalize(unitY, unitY)
  vec3.cross(unitZ, unitX, unitY)

  quat.fromMat3(out.rotation, turned)
  vec3.set(out.scale, vec3.dot(columnX, unitX), vec3.dot(columnY, unitY), vec3.dot(columnZ, unitZ))
  vec3.set(out.shear, vec3.dot(columnY, unitX), vec3.dot(columnZ, unitX), vec3.dot(columnZ, unitY))
  return out
}
