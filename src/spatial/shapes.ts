import { resized } from './arrays'
import { TO_MAX } from './bounds'
import type { Mesh } from './mesh'
import { composeAxes, countFlatAxes, type Transform } from './transform'

export const AXES_SIZE = 9
/** Half the unit cube, and slightly more, so that rounding opens no crack between tiles. */
export const HALF_CUBE = 0.5000001

/** Bits of `Shapes.kinds`. */
export const IS_MESH = 1
export const IS_FLAT = 2
export const IS_MIRRORED = 4
/** A box whose faces are parallel to the world's axes, and so equal to its own bounds. */
export const IS_ALIGNED = 8
/** A mesh that is not rotated or scaled, as is usual for a whole level. */
export const IS_UNTURNED = 16

export const UNCHANGED = 0
export const MOVED = 1
export const UNUSABLE = 2

/** One step of single precision, by which bounds are widened so that storing them never shrinks them. */
const SINGLE_STEP = 2 ** -23
/** Beyond this the areas that steer the tree, or the GPU's copy of a position, would overflow. */
const FARTHEST = 1e18

/** A position that is a multiple of one over this is assumed to be exact, however large it is. */
const ROUND_NUMBER_STEPS = 256
/** As a share of a mesh's size. */
const LARGEST_TOLERANCE = 1e-3

const newAxes = new Float32Array(AXES_SIZE)

/** Boxes and mesh instances as placed in the world, by id. */
export class Shapes {
  /** x, y, z of each shape's own origin. */
  origins = new Float64Array(0)
  /** The three columns of each shape's linear transform. */
  axes = new Float32Array(0)
  kinds = new Uint8Array(0)
  /** For a mesh: how far rounding may have moved its corners, in its own space. */
  tolerances = new Float32Array(0)
  private readonly meshes: (Mesh | undefined)[] = []
  /** How many shapes have each mesh. */
  private readonly users = new Map<Mesh, number>()
  /** Increases when the last shape releases a mesh, so that renderers know when to look for unused ones. */
  meshesDropped = 0

  resize(capacity: number): void {
    this.origins = resized(this.origins, capacity * 3)
    this.axes = resized(this.axes, capacity * AXES_SIZE)
    this.kinds = resized(this.kinds, capacity)
  }

  /** Returns `MOVED`, `UNCHANGED`, or `UNUSABLE` for a transform that is not finite or has no area. */
  place(id: number, transform: Transform, mesh: Mesh | undefined): number {
    const { origins, axes } = this
    const flatAxes = countFlatAxes(transform.scale)
    composeAxes(newAxes, transform)

    let moved = mesh !== this.meshOf(id)
    let size = 0
    let zeros = 0
    for (let row = 0; row < 3; row++) {
      let origin = transform.position[row]
      for (let column = 0, at = row; column < 3; column++, at += 3) {
        if (mesh) origin += newAxes[at] * mesh.origin[column]
        if (axes[id * AXES_SIZE + at] !== newAxes[at]) moved = true
        axes[id * AXES_SIZE + at] = newAxes[at]
        size += Math.abs(newAxes[at])
      }
      if (origins[id * 3 + row] !== origin) moved = true
      origins[id * 3 + row] = origin
      size += Math.abs(origin)
      zeros += countZeros(newAxes, row * 3)
    }
    if (flatAxes > 1 || !(size < FARTHEST)) return UNUSABLE

    if (mesh !== this.meshOf(id)) {
      this.forget(id)
      if (mesh) this.hold(id, mesh)
    }
    if (mesh) this.measureTolerance(id, mesh)
    // Two zeros in each column: every axis lies along one of the world's.
    const isAligned = zeros === 6
    const isIdentity = isAligned && newAxes[0] === 1 && newAxes[4] === 1 && newAxes[8] === 1
    const form = mesh ? IS_MESH | (isIdentity ? IS_UNTURNED : 0) : isAligned ? IS_ALIGNED : 0
    this.kinds[id] = form | (flatAxes ? IS_FLAT : 0) | (isMirrored(newAxes) ? IS_MIRRORED : 0)
    return moved ? MOVED : UNCHANGED
  }

  /** Gives a mesh's shape another position and leaves its axes. Returns false if it is not finite, or too far out. */
  shift(id: number, mesh: Mesh, position: Float64Array): boolean {
    const { origins, axes } = this
    const { origin } = mesh
    let size = 0
    for (let row = 0, at = id * AXES_SIZE; row < 3; row++, at++) {
      origins[id * 3 + row] = position[row] + axes[at] * origin[0] + axes[at + 3] * origin[1] + axes[at + 6] * origin[2]
      size += Math.abs(origins[id * 3 + row])
    }
    this.measureTolerance(id, mesh)
    return size < FARTHEST
  }

  meshOf(id: number): Mesh | undefined {
    return this.kinds[id] & IS_MESH ? this.meshes[id] : undefined
  }

  isInUse(mesh: Mesh): boolean {
    return this.users.has(mesh)
  }

  /** Releases the shape's mesh. */
  forget(id: number): void {
    const mesh = this.meshOf(id)
    this.kinds[id] = 0
    if (!mesh) return
    this.meshes[id] = undefined
    const others = this.users.get(mesh)! - 1
    if (others > 0) return void this.users.set(mesh, others)
    this.users.delete(mesh)
    this.meshesDropped++
  }

  /** Writes bounds that contain the shape. */
  measure(out: Float32Array, at: number, id: number): void {
    const local = this.meshOf(id)?.bounds
    for (let row = 0; row < 3; row++) {
      let middle = this.origins[id * 3 + row]
      let half = 0
      for (let column = 0; column < 3; column++) {
        const factor = this.axes[id * AXES_SIZE + column * 3 + row]
        const min = local ? local[column] - this.tolerances[id] : -HALF_CUBE
        const max = local ? local[column + TO_MAX] + this.tolerances[id] : HALF_CUBE
        middle += (factor * (min + max)) / 2
        half += (Math.abs(factor) * (max - min)) / 2
      }
      half += (Math.abs(middle) + half) * SINGLE_STEP
      out[at + row] = middle - half
      out[at + row + TO_MAX] = middle + half
    }
  }

  private hold(id: number, mesh: Mesh): void {
    // Filled up to the id, since an array with wide gaps turns into a slow dictionary.
    while (this.meshes.length < id) this.meshes.push(undefined)
    this.meshes[id] = mesh
    // This array is allocated late, so that a level of boxes never needs it.
    if (id >= this.tolerances.length) this.tolerances = resized(this.tolerances, this.kinds.length)
    this.users.set(mesh, (this.users.get(mesh) ?? 0) + 1)
  }

  /** The corners and the axes are rounded. So is the position, if it comes from a matrix in single precision. */
  private measureTolerance(id: number, { bounds }: Mesh): void {
    const { axes } = this
    let size = 0
    let leastScale = Infinity
    let roundedPosition = 0
    for (let axis = 0, at = id * AXES_SIZE; axis < 3; axis++, at += 3) {
      const extent = Math.max(-bounds[axis], bounds[axis + TO_MAX])
      const scale = Math.sqrt(axes[at] * axes[at] + axes[at + 1] * axes[at + 1] + axes[at + 2] * axes[at + 2])
      size = Math.max(size, extent)
      if (extent > 0) leastScale = Math.min(leastScale, scale)
      const position = this.origins[id * 3 + axis]
      if (Math.fround(position) === position && !Number.isInteger(position * ROUND_NUMBER_STEPS)) {
        roundedPosition = Math.max(roundedPosition, Math.abs(position))
      }
    }
    const ofPosition = (roundedPosition * SINGLE_STEP) / leastScale
    this.tolerances[id] = size * 2 * SINGLE_STEP + Math.min(ofPosition, size * LARGEST_TOLERANCE)
  }
}

/** How many entries of a column are 0, ignoring the rounding error of a quarter turn. */
function countZeros(axes: Float32Array, at: number): number {
  const x = Math.abs(axes[at])
  const y = Math.abs(axes[at + 1])
  const z = Math.abs(axes[at + 2])
  const rounding = (x + y + z) * SINGLE_STEP
  return +(x < rounding) + +(y < rounding) + +(z < rounding)
}

function isMirrored(m: Float32Array): boolean {
  return (
    m[0] * (m[4] * m[8] - m[5] * m[7]) + m[1] * (m[5] * m[6] - m[3] * m[8]) + m[2] * (m[3] * m[7] - m[4] * m[6]) < 0
  )
}
