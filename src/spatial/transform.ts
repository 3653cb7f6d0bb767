import { quat } from 'gl-matrix'

/** A scale this small relative to the largest counts as 0. */
const NEGLIGIBLE = 1e-12
/** The thickness that a flat shape is given, relative to its largest scale, so that its axes can be inverted. */
const FLAT_THICKNESS = 1e-9
/** The same thickness relative to its shear. Rounding the shear to single precision would hide a thinner one. */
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

/** Gram-Schmidt. gl-matrix's own decomposition drops shear and mirroring, and fails on a flat matrix. */
export function decompose(out: Transform, matrix: ArrayLike<number>): Transform {
  const ax = matrix[0]
  const ay = matrix[1]
  const az = matrix[2]
  const bx = matrix[4]
  const by = matrix[5]
  const bz = matrix[6]
  const cx = matrix[8]
  const cy = matrix[9]
  const cz = matrix[10]
  const negligible = (lengthOf(ax, ay, az) + lengthOf(bx, by, bz) + lengthOf(cx, cy, cz)) * NEGLIGIBLE

  // If a column gives no direction, the other two columns give it.
  if (lengthOf(ax, ay, az) > negligible) writeUnit(0, ax, ay, az)
  else writeUnit(0, by * cz - bz * cy, bz * cx - bx * cz, bx * cy - by * cx)
  const ux = turned[0]
  const uy = turned[1]
  const uz = turned[2]
  const along = bx * ux + by * uy + bz * uz
  if (lengthOf(bx - ux * along, by - uy * along, bz - uz * along) > negligible)
    writeUnit(3, bx - ux * along, by - uy * along, bz - uz * along)
  else writeUnit(3, cy * uz - cz * uy, cz * ux - cx * uz, cx * uy - cy * ux)
  const vx = turned[3]
  const vy = turned[4]
  const vz = turned[5]
  turned[6] = uy * vz - uz * vy
  turned[7] = uz * vx - ux * vz
  turned[8] = ux * vy - uy * vx

  const { position, rotation, scale, shear } = out
  for (let row = 0; row < 3; row++) position[row] = matrix[12 + row]
  quat.fromMat3(rotation, turned)
  scale[0] = ax * ux + ay * uy + az * uz
  scale[1] = bx * vx + by * vy + bz * vz
  scale[2] = cx * turned[6] + cy * turned[7] + cz * turned[8]
  shear[0] = along
  shear[1] = cx * ux + cy * uy + cz * uz
  shear[2] = cx * vx + cy * vy + cz * vz
  return out
}

const lengthOf = (x: number, y: number, z: number) => Math.sqrt(x * x + y * y + z * z)

/** Writes a column of `turned`. A zero vector stays zero. */
function writeUnit(at: number, x: number, y: number, z: number): void {
  const factor = 1 / (lengthOf(x, y, z) || 1)
  turned[at] = x * factor
  turned[at + 1] = y * factor
  turned[at + 2] = z * factor
}
