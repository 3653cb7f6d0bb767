import { mat4, vec3 } from 'gl-matrix'
import { PLANE_SIZE } from './tree-query'

/** Offsets of the rows of a column-major matrix: clip x is `m[CLIP_X] · x + m[CLIP_X + 4] · y + …`. */
export const CLIP_X = 0
export const CLIP_Y = 1
export const CLIP_Z = 2
export const CLIP_W = 3

/** Offsets of its columns. */
export const Y_COLUMN = 4
export const Z_COLUMN = 8
export const W_COLUMN = 12

export const ClipDepth = Object.freeze({ minusOneToOne: 0, zeroToOne: 1, reversed: 2 })

const viewCopy = new Float64Array(16)
const projectionCopy = new Float64Array(16)
const cameraToWorld = new Float64Array(16)
const screenRight = new Float64Array(3)
const screenUp = new Float64Array(3)

/** The values derived from a view and a projection matrix. All except `eye` and `frustum` are relative to the eye. */
export class Lens {
  readonly eye = new Float64Array(3)
  /** This has the projection's own depth range. The other matrices have WebGL's, from −1 to 1. */
  readonly toGivenClip = new Float64Array(16)
  readonly toClip = new Float64Array(16)
  readonly fromClip = new Float64Array(16)
  isPerspective = false
  /** Whether it shows the world as a mirror would, so that front faces wind the other way. */
  isMirrored = false
  /** Unit vectors: along the screen to the right, and against the direction of view. */
  readonly right = new Float64Array(3)
  readonly backward = new Float64Array(3)
  /** `a, b, c, d`, positive on the side that is seen. */
  readonly nearPlane = new Float64Array(PLANE_SIZE)
  readonly farPlane = new Float64Array(PLANE_SIZE)
  /** The six planes, in world space. */
  readonly frustum = new Float64Array(6 * PLANE_SIZE)
  /** Viewport widths that a world unit spans where clip w is 1. */
  widthsPerUnit = 0
  /** `xyz − point · w` leads from a point toward the camera, and is about as long as the viewport is wide there. */
  readonly viewer = new Float64Array(4)

  /** Returns false, and leaves the lens unusable, if a matrix is singular or not finite. */
  aim(view: ArrayLike<number>, projection: ArrayLike<number>, clipDepth: number = ClipDepth.minusOneToOne): boolean {
    const { toClip, fromClip, eye, right, backward } = this
    for (let i = 0; i < 16; i++) {
      viewCopy[i] = view[i]
      projectionCopy[i] = projection[i]
    }
    if (!mat4.invert(cameraToWorld, viewCopy)) return false
    viewCopy.fill(0, W_COLUMN, W_COLUMN + 3)
    toClip.set(mat4.multiply(this.toGivenClip, projectionCopy, viewCopy))
    for (let at = 0; at < 16 && clipDepth !== ClipDepth.minusOneToOne; at += 4) {
      const depth = 2 * toClip[at + CLIP_Z] - toClip[at + CLIP_W]
      toClip[at + CLIP_Z] = clipDepth === ClipDepth.reversed ? -depth : depth
    }
    if (!mat4.invert(fromClip, toClip)) return false
    for (let i = 0; i < 16; i++) if (!Number.isFinite(toClip[i] + fromClip[i] + cameraToWorld[i])) return false

    this.isPerspective = projectionCopy[Z_COLUMN + CLIP_W] !== 0
    for (let axis = 0; axis < 3; axis++) {
      eye[axis] = cameraToWorld[W_COLUMN + axis]
      right[axis] = cameraToWorld[axis]
      // Both come from the projection, which may be left-handed or oblique.
      backward[axis] = this.isPerspective ? -toClip[axis * 4 + CLIP_W] : -fromClip[Z_COLUMN + axis]
      screenRight[axis] = toClip[axis * 4 + CLIP_X]
      screenUp[axis] = toClip[axis * 4 + CLIP_Y]
    }
    this.isMirrored = vec3.dot(vec3.cross(screenUp, screenRight, screenUp), backward) < 0
    this.widthsPerUnit = Math.abs(projectionCopy[0]) / vec3.length(right) / 2
    vec3.normalize(right, right)
    vec3.normalize(backward, backward)
    for (let axis = 0; axis < 3; axis++)
      this.viewer[axis] = this.isPerspective ? 0 : backward[axis] / this.widthsPerUnit
    this.viewer[3] = this.isPerspective ? 1 / this.widthsPerUnit : 0
    this.findPlanes()
    return true
  }

  private findPlanes(): void {
    const { toClip, frustum, eye } = this
    for (let i = 0; i < PLANE_SIZE; i++) {
      const w = toClip[i * 4 + CLIP_W]
      this.nearPlane[i] = w + toClip[i * 4 + CLIP_Z]
      this.farPlane[i] = w - toClip[i * 4 + CLIP_Z]
      for (let row = 0; row < 3; row++) {
        frustum[row * 2 * PLANE_SIZE + i] = w + toClip[i * 4 + row]
        frustum[(row * 2 + 1) * PLANE_SIZE + i] = w - toClip[i * 4 + row]
      }
    }
    for (let at = 0; at < frustum.length; at += PLANE_SIZE) {
      frustum[at + 3] -= frustum[at] * eye[0] + frustum[at + 1] * eye[1] + frustum[at + 2] * eye[2]
    }
  }
}

/** One clip coordinate of a point relative to the eye. */
export const clipCoordinate = (toClip: Float64Array, row: number, point: Float64Array) =>
  toClip[row] * point[0] +
  toClip[row + Y_COLUMN] * point[1] +
  toClip[row + Z_COLUMN] * point[2] +
  toClip[row + W_COLUMN]
